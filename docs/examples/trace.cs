using System;
using System.Runtime.CompilerServices;

static class P
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Work(int n) => 100 / n;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Log(int n) => Console.WriteLine(n);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int F(int n)
    {
        int done = 0;
        try { done = Work(n); }
        finally { Log(done); }
        return done;
    }

    static void Main(string[] args) => F(args.Length + 5);
}
