// When static constructors run, which the program sees unless they are harmless.
using System.Runtime.CompilerServices;

static class Log { public static int Note(string s) { Console.WriteLine(s); return s.Length; } }
class Precise { static Precise() => Log.Note("Precise"); public static void Touch() { } }
class Built { static Built() => Log.Note("Built"); public Built() => Log.Note("instance"); }
struct Value { static Value() => Log.Note("Value"); public int Get() => 1; }
class Lazy { public static int N = Log.Note("Lazy"); public static void Touch() { } }
class Each<T> { public static int Count; static Each() => Log.Note("Each " + typeof(T).Name); }
class Chicken { public static readonly int N = Egg.N + 1; static Chicken() { } }
class Egg { public static readonly int N = Chicken.N + 10; static Egg() { } }
class Tables
{
    public static readonly int[] Primes = { 2, 3, 5, 7 };
    public static readonly string[] Names = { "a", "b" };
    public static readonly List<int> Seen = new();
    public static int Mutable = 1;
}
class Derived { public static readonly int[] Alias = Tables.Primes; }
class Snapshot { public static readonly int Copy = Tables.Mutable; static Snapshot() { } }
class Negative { static int size = -1; public static readonly int[] Array = new int[size]; }
class Ordered { public static readonly int Before = Peek(), Field = 5; static int Peek() => Field; }
class Refused { public static readonly List<int> List = new(-1); }

static class Early { public static int Value; [ModuleInitializer] internal static void Start() => Value = 9; }

class Program
{
    static Program() => Log.Note("Program");

    static int Main(string[] args)
    {
        Log.Note("Main " + args.Length + Early.Value);
        Action touch = Precise.Touch;
        Log.Note("delegate made");
        touch();
        new Built();
        default(Value).Get();
        Lazy.Touch();
        Log.Note("touched");
        Console.WriteLine(Lazy.N);
        Each<int>.Count++;
        Each<string>.Count += 2;
        Console.WriteLine(Each<int>.Count + " " + Chicken.N + " " + Egg.N + " " + Ordered.Before + Ordered.Field);
        Tables.Mutable = 2;
        Tables.Seen.Add(Derived.Alias[3]);
        Console.WriteLine(Snapshot.Copy + Tables.Names[1] + Tables.Seen[0]);
        for (int i = 0; i < 2; i++)
        {
            try { Console.WriteLine(Negative.Array.Length); }
            catch (TypeInitializationException e) { Console.WriteLine(e.TypeName + e.InnerException.GetType().Name); }
            try { Console.WriteLine(Refused.List.Count); }
            catch (TypeInitializationException e) { Console.WriteLine(e.TypeName + e.InnerException.GetType().Name); }
        }
        return 3;
    }
}
