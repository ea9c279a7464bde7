namespace System.Threading.Tasks;

public class TaskCanceledException : OperationCanceledException
{
    public TaskCanceledException() : this(null, null) { }
    public TaskCanceledException(string message) : this(message, null) { }
    public TaskCanceledException(string message, Exception innerException) : base(message ?? "A task was canceled.", innerException) { }
}

public enum TaskStatus { WaitingForActivation = 1, RanToCompletion = 5, Canceled = 6, Faulted = 7 }

/// <summary>Stands in for the thread pool: work waits here, by its due time, until the one thread waits for a task.</summary>
internal static class Scheduler
{
    private static PriorityQueue<Action, (long Due, long Order)> queue;
    private static long posted;
    /// <summary>The due time of the work last started. Counting from it makes the order the same in every run.</summary>
    private static long now;

    public static void Post(Action work, long delayTicks = 0) => (queue ??= new()).Enqueue(work, (now + delayTicks, posted++));

    public static void RunUntil(Task task)
    {
        while (!task.IsCompleted)
        {
            if (queue == null || !queue.TryDequeue(out Action work, out var key))
            {
                Environment.FailFast("Deadlock: the program waits for a task that nothing can complete.");
                return;
            }
            Thread.Sleep(new TimeSpan(key.Due - now));
            now = key.Due;
            work();
        }
    }
}

public class Task
{
    /// <summary>What an await throws is the first of these.</summary>
    private Exception[] failures;
    private Action continuations;

    internal Task() { }

    public static Task CompletedTask => field ??= FromResult(false);
    public TaskStatus Status { get; private set; } = TaskStatus.WaitingForActivation;
    public bool IsCompleted => Status != TaskStatus.WaitingForActivation;
    public bool IsCompletedSuccessfully => Status == TaskStatus.RanToCompletion;
    public bool IsFaulted => Status == TaskStatus.Faulted;
    public bool IsCanceled => Status == TaskStatus.Canceled;
    public AggregateException Exception => IsFaulted ? new(failures) : null;

    public TaskAwaiter GetAwaiter() => new(this);
    public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) => new(this);
    public static YieldAwaitable Yield() => default;

    public void Wait()
    {
        Scheduler.RunUntil(this);
        if (!IsCompletedSuccessfully)
            throw Exception ?? new AggregateException(new TaskCanceledException());
    }

    public static Task<TResult> FromResult<TResult>(TResult result)
    {
        var task = new Task<TResult>();
        task.Succeed(result);
        return task;
    }

    public static Task FromException(Exception exception) => FromException<bool>(exception);

    public static Task<TResult> FromException<TResult>(Exception exception)
    {
        var task = new Task<TResult>();
        task.Complete(TaskStatus.Faulted, [Throw.IfNull(exception, "exception")]);
        return task;
    }

    public static Task Delay(int millisecondsDelay) => Delay(TimeSpan.FromMilliseconds(millisecondsDelay));

    public static Task Delay(TimeSpan delay)
    {
        var task = new Task<bool>();
        if (delay.Ticks == 0)
            task.Succeed(false);
        else if (delay.Ticks > 0)
            Scheduler.Post(() => task.Succeed(false), delay.Ticks);
        return task;
    }

    public static async Task Run(Action action) { await Yield(); action(); }
    public static async Task Run(Func<Task> function) { await Yield(); await function(); }
    public static async Task<TResult> Run<TResult>(Func<TResult> function) { await Yield(); return function(); }
    public static async Task<TResult> Run<TResult>(Func<Task<TResult>> function) { await Yield(); return await function(); }

    public static void WaitAll(params Task[] tasks) => WhenAll(tasks).Wait();
    public static void WaitAll(params ReadOnlySpan<Task> tasks) => WhenAll(tasks).Wait();
    public static Task WhenAll(params Task[] tasks) => WhenAll(new ReadOnlySpan<Task>(tasks));
    public static Task WhenAll(params ReadOnlySpan<Task> tasks) => Gather(tasks.ToArray(), () => false);
    public static Task WhenAll(IEnumerable<Task> tasks) => WhenAll(new List<Task>(tasks).ToArray());
    public static Task<TResult[]> WhenAll<TResult>(params Task<TResult>[] tasks) => WhenAll(new ReadOnlySpan<Task<TResult>>(tasks));
    public static Task<TResult[]> WhenAll<TResult>(IEnumerable<Task<TResult>> tasks) => WhenAll(new List<Task<TResult>>(tasks).ToArray());

    public static Task<TResult[]> WhenAll<TResult>(params ReadOnlySpan<Task<TResult>> tasks)
    {
        Task<TResult>[] all = tasks.ToArray();
        return Gather(all, () => Array.ConvertAll(all, task => task.Result));
    }

    internal bool Complete(TaskStatus status, Exception[] exceptions = null)
    {
        if (IsCompleted)
            return false;
        (Status, failures) = (status, exceptions);
        continuations?.Invoke();
        return true;
    }

    /// <summary>Ends an async method that threw.</summary>
    internal void Fail(Exception e) => Complete(e is OperationCanceledException ? TaskStatus.Canceled : TaskStatus.Faulted, [e]);

    internal void Then(Action continuation)
    {
        if (IsCompleted)
            continuation();
        else
            continuations += continuation;
    }

    /// <summary>Waits, and throws as an await does.</summary>
    internal void Join()
    {
        if (IsCompletedSuccessfully)
            return;
        Scheduler.RunUntil(this);
        if (failures != null)
            Runtime.ExceptionServices.ExceptionDispatchInfo.Throw(failures[0]);
    }

    private static Task<TResult> Gather<TResult>(Task[] tasks, Func<TResult> result)
    {
        var whole = new Task<TResult>();
        int waiting = tasks.Length + 1;
        foreach (Task task in tasks)
            task.Then(Arrive);
        Arrive();
        return whole;

        void Arrive()
        {
            if (--waiting > 0)
                return;
            var faults = new List<Exception>();
            foreach (Task task in tasks)
                if (task.IsFaulted)
                    faults.AddRange(task.failures);
            if (faults.Count > 0)
                whole.Complete(TaskStatus.Faulted, faults.ToArray());
            else if (Array.Find(tasks, task => task.IsCanceled) is { } canceled)
                whole.Complete(TaskStatus.Canceled, canceled.failures);
            else
                whole.Succeed(result());
        }
    }
}

