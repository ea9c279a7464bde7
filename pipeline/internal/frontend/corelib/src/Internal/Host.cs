namespace Internal;

/// <summary>The host's routines: rt.write, rt.exit and so on.</summary>
internal static unsafe class Host
{
    /// <summary>Buffered; 1 is standard output and 2 standard error.</summary>
    public static extern void Write(int fd, byte* data, long length);
    /// <summary>Flushes the output and ends the process.</summary>
    public static extern void Exit(int status);
    /// <summary>Monotonic nanoseconds.</summary>
    public static extern long Now();
    /// <summary>Zeroed memory that is never freed.</summary>
    public static extern byte* Alloc(long bytes);
    /// <summary>The number of arguments, without the program's name.</summary>
    public static extern int Argc();
    /// <summary>One argument, in NUL-terminated UTF-8.</summary>
    public static extern byte* Argv(int index);
    /// <summary>Copies bytes; the ranges may overlap.</summary>
    public static extern void Move(void* destination, void* source, long bytes);
}
