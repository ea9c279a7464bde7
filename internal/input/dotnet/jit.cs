// Has .NET's JIT compile the methods with handlers of one library, and times it.
//
// The result has the nanoseconds on its first line. Each later line is a method: its metadata token,
// its bytes of IL, and its place among all that the JIT has compiled in this process, from 1.
using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

static class Jit
{
    public static int Compile(string result, string library)
    {
        var lines = new List<string>();
        TimeSpan total = TimeSpan.Zero;
        foreach (MethodBase method in MethodsWithHandlers(Load(library)))
        {
            if (!Prepare(method, out TimeSpan taken, out long place)) continue;
            total += taken;
            lines.Add($"{method.MetadataToken} {method.GetMethodBody().GetILAsByteArray().Length} {place}");
        }
        File.WriteAllLines(result, lines.Prepend($"{(long)total.TotalNanoseconds}"));
        return 0;
    }

    // What a library refers to is the class library's if that has it, and otherwise lies beside it.
    static Assembly Load(string library)
    {
        string folder = Path.GetDirectoryName(library);
        if (folder == Path.TrimEndingDirectorySeparator(RuntimeEnvironment.GetRuntimeDirectory()))
            return Assembly.Load(Path.GetFileNameWithoutExtension(library));
        var context = new AssemblyLoadContext(library);
        context.Resolving += (asker, name) =>
        {
            string path = Path.Combine(folder, name.Name + ".dll");
            return File.Exists(path) ? asker.LoadFromAssemblyPath(path) : null;
        };
        return context.LoadFromAssemblyPath(library);
    }

    // Generic methods cannot be compiled alone.
    static List<MethodBase> MethodsWithHandlers(Assembly assembly) => LoadableTypes(assembly)
        .SelectMany(type => type.GetMembers(Copy.Declared).OfType<MethodBase>())
        .Where(HasHandlers)
        .ToList();

    static IEnumerable<Type> LoadableTypes(Assembly assembly)
    {
        try { return assembly.GetTypes(); }
        catch (ReflectionTypeLoadException e) { return e.Types.OfType<Type>(); }
    }

    static bool HasHandlers(MethodBase method)
    {
        try { return !method.ContainsGenericParameters && method.GetMethodBody()?.ExceptionHandlingClauses.Count > 0; }
        catch (Exception) { return false; } // the type of a local cannot be loaded
    }

    // Reports whether the JIT compiled this method and no other.
    static bool Prepare(MethodBase method, out TimeSpan taken, out long place)
    {
        (taken, place) = (TimeSpan.Zero, 0);
        try
        {
            RuntimeMethodHandle handle = method.MethodHandle;
            handle.GetFunctionPointer(); // gives a virtual method the entry point that PrepareMethod needs
            TimeSpan before = JitInfo.GetCompilationTime(currentThread: true);
            long count = JitInfo.GetCompiledMethodCount();
            RuntimeHelpers.PrepareMethod(handle);
            place = JitInfo.GetCompiledMethodCount();
            taken = JitInfo.GetCompilationTime(currentThread: true) - before;
            return place == count + 1;
        }
        catch (Exception) { return false; } // it names something that this .NET lacks
    }
}
