// Structs, layouts, pointers and arrays: copies must be taken at the right moment.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

struct Pair { public int A; public long B; public Pair(int a, long b) { A = a; B = b; } public int Bump() => ++A; public override string ToString() => A + "," + B; }
struct Outer { public byte Tag; public Pair Inner; public string Text; }
struct Odd { public byte A, B, C; }
struct Empty { }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { public byte A; public int B; public short C; }
[StructLayout(LayoutKind.Explicit)] struct Union { [FieldOffset(0)] public Pair P; [FieldOffset(0)] public Odd O; [FieldOffset(0)] public float F; }
[InlineArray(5)] struct Five { short first; }
unsafe struct Buffer { public fixed int Items[4]; public bool Flag; }
class Holder { public Union U; public Pair P; public sbyte Tiny; public static Pair Shared; }

static unsafe class Program
{
    static Pair Change(Pair p) { p.A = 99; return p; }
    static string Show(Pair a, int _, Pair b) => a + " " + b;
    static int Spoil() { Holder.Shared.A++; return 0; }
    static Pair Pick(bool first, Pair a, Pair b) => first ? a : b;
    static void Set<T>(ref T to, T value) => to = value;
    static int Narrow(sbyte s) { Set(ref s, (sbyte)-2); return s; }
    static int Double(int x) => 2 * x;
    static ref int Largest(int[] a) => ref a[0] > a[1] ? ref a[0] : ref a[1];
    static T[,] Square<T>(T x) { var a = new T[2, 2]; a[1, 0] = x; Set(ref a[1, 1], a[1, 0]); return a; }
    static void Try(Action a) { try { a(); Console.WriteLine("ok"); } catch (Exception e) { Console.WriteLine(e.GetType().Name); } }

    static void Main()
    {
        Pair p = new(1, 2), q = Change(p);
        Console.WriteLine(Show(p, p.Bump(), p) + " " + q);
        Console.WriteLine(Show(Holder.Shared, Spoil(), Holder.Shared));
        (p, q) = (q, p);
        p = new Pair(q.A, p.A);
        Console.WriteLine(Show(Pick(false, p, q), 0, p = q = Pick(true, p, q)));
        Console.WriteLine(Show(p, p.A > 0 ? p.Bump() : 0, p));
        object box = p;
        p.Bump();
        Console.WriteLine(box + " " + ((Pair)box).Bump() + " " + box.Equals(p) + box.Equals((Pair)box));
        var outer = new Outer[2];
        outer[1].Inner.B = 7;
        outer[0] = outer[1];
        outer[1].Inner.Bump();
        Console.WriteLine(outer[0].Inner + " " + outer[1].Inner);

        Console.WriteLine($"{sizeof(Pair)} {sizeof(Odd)} {sizeof(Empty)} {sizeof(Packed)} {sizeof(Union)} {sizeof(Five)} {sizeof(Buffer)}");
        var h = new Holder { Tiny = -3 };
        h.U.P.A = 1;
        h.U.O.B = 2;
        Console.Write(h.U.P.A + " ");
        h.U.F = 1;
        Console.WriteLine(h.U.P.A + " " + h.Tiny + " " + Narrow(5));
        var five = new Five();
        for (int i = 0; i < 5; i++) five[i] = (short)(i * 10000);
        foreach (short s in five) Console.Write(s + " ");
        Buffer buffer = default;
        for (int i = 0; i < 4; i++) buffer.Items[i] = -i;
        Console.WriteLine(buffer.Items[3] + " " + buffer.Flag);

        int* cells = stackalloc int[] { 1, 2, 3, 4 };
        byte* same = stackalloc byte[] { 7, 7, 7, 7, 7 };
        Span<long> longs = stackalloc long[3];
        longs[2] = cells[3] + same[4] + (&cells[3] - cells);
        delegate*<int, int> function = &Double;
        fixed (char* text = "pin") Console.WriteLine(longs[2] + " " + function(text[1]) + " " + (int)text[3]);
        int[] numbers = { 5, 8, 13, 21 };
        Largest(numbers) += 100;
        fixed (int* first = numbers) ((byte*)first)[1] = 1;
        Console.WriteLine(numbers[0] + " " + numbers[1L] + " " + "bytes"u8[1]);
        var grid = new[,] { { 1, 2, 3 }, { 4, 5, 6 } };
        var cube = new Pair[2, 2, 2];
        cube[1, 0, 1].A = grid[1, 2]++;
        Console.WriteLine(cube[1, 0, 1] + " " + grid[1, 2] + " " + grid.GetLength(1) + grid.GetType().Name);
        Console.WriteLine(Square(q)[1, 1] + Square("s")[1, 1] + Square((byte)200)[1, 1]);
        Try(() => grid[0, 3] = 0);
        Try(() => numbers[1L << 32] = 0);
        Try(() => Console.Write(new int[numbers[0] - 1000].Length));
        Try(() => Console.Write(((Pair*)0)->B));
        Try(() => ((Holder)null).P.Bump());
        int? maybe = 4;
        Console.WriteLine(((object)maybe).GetType().Name + ((object)maybe as int?) + ((object)(Pair?)null == null) + (Pair?)box);
    }
}
