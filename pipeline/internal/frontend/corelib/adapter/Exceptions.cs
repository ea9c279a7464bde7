// .NET's Exception, StackTrace and StackFrame, over the frames that the unwinder reports.
using System.Diagnostics;

namespace Internal;

[Patch("System.Exception+DispatchState")]
struct DispatchState
{
    public object StackTrace;
    public string RemoteStackTrace;
}

[Patch("System.Exception+ExceptionMessageKind")]
enum ExceptionMessageKind { ThreadAbort = 1, ThreadInterrupted, OutOfMemory }

[Patch("System.Exception")]
sealed unsafe class ExceptionPatch
{
    string _source, _stackTraceString, _remoteStackTraceString;

    Exception Self => Unsafe.As<Exception>(this);

    public bool HasBeenThrown => Traces.Of(Self) != null;
    public string Source => _source ??= Frames.Of(Self).Select(Frames.FunctionAt).FirstOrDefault(f => f != null)?.assembly.name;

    public static bool IsImmutableAgileException(Exception e) => false;
    public string GetStackTrace() => Traces.Format(Traces.Of(Self));
    public MethodBase GetExceptionMethodFromStackTrace() => Frames.Of(Self).Select(Frames.MethodAt).FirstOrDefault(m => m != null);
    public DispatchState CaptureDispatchState() => new() { StackTrace = Traces.Of(Self), RemoteStackTrace = _remoteStackTraceString };

    public void RestoreDispatchState(in DispatchState dispatchState)
    {
        _remoteStackTraceString = dispatchState.RemoteStackTrace;
        _stackTraceString = null;
        Traces.Restore(Self, Unsafe.As<TraceFrame>(dispatchState.StackTrace));
    }

    public static string GetMessageFromNativeResources(ExceptionMessageKind kind) => kind switch
    {
        ExceptionMessageKind.OutOfMemory => "Insufficient memory to continue the execution of the program.",
        ExceptionMessageKind.ThreadInterrupted => "Thread was interrupted from a waiting state.",
        _ => "Thread was being aborted.",
    };
}

static unsafe class Frames
{
    /// <summary>The frames that a trace shows, the thrower first.</summary>
    public static List<TraceFrame> Of(Exception e)
    {
        var frames = new List<TraceFrame>();
        for (TraceFrame frame = Traces.Of(e); frame != null; frame = frame.Callee)
            if (frame.Site != null && Traces.Line(frame.Site) != null)
                frames.Add(frame);
        frames.Reverse();
        return frames;
    }

    /// <summary>The caller's frames, but for those that asked for them.</summary>
    [MethodImpl(NoInlining)]
    public static List<TraceFrame> Here()
    {
        var carrier = new Exception();
        Host.TraceStack(carrier);
        List<TraceFrame> frames = Of(carrier);
        while (frames.Count > 0 && IsAsking(Utf8.DecodeTerminated(Host.FrameName(frames[0].Site))))
            frames.RemoveAt(0);
        return frames;
    }

    public static FunctionRecord FunctionAt(TraceFrame frame)
    {
        ulong hash = 14695981039346656037;
        for (byte* name = Host.FrameName(frame.Site); *name != 0; name++)
            hash = (hash ^ *name) * 1099511628211;
        foreach (FunctionRecord function in Intrinsics.Record<ProgramRecord>().functions)
            if (function.hash == hash)
                return function;
        return null;
    }

    public static MethodBase MethodAt(TraceFrame frame) => Methods.Wrap(FunctionAt(frame)?.method);

    static bool IsAsking(string function) => function.StartsWith("System.Diagnostics.Stack", StringComparison.Ordinal);
}

/// <summary>It looks its method up only when asked, so that a trace which is only printed needs no records.</summary>
sealed class ProgramFrame : StackFrame
{
    public TraceFrame Frame;

    public override MethodBase GetMethod() => Frames.MethodAt(Frame);
}

[Patch("System.Diagnostics.StackFrame")]
sealed class StackFramePatch
{
    MethodBase _method;

    public void BuildStackFrame(int skipFrames, bool needFileInfo)
    {
        if ((object)this is ProgramFrame)
            return;
        List<TraceFrame> frames = Frames.Here();
        if ((uint)skipFrames < frames.Count)
            _method = Frames.MethodAt(frames[skipFrames]);
    }
}

[Patch("System.Diagnostics.StackTrace+TraceFormat")]
enum TraceFormat { Normal, TrailingNewLine }

[Patch("System.Diagnostics.StackTrace")]
sealed unsafe class StackTracePatch
{
    int _numOfFrames;
    StackFrame[] _stackFrames;

    public void CaptureStackTrace(int skipFrames, bool needFileInfo, Exception e)
    {
        List<TraceFrame> frames = e == null ? Frames.Here() : Frames.Of(e);
        _numOfFrames = Math.Max(frames.Count - skipFrames, 0);
        _stackFrames = new StackFrame[_numOfFrames];
        for (int i = 0; i < _numOfFrames; i++)
            _stackFrames[i] = new ProgramFrame { Frame = frames[skipFrames + i] };
    }

    public void ToString(TraceFormat traceFormat, StringBuilder sb)
    {
        for (int i = 0; i < _numOfFrames; i++)
        {
            sb.Append(i == 0 ? "" : "\n");
            sb.Append(_stackFrames[i] is ProgramFrame known ? Traces.Line(known.Frame.Site) : "   at " + _stackFrames[i].ToString().Trim());
        }
        sb.Append(traceFormat == TraceFormat.TrailingNewLine ? "\n" : "");
    }
}
