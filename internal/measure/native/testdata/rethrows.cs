// Nothing here reads a stack trace, yet the report of the exception must show where it began.
using System;
using System.Runtime.CompilerServices;

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Origin() => throw new FormatException("lost");

    static void Main()
    {
        try { Origin(); }
        catch (FormatException) { Console.WriteLine("seen"); throw; }
    }
}
