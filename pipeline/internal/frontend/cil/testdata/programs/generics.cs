// Generic code over values and references, and what the C# compiler generates around it.
interface IMap<T> { U Map<U>(Func<T, U> f); string Name => "default " + GetType().Name; }
interface IBoth<T> { string Which(T x); }
interface IParse<T> where T : IParse<T> { static abstract T Parse(string s); }
struct Cell<T>(T value) : IMap<T> { U IMap<T>.Map<U>(Func<T, U> f) => f(value); }
class Both : IBoth<int>, IBoth<string> { string IBoth<int>.Which(int x) => "int"; public string Which(string x) => "string"; }
abstract class Base<A, B> { public abstract B Convert(A a); public virtual string Show<C>(A a, C c) => $"{Convert(a)}/{c}"; }
class Flipped<X> : Base<List<X>, X> { public override X Convert(List<X> a) => a[^1]; }
sealed class Last : Flipped<long> { public override string Show<C>(List<long> a, C c) => "<" + base.Show(a, c) + ">"; }
class Word : IParse<Word> { string text; public static Word Parse(string s) => new() { text = s }; public override string ToString() => text; }
class Heir : Word { }
class Nest<T> { public enum Mode : long { Off = -1, On = 1L << 40 } public struct Inner<U> { public T A; public U B; public static int Made; } }
struct Seeded { public int N; public Seeded() => N = 7; }
ref struct Cursor(ref int at) : IDisposable { ref int at = ref at; public void Dispose() => at++; }
record Point(int X, double Y) { public Point Moved() => this with { X = X + 1 }; }

static class Program
{
    static string NameOf<M, T>(M map) where M : IMap<T> => map.Name + map.Map(x => (x, x));
    static Func<string, T> Parser<T>() where T : IParse<T> => T.Parse;
    static T Make<T>() where T : new() => new T();
    static string Text<T>(T x) => x?.ToString() + (x is IComparable) + (x is int?) + x?.Equals(x) + (default(T) == null);
    static int Bits<T>(T x) => typeof(T) == typeof(int) ? (int)(object)x : x is long n ? (int)n + 1 : x is Enum ? -1 : 0;
    static T As<T>(object o) => o is T t ? t : default;
    static void Use<T>(T x) where T : IDisposable, allows ref struct { using (x) { } }
    static int Sum(params ReadOnlySpan<int> all) => all is [var first, .. var rest] ? first + Sum(rest) : 0;
    static string Guard<E>(Action a) where E : Exception
    {
        try { a(); return "none"; }
        catch (E e) when (e.Message != "") { return "filtered " + typeof(E).Name; }
        catch (E) { return "caught"; }
        catch { return "other"; }
    }
    static int Code(string s) => s switch { "a" => 1, "bb" => 2, "cc" => 3, "dd" => 4, "eee" => 5, "f" => 6, "gg" => 7, "" => 8, null => 9, _ => 0 };

    static void Main()
    {
        Console.WriteLine(NameOf<Cell<int>, int>(new(1)) + NameOf<IMap<string>, string>(new Cell<string>("s")));
        Func<Func<byte, double>, double> map = ((IMap<byte>)new Cell<byte>(3)).Map;
        Console.WriteLine(map(b => b / 2.0) + ((IBoth<int>)new Both()).Which(0) + ((IBoth<string>)new Both()).Which(""));
        Base<List<long>, long> last = new Last();
        Console.WriteLine(last.Show([1, 2], 'c') + last.Show([3], (1, "t")) + Parser<Word>()("word"));
        Nest<int>.Inner<string>.Made++;
        Console.WriteLine($"{Nest<byte>.Mode.On} {(long)Nest<string>.Mode.Off} {new Nest<int>.Inner<string> { A = 1, B = "" }} {Nest<int>.Inner<object>.Made}");
        Console.WriteLine(Make<Seeded>().N + " " + default(Seeded).N + Make<int>() + Make<Heir>().GetType().Name);
        Console.WriteLine(Text(1) + Text<int?>(2) + Text<int?>(null) + Text("s") + Text<string>(null) + Text(new Seeded()) + Text(Nest<int>.Mode.Off));
        Console.WriteLine($"{Bits(5)} {Bits(5L)} {Bits<object>(6L)} {Bits(Nest<int>.Mode.On)} {Bits<long?>(7)} {Bits("")}");
        Console.WriteLine($"{As<int>(1)} {As<int>(1L)} {As<int?>(2)} {As<int?>("")} {As<Seeded>(new Seeded()).N} {As<IComparable>(3)} {As<int[]>(new uint[2]).Length}");
        int count = 0;
        Use(new Cursor(ref count));
        Console.WriteLine(count + " " + Sum(1, 2, count) + Sum([.. new[] { 4, 5 }, 6]) + new Point(1, 2.5).Moved() + (new Point(1, 2) == new Point(0, 2).Moved()));
        Console.WriteLine(Guard<ArgumentException>(() => throw new ArgumentNullException()) + Guard<FormatException>(() => throw new FormatException("")) +
            Guard<FormatException>(() => count /= count - 1));
        foreach (string s in new[] { "a", "cc", "eee", "gg", "", null, "zz" }) Console.Write(Code(s));
    }
}
