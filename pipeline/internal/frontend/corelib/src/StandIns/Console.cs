namespace System;

public static class Console
{
    [MethodImpl(NoInlining)]
    public static void WriteLine(string value)
    {
        StandardStream.Write(1, value);
        StandardStream.Write(1, "\n");
    }

    [MethodImpl(NoInlining)] public static void WriteLine(bool value) => WriteLine(value.ToString());
    [MethodImpl(NoInlining)] public static void WriteLine(int value) => WriteLine(value.ToString());
    [MethodImpl(NoInlining)] public static void WriteLine(long value) => WriteLine(value.ToString());

    [MethodImpl(NoInlining)]
    public static void WriteLine(string format, object arg0, object arg1) => WriteLine(string.Format(format, arg0, arg1));
}
