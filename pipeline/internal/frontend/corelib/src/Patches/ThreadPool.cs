// The workers of .NET's thread pool. Its queues, tasks and timers run as they are.
namespace Internal.Patches;

[Patch("System.Threading.ThreadPoolWorkQueue")]
internal sealed class ThreadPoolWorkQueue
{
    /// <summary>Runs items until there is none, after asking for one more worker.</summary>
    public static extern bool Dispatch();
}

/// <summary>
/// .NET adds workers by the clock and the load of the machine. Here another starts only when a whole round of turns has
/// completed no item, because the busy ones wait or spin. So the pool never starves, and stays small.
/// </summary>
[Patch("System.Threading.ThreadPool")]
internal static class ThreadPoolPatch
{
    private const int MostWorkers = 0x7FFF, UsualPorts = 1000;
    /// <summary>An item takes a microsecond, so that a timer fires among tasks that only yield.</summary>
    private const int SpinsPerItem = 100;

    private static int workers, busy;
    private static long completed;
    private static bool isRequested;
    /// <summary>Zero until they are set. Only the maximum of workers has an effect.</summary>
    private static int minWorkers, maxWorkers, minPorts, maxPorts;

    private static Chain<Fiber> Idle => field ??= new();
    private static int MaxWorkers => maxWorkers == 0 ? MostWorkers : maxWorkers;

    public static void RequestWorkerThread()
    {
        isRequested = true;
        if (!Idle.IsEmpty)
            Scheduler.Wake(Idle.Last.Value);
        else if (workers < MaxWorkers)
            AddWorker();
    }

    /// <summary>If the system has no room for one more stack, the work waits for the workers that exist.</summary>
    private static void AddWorker()
    {
        var worker = new ExtraFiber(Work) { Name = ".NET TP Worker", IsBackground = true, IsOfPool = true };
        if (workers == 0)
            Scheduler.Start(worker);
        else if (!Scheduler.TryStart(worker))
            return;
        workers++;
    }

    private static void Work()
    {
        for (long seen = -1; ;)
        {
            if (!isRequested || busy >= MaxWorkers)
                Scheduler.Block(Idle, Scheduler.Forever, interruptible: false);
            else if (busy > 0 && seen != completed)
            {
                seen = completed;
                Scheduler.Yield();
            }
            else
            {
                isRequested = false;
                busy++;
                ThreadPoolWorkQueue.Dispatch();
                busy--;
                if (Intrinsics.ObservesCollections())
                    Host.ScrubStack();
            }
        }
    }

    public static bool NotifyWorkItemComplete(object threadLocalCompletionCountObject, int currentTimeMs)
    {
        NotifyWorkItemProgress();
        Scheduler.Spin(SpinsPerItem);
        return true;
    }

    public static void NotifyWorkItemProgress() => completed++;
    public static object GetOrCreateThreadLocalCompletionCountObject() => null;
    public static bool NotifyThreadBlocked() => false;
    public static void NotifyThreadUnblocked() { }

    public static int ThreadCount => workers;
    public static long CompletedWorkItemCount => completed;

    public static void GetMinThreads(out int workerThreads, out int completionPortThreads)
    {
        workerThreads = Math.Max(minWorkers, 1);
        completionPortThreads = Math.Max(minPorts, 1);
    }

    public static void GetMaxThreads(out int workerThreads, out int completionPortThreads)
    {
        workerThreads = MaxWorkers;
        completionPortThreads = maxPorts == 0 ? UsualPorts : maxPorts;
    }

    public static void GetAvailableThreads(out int workerThreads, out int completionPortThreads)
    {
        GetMaxThreads(out workerThreads, out completionPortThreads);
        workerThreads = Math.Max(workerThreads - busy, 0);
    }

    public static bool SetMinThreads(int workerThreads, int completionPortThreads)
    {
        GetMaxThreads(out int mostWorkers, out int mostPorts);
        if (workerThreads < 0 || completionPortThreads < 0 || workerThreads > mostWorkers || completionPortThreads > mostPorts)
            return false;
        minWorkers = workerThreads;
        minPorts = completionPortThreads;
        return true;
    }

    public static bool SetMaxThreads(int workerThreads, int completionPortThreads)
    {
        GetMinThreads(out int leastWorkers, out int leastPorts);
        if (workerThreads < leastWorkers || completionPortThreads < leastPorts)
            return false;
        maxWorkers = Math.Min(workerThreads, MostWorkers);
        maxPorts = Math.Min(completionPortThreads, MostWorkers);
        if (isRequested)
            RequestWorkerThread();
        return true;
    }
}
