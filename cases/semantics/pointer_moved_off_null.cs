// A pointer or a byref that has been moved a little off null throws when it is used.
using System;
using System.Runtime.CompilerServices;

static unsafe class Program
{
    static void Main()
    {
        int* pointer = null;
        pointer++;
        try { Console.WriteLine(*pointer); } catch (NullReferenceException) { Console.WriteLine("read"); }
        try { *pointer++ = 1; } catch (NullReferenceException) { Console.WriteLine("write"); }
        try { Add(ref *(int*)null); } catch (NullReferenceException) { Console.WriteLine("byref"); }
    }

    static void Add(ref int cell) => Unsafe.Add(ref cell, 3)++;
}
