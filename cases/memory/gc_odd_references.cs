// What keeps an object alive need not be a reference to its start.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

sealed class Link(Link next) { public readonly Link Next = next; }

static unsafe class Program
{
    static object last;
    static (long Count, string Text) inStaticStruct;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Churn()
    {
        for (int i = 0; i < 3000; i++)
        {
            last = new[] { -1L, -1L, -1L, -1L };
            last = new long[2000 + i];
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static ref long PastTheEnd(int length)
    {
        var numbers = new long[length];
        numbers[^1] = length;
        return ref Unsafe.Add(ref numbers[0], length);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Span<long> Middle()
    {
        var numbers = new long[100_000];
        numbers[70_000] = 7;
        return numbers.AsSpan(70_000, 1);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long HiddenNativeBlock()
    {
        var block = (long*)NativeMemory.Alloc(32);
        block[3] = 99;
        return ~(long)block;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Opaque(int n) => n;

    static void Main()
    {
        ref long small = ref PastTheEnd(4);
        ref long large = ref PastTheEnd(2046);
        Span<long> middle = Middle();
        long hidden = HiddenNativeBlock();
        var matrix = new string[2, 3];
        matrix[1, 2] = "m" + Opaque(1);
        inStaticStruct = (1, "s" + Opaque(2));
        Span<nint> onStack = stackalloc nint[Opaque(2)];
        onStack[1] = Marshal.AllocHGlobal(8);
        *(long*)onStack[1] = 5;
        Link chain = null;
        for (int i = 0; i < 100_000; i++)
            chain = new Link(chain);

        Churn();

        int links = 0;
        for (; chain != null; chain = chain.Next)
            links++;
        Console.WriteLine($"{Unsafe.Add(ref small, -1)} {Unsafe.Add(ref large, -1)} {middle[0]} {((long*)~hidden)[3]}");
        Console.WriteLine($"{matrix[1, 2]} {inStaticStruct.Text} {*(long*)onStack[1]} {links}");
        NativeMemory.Free((void*)~hidden);
        Marshal.FreeHGlobal(onStack[1]);
    }
}
