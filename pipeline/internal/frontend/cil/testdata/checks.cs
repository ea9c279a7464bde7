var checks = new Checks();
checks.OwnField();
Checks.OthersField(checks);
Checks.StoreSealed(args, "");
Checks.StoreOpen(new Checks[1], checks);
int number = 0;
Checks.NeverNull(ref number);
Checks.SometimesNull(ref number);
Checks.SometimesNull(ref System.Runtime.CompilerServices.Unsafe.NullRef<int>());
Checks.ReadTable();
Checks.ReadNoisyTwice();
Checks.IsNull(1);
Checks.CallSealed(new Leaf());
Console.WriteLine((object)checks is NeverMade ? null : checks);

class Checks
{
    int field = 1;
    static readonly int[] table = { 1, 2, 3 };

    public int OwnField() => field;
    public static int OthersField(Checks c) => c.field;
    public static void StoreSealed(string[] a, string s) => a[0] = s;
    public static void StoreOpen(Checks[] a, Checks c) => a[0] = c;
    public static int NeverNull(ref int r) => r;
    public static int SometimesNull(ref int r) => r;
    public static int ReadTable() => table[1];
    public static int ReadNoisyTwice() => Noisy.N + Noisy.N;
    public static bool IsNull<T>(T x) => x == null;
    public static string CallSealed(Leaf leaf) => leaf.ToString();
}

class Noisy { public static int N = Environment.TickCount; }
sealed class Leaf { public override string ToString() => "leaf"; }
class NeverMade { public override string ToString() => "never"; }
