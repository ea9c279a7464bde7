// .NET's tasks, timers and locks on one thread. What they hand to the thread pool runs when something waits.
using System.Threading;

namespace Internal.Patches;

[Patch("System.Threading.ExecutionContext")] internal sealed class ExecutionContext { }
[Patch("System.Threading.SynchronizationContext")] internal sealed class SynchronizationContext { }

[Patch("System.Threading.Thread")]
internal sealed class ThreadPatch
{
    // The one thread's fields.
    public static ExecutionContext _executionContext;
    public static SynchronizationContext _synchronizationContext;

    public bool IsThreadPoolThread => false;
    public static int OptimalMaxSpinWaitsPerSpinIteration => 1;

    public static int GetCurrentProcessorId() => 0;
    public static void UninterruptibleSleep0() { }
    public void ResetThreadPoolThread() { }

    // A thread has ended when Start returns.
    public bool IsAlive => (object)this == Thread.CurrentThread;
    public void Start(object parameter, bool captureContext) => Unsafe.As<Thread>(this).Start(parameter);
    public void Start(bool captureContext) => Unsafe.As<Thread>(this).Start();
    public bool Join(int millisecondsTimeout) => true;
}

/// <summary>Only a contended lock would use it.</summary>
[Patch("System.Threading.LowLevelMonitor")]
internal struct LowLevelMonitorPatch
{
    public void Initialize() { }
    public void DisposeCore() { }
}

[Patch("System.Threading.ThreadPoolWorkQueue")]
internal sealed class ThreadPoolWorkQueue
{
    private static Queue<object> pending;

    private static extern void DispatchWorkItem(object workItem, Thread currentThread);

    public void Enqueue(object callback, bool forceGlobal) => (pending ??= new()).Enqueue(callback);
    public void EnqueueAtHighPriority(object workItem) => Enqueue(workItem, true);
    public static bool LocalFindAndPop(object callback) => false;
    public static void TransferAllLocalWorkItemsToHighPriorityGlobalQueue() { }

    /// <summary>Runs the oldest item as a fresh thread would: without the waiter's contexts or handlers.</summary>
    internal static bool RunOne()
    {
        if (pending == null || !pending.TryDequeue(out object item))
            return false;
        ExecutionContext execution = ThreadPatch._executionContext;
        SynchronizationContext synchronization = ThreadPatch._synchronizationContext;
        ThreadPatch._executionContext = null;
        ThreadPatch._synchronizationContext = null;
        try { DispatchWorkItem(item, Thread.CurrentThread); }
        catch (Exception e) { Environment.Abort(e); }
        ThreadPatch._executionContext = execution;
        ThreadPatch._synchronizationContext = synchronization;
        return true;
    }
}

[Patch("System.Threading.ThreadPool")]
internal static class ThreadPoolPatch
{
    public static bool NotifyThreadBlocked() => false;
    public static void NotifyWorkItemProgress() { }
}

/// <summary>.NET has a queue of timers for each processor, so there is one.</summary>
[Patch("System.Threading.TimerQueue")]
internal sealed class TimerQueue
{
    private static Action fire;
    private static long due;

    internal static bool IsSet => fire != null;

    private extern void FireNextTimers();

    public bool SetTimer(uint actualDuration)
    {
        due = Environment.TickCount64 + actualDuration;
        fire = FireNextTimers;
        return true;
    }

    internal static void FireIfDue()
    {
        if (fire is not { } next || Environment.TickCount64 < due)
            return;
        fire = null;
        next();
    }
}

internal static class Waiting
{
    /// <summary>Runs the pool's work and the timers meanwhile. False if the time is up first; a negative one never is.</summary>
    public static bool Until(Func<bool> condition, int milliseconds)
    {
        long end = milliseconds < 0 ? long.MaxValue : Environment.TickCount64 + milliseconds;
        while (!condition())
        {
            if (milliseconds != 0 && ThreadPoolWorkQueue.RunOne())
                continue;
            if (Environment.TickCount64 >= end)
                return false;
            if (milliseconds < 0 && !TimerQueue.IsSet)
                Environment.FailFast("The one thread waits for something that nothing can bring about.");
            TimerQueue.FireIfDue();
        }
        return true;
    }
}

/// <summary>What the handle of a ManualResetEvent or an AutoResetEvent stands for.</summary>
internal sealed class Event(bool isManual)
{
    public bool IsSet;

    public static Event At(nint handle) => (Event)Handle.At(handle).Target;

    public bool TryPass()
    {
        bool passed = IsSet;
        IsSet &= isManual;
        return passed;
    }
}

[Patch("Microsoft.Win32.SafeHandles.SafeWaitHandle")]
internal sealed class SafeWaitHandle : SafeHandle
{
    public extern SafeWaitHandle(nint existingHandle, bool ownsHandle);
}

[Patch("System.Runtime.InteropServices.SafeHandle")]
internal abstract class SafeHandle
{
    public extern nint DangerousGetHandle();
}

[Patch("Interop+Kernel32")]
internal static class Kernel32Patch
{
    private const uint ManualReset = 1, InitiallySet = 2;

    public static SafeWaitHandle CreateEventEx(nint securityAttributes, string name, uint flags, uint desiredAccess) =>
        new(Handle.Allocate(new Event((flags & ManualReset) != 0) { IsSet = (flags & InitiallySet) != 0 }, null), true);
    public static bool SetEvent(SafeWaitHandle handle) => Change(handle, true);
    public static bool ResetEvent(SafeWaitHandle handle) => Change(handle, false);
    public static bool CloseHandle(nint handle) => Handle.At(handle).Free();

    private static bool Change(SafeWaitHandle handle, bool isSet)
    {
        Event.At(handle.DangerousGetHandle()).IsSet = isSet;
        return true;
    }
}

[Patch("System.Threading.WaitHandle")]
internal static class WaitHandlePatch
{
    private const int WaitTimeout = 0x102;

    public static int WaitOneCore(nint waitHandle, int millisecondsTimeout, bool useTrivialWaits) =>
        Waiting.Until(Event.At(waitHandle).TryPass, millisecondsTimeout) ? 0 : WaitTimeout;
}

[Patch("System.Threading.Monitor")]
internal static class MonitorPatch
{
    private sealed class Waiter(object monitor, Waiter outer)
    {
        public readonly object Monitor = monitor;
        public readonly Waiter Outer = outer;
        public bool Pulsed;
    }

    /// <summary>Waits nest, since one runs work that may wait in turn.</summary>
    private static Waiter innermost;

    public static bool Wait(object obj, int millisecondsTimeout)
    {
        RequireHeld(obj);
        var waiter = innermost = new Waiter(obj, innermost);
        Waiting.Until(() => waiter.Pulsed, millisecondsTimeout);
        innermost = waiter.Outer;
        return waiter.Pulsed;
    }

    public static void Pulse(object obj) => Wake(obj, all: false);
    public static void PulseAll(object obj) => Wake(obj, all: true);

    private static void Wake(object obj, bool all)
    {
        RequireHeld(obj);
        for (Waiter waiter = innermost; waiter != null; waiter = waiter.Outer)
        {
            if (waiter.Monitor != obj || waiter.Pulsed)
                continue;
            waiter.Pulsed = true;
            if (!all)
                return;
        }
    }

    private static void RequireHeld(object obj)
    {
        if (!Monitor.IsEntered(obj))
            throw new SynchronizationLockException();
    }
}
