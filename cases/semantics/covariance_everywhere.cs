// Whatever makes, copies or points into an array respects its real element type.
using System.Collections;

enum Small : byte { A, B }
enum Wide { A, B }

class P
{
    static void Try(string name, Func<object> run)
    {
        try { Console.WriteLine(name + ": " + run()); }
        catch (Exception e) { Console.WriteLine(name + ": " + e.GetType().Name); }
    }

    static object[] Strings() => new[] { "a", "b" };
    static object Point<T>(T[,] a, int i) { ref T r = ref a[i, 0]; return r; }
    static string Call<T>(T[,] a) => a[0, 0].ToString();
    static object Into(Action<object[]> write) { var a = Strings(); write(a); return a[0]; }

    static void Copies()
    {
        Array[] arrays =
        [
            new[] { true }, new[] { 'A' }, new sbyte[] { -1 }, new byte[] { 200 }, new short[] { -2 }, new ushort[] { 66 }, new[] { -3 }, new[] { 4000000000u },
            new[] { -4L }, new[] { ulong.MaxValue }, new[] { 1.5f }, new[] { 2.5 }, new nint[] { -5 }, new nuint[] { 6 }, new[] { Small.B }, new[] { Wide.B },
            new int?[] { 7 }, new int?[1], new Wide?[] { Wide.B }, new object[] { 8 }, new object[] { Wide.B }, new object[1], new[] { "s" },
            new IComparable[] { 9 }, new ValueType[] { 10 }, new Enum[] { Wide.A }, new IDisposable[1], new[] { (1, 2) },
        ];
        foreach (Array from in arrays)
        {
            string copied = "copy", set = "set ";
            foreach (Array model in arrays)
            {
                copied += " " + Outcome(model, to => Array.Copy(from, to, 1));
                set += " " + Outcome(model, to => to.SetValue(from.GetValue(0), 0));
            }
            Console.WriteLine(from + "\n" + copied + "\n" + set);
        }
    }

    static string Outcome(Array model, Action<Array> write)
    {
        var to = (Array)model.Clone();
        try { write(to); return to.GetValue(0) is char c ? "#" + (int)c : to.GetValue(0)?.ToString() ?? "null"; }
        catch (ArrayTypeMismatchException) { return "M"; }
        catch (InvalidCastException) { return "C"; }
        catch (ArgumentException) { return "A"; }
    }

    static void Main()
    {
        Try("matrix", () => Point<object>(new string[,] { { "a" } }, 0));
        Try("matrix, outside", () => Point<object>(new string[1, 1], 1));
        Try("matrix, exact", () => Point(new object[,] { { 1 } }, 0));
        Try("matrix, read only", () => Call<object>(new string[,] { { "a" } }));
        Try("cube", () => { object[,,] a = new string[1, 1, 1]; return Interlocked.Exchange(ref a[0, 0, 0], 1); });
        Try("cube store", () => ((object[,,])new string[1, 1, 1])[0, 0, 0] = 1);
        Try("jagged", () => ((object[][])new string[1][])[0] = new object[1]);
        Try("jagged integers", () => ((int[][])(object)new uint[1][])[0] = new int[1]);
        Try("variant delegates", () => ((Func<object>[])new Func<string>[1])[0] = () => 1);
        Try("span", () => new Span<object>(Strings()).Length);
        Try("span, part", () => Strings().AsSpan(1).Length);
        Try("read-only span", () => new ReadOnlySpan<object>(Strings())[1]);
        Try("memory", () => new Memory<object>(Strings()).Length);
        Try("segment", () => Into(a => new ArraySegment<object>(a) { [0] = 1 }.ToString()));
        Try("fill", () => Into(a => Array.Fill(a, 1)));
        Try("fill, fits", () => Into(a => Array.Fill(a, "x")));
        Try("list", () => Into(a => ((IList<object>)a)[0] = 1));
        Try("untyped list", () => Into(a => ((IList)a)[0] = 1));
        Try("List.CopyTo", () => Into(a => new List<object> { 1 }.CopyTo(a)));
        Try("HashSet.CopyTo", () => Into(a => new HashSet<object> { 1 }.CopyTo(a)));
        Try("reverse", () => Into(Array.Reverse));
        Try("resize", () => { var a = Strings(); Array.Resize(ref a, 3); return a; });
        Try("clone", () => Strings().Clone());
        Try("range", () => Strings()[..1]);
        Try("ToArray", () => Strings().ToArray());
        Copies();
    }
}
