// Measures .NET from inside, so that start-up and the JIT can be left out.
//
//   WARMUP RESULT PROGRAM INPUT ARGUMENT...
//       writes to the file RESULT the nanoseconds that a call of PROGRAM's Main takes
//   jit RESULT LIBRARY
//       see jit.cs
//
// WARMUP is one of:
//   cold        nothing runs first
//   framework   a first copy of the program runs; the timed one has fresh statics, in its libraries too
//   libraries   the same, but the copies share the libraries beside the program
//   tiers       one copy runs until the JIT has finished with it, and is then timed
using System.Diagnostics;
using System.Reflection;
using System.Runtime;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

// One copy of the program, with statics of its own.
class Copy
{
    public const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static |
        BindingFlags.Public | BindingFlags.NonPublic;
    const int Aborted = 134;

    readonly Assembly assembly;
    readonly List<(FieldInfo Field, object Value)> statics = [];

    public Copy(string program, bool sharesLibraries)
    {
        var context = new AssemblyLoadContext(program);
        (sharesLibraries ? AssemblyLoadContext.Default : context).Resolving += (asker, name) =>
        {
            string path = Path.Combine(Path.GetDirectoryName(program), name.Name + ".dll");
            return File.Exists(path) ? asker.LoadFromAssemblyPath(path) : null;
        };
        assembly = context.LoadFromAssemblyPath(program);
    }

    // Makes each call start with the values that the program's counters and seeds have now.
    // What its objects hold is not put back: a program that depends on that prints something else.
    public void PinStatics()
    {
        foreach (Type type in assembly.GetTypes().Where(type => !type.ContainsGenericParameters))
            foreach (FieldInfo field in type.GetFields(Declared))
                if (field.IsStatic && !field.IsInitOnly && !field.IsLiteral && field.FieldType.IsValueType)
                    statics.Add((field, field.GetValue(null)));
    }

    // Gives a call of Main that returns the exit status.
    public Func<int> Prepare(string[] args)
    {
        foreach (var (field, value) in statics) field.SetValue(null, value);
        Environment.ExitCode = 0;
        MethodInfo main = assembly.EntryPoint;
        object[] arguments = main.GetParameters().Length == 0 ? null : [args.Clone()];
        return () =>
        {
            try { return main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null) as int? ?? Environment.ExitCode; }
            catch (Exception) { return Aborted; }
        };
    }
}

// Gives each call the same input, and lets only the last one's output through. It works on the
// descriptors, because a program may open the standard streams itself.
class Streams(string input, string program)
{
    [DllImport("libc")] static extern int dup(int descriptor);
    [DllImport("libc")] static extern int dup2(int from, int to);

    readonly int output = dup(1), errors = dup(2);
    // The lab's runtime buffers its output, so .NET may too, unless that could change the order.
    readonly bool unbuffered = File.ReadAllBytes(program).AsSpan().IndexOf("OpenStandardOutput"u8) >= 0;

    public void Reset(bool last)
    {
        using var text = File.OpenHandle(input);
        using var nowhere = File.OpenHandle("/dev/null", access: FileAccess.Write, share: FileShare.ReadWrite);
        dup2((int)text.DangerousGetHandle(), 0);
        dup2(last ? output : (int)nowhere.DangerousGetHandle(), 1);
        dup2(last ? errors : (int)nowhere.DangerousGetHandle(), 2);
        Console.SetIn(new StreamReader(Console.OpenStandardInput()));
        Console.SetOut(new StreamWriter(Console.OpenStandardOutput(), bufferSize: 1 << 16) { AutoFlush = unbuffered });
        Console.SetError(new StreamWriter(Console.OpenStandardError()) { AutoFlush = true });
    }
}

class Timer(string result, Streams streams, string[] args)
{
    // A method is profiled after 30 calls, and optimized after 30 more. Hot loops get there within one call.
    const int CallsToLastTier = 70, FewestCalls = 3;
    static readonly TimeSpan QuietJit = TimeSpan.FromSeconds(0.25), LongestWarmUp = TimeSpan.FromSeconds(5);

    long? nanoseconds;
    // Ends the last call, whether it returns or calls Environment.Exit.
    Action stop = () => { };

    public void Finish()
    {
        stop();
        File.WriteAllText(result, nanoseconds.ToString());
    }

    public void Warm(Copy copy)
    {
        streams.Reset(last: false);
        copy.Prepare(args)();
    }

    public void WarmTiers(Copy copy)
    {
        Stopwatch total = Stopwatch.StartNew(), quiet = Stopwatch.StartNew();
        for (int calls = 1; ; calls++)
        {
            long compiled = JitInfo.GetCompiledMethodCount();
            Warm(copy);
            if (JitInfo.GetCompiledMethodCount() != compiled) quiet.Restart();
            if (calls >= CallsToLastTier && quiet.Elapsed > QuietJit) return;
            if (calls >= FewestCalls && total.Elapsed > LongestWarmUp) return;
        }
    }

    public int Time(Copy copy)
    {
        streams.Reset(last: true);
        Func<int> main = copy.Prepare(args);
        TextWriter output = Console.Out;
        GC.Collect();
        TimeSpan compiling = JitInfo.GetCompilationTime(currentThread: true);
        TimeSpan compilingAnywhere = JitInfo.GetCompilationTime();
        int thread = Environment.CurrentManagedThreadId;
        long start = Stopwatch.GetTimestamp();
        stop = () =>
        {
            TimeSpan elapsed = Stopwatch.GetElapsedTime(start);
            // After Environment.Exit this runs on another thread, which cannot read the first one's share.
            elapsed -= Environment.CurrentManagedThreadId == thread
                ? JitInfo.GetCompilationTime(currentThread: true) - compiling
                : JitInfo.GetCompilationTime() - compilingAnywhere;
            nanoseconds = (long)elapsed.TotalNanoseconds;
            stop = () => { };
            try { output.Flush(); } catch (ObjectDisposedException) { } // closing it has flushed it
        };
        int status = main();
        stop();
        return status;
    }
}

static class Host
{
    static int Main(string[] args) =>
        args[0] == "jit" ? Jit.Compile(args[1], args[2]) : Run(args[0], args[1], args[2], args[3], args[4..]);

    static int Run(string warmUp, string result, string program, string input, string[] args)
    {
        var timer = new Timer(result, new Streams(input, program), args);
        AppDomain.CurrentDomain.ProcessExit += (_, _) => timer.Finish();
        Copy Fresh() => new(program, sharesLibraries: warmUp == "libraries");
        Copy copy = Fresh();
        if (warmUp == "tiers")
        {
            copy.PinStatics();
            timer.WarmTiers(copy);
        }
        else if (warmUp != "cold")
            timer.Warm(Fresh());
        return timer.Time(copy);
    }
}
