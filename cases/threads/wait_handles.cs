// Events, semaphores and mutexes, alone and together.
var manual = new ManualResetEvent(false);
var auto = new AutoResetEvent(true);
var pool = new Semaphore(1, 2);
Console.WriteLine($"{auto.WaitOne(0)} {auto.WaitOne(5)} {WaitHandle.WaitAny([manual, pool])} {WaitHandle.WaitAny([manual, pool], 5)}");
Console.WriteLine(pool.Release(2));
Try(() => pool.Release());
Console.WriteLine($"{WaitHandle.WaitAll([pool, auto], 5)} {WaitHandle.SignalAndWait(auto, pool)} {WaitHandle.WaitAll([pool, auto])}");
Try(() => WaitHandle.WaitAll([pool, pool]));

int passed = 0;
var waiters = Enumerable.Range(0, 3).Select(_ => Start(() => { manual.WaitOne(); Interlocked.Increment(ref passed); })).ToList();
Thread.Sleep(200);
manual.Set();
manual.Reset();
waiters.ForEach(t => t.Join());
Console.WriteLine(passed + " passed an event that was reset at once");

var mutex = new Mutex(initiallyOwned: true);
Start(() => { Console.WriteLine(mutex.WaitOne(5)); Try(mutex.ReleaseMutex); }).Join();
mutex.ReleaseMutex();
Start(() => mutex.WaitOne()).Join();
Try(() => mutex.WaitOne());
mutex.ReleaseMutex();
Try(() => WaitHandle.SignalAndWait(mutex, manual));

var called = new TaskCompletionSource<bool>();
var registered = ThreadPool.RegisterWaitForSingleObject(auto, (_, timedOut) => called.SetResult(timedOut), null, 60_000, true);
auto.Set();
Console.WriteLine($"timed out: {called.Task.Result}, unregistered: {registered.Unregister(null)}");
auto.Dispose();
Try(() => auto.Set());

static Thread Start(ThreadStart body)
{
    var thread = new Thread(body);
    thread.Start();
    return thread;
}

static void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
