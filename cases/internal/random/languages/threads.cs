// The frame of threads.grammar. What a method prints on standard output does not depend on the order of its
// threads, so .NET can judge it. On standard error it prints a hash of that order.
using System.Runtime.CompilerServices;

sealed class Shared
{
    public readonly object Monitor = new();
    public readonly Lock Lock = new();
    public readonly SemaphoreSlim Semaphore = new(1);
    public readonly Mutex Mutex = new();
    /// <summary>One for each of the four locks, which guards it.</summary>
    public readonly int[] Counts = new int[4];
    public int Order, Atomic;
    public volatile int Flag;
}

static partial class Program
{
    [ThreadStatic] static int own;
    [ThreadStatic] static string note;

    static void Main()
    {
CALLS
    }

    /// <summary>Runs each body on a thread, a task or the caller, and gives what each gave.</summary>
    static void Run(string name, params Func<Shared, int>[] bodies)
    {
        var s = new Shared();
        var results = new string[bodies.Length];
        var threads = new[] { new Thread(() => Work(0)), new Thread(() => Work(1), 1 << 20) };
        Array.ForEach(threads, t => t.Start());
        Task task = Task.Run(() => Work(2));
        Work(3);
        task.Wait();
        Array.ForEach(threads, t => t.Join());
        Console.WriteLine($"{name} {string.Join(" ", results)} {string.Join(" ", s.Counts)} {s.Atomic}");
        Console.Error.WriteLine($"{name} {s.Order}");

        void Work(int i)
        {
            (own, note) = (i, "");
            try { results[i] = bodies[i](s).ToString(); }
            catch (Exception e) { results[i] = e.GetType().Name; }
            results[i] += $"/{own}/{note}";
        }
    }

    /// <summary>Gives way in one of several ways, and notes who came back when.</summary>
    static bool Pause(Shared s, int how)
    {
        switch (how)
        {
            case 0: Thread.Yield(); break;
            case 1: Thread.Sleep(1); break;
            case 2: Task.Delay(1).Wait(); break;
            default:
                for (int i = 0; i < 4000; i++)
                    _ = s.Flag;
                break;
        }
        s.Order = s.Order * 31 + Environment.CurrentManagedThreadId;
        return true;
    }

    /// <summary>It loses a count unless the caller's lock keeps the others out.</summary>
    static void Count(Shared s, int which, int how)
    {
        int seen = s.Counts[which];
        Pause(s, how);
        s.Counts[which] = seen + 1;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fail(int h) => throw ((h & 1) == 0 ? new FormatException("f" + h) : new TimeoutException("t" + h));

    static int Sum(string text)
    {
        int sum = 0;
        foreach (char c in text)
            sum = sum * 7 + c;
        return sum;
    }
}
