// Thread statics, ThreadLocal and AsyncLocal are not shared with the starter.
class Program
{
    [ThreadStatic] static int mine;
    [ThreadStatic] static (string Name, byte Rank) pair;

    static void Main()
    {
        mine = 1;
        pair = ("main" + mine, 3);
        Cell<long>.Value = 4;
        var local = new AsyncLocal<int> { Value = 1 };
        var thread = new Thread(() =>
        {
            Console.WriteLine($"thread sees {mine} {pair} {Cell<long>.Value} {local.Value}");
            ref int own = ref mine;
            own = 2;
            local.Value = 2;
            Thread.Sleep(1);
            Console.WriteLine("and then " + ++own);
        });
        thread.Start();
        thread.Join();
        Console.WriteLine($"{mine} {pair} {Cell<long>.Value} {local.Value}");

        var counts = new ThreadLocal<int>(() => 0, trackAllValues: true);
        var threads = Enumerable.Range(0, 3).Select(_ => new Thread(() => counts.Value++)).ToList();
        threads.ForEach(t => t.Start());
        threads.ForEach(t => t.Join());
        Console.WriteLine(counts.Values.Count);
    }
}

static class Cell<T>
{
    [ThreadStatic] public static T Value;
}
