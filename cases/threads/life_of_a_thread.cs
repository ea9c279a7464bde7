// States, misuse, interruption, and a program that outlives Main.
var go = new ManualResetEventSlim();
var thread = new Thread(name => go.Wait()) { Name = "worker", Priority = ThreadPriority.Lowest };
Console.WriteLine($"{thread.ThreadState} {thread.IsAlive} {thread.Name} {thread.Priority}");
Try(thread.Join);
Try(() => thread.Priority = (ThreadPriority)9);
thread.Start("argument");
Try(thread.Start);
Console.WriteLine($"{thread.Join(50)} {thread.ThreadState} {thread.IsAlive}");
go.Set();
thread.Join();
Console.WriteLine($"{thread.ThreadState} {thread.IsAlive}");
Try(() => thread.IsBackground = true);
Try(() => thread.Priority = ThreadPriority.Normal);
Try(() => Thread.Sleep(-2));

object gate = new();
Interrupt(() => Thread.Sleep(Timeout.Infinite));
Interrupt(() => new AutoResetEvent(false).WaitOne());
Interrupt(() =>
{
    lock (gate)
    {
        try { Monitor.Wait(gate); }
        finally { Console.WriteLine("holds the lock again: " + Monitor.IsEntered(gate)); }
    }
});
lock (gate)
    Interrupt(() => Monitor.Enter(gate));

Thread main = Thread.CurrentThread;
Console.WriteLine($"{main.IsThreadPoolThread} {main.IsBackground} {Task.Run(() => Thread.CurrentThread.IsThreadPoolThread).Result}");
new Thread(() => Thread.Sleep(Timeout.Infinite)) { IsBackground = true }.Start();
new Thread(() =>
{
    Thread.Sleep(200);
    Console.WriteLine("after Main");
    Environment.ExitCode = 3;
}).Start();

static void Interrupt(Action wait)
{
    var waiter = new Thread(() => Try(wait));
    waiter.Start();
    Thread.Sleep(20);
    waiter.Interrupt();
    waiter.Join();
}

static void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
