// .NET's own tasks, timers, channels and async streams, on the one thread.
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using System.Threading.Channels;

var flowing = new AsyncLocal<string> { Value = "outer" };
Console.WriteLine(await Task.Run(async () => { await Task.Yield(); return flowing.Value; }));

var channel = Channel.CreateBounded<int>(2);
Task producer = Task.Run(async () =>
{
    for (int i = 1; i <= 10; i++)
        await channel.Writer.WriteAsync(i);
    channel.Writer.Complete();
});
Console.WriteLine(await channel.Reader.ReadAllAsync().SumAsync());
await producer;

using var source = new CancellationTokenSource();
try
{
    await foreach (int tick in Ticks().WithCancellation(source.Token))
        if (tick == 2)
            source.CancelAfter(1);
}
catch (OperationCanceledException e) { Console.WriteLine(e.GetType().Name); }

try { await new TaskCompletionSource().Task.WaitAsync(TimeSpan.FromMilliseconds(2)); }
catch (TimeoutException e) { Console.WriteLine(e.Message); }
try { Task.WaitAll(Task.Run(() => throw new IOException("one")), Task.Delay(1)); }
catch (AggregateException e) { Console.WriteLine(e.Message); }

var queue = new BlockingCollection<int>();
_ = Task.Run(() => { queue.Add(4); queue.Add(5); queue.CompleteAdding(); });
Console.WriteLine(queue.GetConsumingEnumerable().Sum());
using var signal = new AutoResetEvent(false);
ThreadPool.QueueUserWorkItem(_ => signal.Set());
Console.WriteLine($"{signal.WaitOne()} {signal.WaitOne(1)}");
int total = 0;
Parallel.For(0, 100, i => Interlocked.Add(ref total, i));
using var local = new ThreadLocal<int>(() => 7);
var gate = new ReaderWriterLockSlim();
gate.EnterUpgradeableReadLock();
Console.WriteLine($"{total} {local.Value} {gate.IsUpgradeableReadLockHeld} {Enumerable.Range(1, 100).AsParallel().Where(n => n % 3 == 0).Sum()}");
try { Deep(); }
catch (InsufficientExecutionStackException) { Console.WriteLine("deep enough"); }

static int Deep()
{
    RuntimeHelpers.EnsureSufficientExecutionStack();
    return Deep() * 3 + 1;
}

static async IAsyncEnumerable<int> Ticks([EnumeratorCancellation] CancellationToken token = default)
{
    try
    {
        for (int i = 0; ; i++)
        {
            await Task.Delay(i < 3 ? 1 : Timeout.Infinite, token);
            yield return i;
        }
    }
    finally { Console.WriteLine("closed"); }
}
