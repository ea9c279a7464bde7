// A filter sees the frames up to its own, a rethrow repeats none, and ToString shows the traces of inner and outer exceptions.
using System;
using System.Runtime.CompilerServices;

static class Program
{
    static int calls;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Divide(int by) => 1 / by;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Watch()
    {
        try { calls += Divide(calls); }
        catch (Exception e) when (Show("filter", e.StackTrace)) { }
        catch (DivideByZeroException) { calls++; throw; }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Wrap()
    {
        try { Watch(); }
        catch (DivideByZeroException e) { throw new InvalidOperationException("outer", e); }
    }

    static bool Show(string title, string text)
    {
        Console.WriteLine(title);
        foreach (string line in text.Split('\n'))
            Console.WriteLine(line.Split('(')[0]);
        return false;
    }

    static void Main()
    {
        try { Wrap(); }
        catch (Exception e) { Show("caught", ((object)e).ToString()); }
    }
}
