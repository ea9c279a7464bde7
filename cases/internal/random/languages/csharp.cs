// The frame of csharp.grammar.
#pragma warning disable
using System.Runtime.CompilerServices;
using static G;

enum Kind : short { None, One, Many = -2 }
interface ICounter { int Bump(int by); int Twice() => Bump(1) + Bump(1); }
interface IMake<T> { static abstract T Make(int n); }

struct Pair(int a, short b) : ICounter, IMake<Pair>, IDisposable
{
    public int A = a;
    public short B = b;
    public int Bump(int by) => A += by;
    public void Dispose() => Log(A++);
    public static Pair Make(int n) => new(n, 1);
    public static Pair operator +(Pair x, Pair y) => new(x.A + y.A, (short)(x.B - y.B));
}

record struct Big(long Wide, Pair Pair, string Text)
{
    public Pair Inner = Pair;
}

[InlineArray(4)] struct Four { int first; }
ref struct Holder { public ref int Target; }

class Node : ICounter, IMake<Node>
{
    public int Count;
    public Pair Pair;
    public Node Next;
    public virtual int Bump(int by) => Count += by;
    public virtual T Pick<T>(T x, T y) => x;
    public static Node Make(int n) => (n & 1) == 0 ? new Node { Count = n } : new Leaf();
}

sealed class Leaf : Node
{
    public override int Bump(int by) => base.Bump(-by) + 1;
    public override T Pick<T>(T x, T y) => y;
}

class Failure<T>(T value) : Exception { public T Value = value; }

static class Shared<T> { public static T Value; }

static class G
{
    public static readonly Pair Frozen = new(5, 6);
    public static Pair Global;

    [MethodImpl(MethodImplOptions.NoInlining)] public static void Log(long x) => Console.Write(" " + x);
    [MethodImpl(MethodImplOptions.NoInlining)] public static void Log(double x) => Log(double.IsNaN(x) ? -1 : BitConverter.DoubleToInt64Bits(x));
    [MethodImpl(MethodImplOptions.NoInlining)] public static void Log(Pair x) => Console.Write(" " + x.A + ":" + x.B);
    [MethodImpl(MethodImplOptions.NoInlining)] public static void Log(object x) => Console.Write(" " + (x is Exception or Array ? x.GetType().Name : x ?? "null"));
    [MethodImpl(MethodImplOptions.NoInlining)] public static T Opaque<T>(T x) => x;

    public static T Same<T>(T x) => x;
    public static T Swap<T>(ref T place, T value) { T old = place; place = value; return old; }
    public static T Make<T>(int n) where T : IMake<T> => T.Make(n);
    public static int BumpInPlace<T>(ref T counter, int by) where T : ICounter => counter.Bump(by) + counter.Twice();
    public static int BumpCopy<T>(T counter) where T : ICounter => counter.Bump(1) + counter.Bump(1);
    public static int Peek(in Pair x, Pair y, int z) => x.Bump(z) + x.A - y.A;
    public static bool IsNull<T>(T x) => x == null;
    public static U Convert<T, U>(T x) => x is U u ? u : default;
    public static U Force<T, U>(T x) => (U)(object)x;
    public static ref int Unless(ref int x, bool none) => ref none ? ref default(Holder).Target : ref x;
    public static int Sum(params ReadOnlySpan<int> all) { int sum = 0; foreach (int x in all) sum = sum * 3 + x; return sum; }

    static void Run(string name, Func<int, long, double, long> method)
    {
        foreach (var (i, l, d) in new[] { (2, 5L, 2.75), (-3, -70000L, -300.1), (int.MaxValue, 0x1800080F1, 3e9) })
        {
            Console.Write(name);
            Global = default;
            Shared<int>.Value = i;
            Shared<Pair>.Value = default;
            try { Log(method(i, l, d)); }
            catch (Exception e) { Log(e); }
            Console.WriteLine();
        }
    }

    static void Main()
    {
CALLS
    }
}
