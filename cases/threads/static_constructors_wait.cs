// A thread waits for a static constructor that another is running, unless the two would wait for each other.
Both(() => Console.WriteLine(Slow.Value), () => Console.WriteLine(Slow.Value));
Both(Fail, Fail);
Both(() => _ = Left.Value, () => _ = Right.Value);
Console.WriteLine(Left.Value + Right.Value);

static void Fail()
{
    try { _ = Failing.Value; }
    catch (TypeInitializationException e) { Console.WriteLine(e.InnerException.Message); }
}

static void Both(ThreadStart first, Action second)
{
    var thread = new Thread(first);
    thread.Start();
    second();
    thread.Join();
}

static class Slow
{
    public static int Value;

    static Slow()
    {
        Thread.Sleep(30);
        Value += 42;
    }
}

static class Failing
{
    public static int Value;

    static Failing()
    {
        Thread.Sleep(30);
        throw new FormatException("failed");
    }
}

static class Left
{
    public static int Value;

    static Left()
    {
        Thread.Sleep(30);
        Value = Right.Value + 1;
    }
}

static class Right
{
    public static int Value;

    static Right()
    {
        Thread.Sleep(30);
        Value = Left.Value + 1;
    }
}
