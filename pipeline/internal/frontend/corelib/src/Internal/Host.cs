namespace Internal;

/// <summary>The host's routines: rt.write, rt.exit and so on.</summary>
internal static unsafe partial class Host
{
    /// <summary>Buffered; 1 is standard output and 2 standard error.</summary>
    public static extern void Write(int fd, byte* data, long length);
    /// <summary>Flushes the output and ends the process.</summary>
    public static extern void Exit(int status);
    /// <summary>The bytes of the stack that are not in use.</summary>
    public static extern long StackLeft();
    /// <summary>Zeroed memory, which lives while anything points into it. Throws if there is no room.</summary>
    public static extern byte* Alloc(long bytes);
    /// <summary>The number of arguments, without the program's name.</summary>
    public static extern int Argc();
    /// <summary>One argument, in NUL-terminated UTF-8.</summary>
    public static extern byte* Argv(int index);
    /// <summary>Copies bytes; the ranges may overlap.</summary>
    public static extern void Move(void* destination, void* source, long bytes);
    /// <summary>Repeats a word, which itself repeats an element whose size divides the number of bytes.</summary>
    public static extern void Fill(void* at, long bytes, long pattern);
    /// <summary>The function of a frame that Runtime.Trace was told of, in NUL-terminated UTF-8.</summary>
    public static extern byte* FrameName(void* site);

    /// <summary>Whether the program's surroundings are real: its environment, its changes to files and its random numbers.</summary>
    public static extern bool IsLive();
    /// <summary>A NAME=VALUE of the environment, in NUL-terminated UTF-8; null after the last.</summary>
    public static extern byte* Variable(int index);

    // Each of these gives minus the number of Linux's error if it fails.

    /// <summary>Gives the number of bytes read, which is zero at the end. File 0 is standard input.</summary>
    public static extern int Read(int fd, byte* data, int length);
    /// <summary>One of the system calls in the adapter's Linux.cs.</summary>
    public static extern long Linux(long number, long a, long b, long c, long d);
    /// <summary>Stores the path and a NUL.</summary>
    public static extern int WorkingFolder(byte* path, int length);
}
