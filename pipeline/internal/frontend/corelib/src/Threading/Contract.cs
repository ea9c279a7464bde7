// The part of the contract with the importer and the host that concerns threads and the collector.
namespace Internal;

internal static unsafe partial class Intrinsics
{
    // Each of these three is a constant for the whole program, and the arm of a branch that it rules out reaches nothing.

    /// <summary>Whether the program makes an ExtraFiber.</summary>
    public static extern bool HasThreads();
    /// <summary>Whether it makes a Collector, or has finalizers or weak references of its own.</summary>
    public static extern bool ObservesCollections();
    /// <summary>Whether it makes a ThreadMeter.</summary>
    public static extern bool MetersThreads();

    /// <summary>The address of each word of each thread static, and then null.</summary>
    public static extern long** ThreadStatics();
    /// <summary>The object's version of Object.Finalize.</summary>
    public static extern delegate*<object, void> FinalizerOf(object value);
}

internal static unsafe partial class Runtime
{
    /// <summary>Precedes a volatile read.</summary>
    [MethodImpl(AggressiveInlining)]
    public static void Spin()
    {
        if (Intrinsics.HasThreads())
            Scheduler.Spin(1);
    }

    /// <summary>Follows Main.</summary>
    public static void AwaitThreads()
    {
        if (Intrinsics.HasThreads())
            Scheduler.AwaitForeground();
    }

    /// <summary>Follows the making of an object whose class has a finalizer, and precedes its constructor.</summary>
    public static void WillFinalize(object made)
    {
        if (Intrinsics.ObservesCollections())
            Finalizers.Register(made);
    }

    // These two stand for Environment's tick counts where .NET's locks and timers read them.
    public static long SchedulerTickCount64() => Scheduler.Ticks();
    public static int SchedulerTickCount() => (int)Scheduler.Ticks();
}

/// <summary>The runtime's stacks.ehir and observe.ehir describe the extern methods.</summary>
internal static unsafe partial class Host
{
    /// <summary>A reading of a clock takes a microsecond of the scheduler's time, which so keeps up with a loop that watches it.</summary>
    private const int SpinsPerReading = 100;

    /// <summary>Monotonic nanoseconds.</summary>
    public static long Now() => Lead() + SystemNow();
    /// <summary>Nanoseconds since 1970, in UTC.</summary>
    public static long Calendar() => Lead() + SystemCalendar();

    /// <summary>How far the program's clocks are ahead of the system's. A thread that watches them lets others run.</summary>
    private static long Lead()
    {
        if (Intrinsics.HasThreads())
            Scheduler.Spin(SpinsPerReading);
        return Scheduler.Time;
    }

    private static extern long SystemNow();
    private static extern long SystemCalendar();

    public static extern void* NewStack(long bytes, delegate*<void> entry);
    public static extern void LackStack();
    public static extern void* OwnStack();
    public static extern void SwitchStack(void* stack);
    public static extern void FreeStack(void* stack);
    /// <summary>Tells Runtime.Trace of each of the caller's frames, as if the exception passed them.</summary>
    public static extern void TraceStack(Exception carrier);

    public static extern void ScrubStack();
    public static extern void MarkRoots();
    public static extern bool IsKept(object value);
    public static extern void Keep(object value);
    public static extern void FinishCollection();
    public static extern bool ObservationIsDue();
    public static extern void KeepAlive(object value);
    public static extern long AllocatedBytes();
    public static extern long HeapBytes();
}
