// Virtual, interface and delegate calls, variance and casts.
using System.Collections;

interface IShape { int Sides { get; } string Describe() => "sides " + Sides; }
interface IFancy : IShape { string IShape.Describe() => "fancy " + Sides; }
interface IMaker<out T> { T Make(); }
interface ITaker<in T> { string Take(T x); }
interface IZero<T> where T : IZero<T>
{
    static abstract T Zero { get; }
    static abstract T operator +(T a, T b);
    static virtual string Name => "unnamed";
}
interface IVisitor { string Visit<T>(T x); }
interface ICounter { int Next(); }

class Animal : IVisitor
{
    public virtual string Speak() => "...";
    public virtual Animal Clone() => new Animal();
    public virtual string Visit<T>(T x) => "animal " + typeof(T).Name;
}
class Dog : Animal
{
    public override string Speak() => "woof" + base.Speak();
    public override Dog Clone() => new Dog();
    public override string Visit<T>(T x) => "dog " + x + " " + base.Visit(x);
}
class Puppy : Dog { public new virtual string Speak() => "yip"; public override Puppy Clone() => new Puppy(); }
sealed class Runt : Puppy, IVisitor { public override string Speak() => "squeak"; string IVisitor.Visit<T>(T x) => "runt"; }
class Triangle : IShape { public int Sides => 3; }
struct Square : IFancy { public int Sides => 4; }
class Kennel : IMaker<Dog>, ITaker<Animal> { public Dog Make() => new(); public string Take(Animal a) => a.Speak(); }
class Plain { public virtual int Next() => 1; }
class Inherits : Plain, ICounter { }
class Overrides : Inherits { public override int Next() => 2; }
class Hides : Overrides { public new int Next() => 3; }
class Reimplements : Hides, ICounter { public new int Next() => 4; }
class Twins<T> { public virtual string M(T x) => "T"; public virtual string M(int x) => "int"; public string Call(T x) => M(x); }
class MoreTwins<T> : Twins<T> { public override string M(T x) => "more T"; }
struct Counter : ICounter { int n; public int Next() => ++n; }
record struct Money(long Cents) : IZero<Money>
{
    public static Money Zero => default;
    public static Money operator +(Money a, Money b) => new(a.Cents + b.Cents);
}
enum Small : byte { A = 1, B = 200 }
struct Wide { public long A, B, C; }

static class Program
{
    static T Sum<T>(params T[] all) where T : IZero<T> { T sum = T.Zero; foreach (T x in all) sum += x; Console.WriteLine(T.Name); return sum; }
    static int Twice<T>(T c) where T : ICounter => c.Next() + c.Next();
    static string Kind<T>(T x) => x switch { null => "null", int n => "int " + n, string s => s, IShape s => s.Describe(), _ => x.ToString() };
    static string Shout(this string s) => s + "!";
    static void Try(Action a) { try { a(); Console.WriteLine("ok"); } catch (Exception e) { Console.WriteLine(e.GetType().Name); } }

    static void Main()
    {
        foreach (Animal a in new[] { new Animal(), new Dog(), new Puppy(), new Runt() })
            Console.WriteLine($"{a.Speak()} {(a as Puppy)?.Speak()} {a.Clone().GetType().Name} {a.Visit(1.5)} {((IVisitor)a).Visit("s")}");
        foreach (IShape s in new IShape[] { new Triangle(), new Square() }) Console.WriteLine(s.Describe());
        foreach (ICounter c in new ICounter[] { new Inherits(), new Overrides(), new Hides(), new Reimplements() }) Console.Write(c.Next());
        Console.WriteLine(new MoreTwins<int>().Call(1) + ((Twins<int>)new MoreTwins<int>()).M(1));
        Console.WriteLine(Sum(new Money(2), new Money(40)));
        Console.WriteLine(Twice(new Counter()) + " " + Twice<ICounter>(new Counter()));
        Console.WriteLine(Kind(3) + Kind("x") + Kind<int?>(null) + Kind<int?>(4) + Kind(new Square()) + Kind(Small.B) + Kind(new Wide()));

        object kennel = new Kennel();
        Console.WriteLine(((IMaker<Animal>)kennel).Make().Speak() + ((ITaker<Dog>)kennel).Take(new Runt()) + (kennel is IMaker<Puppy>));
        object maker = (Func<Dog>)(() => new Dog());
        Console.WriteLine((maker is Func<Puppy>) + ((Func<Animal>)maker)().Speak());
        object dogs = new Dog[] { new Dog(), new Runt() };
        foreach (Animal a in (IEnumerable<Animal>)dogs) Console.Write(a.Speak());
        Console.WriteLine(((IList<object>)dogs).Count + " " + (dogs is Animal[]) + (dogs is Puppy[]) + (dogs is IReadOnlyList<IVisitor>));
        object ints = new[] { -1 };
        Console.WriteLine((ints is uint[]) + " " + (ints is long[]) + (ints is object[]) + ((uint[])ints)[0] + ((object)new Small[1] is sbyte[]));
        foreach (object o in (IEnumerable)ints) Console.WriteLine(o);
        Try(() => ((Animal[])dogs)[0] = new Animal());
        Try(() => ((Animal[])dogs)[0] = new Puppy());
        Try(() => ((object[])dogs)[0] = "text");
        Try(() => ((object[])dogs)[0] = null);
        Try(() => { ref Animal slot = ref ((Animal[])dogs)[0]; slot = null; });
        Try(() => Console.Write((int)(object)1L));
        Try(() => Console.Write((byte)(object)Small.B));
        Try(() => Console.Write((int)(object)null));
        Try(() => Console.Write((int?)(object)null));
        Try(() => Console.Write((Wide)kennel));
        Try(() => Console.Write((Dog)kennel));

        Func<int> bound = new Counter().Next;
        Console.WriteLine(bound() + bound());
        Func<string> speak = ((Animal)new Runt()).Speak, shout = "hey".Shout;
        Func<double, double> root = Math.Sqrt;
        Console.WriteLine(speak() + shout() + root(16));
        Console.WriteLine(new Func<string>(((string)null).Shout)());
        Try(() => new Func<int, string>(((Twins<int>)null).Call)(1));
        Func<Wide, Wide> both = w => { Console.Write(++w.A); return w; };
        both += w => { w.C = w.A + 10; return w; };
        Console.WriteLine(both(new Wide { A = 1 }).C);
    }
}
