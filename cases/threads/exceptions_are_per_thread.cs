// Two threads take turns inside filters and finallys, each with exceptions of its own in flight.
var turns = new[] { new SemaphoreSlim(1), new SemaphoreSlim(0) };
var other = new Thread(() => Play(1));
other.Start();
Play(0);
other.Join();

void Play(int me)
{
    try
    {
        try { throw new FormatException("first of " + me); }
        finally
        {
            Step(me, "finally");
            try { throw new TimeoutException("second of " + me); }
            catch (TimeoutException e) when (Step(me, "inner filter")) { Step(me, e.Message); }
        }
    }
    catch (Exception) when (Escapes(me)) { Step(me, "wrong"); }
    catch (FormatException e) when (Step(me, "filter")) { Step(me, e.Message); }
}

bool Escapes(int me)
{
    try { throw new OverflowException(); }
    finally { Step(me, "leaving a filter"); }
}

bool Step(int me, string what)
{
    turns[me].Wait();
    Console.WriteLine($"{me}: {what} {new string('.', 100_000).Length}");
    turns[1 - me].Release();
    return true;
}
