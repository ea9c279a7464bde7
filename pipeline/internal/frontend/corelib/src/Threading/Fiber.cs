namespace Internal;

/// <summary>A thread as the scheduler knows it. .NET's Thread is a front for one.</summary>
internal unsafe class Fiber
{
    public const int FirstId = 1;

    public readonly int Id;
    public string Name;
    public bool IsBackground, IsOfPool;
    /// <summary>Its System.Threading.Thread, once something has asked for that.</summary>
    public object Front;

    /// <summary>Null until it is started.</summary>
    public void* Stack;
    public bool HasEnded, IsBlocked;

    /// <summary>Its place among the threads that are ready, or among those that wait for one thing.</summary>
    public readonly Link<Fiber> Turn;
    /// <summary>Its place among those whose wait has a deadline.</summary>
    public readonly Link<Fiber> Alarm;
    /// <summary>Its place among all that have started and not ended.</summary>
    public readonly Link<Fiber> Roll;
    public readonly Chain<Fiber> Joiners = new();

    public long Deadline;
    public WaitOutcome Outcome;
    public bool IsInterruptible;
    /// <summary>What its present or next wait is to throw.</summary>
    public Exception Interruption;
    /// <summary>The thread that runs a static constructor which this one waits for.</summary>
    public Fiber AwaitedInitializer;
    /// <summary>Runs as it ends.</summary>
    public Action OnEnd;
    /// <summary>The bytes that it allocated in its earlier turns, if the program asks for those.</summary>
    public long Allocated;

    private long* statics;

    public Fiber(int id)
    {
        Id = id;
        Turn = new(this);
        Alarm = new(this);
        Roll = new(this);
    }

    // The thread statics of the running thread are ordinary statics, so they cost nothing to use.
    // A switch puts them aside, and brings in the other thread's.

    public void SaveStatics()
    {
        long** words = Intrinsics.ThreadStatics();
        if (statics == null)
        {
            int count = 0;
            while (words[count] != null)
                count++;
            statics = (long*)Host.Alloc(count * sizeof(long));
        }
        for (int i = 0; words[i] != null; i++)
            statics[i] = *words[i];
    }

    /// <summary>The copy is cleared, or it would keep alive what the thread has since dropped.</summary>
    public void RestoreStatics()
    {
        long** words = Intrinsics.ThreadStatics();
        for (int i = 0; words[i] != null; i++)
        {
            *words[i] = statics == null ? 0 : statics[i];
            if (statics != null)
                statics[i] = 0;
        }
    }
}

/// <summary>Any thread but the first. Intrinsics.HasThreads says whether the program makes one.</summary>
internal sealed class ExtraFiber(Action body) : Fiber(FirstId + ++made)
{
    private static int made;

    public readonly Action Body = body;
}

internal enum WaitOutcome { Woken, TimedOut, Interrupted }
