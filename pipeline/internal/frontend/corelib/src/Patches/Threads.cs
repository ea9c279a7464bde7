// .NET's Thread, on the scheduler.
namespace Internal.Patches;

[Patch("Interop+BOOL")] internal enum Bool { False, True }
[Patch("System.Threading.ThreadHandle")] internal struct ThreadHandle { }

/// <summary>The address of a reference, which is how .NET passes an object to its runtime.</summary>
[Patch("System.Runtime.CompilerServices.ObjectHandleOnStack")] internal struct ObjectHandleOnStack { }

[Patch("System.Threading.ThreadStateException")]
internal sealed class ThreadStateException : Exception
{
    public extern ThreadStateException(string message);
}

[Patch("System.Threading.ThreadInterruptedException")] internal sealed class ThreadInterruptedException : Exception { }

[Patch("System.Threading.Thread+StartHelper")]
internal sealed class StartHelper
{
    public int _maxStackSize;
}

/// <summary>A Thread's native handle is the address of its fiber.</summary>
[Patch("System.Threading.Thread")]
internal sealed unsafe class ThreadPatch
{
    private const int NormalPriority = 2, HighestPriority = 4;
    private const int Background = 4, Unstarted = 8, Stopped = 16, WaitSleepJoin = 32;

    private nint _DONT_USE_InternalThread;
    private int _managedThreadId, _priority;
    private string _name;
    private StartHelper _startHelper;
    private bool _isDead, _isThreadPool;

    private Fiber Fiber => Unsafe.As<Fiber>(Raw.ObjectAt((byte*)_DONT_USE_InternalThread));

    private static Fiber FiberOf(ThreadHandle handle) => *(Fiber*)&handle;
    private static ThreadPatch ThreadOf(ObjectHandleOnStack handle) => **(ThreadPatch**)&handle;

    private extern void StartCallback();

    /// <summary>The front of a thread that .NET did not make.</summary>
    public ThreadPatch(Fiber fiber) => Front(fiber);

    public void Initialize() => Front(new ExtraFiber(StartCallback) { OnEnd = MarkDead });
    public void InternalFinalize() { }

    public static void GetCurrentThread(ObjectHandleOnStack thread) =>
        **(object**)&thread = Scheduler.Current.Front ?? new ThreadPatch(Scheduler.Current);

    private void Front(Fiber fiber)
    {
        fiber.Front = this;
        _DONT_USE_InternalThread = (nint)Raw.Address(fiber);
        _managedThreadId = fiber.Id;
        _name = fiber.Name;
        _isThreadPool = fiber.IsOfPool;
        _priority = NormalPriority;
    }

    public void StartCore()
    {
        if (Fiber.Stack != null)
            throw new ThreadStateException("Thread is running or terminated; it cannot restart.");
        Scheduler.Start(Unsafe.As<ExtraFiber>(Fiber), _startHelper._maxStackSize);
    }

    private void MarkDead() => _isDead = true;

    public static bool Join(ObjectHandleOnStack thread, int millisecondsTimeout)
    {
        Fiber fiber = ThreadOf(thread).Fiber;
        if (fiber.Stack == null)
            throw new ThreadStateException("Thread has not been started.");
        return fiber.HasEnded || Scheduler.Block(fiber.Joiners, millisecondsTimeout);
    }

    public static void Interrupt(ThreadHandle t)
    {
        Fiber fiber = FiberOf(t);
        fiber.Interruption = new ThreadInterruptedException();
        if (fiber.IsBlocked && fiber.IsInterruptible)
            Scheduler.Wake(fiber, WaitOutcome.Interrupted);
    }

    public static int GetThreadState(ThreadHandle t)
    {
        Runtime.Spin();
        Fiber fiber = FiberOf(t);
        if (fiber.HasEnded)
            return fiber.Id == Fiber.FirstId ? Stopped | Background | WaitSleepJoin : Stopped;
        return (fiber.IsBackground ? Background : 0) | (fiber.Stack == null ? Unstarted : 0) | (fiber.IsBlocked ? WaitSleepJoin : 0);
    }

    public static Bool GetIsBackground(ThreadHandle t) => FiberOf(t).IsBackground ? Bool.True : Bool.False;
    public static void SetIsBackground(ThreadHandle t, Bool value) => Scheduler.SetBackground(FiberOf(t), value != Bool.False);
    public void ThreadNameChanged(string value) => Fiber.Name = value;

    /// <summary>It is only remembered.</summary>
    public static void SetPriority(ObjectHandleOnStack thread, int priority)
    {
        if (ThreadOf(thread)._isDead)
            throw new ThreadStateException("Thread is dead; priority cannot be accessed.");
        if (priority is < 0 or > HighestPriority)
            throw new ArgumentOutOfRangeException(null, "Value of flags is invalid.");
        ThreadOf(thread)._priority = priority;
    }

    public static void SleepInternal(int millisecondsTimeout) => Scheduler.Block(null, millisecondsTimeout);
    public static bool Yield() => Scheduler.Yield();
    public static void SpinWait(int iterations) => Scheduler.Yield();
    public static int OptimalMaxSpinWaitsPerSpinIteration => 1;
    public static int GetCurrentProcessorId() => 0;
    public static ulong GetCurrentOSThreadId() => (ulong)Environment.CurrentManagedThreadId;
}

[Patch("System.Threading.Lock+ThreadId")]
internal struct LockThreadIdPatch
{
    public extern LockThreadIdPatch(uint id);

    public static LockThreadIdPatch Current_NoInitialize => new((uint)Environment.CurrentManagedThreadId);

    public void InitializeForCurrentThread() => this = Current_NoInitialize;
}
