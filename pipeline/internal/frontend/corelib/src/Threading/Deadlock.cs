namespace Internal;

/// <summary>Ends a program all of whose threads wait with no deadline. Each is woken in turn to say where it is.</summary>
internal static class Deadlock
{
    private const int AbortStatus = 134;

    public static bool IsBeingReported;

    public static void WakeAllToReport()
    {
        IsBeingReported = true;
        StandardStream.Write(2, "Deadlock: every thread waits, and nothing can wake one.\n");
        for (Link<Fiber> link = Scheduler.Living.First; link != null; link = link.Next)
            Scheduler.Wake(link.Value);
    }

    /// <summary>It does not return. The scheduler ends no slice meanwhile, so the reports do not mix.</summary>
    [MethodImpl(NoInlining)]
    public static void Report(Fiber self)
    {
        StandardStream.Write(2, "Thread ");
        WriteNumber(self.Id);
        if (self.Name != null)
        {
            StandardStream.Write(2, ", ");
            StandardStream.Write(2, self.Name);
        }
        StandardStream.Write(2, self.HasEnded ? ": has ended Main\n" : ":\n");
        if (!self.HasEnded)
        {
            var carrier = new Exception();
            Host.TraceStack(carrier);
            StandardStream.Write(2, Traces.Format(Traces.Of(carrier)));
            StandardStream.Write(2, "\n");
        }
        if (self.Roll.Next == null)
            Host.Exit(AbortStatus);
        Scheduler.RunNext();
    }

    private static unsafe void WriteNumber(int n)
    {
        if (n >= 10)
            WriteNumber(n / 10);
        byte digit = (byte)('0' + n % 10);
        Host.Write(2, &digit, 1);
    }
}
