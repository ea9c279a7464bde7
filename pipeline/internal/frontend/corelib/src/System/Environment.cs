namespace System
{
    public static class Environment
    {
        private const int AbortStatus = 134;

        public static int ExitCode { get; set; }
        public static string NewLine => "\n";
        public static int ProcessorCount => 1;
        public static int CurrentManagedThreadId => Intrinsics.HasThreads() ? Scheduler.CurrentId : Fiber.FirstId;
        public static bool Is64BitProcess => true;
        public static string StackTrace => "";
        public static string CurrentDirectory => Files.WorkingFolder();
        public static int TickCount => (int)TickCount64;
        public static long TickCount64 => Host.Now() / 1_000_000;

        public static string[] GetCommandLineArgs() => ["program", .. Internal.Runtime.Arguments()];
        public static void Exit(int exitCode) => Host.Exit(exitCode);
        /// <summary>Programs have an empty environment.</summary>
        public static string GetEnvironmentVariable(string variable) => null;
        public static void FailFast(string message, Exception exception) => FailFast(message + "\n" + exception?.ToString());

        /// <summary>Ends the process for an exception that belongs to no caller.</summary>
        internal static void Abort(Exception unhandled)
        {
            Internal.Runtime.Unhandled(unhandled);
            Host.Exit(AbortStatus);
        }

        public static void FailFast(string message)
        {
            StandardStream.Write(2, "Process terminated.\n" + message + "\n");
            Host.Exit(AbortStatus);
        }
    }

    public abstract class MarshalByRefObject { }

    public delegate void UnhandledExceptionEventHandler(object sender, UnhandledExceptionEventArgs e);

    public class UnhandledExceptionEventArgs(object exception, bool isTerminating) : EventArgs
    {
        public object ExceptionObject => exception;
        public bool IsTerminating => isTerminating;
    }

    public sealed class AppDomain
    {
        /// <summary>Set with the first handler, so that other programs do not reach the event.</summary>
        internal static unsafe delegate*<object, void> announceUnhandled;
        private UnhandledExceptionEventHandler handlers;

        private AppDomain() { }

        public static AppDomain CurrentDomain => field ??= new AppDomain();

        public unsafe event UnhandledExceptionEventHandler UnhandledException
        {
            add
            {
                handlers += value;
                announceUnhandled = &Announce;
            }
            remove => handlers -= value;
        }

        private static void Announce(object thrown)
        {
            // The process is already ending, for the first exception.
            try { CurrentDomain.handlers?.Invoke(CurrentDomain, new(thrown, true)); }
            catch { }
        }
    }
}

namespace System.Diagnostics
{
    public class Stopwatch
    {
        public static readonly long Frequency = 1_000_000_000;
        public static readonly bool IsHighResolution = true;

        private long elapsed, started;

        public bool IsRunning { get; private set; }
        public long ElapsedTicks => IsRunning ? elapsed + Host.Now() - started : elapsed;
        public long ElapsedMilliseconds => ElapsedTicks / 1_000_000;
        public TimeSpan Elapsed => GetElapsedTime(0, ElapsedTicks);

        public static long GetTimestamp() => Host.Now();
        public static TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, Host.Now());
        public static TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) => new((endingTimestamp - startingTimestamp) / 100);
        public static Stopwatch StartNew() => new() { IsRunning = true, started = Host.Now() };
        public void Start() => (elapsed, started, IsRunning) = (ElapsedTicks, Host.Now(), true);
        public void Stop() => (elapsed, IsRunning) = (ElapsedTicks, false);
        public void Reset() => (elapsed, IsRunning) = (0, false);
        public void Restart() => (elapsed, started, IsRunning) = (0, Host.Now(), true);
        public override string ToString() => Elapsed.ToString();
    }

    /// <summary>As on .NET with no debugger, a failed assertion ends the process and messages go nowhere.</summary>
    public static partial class Debug
    {
        public static void Assert(bool condition) => Assert(condition, "");
        public static void Assert(bool condition, string message) { if (!condition) Fail(message); }
        public static void Assert(bool condition, string message, string detailMessage) { if (!condition) Fail(message + "\n" + detailMessage); }
        public static void Assert(bool condition, ref AssertInterpolatedStringHandler message) { if (!condition) Fail(message.text.ToString()); }
        [MethodImpl(NoInlining)] public static void Fail(string message) => Environment.FailFast("Assertion failed.\n" + message);
        public static void Write(string message) { }
        public static void WriteLine(string message) { }
        public static void WriteLine(object value) { }
        public static void WriteLine(string format, params object[] args) { }
    }

    public sealed class Trace
    {
        private Trace() { }

        public static void Assert(bool condition) => Debug.Assert(condition);
        public static void Assert(bool condition, string message) => Debug.Assert(condition, message);
        public static void Assert(bool condition, string message, string detailMessage) => Debug.Assert(condition, message, detailMessage);
        public static void Fail(string message) => Debug.Fail(message);
        public static void Write(string message) { }
        public static void WriteLine(string message) { }
    }

    public static class Debugger
    {
        public static bool IsAttached => false;

        public static void Break() { }
    }
}
