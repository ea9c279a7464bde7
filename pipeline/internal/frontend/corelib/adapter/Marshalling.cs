namespace Internal;

[Patch("System.Runtime.InteropServices.Marshal")]
static class MarshalPatch
{
    [ThreadStatic] static int lastError;

    public static int GetLastPInvokeError() => lastError;
    public static void SetLastPInvokeError(int error) => lastError = error;

    public static bool IsPinnable(object obj) => obj is null or string || !RuntimeType.Of(obj).details.holdsReferences;

    public static int SizeOfHelper(RuntimeType t, bool throwIfNotMarshalable) => t.details.nativeSize switch
    {
        0 => throw new ArgumentException(
            $"Type '{t}' cannot be marshaled as an unmanaged structure; no meaningful size or offset can be computed."),
        < 0 => throw Unsupported.Use("native code (the layout of " + t.fullName + ")"),
        var size => size,
    };

    public static nint OffsetOf(Type t, string fieldName)
    {
        ArgumentNullException.ThrowIfNull(t);
        var field = (ProgramField)t.GetField(fieldName, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            ?? throw new ArgumentException(string.Format(Messages.Get("Argument_OffsetOfFieldNotFound"), t.FullName), nameof(fieldName));
        SizeOfHelper(RuntimeType.From(t), true);
        return field.Record.nativeOffset;
    }
}
