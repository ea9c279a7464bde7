// Throws through four frames, and catches. It cannot read a stack trace.
using System;
using System.Runtime.CompilerServices;

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Descend(int depth) => depth == 0 ? throw new InvalidOperationException() : Descend(depth - 1) ^ depth;

    static void Main(string[] args)
    {
        int caught = 0;
        for (int left = int.Parse(args[0]); left > 0; left--)
        {
            try { Descend(3); }
            catch (InvalidOperationException) { caught++; }
        }
        Console.WriteLine(caught);
    }
}
