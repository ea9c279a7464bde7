namespace Internal;

/// <summary>
/// The objects that are to be finalized, and the thread that does it. Each has a handle, which is weak until the object
/// dies and is then queued. An object has no bit to spare, so a table finds its handle by its address.
/// </summary>
internal static unsafe class Finalizers
{
    private static Handle[] buckets;
    private static int registered;

    /// <summary>Critical finalizers run after the others.</summary>
    private static Chain<Handle> ordinary, critical;
    /// <summary>The finalizer thread while it has no work, and the threads that wait for it to have none.</summary>
    private static Chain<Fiber> idle, awaitingIdle;
    private static ExtraFiber thread;

    private static bool IsBusy => thread != null && idle.IsEmpty;

    public static bool HasFinalizer(object value) => (void*)Intrinsics.FinalizerOf(value) != (void*)Intrinsics.FinalizerOf("");

    /// <summary>A program that makes such objects faster than they are finalized gives way.</summary>
    [MethodImpl(NoInlining)]
    public static void Register(object value)
    {
        if (IsBusy && Scheduler.Current != thread)
            Scheduler.Yield();
        var handle = new Handle(HandleKind.Finalizable, value);
        handle.Enlist();
        if (++registered > (buckets?.Length ?? 0))
            Grow();
        Index(handle);
    }

    public static void Suppress(object value)
    {
        if (buckets == null)
            return;
        Handle handle = Bucket(value);
        while (handle != null && handle.Target != value)
            handle = handle.SameBucket;
        if (handle != null)
            Forget(handle);
    }

    private static void Forget(Handle handle)
    {
        ref Handle link = ref Bucket(handle.Target);
        while (link != handle)
            link = ref link.SameBucket;
        link = handle.SameBucket;
        registered--;
        handle.Free();
    }

    private static ref Handle Bucket(object value) =>
        ref buckets[(int)((ulong)Raw.Address(value) * 0x9E3779B97F4A7C15 >> 32) & buckets.Length - 1];

    private static void Index(Handle handle)
    {
        ref Handle first = ref Bucket(handle.Target);
        handle.SameBucket = first;
        first = handle;
    }

    private static void Grow()
    {
        Handle[] old = buckets;
        buckets = new Handle[old == null ? 64 : 2 * old.Length];
        for (int i = 0; i < (old?.Length ?? 0); i++)
        {
            while (old[i] is { } handle)
            {
                old[i] = handle.SameBucket;
                Index(handle);
            }
        }
    }

    /// <summary>Allocates what a collection needs.</summary>
    public static void Prepare()
    {
        ordinary ??= new();
        critical ??= new();
        idle ??= new();
        awaitingIdle ??= new();
    }

    /// <summary>Runs between marking and sweeping. All the dead are found before any is kept, since one may refer to another.</summary>
    public static void QueueDead()
    {
        for (Link<Handle> link = Handle.Weak.First, next; link != null; link = next)
        {
            next = link.Next;
            if (link.Value.Kind == HandleKind.Finalizable && !Host.IsKept(link.Value.Target))
                (link.Value.Target is Patches.CriticalFinalizerObject ? critical : ordinary).Append(link);
        }
        KeepTargets(ordinary);
        KeepTargets(critical);
    }

    private static void KeepTargets(Chain<Handle> queue)
    {
        for (Link<Handle> link = queue.First; link != null; link = link.Next)
            Host.Keep(link.Value.Target);
    }

    /// <summary>Makes the finalizer thread ready, if it has work.</summary>
    public static void Start()
    {
        if (ordinary.IsEmpty && critical.IsEmpty)
            return;
        Scheduler.WakeAll(idle);
        if (thread != null)
            return;
        thread = new ExtraFiber(Run) { Name = ".NET Finalizer", IsBackground = true };
        Scheduler.Start(thread);
    }

    public static void AwaitPending()
    {
        if (IsBusy && Scheduler.Current != thread)
            Scheduler.Block(awaitingIdle, Scheduler.Forever);
    }

    /// <summary>The stack is scrubbed so that the frames of the wait keep no object that was finalized.</summary>
    private static void Run()
    {
        while (true)
        {
            while (FinalizeOne()) { }
            Host.ScrubStack();
            Scheduler.WakeAll(awaitingIdle);
            Scheduler.Block(idle, Scheduler.Forever, interruptible: false);
        }
    }

    [MethodImpl(NoInlining)]
    private static bool FinalizeOne()
    {
        if ((ordinary.First ?? critical.First)?.Value is not { } handle)
            return false;
        object dead = handle.Target;
        Forget(handle);
        Intrinsics.FinalizerOf(dead)(dead);
        return true;
    }
}
