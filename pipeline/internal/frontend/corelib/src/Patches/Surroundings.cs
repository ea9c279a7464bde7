// What .NET asks of the system. But for the time, the answers are the same on every run, so that executed counts are.
namespace Internal.Patches;

[Patch("Interop")]
internal static unsafe class InteropPatch
{
    private static ulong state;

    public static void GetCryptographicallySecureRandomBytes(byte* buffer, int length) => GetRandomBytes(buffer, length);

    public static void GetRandomBytes(byte* buffer, int length)
    {
        for (int i = 0; i < length; i++)
        {
            state = state * 0x9E3779B97F4A7C15 + 1;
            buffer[i] = (byte)((state ^ state >> 29) * 0x9E3779B97F4A7C15 >> 56);
        }
    }
}

[Patch("Interop+Sys")]
internal static class SysPatch
{
    private const long NanosecondsPerTick = 100;

    public static long GetSystemTimeAsTicks() => Host.Calendar() / NanosecondsPerTick;
    public static int GetPid() => 1;
    /// <summary>It precedes most native calls, whose stubs say more than this one's would.</summary>
    public static void SetErrNo(int errorCode) { }
    public static string GetCwd() => System.IO.Directory.GetCurrentDirectory();
}

[Patch("System.TimeZoneInfo")]
internal sealed class TimeZoneInfoPatch
{
    public static extern TimeZoneInfoPatch Utc { get; }

    public static TimeZoneInfoPatch GetLocalTimeZoneCore() => Utc;
}

[Patch("System.Environment")]
internal static class EnvironmentPatch
{
    public static string GetEnvironmentVariableCore_NoArrayPool(string variable) => null;
    public static IDictionary GetEnvironmentVariables() => new Hashtable();
    public static int GetProcessorCount() => 1;
    public static bool IsSingleProcessor => true;
}

/// <summary>There is no terminal.</summary>
[Patch("System.Console")]
internal static class ConsolePatch
{
    public static bool IsInputRedirected => true;
    public static bool IsErrorRedirected => true;
    public static int BufferWidth => 0;
    public static int BufferHeight => 0;
    public static int WindowWidth => 0;
    public static int WindowHeight => 0;
}
