// A null byref or pointer throws where it is used, whichever way it has come.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

struct Pair
{
    public int A, B;
    public int Second() => B;
    public int Constant() => 7;
    public override string ToString() => "pair " + A;
}

ref struct Holder { public ref Pair Pair; public ref int Number; }
interface IReader { int Read(ref int r); ref int Give(); }
class Reader : IReader { public int Read(ref int r) => r; public ref int Give() => ref P.Null(); }
struct BoxedReader : IReader { public int Read(ref int r) => r; public ref int Give() => ref P.Null(); }
delegate int ReadRef(ref int r);

unsafe class P
{
    static int field = 3;

    public static ref int Null() => ref Unsafe.NullRef<int>();
    static ref Pair NullPair() { Holder h = default; return ref h.Pair; }
    static int Direct(ref int r) => r;
    static int Delegated(ref int r) => r;
    static int Pointed(ref int r) => r;
    [MethodImpl(MethodImplOptions.NoInlining)] static int Passes(ref int r, int depth) => depth == 0 ? r : Passes(ref r, depth - 1);
    static void Sets(out int r) => r = 1;
    static int Merged(bool real) => (real ? ref field : ref Null())++;
    static int Reassigned(int turns) { ref int r = ref field; int sum = 0; for (int i = 0; i < turns; i++) { sum += r; r = ref Null(); } return sum; }
    static string Text<T>(ref T value) => value.ToString();
    static int AtOffset(int* p, int i) => p[i];

    static void Try(string name, Func<object> run)
    {
        try { Console.WriteLine(name + ": " + run()); }
        catch (NullReferenceException) { Console.WriteLine(name + ": null"); }
    }

    static void Main()
    {
        Try("argument", () => Direct(ref field));
        Try("argument", () => Direct(ref Null()));
        Try("recursion", () => Passes(ref Null(), 3));
        Try("out", () => { Sets(out Null()); return 0; });
        Try("merge", () => Merged(true));
        Try("merge", () => Merged(false));
        Try("loop", () => Reassigned(1));
        Try("loop", () => Reassigned(2));
        foreach (IReader reader in new IReader[] { new Reader(), new BoxedReader() })
        {
            Try("interface", () => reader.Read(ref Null()));
            Try("result", () => reader.Give());
            Try("virtual delegate", () => new ReadRef(reader.Read)(ref Null()));
        }
        Try("delegate", () => new ReadRef(Delegated)(ref Null()));
        Try("function pointer", () => ((delegate*<ref int, int>)&Pointed)(ref Null()));
        Try("this", () => NullPair().Second());
        Try("unused this", () => NullPair().Constant());
        Try("constrained", () => Text(ref NullPair()));
        Try("constrained object", () => Text(ref Unsafe.NullRef<string>()));
        Try("copy", () => NullPair());
        Try("store", () => NullPair() = new Pair { A = 1 });
        Try("clear", () => { NullPair() = default; return 0; });
        Try("address of a field", () => Unsafe.IsNullRef(ref NullPair().B));
        Try("only compared", () => Unsafe.IsNullRef(ref Null()));
        Try("empty span", () => MemoryMarshal.GetReference(default(Span<int>)));
        Try("pinnable", () => default(Span<int>).GetPinnableReference());
        Try("interlocked", () => Interlocked.Increment(ref Null()));
        Try("volatile", () => Volatile.Read(ref Null()));
        Try("parse", () => int.TryParse("1", out Null()));
        Try("resize", () => { Array.Resize(ref Unsafe.NullRef<int[]>(), 1); return 0; });
        Try("read", () => Unsafe.Read<int>(null));
        Try("unaligned", () => Unsafe.ReadUnaligned<int>(ref Unsafe.NullRef<byte>()));
        Try("array data", () => MemoryMarshal.GetArrayDataReference((int[])null));
        Try("pointer", () => AtOffset(null, 0));
        Try("pointer", () => AtOffset(null, 5));
        Try("pointer to byref", () => { int* p = null; return Direct(ref *p); });
    }
}
