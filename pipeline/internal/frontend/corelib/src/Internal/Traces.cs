namespace Internal;

/// <summary>A frame of a stack trace, and the one that it called. It never changes, so traces can share it.</summary>
internal sealed unsafe class TraceFrame(void* site, TraceFrame callee)
{
    /// <summary>A return address; null for the line between a captured trace and its continuation.</summary>
    public readonly void* Site = site;
    public readonly TraceFrame Callee = callee;
}

internal static unsafe partial class Runtime
{
    /// <summary>Is told by the first pass of each frame, from the one that threw outwards. It must not throw.</summary>
    public static void Trace(object thrown, void* site, bool first)
    {
        if (thrown is not Exception e)
            return;
        bool continues = Traces.continued == e;
        Traces.continued = null;
        if (first && !continues)
            e.trace = null;
        // The frame of a `rethrow` is that of its catch, and so ends the trace already.
        bool known = first && e.trace != null && e.trace.Site != null;
        if (!known)
            e.trace = new TraceFrame(site, e.trace);
    }

    /// <summary>Precedes a `rethrow`. A program that reaches it records every trace.</summary>
    [MethodImpl(NoInlining)]
    public static void ContinueTrace(object thrown) => Traces.continued = thrown;
}

/// <summary>
/// Stack traces. The optimizer does not know that a throw calls Runtime.Trace, so what that reads
/// and writes is touched elsewhere only in methods that are not inlined.
/// </summary>
internal static unsafe class Traces
{
    /// <summary>The exception that is about to be thrown again, and is to keep its frames.</summary>
    internal static object continued;

    [MethodImpl(NoInlining)]
    public static TraceFrame Of(Exception e) => e.trace;

    /// <summary>Prepares an exception to be thrown with the frames that it once had.</summary>
    [MethodImpl(NoInlining)]
    public static Exception Restore(Exception e, TraceFrame captured)
    {
        e.trace = captured == null ? null : new TraceFrame(null, captured);
        Runtime.ContinueTrace(e);
        return e;
    }

    /// <summary>One line for each frame, the thrower first; null if there is none.</summary>
    [MethodImpl(NoInlining)]
    public static string Format(TraceFrame outermost)
    {
        TraceFrame reversed = null;
        for (TraceFrame frame = outermost; frame != null; frame = frame.Callee)
            reversed = new TraceFrame(frame.Site, reversed);
        if (reversed == null)
            return null;
        var text = new StringBuilder();
        for (; reversed != null; reversed = reversed.Callee)
        {
            string line = Line(reversed.Site);
            if (line != null)
                text.Append(text.Length == 0 ? "" : "\n").Append(line);
        }
        return text.ToString();
    }

    /// <summary>Null for a frame of the runtime or of the importer's glue.</summary>
    private static string Line(void* site)
    {
        if (site == null)
            return "--- End of stack trace from previous location ---";
        string name = Utf8.DecodeTerminated(Host.FrameName(site));
        if (name == "main" || Has(name, 0, "rt.") || Has(name, 0, "Internal.") || Has(name, 0, "System.Runtime.ExceptionServices."))
            return null;
        if (Has(name, name.Length - 6, "$unbox") || Has(name, name.Length - 5, "$null") || Has(name, name.Length - 5, "$each"))
            return null;
        return "   at " + name.Replace('+', '.') + (name[name.Length - 1] == ')' ? "" : "()");
    }

    // Every program holds this code, so it does without the general comparisons of strings.
    private static bool Has(string text, int start, string part)
    {
        if (start < 0 || start + part.Length > text.Length)
            return false;
        for (int i = 0; i < part.Length; i++)
            if (text[start + i] != part[i])
                return false;
        return true;
    }
}
