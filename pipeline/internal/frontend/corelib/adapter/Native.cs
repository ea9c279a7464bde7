namespace Internal;

/// <summary>
/// .NET's libSystem.Native: the importer binds a P/Invoke of SystemNative_X to the method X here. This part has what
/// does not concern files. Unless the program is live, nothing but the clocks differs from run to run, so that counts repeat.
/// </summary>
static unsafe partial class Native
{
    const long NanosecondsPerTick = 100, NanosecondsPerMillisecond = 1_000_000;

    [ThreadStatic] static int errno;
    static ulong seed;

    public static int GetErrNo() => errno;
    public static void SetErrNo(int error) => errno = error;
    public static int ConvertErrorPlatformToPal(int error) => Errors.ToPortable(error);
    public static int ConvertErrorPalToPlatform(int error) => Errors.FromPortable(error);
    public static byte* StrErrorR(int error, byte* buffer, int size) => Put(Errors.Text(error), buffer, size) ? buffer : null;

    public static long GetSystemTimeAsTicks() => Host.Calendar() / NanosecondsPerTick;
    public static long GetTimestamp() => Host.Now();
    public static long GetLowResolutionTimestamp() => Host.Now() / NanosecondsPerMillisecond;

    public static int GetPid() => Host.IsLive() ? (int)Linux.Call(Linux.GetPid) : 1;
    public static uint GetEUid() => (uint)Linux.Call(Linux.GetEUid);
    public static uint GetEGid() => (uint)Linux.Call(Linux.GetEGid);
    public static int GetOSArchitecture() => (int)Architecture.X64;
    public static int SchedGetCpu() => 0;
    public static void SysLog(int priority, byte* format, byte* text) { }
    public static int GetHostName(byte* name, int size) => Put(KernelSays("hostname"), name, size) ? 0 : -1;
    public static byte* GetUnixRelease() => (byte*)Marshal.StringToCoTaskMemUTF8(KernelSays("osrelease"));

    public static int IsATty(nint fd) => 0;
    public static int GetWindowSize(nint fd, void* size) => Fail(Errors.NotATerminal);

    public static int GetCryptographicallySecureRandomBytes(byte* buffer, int length)
    {
        GetNonCryptographicallySecureRandomBytes(buffer, length);
        return 0;
    }

    public static void GetNonCryptographicallySecureRandomBytes(byte* buffer, int length)
    {
        for (int done = 0; done < length;)
            if (Host.IsLive())
                done += (int)Math.Max(Linux.Call(Linux.GetRandom, (long)(buffer + done), length - done), 0);
            else
            {
                seed = seed * 0x9E3779B97F4A7C15 + 1;
                buffer[done++] = (byte)((seed ^ seed >> 29) * 0x9E3779B97F4A7C15 >> 56);
            }
    }

    static string KernelSays(string name) => File.ReadAllText("/proc/sys/kernel/" + name).TrimEnd('\n');

    /// <summary>Stores text and a zero, if there is room.</summary>
    static bool Put(string text, byte* buffer, int size)
    {
        bool fits = Encoding.UTF8.TryGetBytes(text, new Span<byte>(buffer, Math.Max(size - 1, 0)), out int written);
        if (fits)
            buffer[written] = 0;
        return fits;
    }

    /// <summary>Turns minus an error into -1 and errno.</summary>
    static long Checked(long result) => result < 0 ? Fail((int)result) : result;

    static int Fail(int error)
    {
        errno = -error;
        return -1;
    }
}

/// <summary>Native memory lies in the collected heap. A list holds each block until it is freed, however its address is hidden.</summary>
static unsafe partial class Native
{
    const int MallocAlignment = 16;

    struct Block
    {
        public Block* Next, Previous;
        public nuint Size;
    }

    static Block* blocks;

    public static void* Malloc(nuint size) => AlignedAlloc(MallocAlignment, size);
    public static void* Calloc(nuint count, nuint size) => size != 0 && count > nuint.MaxValue / size ? null : Malloc(count * size);
    public static void* Realloc(void* bytes, nuint size) => AlignedRealloc(bytes, MallocAlignment, size);
    public static void AlignedFree(void* bytes) => Free(bytes);

    public static void* AlignedAlloc(nuint alignment, nuint size)
    {
        if (size > long.MaxValue / 2)
            return null;
        alignment = Math.Max(alignment, MallocAlignment);
        nuint start = (nuint)Host.Alloc(sizeof(Block) + (long)(alignment + size)) + (nuint)sizeof(Block);
        Block* block = (Block*)((start + alignment) & ~(alignment - 1)) - 1;
        *block = new Block { Next = blocks, Size = size };
        if (blocks != null)
            blocks->Previous = block;
        blocks = block;
        return block + 1;
    }

    public static void* AlignedRealloc(void* bytes, nuint alignment, nuint size)
    {
        void* moved = AlignedAlloc(alignment, size);
        if (moved != null && bytes != null)
        {
            Host.Move(moved, bytes, (long)Math.Min(size, ((Block*)bytes - 1)->Size));
            Free(bytes);
        }
        return moved;
    }

    public static void Free(void* bytes)
    {
        if (bytes == null)
            return;
        Block* block = (Block*)bytes - 1;
        if (block->Next != null)
            block->Next->Previous = block->Previous;
        if (block->Previous != null)
            block->Previous->Next = block->Next;
        else
            blocks = block->Next;
        *block = default;
    }
}
