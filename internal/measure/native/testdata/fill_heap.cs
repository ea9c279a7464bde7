// Fills the heap in three ways, and goes on each time.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

sealed class Link(Link next) { public readonly Link Next = next; }

static class Program
{
    static Link chain;
    static readonly List<object> kept = new();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fill(string what, Action grow)
    {
        try
        {
            try { while (true) grow(); }
            finally { Console.Write("finally, "); }
        }
        catch (OutOfMemoryException) { Console.WriteLine("too many " + what); }
        chain = null;
        kept.Clear();
    }

    static void Main()
    {
        Fill("arrays", () => kept.Add(new byte[100_000]));
        Fill("strings", () => kept.Add(new string('x', 1000)));
        Fill("objects", () => chain = new Link(chain));
    }
}
