// A thread can wait for something that another does later, in every way that is sure to see it.
bool stop = false;
int count = 0;
object gate = new();

Await("sleeping", () => { while (!Volatile.Read(ref stop)) Thread.Sleep(1); });
Await("yielding", () => { while (!Volatile.Read(ref stop)) Thread.Yield(); });
Await("reading", () => { while (!Volatile.Read(ref stop)) { } });
Await("a volatile field", () => { while (!Flag.IsSet) { } });
Await("a plain field", () => { while (!stop) Flag.Work(); });
Await("exchanging", () => { while (Interlocked.CompareExchange(ref count, 0, 1) == 0) { } });
Await("locking", () => { while (true) lock (gate) if (stop) return; });
Await("a spinner", () => SpinWait.SpinUntil(() => Volatile.Read(ref stop)));

var task = Task.Run(() => 7);
while (!task.IsCompleted) { }
var thread = new Thread(() => { });
thread.Start();
while (thread.IsAlive) { }
Console.WriteLine("polled " + task.Result);

new Thread(() => { while (true) Flag.Work(); }) { IsBackground = true }.Start();
Thread.Sleep(1);
Console.WriteLine("woke beside an endless loop");

void Await(string how, ThreadStart wait)
{
    (stop, count, Flag.IsSet) = (false, 0, false);
    var worker = new Thread(wait);
    worker.Start();
    Thread.Sleep(2);
    lock (gate)
        (stop, count, Flag.IsSet) = (true, 1, true);
    worker.Join();
    Console.WriteLine("done " + how);
}

static class Flag
{
    public static volatile bool IsSet;
    static long worked;

    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    public static void Work() => worked++;
}
