namespace Internal;

/// <summary>The real files. Paths are absolute. A method gives minus the number of an error if it fails.</summary>
unsafe class Disk
{
    public virtual int Open(string path, OpenFlags flags, int mode, out OpenFile file)
    {
        long fd = Linux.Call(Linux.Open, Linux.Text(path), (long)flags, mode);
        file = fd < 0 ? null : new RealFile(fd);
        return (int)Math.Min(fd, 0);
    }

    public virtual int Stat(string path, bool follow, Status* status) =>
        (int)Linux.Call(follow ? Linux.Stat : Linux.LStat, Linux.Text(path), (long)status);

    public virtual int MakeFolder(string path, int mode) => (int)Linux.Call(Linux.MkDir, Linux.Text(path), mode);
    public virtual int Remove(string path, bool folder) => (int)Linux.Call(folder ? Linux.RmDir : Linux.Unlink, Linux.Text(path));
    public virtual int Rename(string from, string to) => (int)Linux.Call(Linux.Rename, Linux.Text(from), Linux.Text(to));
    public virtual int Link(string from, string to) => (int)Linux.Call(Linux.Link, Linux.Text(from), Linux.Text(to));
    public virtual int SymLink(string target, string path) => (int)Linux.Call(Linux.SymLink, Linux.Text(target), Linux.Text(path));
    public virtual int SetMode(string path, int mode) => (int)Linux.Call(Linux.ChMod, Linux.Text(path), mode);

    /// <summary>It takes the time of access, and then that of modification.</summary>
    public virtual int SetTimes(string path, Time* times) => (int)Linux.Call(Linux.UTimensAt, 0, Linux.Text(path), (long)times);

    public virtual int ReadLink(string path, out string target)
    {
        byte* buffer = stackalloc byte[Linux.MaxPath];
        int length = (int)Linux.Call(Linux.ReadLink, Linux.Text(path), (long)buffer, Linux.MaxPath);
        target = length < 0 ? null : Utf8.Decode(buffer, length);
        return Math.Min(length, 0);
    }

    /// <summary>Adds the names in a folder, in the system's order.</summary>
    public virtual int List(string path, List<string> names)
    {
        const int OnlyAFolder = 0x10000, Room = 8192, LengthOffset = 16, NameOffset = 19;
        long fd = Linux.Call(Linux.Open, Linux.Text(path), OnlyAFolder), filled;
        if (fd < 0)
            return (int)fd;
        byte* entries = stackalloc byte[Room];
        while ((filled = Linux.Call(Linux.GetDents, fd, (long)entries, Room)) > 0)
            for (byte* entry = entries; entry < entries + filled; entry += *(ushort*)(entry + LengthOffset))
                if (Utf8.DecodeTerminated(entry + NameOffset) is var name and not ("." or ".."))
                    names.Add(name);
        Linux.Call(Linux.Close, fd);
        return (int)filled;
    }
}

/// <summary>What a file descriptor of the program stands for.</summary>
abstract unsafe class OpenFile
{
    public string Path;
    /// <summary>The lock that it holds: 0, or one of those in Native.FLock.</summary>
    public int Lock;

    public abstract long Read(byte* buffer, int count);
    public abstract long Write(byte* buffer, int count);
    public abstract int Stat(Status* status);
    public virtual long Seek(long offset, SeekOrigin origin) => Errors.NotSeekable;
    public virtual int Truncate(long length) => Errors.Invalid;
    public virtual int Sync() => 0;
    public virtual int Close() => 0;
}

sealed unsafe class RealFile(long fd) : OpenFile
{
    public override long Read(byte* buffer, int count) => Linux.Call(Linux.Read, fd, (long)buffer, count);
    public override long Write(byte* buffer, int count) => Linux.Call(Linux.Write, fd, (long)buffer, count);
    public override int Stat(Status* status) => (int)Linux.Call(Linux.FStat, fd, (long)status);
    public override long Seek(long offset, SeekOrigin origin) => Linux.Call(Linux.Seek, fd, offset, (long)origin);
    public override int Truncate(long length) => (int)Linux.Call(Linux.FTruncate, fd, length);
    public override int Sync() => (int)Linux.Call(Linux.FSync, fd);
    public override int Close() => (int)Linux.Call(Linux.Close, fd);
}

/// <summary>Standard input, output or error, which the host buffers. Any other number is /dev/null.</summary>
sealed unsafe class StandardFile(int fd) : OpenFile
{
    public override long Read(byte* buffer, int count) => fd == 0 ? Host.Read(fd, buffer, count) : 0;

    public override long Write(byte* buffer, int count)
    {
        if (fd is 1 or 2)
            Host.Write(fd, buffer, count);
        return count;
    }

    public override int Stat(Status* status)
    {
        *status = new Status { Mode = Status.Pipe | 0x1B6, Inode = fd };
        return 0;
    }
}
