// A synchronized method locks `this` or its type, and lets go however it ends.
using System.Runtime.CompilerServices;

class Counter<T>
{
    [MethodImpl(MethodImplOptions.Synchronized)]
    public static (bool, bool) Held() => (Monitor.IsEntered(typeof(Counter<T>)), Monitor.IsEntered(typeof(Counter<object>)));

    [MethodImpl(MethodImplOptions.Synchronized)]
    public virtual int Down(int n) => n == 0 ? throw new TimeoutException() : Down(n - 1);

    [MethodImpl(MethodImplOptions.Synchronized)]
    public void Release() => Monitor.Exit(this);
}

class P
{
    static bool Report(object o) { Console.WriteLine("filter " + Monitor.IsEntered(o)); return true; }

    static void Main()
    {
        Console.WriteLine(Counter<int>.Held() + " " + Counter<string>.Held() + " " + Monitor.IsEntered(typeof(Counter<int>)));
        var counter = new Counter<int>();
        try { counter.Down(3); }
        catch (TimeoutException) when (Report(counter)) { Console.WriteLine("catch " + Monitor.IsEntered(counter)); }
        try { counter.Release(); Console.WriteLine("released"); }
        catch (SynchronizationLockException) { Console.WriteLine("not held"); }
    }
}
