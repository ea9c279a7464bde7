// Measures .NET from inside, so that start-up and the JIT can be left out.
//
//   run RESULT PROGRAM     writes to the file RESULT the nanoseconds that PROGRAM's Main takes
//   jit RESULT LIBRARY     writes the nanoseconds to compile LIBRARY's methods with handlers,
//                          then each method's metadata token and bytes of IL
using System.Diagnostics;
using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

static class Host
{
    static int Main(string[] args) => args[0] == "run" ? Run(args[1], args[2]) : Jit(args[1], args[2]);

    // A first copy of the program warms up the framework. A second copy, whose statics are fresh, is timed.
    static int Run(string result, string program)
    {
        TextWriter console = Console.Out;
        Console.SetOut(new StringWriter());
        Entry(program)();
        GC.Collect();

        Func<int> main = Entry(program);
        var output = new StringWriter();
        Console.SetOut(output);
        TimeSpan compiling = JitInfo.GetCompilationTime(currentThread: true);
        long start = Stopwatch.GetTimestamp();
        int status = main();
        TimeSpan elapsed = Stopwatch.GetElapsedTime(start);
        compiling = JitInfo.GetCompilationTime(currentThread: true) - compiling;

        console.Write(output.ToString());
        File.WriteAllText(result, $"{(long)(elapsed - compiling).TotalNanoseconds}\n");
        return status;
    }

    static Func<int> Entry(string program)
    {
        var context = new AssemblyLoadContext(program);
        context.Resolving += (_, name) =>
            context.LoadFromAssemblyPath(Path.Combine(Path.GetDirectoryName(program), name.Name + ".dll"));
        MethodInfo main = context.LoadFromAssemblyPath(program).EntryPoint;
        object[] arguments = main.GetParameters().Length == 0 ? null : [Array.Empty<string>()];
        return () => main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null) as int? ?? 0;
    }

    static int Jit(string result, string library)
    {
        const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static |
            BindingFlags.Public | BindingFlags.NonPublic;
        var methods = Assembly.Load(Path.GetFileNameWithoutExtension(library)).GetTypes()
            .SelectMany(type => type.GetMembers(Declared).OfType<MethodBase>())
            .Where(m => !m.ContainsGenericParameters && m.GetMethodBody()?.ExceptionHandlingClauses.Count > 0)
            .ToList();

        // PrepareMethod passes over some methods; only those that the JIT did compile are listed.
        var lines = new List<string>();
        TimeSpan total = TimeSpan.Zero;
        foreach (MethodBase method in methods)
        {
            RuntimeMethodHandle handle = method.MethodHandle;
            handle.GetFunctionPointer(); // gives a virtual method the entry point that PrepareMethod needs
            long count = JitInfo.GetCompiledMethodCount(currentThread: true);
            TimeSpan before = JitInfo.GetCompilationTime(currentThread: true);
            RuntimeHelpers.PrepareMethod(handle);
            TimeSpan taken = JitInfo.GetCompilationTime(currentThread: true) - before;
            if (JitInfo.GetCompiledMethodCount(currentThread: true) != count + 1) continue;
            total += taken;
            lines.Add($"{method.MetadataToken} {method.GetMethodBody().GetILAsByteArray().Length}");
        }
        File.WriteAllLines(result, lines.Prepend($"{(long)total.TotalNanoseconds}"));
        return 0;
    }
}
