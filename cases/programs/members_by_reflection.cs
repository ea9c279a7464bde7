// Constructors, methods, properties and fields are found and used, and their exceptions are wrapped in .NET's order.
using System.Reflection;

const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
Type type = typeof(Account);
foreach (MemberInfo member in type.GetMembers(All).OrderBy(m => m.ToString(), StringComparer.Ordinal))
    Console.WriteLine($"{member.MemberType} {member}");

object account = type.GetConstructor([typeof(string), typeof(int)]).Invoke(["first", 5]);
type.GetProperty("Balance").SetValue(account, 7L);
type.GetField("owner", All).SetValue(account, "second");
type.GetField("Opened").SetValue(null, 3);
Console.WriteLine($"{account} {type.GetField("Opened").GetValue(null)} {type.GetField("Limit").GetRawConstantValue()}");
Console.WriteLine(type.GetProperty("Item").GetValue(account, [2]));

object[] arguments = [4, null];
Console.WriteLine($"{type.GetMethod("TryTake").Invoke(account, arguments)} {arguments[1]}");
Console.WriteLine(typeof(Base).GetMethod("Kind").Invoke(account, null));
Console.WriteLine(type.GetMethod("Scale").Invoke(null, [(byte)3, Type.Missing]));
Console.WriteLine(Activator.CreateInstance(type, "third", 1));

object point = new Point { X = 1 };
typeof(Point).GetMethod("Move").Invoke(point, [2]);
typeof(Point).GetField("Tag").SetValue(point, DayOfWeek.Friday);
Console.WriteLine($"{((Point)point).X} {((Point)point).Tag} {Activator.CreateInstance(typeof(int?)) == null}");

Try(() => type.GetMethod("Fail").Invoke(account, null));
Try(() => type.GetMethod("Fail").Invoke(account, BindingFlags.DoNotWrapExceptions, null, null, null));
Try(() => type.GetMethod("Fail").Invoke(null, null));
Try(() => type.GetMethod("Fail").Invoke("other", null));
Try(() => type.GetMethod("TryTake").Invoke(account, []));
Try(() => type.GetMethod("TryTake").Invoke(account, ["four", null]));
Try(() => type.GetField("Limit").SetValue(null, 1));
Try(() => type.GetProperty("Item").SetValue(account, 1, [1]));
Try(() => Activator.CreateInstance(type));
Try(() => Activator.CreateInstance(typeof(Base)));
Try(() => Activator.CreateInstance(type, null, 1));

static void Try(Action action)
{
    try { action(); }
    catch (Exception e) when (Note(e)) { Console.WriteLine($"{e.Message} [{e.InnerException?.GetType()}]"); }
}

static bool Note(Exception e)
{
    Console.Write($"filter sees {e.GetType().Name}: ");
    return true;
}

abstract class Base { public virtual string Kind() => "base"; }

class Account : Base
{
    public const int Limit = 100;
    public static int Opened;
    string owner;

    public Account(string owner, int balance) => (this.owner, Balance) = (owner ?? throw new ArgumentNullException(nameof(owner)), balance);

    public long Balance { get; set; }
    public char this[int index] => owner[index];

    public static double Scale(double value, int factor = 10) => value * factor;
    public override string Kind() => "account";
    public override string ToString() => $"{owner} has {Balance}";

    public bool TryTake(int amount, out long left)
    {
        left = Balance -= amount;
        return left >= 0;
    }

    public void Fail()
    {
        try { throw new InvalidOperationException("closed"); }
        finally { Console.Write("finally; "); }
    }
}

struct Point
{
    public int X;
    public DayOfWeek? Tag;
    public void Move(int by) => X += by;
}
