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
    public static bool RunOne()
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
    public static bool InitializeConfig() => true;
    public static bool NotifyThreadBlocked() => false;
    public static void NotifyWorkItemProgress() { }
}

/// <summary>.NET has a queue of timers for each processor, so there is one.</summary>
[Patch("System.Threading.TimerQueue")]
internal sealed class TimerQueue
{
    private static Action fire;
    private static long due;

    public static bool IsSet => fire != null;

    private extern void FireNextTimers();

    public bool SetTimer(uint actualDuration)
    {
        due = Environment.TickCount64 + actualDuration;
        fire = FireNextTimers;
        return true;
    }

    public static void FireIfDue()
    {
        if (fire is not { } next || Environment.TickCount64 < due)
            return;
        fire = null;
        next();
    }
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
        long end = millisecondsTimeout < 0 ? long.MaxValue : Environment.TickCount64 + millisecondsTimeout;
        var waiter = innermost = new Waiter(obj, innermost);
        while (!waiter.Pulsed)
        {
            if (ThreadPoolWorkQueue.RunOne())
                continue;
            if (Environment.TickCount64 >= end)
                break;
            if (millisecondsTimeout < 0 && !TimerQueue.IsSet)
                Environment.FailFast("The one thread waits for something that nothing can bring about.");
            TimerQueue.FireIfDue();
        }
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
