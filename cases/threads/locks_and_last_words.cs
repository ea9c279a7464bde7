// Locks that nothing contends for, and the last event before an abort.
object first = new(), second = new();
Monitor.Enter(first);
lock (second)
{
    lock (first)
        Monitor.Exit(first);
    Console.WriteLine($"{Monitor.IsEntered(first)} {Monitor.IsEntered(second)}");
}
Nest(40);

var table = new ReaderWriterLockSlim();
table.EnterReadLock();
try { table.EnterWriteLock(); }
catch (LockRecursionException) { Console.WriteLine("recursion " + table.IsReadLockHeld); }
finally { table.ExitReadLock(); }
Try(table.ExitWriteLock);

using var gate = new SemaphoreSlim(1, 1);
int total = 0;
Task.WaitAll(Guarded(1), Guarded(2), Guarded(4));
Try(() => gate.Release());

var worker = new Thread(() => Interlocked.Add(ref total, 10), 1 << 20);
worker.Start();
worker.Join();
Parallel.For(0, 4, i => Interlocked.Add(ref total, i));
Console.WriteLine($"{Interlocked.CompareExchange(ref total, 0, 23)} {Volatile.Read(ref total)}");
Try(() => Parallel.ForEach([1], _ => throw new TimeoutException()));

AppDomain.CurrentDomain.UnhandledException += (_, e) => Console.WriteLine("last words: " + ((Exception)e.ExceptionObject).Message);
try { new Thread(() => throw new FormatException("on its own thread")).Start(); }
catch (FormatException) { Console.WriteLine("wrong"); }
Thread.Sleep(30_000);

void Nest(int depth)
{
    lock (first)
        if (depth > 0)
            Nest(depth - 1);
}

async Task Guarded(int amount)
{
    await gate.WaitAsync();
    try
    {
        int seen = total;
        await Task.Yield();
        total = seen + amount;
    }
    finally { gate.Release(); }
}

static void Try(Action action)
{
    try { action(); Console.WriteLine("no exception"); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name + ": " + e.Message); }
}
