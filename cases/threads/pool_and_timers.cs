// Tasks that block one another, timers in the order of their times, and clocks that show each wait.
using System.Collections.Concurrent;
using System.Diagnostics;

var all = new CountdownEvent(6);
ThreadPool.SetMinThreads(8, 8);
Task.WaitAll(Enumerable.Range(0, 6).Select(_ => Task.Run(() => { all.Signal(); all.Wait(); })));
Console.WriteLine("six tasks met");

var order = new ConcurrentQueue<int>();
var watch = Stopwatch.StartNew();
DateTime started = DateTime.UtcNow;
await Task.WhenAll(new[] { 450, 150, 300 }.Select(async ms => { await Task.Delay(ms); order.Enqueue(ms); }));
Console.WriteLine($"{string.Join(" ", order)} {watch.ElapsedMilliseconds >= 430} {(DateTime.UtcNow - started).TotalMilliseconds >= 430}");

var ticks = new SemaphoreSlim(0);
using (new Timer(_ => ticks.Release(), null, 0, 10))
    for (int i = 0; i < 3; i++)
        await ticks.WaitAsync();

try { await new TaskCompletionSource().Task.WaitAsync(TimeSpan.FromMilliseconds(10)); }
catch (TimeoutException) { Console.WriteLine("timed out"); }

using var soon = new CancellationTokenSource(10);
for (watch.Restart(); watch.ElapsedMilliseconds < 300;) { }
Console.WriteLine("fired while the clock was watched: " + soon.IsCancellationRequested);

long sum = 0;
Parallel.For(0, 1000, i => Interlocked.Add(ref sum, i));
Console.WriteLine($"{sum} {Enumerable.Range(0, 100).AsParallel().Where(i => i % 3 == 0).Sum()}");
