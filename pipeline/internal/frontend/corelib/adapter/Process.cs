// The start and the end of the process, its environment and its console.
using System.Collections;

namespace Internal;

static unsafe class Startup
{
    /// <summary>The importer's main calls this with the rest of itself. A filter runs before the finallys, as .NET's event does.</summary>
    public static int Run(delegate*<int> main)
    {
        int status = 0;
        try { status = main(); }
        catch (Exception e) when (Runtime.Announce(e)) { }
        return Runtime.Exiting(status);
    }

    /// <summary>Precedes the module initializers, if the program has a runtime configuration.</summary>
    public static void Configure()
    {
        string[] settings = Intrinsics.Record<ProgramRecord>().settings;
        for (int i = 0; i < settings.Length; i += 2)
            AppContext.SetData(settings[i], settings[i + 1]);
    }
}

[Patch("System.AppContext")]
static unsafe class AppContextPatch
{
    static UnhandledExceptionEventHandler unhandled;

    public static void add_UnhandledException(UnhandledExceptionEventHandler value)
    {
        unhandled += value;
        Runtime.atUnhandled = &RaiseUnhandled;
    }

    public static void remove_UnhandledException(UnhandledExceptionEventHandler value) => unhandled -= value;

    public static void add_FirstChanceException(EventHandler<System.Runtime.ExceptionServices.FirstChanceExceptionEventArgs> value) =>
        Runtime.Missing("the event AppDomain.FirstChanceException");

    static void RaiseUnhandled(object thrown)
    {
        foreach (UnhandledExceptionEventHandler handler in Delegate.EnumerateInvocationList(unhandled))
            try { handler(AppDomain.CurrentDomain, new(thrown, true)); }
            catch { } // the process is already ending, for the first exception
    }
}

[Patch("System.AppDomain")]
sealed unsafe class AppDomainPatch
{
    static EventHandler exiting;

    public void add_ProcessExit(EventHandler value)
    {
        exiting += value;
        Runtime.atExit = &RaiseExit;
    }

    public void remove_ProcessExit(EventHandler value) => exiting -= value;

    static void RaiseExit() => exiting?.Invoke(AppDomain.CurrentDomain, EventArgs.Empty);
}

[Patch("System.Environment")]
static unsafe class EnvironmentPatch
{
    /// <summary>Each is NAME=VALUE. Unless the program is live, it starts with none.</summary>
    static List<string> variables;

    public static int GetProcessorCount() => 1;
    public static bool IsSingleProcessor => true;
    public static void FailFast(string message, Exception exception, string errorMessage) =>
        Environment.FailFast(errorMessage + "\n" + message);
    public static string[] GetCommandLineArgsNative() => [Intrinsics.Record<ProgramRecord>().main.location, .. Runtime.Arguments()];

    public static string GetEnvironmentVariableCore_NoArrayPool(string variable) => GetEnvironmentVariableCore(variable);
    public static string GetEnvironmentVariableCore(string variable) => Find(variable) is >= 0 and var i ? Value(variables[i]) : null;

    public static void SetEnvironmentVariableCore(string variable, string value)
    {
        if (Find(variable) is >= 0 and var i)
            variables.RemoveAt(i);
        if (value != null)
            variables.Add(variable + "=" + value);
    }

    public static IDictionary GetEnvironmentVariables()
    {
        var table = new Hashtable();
        foreach (string entry in All())
            table[entry[..entry.IndexOf('=')]] = Value(entry);
        return table;
    }

    static string Value(string entry) => entry[(entry.IndexOf('=') + 1)..];

    static int Find(string name)
    {
        for (int i = 0; i < All().Count; i++)
            if (variables[i].IndexOf('=') == name.Length && variables[i].AsSpan().StartsWith(name))
                return i;
        return -1;
    }

    static List<string> All()
    {
        if (variables != null)
            return variables;
        variables = [];
        for (int i = 0; Host.Variable(i) != null; i++)
            if (Utf8.DecodeTerminated(Host.Variable(i)) is var entry && entry.IndexOf('=') > 0)
                variables.Add(entry);
        return variables;
    }
}

[Patch("System.Diagnostics.Debugger")]
static class DebuggerPatch
{
    public static void Break() { }
    public static bool IsLogging() => false;
    public static void Log(int level, string category, string message) { }
    public static void NotifyOfCrossThreadDependency() { }
}

/// <summary>The console is never a terminal: it behaves as .NET's does when all three streams are redirected.</summary>
[Patch("System.ConsolePal")]
static class ConsolePatch
{
    public static Stream OpenStandardInput() => new StandardStream(0);
    public static Stream OpenStandardOutput() => new StandardStream(1);
    public static Stream OpenStandardError() => new StandardStream(2);
    public static bool IsInputRedirectedCore() => true;
    public static bool IsOutputRedirectedCore() => true;
    public static bool IsErrorRedirectedCore() => true;
    public static void EnsureConsoleInitialized() { }

    sealed unsafe class StandardStream(int fd) : ConsoleStream(fd == 0 ? FileAccess.Read : FileAccess.Write)
    {
        public override int Read(Span<byte> buffer)
        {
            fixed (byte* bytes = buffer)
                return Host.Read(fd, bytes, buffer.Length) is >= 0 and var read ? read : throw new IOException("Cannot read the input.");
        }

        public override void Write(ReadOnlySpan<byte> buffer)
        {
            fixed (byte* bytes = buffer)
                Host.Write(fd, bytes, buffer.Length);
        }
    }
}

[Patch("System.IO.ConsoleStream")]
abstract class ConsoleStream : Stream
{
    protected extern ConsoleStream(FileAccess access);

    public override extern bool CanRead { get; }
    public override extern bool CanSeek { get; }
    public override extern bool CanWrite { get; }
    public override extern long Length { get; }
    public override extern long Position { get; set; }
    public override extern void Flush();
    public override extern int Read(byte[] buffer, int offset, int count);
    public override extern long Seek(long offset, SeekOrigin origin);
    public override extern void SetLength(long value);
    public override extern void Write(byte[] buffer, int offset, int count);
}

/// <summary>.NET asks its runtime, so as to run a stream's asynchronous methods through these overrides if there are any.</summary>
[Patch("System.IO.Stream")]
sealed class StreamPatch
{
    static Stream Plain => field ??= new MemoryStream();
    Stream Self => Unsafe.As<Stream>(this);

    public bool HasOverriddenBeginEndRead() => Differ(Self.BeginRead, Plain.BeginRead) || Differ(Self.EndRead, Plain.EndRead);
    public bool HasOverriddenBeginEndWrite() => Differ(Self.BeginWrite, Plain.BeginWrite) || Differ(Self.EndWrite, Plain.EndWrite);

    static bool Differ(Delegate a, Delegate b) => Unsafe.As<DelegatePatch>(a).method != Unsafe.As<DelegatePatch>(b).method;
}

[Patch("System.Delegate")]
sealed class DelegatePatch
{
    public nint method;
}
