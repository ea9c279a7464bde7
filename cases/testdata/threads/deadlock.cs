// Two threads take two locks in opposite orders. On .NET it hangs.
using System.Runtime.CompilerServices;

static class Program
{
    static readonly object first = new(), second = new();
    static volatile int holding;

    static void Main()
    {
        Console.WriteLine("before");
        new Thread(Right) { Name = "second" }.Start();
        try { Left(); }
        finally { Console.WriteLine("no finally runs"); }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Left() => Take(first, second);

    // It waits inside a filter.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Right()
    {
        try { throw new FormatException(); }
        catch (FormatException) when (Take(second, first)) { }
    }

    static bool Take(object outer, object inner)
    {
        lock (outer)
        {
            Interlocked.Increment(ref holding);
            while (holding < 2) { }
            lock (inner)
                return true;
        }
    }
}
