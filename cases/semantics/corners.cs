// Corners of the type system and of allocation, one a line.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

class Animal { public virtual Animal Child() => new(); public virtual object Name => "animal"; }
class Dog : Animal { public override Dog Child() => new(); public override string Name => "dog"; }
class Puppy : Dog { public override Puppy Child() => new(); }
interface IRoot { string Who() => "root"; static virtual string Kind() => "any"; }
interface ILeft : IRoot { string IRoot.Who() => "left"; static string IRoot.Kind() => "left kind"; }
interface IAgain : ILeft { abstract string IRoot.Who(); }
interface IGeneric<T> { string Pick<U>(T x, U y) => typeof(T).Name + typeof(U).Name; }
struct Leaning : ILeft, IGeneric<int> { }
class Plain : IRoot { }
class Own : IAgain { public string Who() => "own"; }
struct Signed { public double X; }
struct Padded { public byte A; public int B; }
struct Mixed { public byte A; public object B; public byte C; }
[StructLayout(LayoutKind.Sequential, Pack = 2)] struct Packed { public byte A; public long B; public Padded C; }
[StructLayout(LayoutKind.Explicit)] class Union { [FieldOffset(0)] public int Whole; [FieldOffset(1)] public byte Part; }
struct Counter { public int N; public int Next() => ++N; public override string ToString() => "" + ++N; }
ref struct Resource : IDisposable { public void Dispose() => Console.Write("disposed "); }
class First { public static int X = Second.Y + 1; static First() { } }
class Second { public static int Y = First.X + 10; static Second() { } }
class Broken<T> { static Broken() => throw new TimeoutException(); public static void Use() { } }
class Base { static Base() => Console.Write("base "); public static void Use() { } }
class Derived : Base { static Derived() => Console.Write("derived "); }
enum Tiny : sbyte { Low = -1 }

static unsafe class P
{
    static void Try(string name, Func<object> run)
    {
        Console.Write(name + ": ");
        try { Console.WriteLine(run()); }
        catch (Exception e) { Console.WriteLine(e.GetType().Name); }
    }

    static T Opaque<T>(T x) => x;
    static string KindOf<T>() where T : IRoot => T.Kind();
    static string Text<T>(ref T x) => x.ToString() + x.GetType().Name;
    static int Use<T>(T x) where T : IDisposable, allows ref struct { using (x) return x == null ? 0 : 1; }
    static string Catch<T>(Exception e) where T : Exception { try { throw e; } catch (T) { return "typed"; } catch { return "other"; } }
    static int Size(this string s) => s?.Length ?? -1;
    static Exception Failure(Action a) { try { a(); return null; } catch (Exception e) { return e; } }

    static void Main()
    {
        Try("covariant returns", () => ((Animal)new Puppy()).Child() + " " + ((Dog)new Puppy()).Child() + " " + ((Animal)new Puppy()).Name);
        Try("defaults", () => ((IRoot)new Leaning()).Who() + ((IRoot)new Plain()).Who() + ((IRoot)new Own()).Who());
        Try("static defaults", () => KindOf<Leaning>() + KindOf<Plain>() + KindOf<ILeft>());
        Try("generic default", () => new Func<int, string, string>(((IGeneric<int>)new Leaning()).Pick)(1, ""));
        Try("equal zeros", () => new Signed { X = 0.0 }.Equals(new Signed { X = -0.0 }) + " " + new Signed { X = double.NaN }.Equals(new Signed { X = double.NaN }));
        Try("sizes", () => (sizeof(Padded), Unsafe.SizeOf<Mixed>(), sizeof(Packed), Unsafe.SizeOf<Padded?>()));
        Try("union", () => { var u = new Union { Whole = 1 }; u.Part = 1; return u.Whole; });
        Try("delegate to a box", () => { Func<int> next = new Counter().Next; return next() + next(); });
        Try("equal delegates", () => { var dog = new Dog(); return new Func<Animal>(((Animal)dog).Child).Equals(new Func<Animal>(dog.Child)); });
        Try("closed over null", () => new Func<int>(((string)null).Size)());
        Try("mixed delegates", () => { Func<object> a = () => 1, b = new Func<string>(() => ""); return (a + b)(); });
        Try("constrained", () => { var c = new Counter(); Counter? n = c; return Text(ref c) + Text(ref c) + Text(ref n) + Text(ref n); });
        Try("constrained null", () => { int? n = null; return Text(ref n); });
        Try("constrained enum", () => { var t = Tiny.Low; return Text(ref t) + t.GetHashCode() + t.Equals(Tiny.Low) + t.CompareTo((Tiny)0); });
        Try("ref struct", () => Use(new Resource()));
        Try("catch T", () => Catch<ArithmeticException>(new OverflowException()) + Catch<OverflowException>(new ArithmeticException()));
        Try("cycle", () => First.X + " " + Second.Y);
        Try("inherited static", () => { Derived.Use(); return new Derived() != null; });
        Try("failed twice", () => Failure(Broken<int>.Use).InnerException == Failure(Broken<int>.Use).InnerException);
        Try("remainder", () => Opaque(int.MinValue) % Opaque(-1));
        Try("negative length", () => new int[Opaque(-1L)]);
        Try("long length", () => new int[Opaque(1L << 32)]);
        Try("too long", () => new byte[Opaque(int.MaxValue)]);
        Try("negative matrix", () => new int[1, Opaque(-1)]);
        Try("huge matrix", () => new byte[Opaque(70000), 70000]);
        Try("long index", () => (new int[1, 1])[Opaque(1L << 32), 0]);
        Try("array casts", () => ((object)new Tiny[0] is byte[], (object)new char[0] is ushort[], (object)new bool[0] is byte[], (object)new int[0] is IList<uint>));
        Try("value variance", () => ((object)new List<int>() is IEnumerable<object>, (object)new List<int[]>() is IEnumerable<uint[]>));
        Try("interned", () => (object)"a" == Opaque("a") && (object)"" == string.Empty);
        Try("pointer name", () => typeof(delegate*<int, string>) + " " + typeof(int*[]));
    }
}
