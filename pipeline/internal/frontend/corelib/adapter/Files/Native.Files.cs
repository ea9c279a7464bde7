namespace Internal;

/// <summary>The files of libSystem.Native. .NET's File, FileStream and Directory do all the rest.</summary>
static unsafe partial class Native
{
    const int FirstDescriptor = 3;

    /// <summary>.NET's Interop.Sys.FileStatus.</summary>
    public struct FileStatus
    {
        public int Flags, Mode;
        public uint User, Group;
        public long Size;
        public Time Accessed, Modified, Changed, Born;
        public long Device, SpecialDevice, Inode;
        public uint UserFlags;
    }

    public struct DirectoryEntry
    {
        public byte* Name;
        public int NameLength, Kind;
    }

    public struct Vector
    {
        public byte* Bytes;
        public nuint Count;
    }

    static string workingFolder;

    static Disk Disk => field ??= Host.IsLive() ? new Disk() : new Overlay();
    /// <summary>By descriptor: an OpenFile, the rest of a listing, or null.</summary>
    static List<object> Opened => field ??= [new StandardFile(0), new StandardFile(1), new StandardFile(2)];

    public static int Stat(byte* path, FileStatus* output) => Stat(path, true, output);
    public static int LStat(byte* path, FileStatus* output) => Stat(path, false, output);
    public static int MkDir(byte* path, int mode) => (int)Checked(Disk.MakeFolder(Full(path), mode));
    public static int RmDir(byte* path) => (int)Checked(Disk.Remove(Full(path), true));
    public static int Unlink(byte* path) => (int)Checked(Disk.Remove(Full(path), false));
    public static int Rename(byte* from, byte* to) => (int)Checked(Disk.Rename(Full(from), Full(to)));
    public static int Link(byte* from, byte* to) => (int)Checked(Disk.Link(Full(from), Full(to)));
    public static int SymLink(byte* target, byte* path) => (int)Checked(Disk.SymLink(Utf8.DecodeTerminated(target), Full(path)));
    public static int ChMod(byte* path, int mode) => (int)Checked(Disk.SetMode(Full(path), mode));
    public static int UTimensat(byte* path, Time* times) => (int)Checked(Disk.SetTimes(Full(path), times));

    public static int Read(nint fd, byte* buffer, int count) => (int)Checked(At(fd)?.Read(buffer, count) ?? Errors.BadFile);
    public static int Write(nint fd, byte* buffer, int count) => (int)Checked(At(fd)?.Write(buffer, count) ?? Errors.BadFile);
    public static long LSeek(nint fd, long offset, SeekOrigin origin) => Checked(At(fd)?.Seek(offset, origin) ?? Errors.BadFile);
    public static int FTruncate(nint fd, long length) => (int)Checked(At(fd)?.Truncate(length) ?? Errors.BadFile);
    public static int FSync(nint fd) => (int)Checked(At(fd)?.Sync() ?? Errors.BadFile);
    public static int FChMod(nint fd, int mode) => (int)Checked(Disk.SetMode(At(fd).Path, mode));
    public static int FUTimens(nint fd, Time* times) => (int)Checked(Disk.SetTimes(At(fd).Path, times));

    // .NET keeps each stream's position itself, and never mixes these with Read and Write.
    public static int PRead(nint fd, byte* buffer, int count, long offset) => LSeek(fd, offset, 0) < 0 ? -1 : Read(fd, buffer, count);
    public static int PWrite(nint fd, byte* buffer, int count, long offset) => LSeek(fd, offset, 0) < 0 ? -1 : Write(fd, buffer, count);
    public static long PReadV(nint fd, Vector* vectors, int count, long offset) => Transfer(&Read, fd, vectors, count, offset);
    public static long PWriteV(nint fd, Vector* vectors, int count, long offset) => Transfer(&Write, fd, vectors, count, offset);