public class Task<TResult> : Task
{
    private TResult value;

    internal Task() { }

    public TResult Result
    {
        get
        {
            Wait();
            return value;
        }
    }

    public new TaskAwaiter<TResult> GetAwaiter() => new(this);
    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) => new(this);

    internal bool Succeed(TResult result)
    {
        value = IsCompleted ? value : result;
        return Complete(TaskStatus.RanToCompletion);
    }

    internal new TResult Join()
    {
        base.Join();
        return value;
    }
}

public class TaskCompletionSource<TResult>
{
    public Task<TResult> Task { get; } = new();

    public bool TrySetResult(TResult result) => Task.Succeed(result);
    public bool TrySetException(Exception exception) => Task.Complete(TaskStatus.Faulted, [Throw.IfNull(exception, "exception")]);
    public bool TrySetCanceled() => Task.Complete(TaskStatus.Canceled, [new TaskCanceledException()]);
    public void SetResult(TResult result) => Require(TrySetResult(result));
    public void SetException(Exception exception) => Require(TrySetException(exception));
    public void SetCanceled() => Require(TrySetCanceled());

    private static void Require(bool completed)
    {
        if (!completed)
            Throw.InvalidOperation("An attempt was made to transition a task to a final state when it had already completed.");
    }
}

public class TaskCompletionSource
{
    private readonly TaskCompletionSource<bool> source = new();

    public Task Task => source.Task;

    public bool TrySetResult() => source.TrySetResult(false);
    public void SetResult() => source.SetResult(false);
    public void SetException(Exception exception) => source.SetException(exception);
    public void SetCanceled() => source.SetCanceled();
}

public readonly struct ValueTask(Task task)
{
    public static ValueTask CompletedTask => default;
    public bool IsCompleted => AsTask().IsCompleted;

    public static ValueTask<TResult> FromResult<TResult>(TResult result) => new(result);
    public Task AsTask() => task ?? Task.CompletedTask;
    public ValueTaskAwaiter GetAwaiter() => new(AsTask());
}

public readonly struct ValueTask<TResult>(Task<TResult> task)
{
    public ValueTask(TResult result) : this(Task.FromResult(result)) { }

    public bool IsCompleted => AsTask().IsCompleted;
    public TResult Result => AsTask().Join();

    public Task<TResult> AsTask() => task ?? Task.FromResult<TResult>(default);
    public ValueTaskAwaiter<TResult> GetAwaiter() => new(AsTask());
}

public struct ParallelLoopResult
{
    public bool IsCompleted => true;
}

/// <summary>Runs the iterations in order, and stops at the first that throws.</summary>
public static class Parallel
{
    public static void Invoke(params Action[] actions) => Task.WaitAll(Array.ConvertAll(actions, Task.Run));

    public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int> body) =>
        ForEach(Linq.Enumerable.Range(fromInclusive, Math.Max(toExclusive - fromInclusive, 0)), body);

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource> body)
    {
        try
        {
            foreach (TSource item in source)
                body(item);
        }
        catch (Exception e) { throw new AggregateException(e); }
        return default;
    }
}
