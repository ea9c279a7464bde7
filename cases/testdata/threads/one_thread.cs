// Uses all that threads and finalizers would make dearer, and has neither.
static class Program
{
    static volatile int flag;
    [ThreadStatic] static int depth;

    static void Main()
    {
        lock (Settings.Gate)
            depth = Interlocked.Increment(ref flag) + flag + Environment.CurrentManagedThreadId;
        GC.KeepAlive(Settings.Gate);
        GC.SuppressFinalize(Settings.Gate);
        Console.WriteLine(depth);
    }
}

static class Settings
{
    public static readonly object Gate = new();

    static Settings() => Console.WriteLine("made");
}
