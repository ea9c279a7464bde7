namespace Internal;

/// <summary>The system calls that the host provides. Each gives minus the number of an error if it fails.</summary>
static unsafe class Linux
{
    public const long Read = 0, Write = 1, Open = 2, Close = 3, Stat = 4, FStat = 5, LStat = 6, Seek = 8, GetPid = 39, FSync = 74,
        FTruncate = 77, Rename = 82, MkDir = 83, RmDir = 84, Link = 86, Unlink = 87, SymLink = 88, ReadLink = 89, ChMod = 90,
        GetEUid = 107, GetEGid = 108, GetDents = 217, UTimensAt = 280, GetRandom = 318;

    public const int MaxPath = 4096;

    public static long Call(long number, long a = 0, long b = 0, long c = 0, long d = 0) => Host.Linux(number, a, b, c, d);

    /// <summary>The address of the text and a zero, which keeps them alive.</summary>
    public static long Text(string text) => (long)Raw.Data(Encoding.UTF8.GetBytes(text + "\0"));
}

[Flags]
enum OpenFlags { Write = 1, ReadWrite = 2, Create = 0x40, Exclusive = 0x80, Truncate = 0x200, NoFollow = 0x20000 }

/// <summary>Linux's struct stat.</summary>
[StructLayout(LayoutKind.Sequential, Size = 144)]
struct Status
{
    public const int KindMask = 0xF000, Pipe = 0x1000, Folder = 0x4000, File = 0x8000, Link = 0xA000, Permissions = 0xFFF;

    public long Device, Inode, Links;
    public int Mode;
    public uint User, Group;
    public long SpecialDevice, Size, BlockSize, Blocks;
    public Time Accessed, Modified, Changed;

    public readonly int Kind => Mode & KindMask;
}

struct Time
{
    const long NanosecondsPerSecond = 1_000_000_000;

    public long Seconds, Nanoseconds;

    public static Time Now => Host.Calendar() is var now
        ? new() { Seconds = now / NanosecondsPerSecond, Nanoseconds = now % NanosecondsPerSecond } : default;
}

static class Errors
{
    public const int NotPermitted = -1, Missing = -2, BadFile = -9, WouldBlock = -11, Denied = -13, Exists = -17, NotAFolder = -20,
        IsAFolder = -21, Invalid = -22, NotATerminal = -25, TooLarge = -27, NotSeekable = -29, Range = -34, NameTooLong = -36,
        NotEmpty = -39, Loop = -40;

    const int Nonstandard = 0x1FFFF;

    /// <summary>Linux's number, that of .NET's Interop.Error, and the C library's words.</summary>
    static (int Linux, int Portable, string Text)[] Table =>
    [
        (0, 0, "Success"),
        (1, 0x10042, "Operation not permitted"),
        (2, 0x1002D, "No such file or directory"),
        (4, 0x1001B, "Interrupted system call"),
        (5, 0x1001D, "Input/output error"),
        (6, 0x1003F, "No such device or address"),
        (9, 0x10008, "Bad file descriptor"),
        (11, 0x10006, "Resource temporarily unavailable"),
        (12, 0x10031, "Cannot allocate memory"),
        (13, 0x10002, "Permission denied"),
        (16, 0x1000A, "Device or resource busy"),
        (17, 0x10014, "File exists"),
        (18, 0x1004F, "Invalid cross-device link"),
        (20, 0x10039, "Not a directory"),
        (21, 0x1001F, "Is a directory"),
        (22, 0x1001C, "Invalid argument"),
        (24, 0x10021, "Too many open files"),
        (25, 0x1003E, "Inappropriate ioctl for device"),
        (26, 0x1004E, "Text file busy"),
        (27, 0x10016, "File too large"),
        (28, 0x10034, "No space left on device"),
        (29, 0x10049, "Illegal seek"),
        (30, 0x10048, "Read-only file system"),
        (32, 0x10043, "Broken pipe"),
        (34, 0x10047, "Numerical result out of range"),
        (36, 0x10025, "File name too long"),
        (39, 0x1003A, "Directory not empty"),
        (40, 0x10020, "Too many levels of symbolic links"),
        (95, 0x1003D, "Operation not supported"),
    ];

    public static int ToPortable(int error) => Find(error) is >= 0 and var i ? Table[i].Portable : Nonstandard;
    public static string Text(int error) => Find(error) is >= 0 and var i ? Table[i].Text : "Unknown error " + error.ToString();

    public static int FromPortable(int portable)
    {
        foreach (var row in Table)
            if (row.Portable == portable)
                return row.Linux;
        return -1;
    }

    static int Find(int error) => Array.FindIndex(Table, row => row.Linux == error);
}