    // These are hints, or ask for what Linux lacks.
    public static int PosixFAdvise(nint fd, long offset, long length, int advice) => 0;
    public static int FAllocate(nint fd, long offset, long length) => 0;
    public static int LChflagsCanSetHiddenFlag() => 0;
    public static int CanGetHiddenFlag() => 0;
    /// <summary>.NET asks so as not to lock files on a network. This is ext4's number.</summary>
    public static uint GetFileSystemType(nint fd) => 0xEF53;

    public static nint Open(byte* path, int portable, int mode)
    {
        var flags = (OpenFlags)(portable & 3);
        flags |= (portable & 0x20) != 0 ? OpenFlags.Create : 0;
        flags |= (portable & 0x40) != 0 ? OpenFlags.Exclusive : 0;
        flags |= (portable & 0x80) != 0 ? OpenFlags.Truncate : 0;
        flags |= (portable & 0x200) != 0 ? OpenFlags.NoFollow : 0;
        return Open(Full(path), flags, mode);
    }

    public static int Close(nint fd)
    {
        int result = At(fd)?.Close() ?? Errors.BadFile;
        if (fd >= FirstDescriptor && fd < Opened.Count)
            Opened[(int)fd] = null;
        return (int)Checked(result);
    }

    public static int FStat(nint fd, FileStatus* output)
    {
        Status status;
        return Describe(At(fd)?.Stat(&status) ?? Errors.BadFile, &status, output);
    }

    /// <summary>FileShare rests on these locks. They hold among the program's own streams.</summary>
    public static int FLock(nint fd, int operation)
    {
        const int Shared = 1, Exclusive = 2;
        int wanted = operation & (Shared | Exclusive);
        Status own, theirs;
        At(fd).Stat(&own);
        for (int i = 0; i < Opened.Count && wanted != 0; i++)
            if (i != fd && At(i) is { Lock: not 0 } other && (other.Lock | wanted) != Shared && other.Stat(&theirs) == 0
                && theirs.Device == own.Device && theirs.Inode == own.Inode)
                return Fail(Errors.WouldBlock);
        At(fd).Lock = wanted;
        return 0;
    }

    public static int CopyFile(nint from, nint to, long length)
    {
        const int Room = 16 << 10;
        byte* buffer = stackalloc byte[Room];
        int read;
        while ((read = Read(from, buffer, Room)) > 0)
            for (int done = 0, written; done < read; done += written)
                if ((written = Write(to, buffer + done, read - done)) < 0)
                    return -1;
        Status status;
        At(from).Stat(&status);
        Disk.SetTimes(At(to).Path, &status.Accessed); // as on .NET, a copy may fail to keep its times and its mode
        Disk.SetMode(At(to).Path, status.Mode & 0x1FF);
        return read;
    }

    public static int ReadLink(byte* path, byte* buffer, int size)
    {
        if (Checked(Disk.ReadLink(Full(path), out string target)) < 0)
            return -1;
        byte[] bytes = Encoding.UTF8.GetBytes(target);
        Host.Move(buffer, Raw.Data(bytes), Math.Min(bytes.Length, size));
        return Math.Min(bytes.Length, size);
    }

    public static nint OpenDir(byte* path)
    {
        List<string> names = [];
        return Checked(Disk.List(Full(path), names)) < 0 ? 0 : Keep(new Queue<string>(names));
    }

    /// <summary>It gives -1 at the end. It leaves the entry's kind unknown, so .NET asks for it.</summary>
    public static int ReadDir(nint folder, DirectoryEntry* entry)
    {
        if (!((Queue<string>)Opened[(int)folder]).TryDequeue(out string name))
            return -1;
        *entry = new DirectoryEntry { Name = (byte*)Linux.Text(name), NameLength = Encoding.UTF8.GetByteCount(name) };
        return 0;
    }

    public static int CloseDir(nint folder)
    {
        Opened[(int)folder] = null;
        return 0;
    }

    public static byte* GetCwd(byte* buffer, int size) => Put(WorkingFolder, buffer, size) || Fail(Errors.Range) == 0 ? buffer : null;

    public static int ChDir(byte* path)
    {
        Status status;
        if (Checked(Disk.Stat(Full(path) + "/", true, &status)) < 0)
            return -1;
        workingFolder = Resolve(Full(path));
        return 0;
    }

