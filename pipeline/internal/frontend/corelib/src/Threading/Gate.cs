namespace Internal;

/// <summary>
/// The monitor of an object, in a program with threads. An object has one only while a thread holds it or waits on it.
/// Those are few, so they are found in a list. The lock passes straight to the thread that has waited longest.
/// </summary>
internal sealed class Gate
{
    private static Gate open, spare;

    public static long Contentions;

    private readonly Chain<Fiber> entering = new(), awaitingPulse = new();
    private object owner;
    private Fiber holder;
    private int depth;
    /// <summary>The calls of Wait that have not returned.</summary>
    private int waits;
    private Gate next;

    public static bool Enter(object owner, int milliseconds)
    {
        Throw.IfNull(owner, null);
        Scheduler.Spin(1);
        return (Find(owner) ?? Open(owner)).Acquire(milliseconds, interruptible: true);
    }

    public static bool IsEntered(object owner) => Find(Throw.IfNull(owner, "obj"))?.holder == Scheduler.Current;

    /// <summary>Throws unless the calling thread holds the lock.</summary>
    public static Gate Held(object owner)
    {
        Gate gate = Find(Throw.IfNull(owner, "obj"));
        return gate?.holder == Scheduler.Current ? gate : throw new System.Threading.SynchronizationLockException();
    }

    public void Exit()
    {
        if (--depth == 0)
            Release();
    }

    /// <summary>The thread has the lock again when this ends, by an interruption too.</summary>
    public bool Wait(int milliseconds)
    {
        int entered = depth;
        waits++;
        Release();
        try { return Scheduler.Block(awaitingPulse, milliseconds); }
        finally
        {
            Acquire(Scheduler.Forever, interruptible: false);
            waits--;
            depth = entered;
        }
    }

    public void Pulse()
    {
        if (!awaitingPulse.IsEmpty)
            Scheduler.Wake(awaitingPulse.First.Value);
    }

    public void PulseAll() => Scheduler.WakeAll(awaitingPulse);

    private bool Acquire(int milliseconds, bool interruptible)
    {
        Fiber self = Scheduler.Current;
        if (holder == null || holder == self)
        {
            depth = holder == null ? 1 : depth + 1;
            holder = self;
            return true;
        }
        if (milliseconds == 0)
            return false;
        Contentions++;
        return Scheduler.Block(entering, milliseconds, interruptible);
    }

    private void Release()
    {
        holder = entering.First?.Value;
        depth = 1;
        if (holder != null)
            Scheduler.Wake(holder);
        else if (waits == 0)
            Close();
    }

    private static Gate Find(object owner)
    {
        Gate gate = open;
        while (gate != null && gate.owner != owner)
            gate = gate.next;
        return gate;
    }

    private static Gate Open(object owner)
    {
        Gate gate = spare ?? new Gate();
        spare = gate.next;
        gate.owner = owner;
        gate.next = open;
        return open = gate;
    }

    private void Close()
    {
        ref Gate link = ref open;
        while (link != this)
            link = ref link.next;
        link = next;
        owner = null;
        next = spare;
        spare = this;
    }
}
