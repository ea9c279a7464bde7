// What dies when: short and long weak references, resurrection, tables, and the order of finalizers.
using System.Runtime.CompilerServices;
using System.Runtime.ConstrainedExecution;
using System.Runtime.InteropServices;

static class Program
{
    public static Phoenix Risen;
    static readonly ConditionalWeakTable<object, object> table = new();
    static WeakReference shortOne, longOne;
    static WeakReference<object> value;
    static GCHandle handle;
    static object key;

    static void Main()
    {
        Apart(() => (shortOne, longOne) = Watch(new Phoenix()));
        Collect();
        Apart(() => Console.WriteLine($"short {shortOne.IsAlive}, long {longOne.IsAlive}, risen with {Risen.Feathers}"));
        Risen = null;
        Collect();
        Collect();
        Console.WriteLine("long " + longOne.IsAlive);

        Apart(() =>
        {
            key = new object();
            object[] refersToKey = [key];
            table.Add(key, refersToKey);
            value = new(refersToKey);
            handle = GCHandle.Alloc(key, GCHandleType.Weak);
        });
        Collect();
        Apart(() => Console.WriteLine($"with its key: {value.TryGetTarget(out _)} {handle.Target != null}"));
        key = null;
        Collect();
        Console.WriteLine($"without: {value.TryGetTarget(out _)} {handle.Target != null}");

        Apart(() =>
        {
            _ = new Critical();
            GC.SuppressFinalize(new Loud("suppressed"));
            var original = new Loud("cloned");
            GC.SuppressFinalize(original);
            original.Clone();
        });
        Collect();
        Apart(() =>
        {
            try { _ = new Loud(null); }
            catch (ArgumentNullException) { }
        });
        Collect();

        var kept = new Loud("kept alive");
        int collections = GC.CollectionCount(2);
        Collect();
        GC.KeepAlive(kept);
        GC.SuppressFinalize(kept);

        long before = GC.GetAllocatedBytesForCurrentThread();
        key = new byte[1000];
        Console.WriteLine($"{GC.CollectionCount(2) - collections} {GC.GetAllocatedBytesForCurrentThread() - before is >= 1000 and < 2000}");
    }

    static (WeakReference, WeakReference) Watch(object target) => (new(target), new(target, trackResurrection: true));

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Apart(Action action) => action();

    static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}

class Phoenix
{
    public readonly string Feathers = new('f', 3);
    bool hasRisen;

    ~Phoenix()
    {
        Console.WriteLine($"finalized on another thread: {Environment.CurrentManagedThreadId != 1}");
        if (hasRisen)
            return;
        hasRisen = true;
        Program.Risen = this;
        GC.ReRegisterForFinalize(this);
    }
}

class Loud(string name)
{
    readonly string name = name ?? throw new ArgumentNullException();

    public object Clone() => MemberwiseClone();

    ~Loud() => Console.WriteLine("finalized " + (name ?? "half made"));
}

class Critical : CriticalFinalizerObject
{
    ~Critical() => Console.WriteLine("critical comes last");
}