    public static nint MksTemps(byte* template, int suffixLength)
    {
        const int OwnerReadsAndWrites = 0x180;
        nint fd;
        do
            fd = Open(Scramble(template, suffixLength), OpenFlags.ReadWrite | OpenFlags.Create | OpenFlags.Exclusive, OwnerReadsAndWrites);
        while (fd < 0 && errno == -Errors.Exists);
        return fd;
    }

    public static byte* MkdTemp(byte* template)
    {
        const int OwnerAlone = 0x1C0;
        int result;
        do
            result = Disk.MakeFolder(Scramble(template, 0), OwnerAlone);
        while (result == Errors.Exists);
        return Checked(result) < 0 ? null : template;
    }

    static string WorkingFolder
    {
        get
        {
            byte* path = stackalloc byte[Linux.MaxPath];
            return workingFolder ??= Host.WorkingFolder(path, Linux.MaxPath) >= 0 ? Utf8.DecodeTerminated(path)
                : throw new FileNotFoundException();
        }
    }

    static OpenFile At(nint fd) => (nuint)fd < (nuint)Opened.Count ? Opened[(int)fd] as OpenFile : null;
    static string Full(byte* path) => *path == '/' ? Utf8.DecodeTerminated(path) : WorkingFolder + "/" + Utf8.DecodeTerminated(path);

    /// <summary>The same place, by a path that has no links or dots.</summary>
    static string Resolve(string path)
    {
        string resolved = "/";
        foreach (string name in path.Split('/', StringSplitOptions.RemoveEmptyEntries))
        {
            string next = Path.GetFullPath(name, resolved);
            resolved = Disk.ReadLink(next, out string target) == 0 ? Resolve(Path.Combine(resolved, target)) : next;
        }
        return resolved;
    }

    static nint Open(string path, OpenFlags flags, int mode)
    {
        int standard = Array.IndexOf(["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null"], path);
        OpenFile file = standard < 0 ? null : new StandardFile(standard);
        if (file == null && Checked(Disk.Open(path, flags, mode, out file)) < 0)
            return -1;
        file.Path = path;
        return Keep(file);
    }

    static int Keep(object opened)
    {
        int free = Opened.IndexOf(null);
        if (free >= 0)
            Opened[free] = opened;
        else
            Opened.Add(opened);
        return free >= 0 ? free : Opened.Count - 1;
    }

    static int Stat(byte* path, bool follow, FileStatus* output)
    {
        Status status;
        return Describe(Disk.Stat(Full(path), follow, &status), &status, output);
    }

    static int Describe(int result, Status* s, FileStatus* output)
    {
        *output = new FileStatus
        {
            Mode = s->Mode, User = s->User, Group = s->Group, Size = s->Size, Accessed = s->Accessed, Modified = s->Modified,
            Changed = s->Changed, Device = s->Device, SpecialDevice = s->SpecialDevice, Inode = s->Inode,
        };
        return (int)Checked(result);
    }

    static long Transfer(delegate*<nint, byte*, int, int> move, nint fd, Vector* vectors, int count, long offset)
    {
        long total = LSeek(fd, offset, SeekOrigin.Begin) < 0 ? -1 : 0;
        for (int i = 0; i < count && total >= 0; i++)
        {
            int moved = move(fd, vectors[i].Bytes, (int)vectors[i].Count);
            total = moved < 0 ? -1 : total + moved;
            if (moved < (int)vectors[i].Count)
                break;
        }
        return total;
    }

    /// <summary>Puts random letters in the place of the six Xs before the suffix.</summary>
    static string Scramble(byte* template, int suffixLength)
    {
        const int Xs = 6;
        byte* first = template + MemoryMarshal.CreateReadOnlySpanFromNullTerminated(template).Length - suffixLength - Xs;
        GetNonCryptographicallySecureRandomBytes(first, Xs);
        for (int i = 0; i < Xs; i++)
            first[i] = (byte)((first[i] < 128 ? 'a' : 'A') + first[i] % 26);
        return Full(template);
    }
}
