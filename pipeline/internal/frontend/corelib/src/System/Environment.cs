namespace System
{
    public static class Environment
    {
        internal const int AbortStatus = 134;

        public static int ExitCode { get; set; }
        public static string NewLine => "\n";
        public static int CurrentManagedThreadId => Intrinsics.HasThreads() ? Scheduler.CurrentId : Fiber.FirstId;
        public static int TickCount => (int)TickCount64;
        public static long TickCount64 => Host.Now() / 1_000_000;

        [Kept] public static void Exit(int exitCode) => Host.Exit(Internal.Runtime.Exiting(exitCode));
        [Kept] public static void FailFast(string message, Exception exception) => FailFast(message + "\n" + exception?.ToString());

        /// <summary>Ends the process for an exception that belongs to no caller.</summary>
        internal static void Abort(Exception unhandled)
        {
            Internal.Runtime.Unhandled(unhandled);
            Host.Exit(AbortStatus);
        }

        [Kept]
        public static void FailFast(string message)
        {
            StandardStream.Write(2, "Process terminated.\n" + message + "\n");
            Host.Exit(AbortStatus);
        }
    }
}
