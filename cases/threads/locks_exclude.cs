// Each kind of lock keeps a count exact, although its holder gives way in the middle and throws.
object gate = new();
var modern = new Lock();
var slim = new SemaphoreSlim(1);
var table = new ReaderWriterLockSlim();
var mutex = new Mutex();
var spinning = new SpinLock[] { new(enableThreadOwnerTracking: true) };

Contend("monitor", body => { lock (gate) lock (gate) body(); });
Contend("Lock", body => { lock (modern) body(); });
Contend("semaphore", Around(slim.Wait, () => slim.Release()));
Contend("writer", Around(table.EnterWriteLock, table.ExitWriteLock));
Contend("mutex", Around(() => mutex.WaitOne(), mutex.ReleaseMutex));
Contend("spin lock", Around(() => { bool taken = false; spinning[0].Enter(ref taken); }, () => spinning[0].Exit()));

lock (gate)
    Console.WriteLine(Task.Run(() => $"{Monitor.TryEnter(gate)} {Monitor.TryEnter(gate, 10)} {Monitor.IsEntered(gate)}").Result);

int phases = 0;
var barrier = new Barrier(3, _ => phases++);
Together(3, () => { for (int i = 0; i < 4; i++) barrier.SignalAndWait(); });
int made = 0;
var lazy = new Lazy<int>(() => { Thread.Sleep(5); return ++made; });
Together(3, () => _ = lazy.Value);
Console.WriteLine($"{phases} phases, made {made} time");

static Action<Action> Around(Action enter, Action exit) => body =>
{
    enter();
    try { body(); }
    finally { exit(); }
};

static void Contend(string kind, Action<Action> locked)
{
    int count = 0, failures = 0;
    Together(4, () =>
    {
        for (int i = 0; i < 25; i++)
        {
            try { locked(Increment); }
            catch (TimeoutException) { Interlocked.Increment(ref failures); }
        }
    });
    Console.WriteLine($"{kind}: {count}, {failures} failures");

    void Increment()
    {
        int seen = count;
        Thread.Yield();
        count = seen + 1;
        if (seen % 10 == 0)
            throw new TimeoutException();
    }
}

static void Together(int n, ThreadStart body)
{
    var threads = Enumerable.Range(0, n).Select(_ => new Thread(body)).ToList();
    threads.ForEach(t => t.Start());
    threads.ForEach(t => t.Join());
}
