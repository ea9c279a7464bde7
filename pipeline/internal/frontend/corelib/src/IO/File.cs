// Programs read files and never write them, so that every run finds the same. These classes stay when
// the installed class library supplies the streams, so they use only public members of those.
namespace System.IO
{
    public enum FileMode { CreateNew = 1, Create, Open, OpenOrCreate, Truncate, Append }
    [Flags] public enum FileAccess { Read = 1, Write = 2, ReadWrite = 3 }
    [Flags] public enum FileShare { None = 0, Read = 1, Write = 2, ReadWrite = 3, Delete = 4, Inheritable = 16 }
    [Flags] public enum FileOptions { None = 0, SequentialScan = 0x8000000, RandomAccess = 0x10000000, Asynchronous = 0x40000000 }

    public static class File
    {
        public static bool Exists(string path) => Files.Probe(path) is >= 0 or Files.Denied;
        public static FileStream OpenRead(string path) => new(path, FileMode.Open);
        public static FileStream Open(string path, FileMode mode) => new(path, mode);
        public static FileStream Open(string path, FileMode mode, FileAccess access) => new(path, mode, access);
        public static FileStream Open(string path, FileMode mode, FileAccess access, FileShare share) => new(path, mode, access);
        public static StreamReader OpenText(string path) => new(OpenRead(path));
        public static string ReadAllText(string path) => ReadAllText(path, Encoding.UTF8);
        public static string[] ReadAllLines(string path) => ReadAllLines(path, Encoding.UTF8);
        public static string[] ReadAllLines(string path, Encoding encoding) => new List<string>(ReadLines(path, encoding)).ToArray();
        public static IEnumerable<string> ReadLines(string path) => ReadLines(path, Encoding.UTF8);

        public static string ReadAllText(string path, Encoding encoding)
        {
            using var reader = new StreamReader(OpenRead(path), Throw.IfNull(encoding, "encoding"));
            return reader.ReadToEnd();
        }

        /// <summary>A missing file is reported at once, and each enumeration reads the file afresh.</summary>
        public static IEnumerable<string> ReadLines(string path, Encoding encoding)
        {
            OpenRead(path).Dispose();
            return Lines(path, Throw.IfNull(encoding, "encoding"));
        }

        private static IEnumerable<string> Lines(string path, Encoding encoding)
        {
            using var reader = new StreamReader(OpenRead(path), encoding);
            for (string line; (line = reader.ReadLine()) != null;)
                yield return line;
        }

        public static byte[] ReadAllBytes(string path)
        {
            using FileStream file = OpenRead(path);
            var all = new MemoryStream();
            file.CopyTo(all);
            return all.ToArray();
        }
    }

    public static class Directory
    {
        public static bool Exists(string path) => Files.Probe(path) == Files.IsFolder;
        public static string GetCurrentDirectory() => Files.WorkingFolder();
    }

    public unsafe class FileStream : Stream
    {
        private readonly string path;
        private readonly byte[] buffer = new byte[4096];
        private int fd, taken, filled;

        public FileStream(string path, FileMode mode) : this(path, mode, FileAccess.Read) { }
        public FileStream(string path, FileMode mode, FileAccess access, FileShare share) : this(path, mode, access) { }
        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize) : this(path, mode, access) { }
        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, bool useAsync) : this(path, mode, access) { }
        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, FileOptions options) : this(path, mode, access) { }

        public FileStream(string path, FileMode mode, FileAccess access)
        {
            ArgumentException.ThrowIfNullOrEmpty(path, "path");
            if (mode != FileMode.Open || access == FileAccess.Write)
                throw ReadOnly();
            this.path = path;
            fd = Files.Open(path);
            if (fd < 0)
                throw Files.Failure(fd, path);
        }

        public virtual string Name => Files.FullPath(path);
        public override bool CanRead => fd >= 0;
        public override bool CanSeek => fd >= 0 && Host.Seek(fd, 0, (int)SeekOrigin.Current) >= 0;
        public override bool CanWrite => false;
        public override long Position { get => Move(0, SeekOrigin.Current) - (filled - taken); set => Seek(value, SeekOrigin.Begin); }

        public override long Length
        {
            get
            {
                long here = Move(0, SeekOrigin.Current), end = Move(0, SeekOrigin.End);
                Move(here, SeekOrigin.Begin);
                return end;
            }
        }

        private int Open => fd >= 0 ? fd : throw new ObjectDisposedException(null, "Cannot access a closed Stream.");

        public override void Flush() { }
        public override void SetLength(long value) => throw ReadOnly();
        public override void Write(byte[] buffer, int offset, int count) => throw ReadOnly();
        public override int ReadByte() => Fill() ? buffer[taken++] : -1;

        /// <summary>Gives fewer bytes than were asked for only at the end of the file.</summary>
        public override int Read(byte[] buffer, int offset, int count)
        {
            Throw.IfOutside(offset, count, Throw.IfNull(buffer, "buffer").Length);
            int done = 0;
            while (done < count && Fill())
            {
                int part = Math.Min(count - done, filled - taken);
                Raw.Copy(Raw.Elements(buffer) + offset + done, Raw.Elements(this.buffer) + taken, part);
                taken += part;
                done += part;
            }
            return done;
        }

        public override long Seek(long offset, SeekOrigin origin)
        {
            long position = Move(origin == SeekOrigin.Current ? offset - (filled - taken) : offset, origin);
            taken = filled = 0;
            return position;
        }

        protected override void Dispose(bool disposing)
        {
            if (fd >= 0)
                Host.Close(fd);
            fd = -1;
            taken = filled = 0;
        }

        private static NotSupportedException ReadOnly() => new("Programs can read files, but not write them.");

        private long Move(long offset, SeekOrigin origin)
        {
            long position = Host.Seek(Open, offset, (int)origin);
            return position >= 0 ? position : throw Files.Failure((int)position, path);
        }

        private bool Fill()
        {
            if (taken < filled)
                return true;
            int count = Host.Read(Open, Raw.Elements(buffer), buffer.Length);
            if (count < 0)
                throw Files.Failure(count, path);
            taken = 0;
            filled = count;
            return count > 0;
        }
    }

    /// <summary>Standard input (0), output (1) or error (2).</summary>
    internal sealed unsafe class StandardByteStream(int fd) : Stream
    {
        public override bool CanRead => fd == 0;
        public override bool CanSeek => false;
        public override bool CanWrite => fd != 0;
        public override long Length => throw new NotSupportedException();
        public override long Position { get => Length; set => SetLength(value); }

        public override void Flush() { }
        public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();
        public override void SetLength(long value) => throw new NotSupportedException();
        public override void Write(byte[] buffer, int offset, int count) => Write(new ReadOnlySpan<byte>(buffer, offset, count));

        public override void Write(ReadOnlySpan<byte> buffer)
        {
            if (!CanWrite)
                throw new NotSupportedException("Stream does not support writing.");
            fixed (byte* bytes = buffer)
                Host.Write(fd, bytes, buffer.Length);
        }

        public override int Read(byte[] buffer, int offset, int count)
        {
            Throw.IfOutside(offset, count, Throw.IfNull(buffer, "buffer").Length);
            if (!CanRead)
                throw new NotSupportedException("Stream does not support reading.");
            int read = Host.Read(fd, Raw.Elements(buffer) + offset, count);
            return read >= 0 ? read : throw new IOException("Standard input cannot be read.");
        }
    }
}

namespace Internal
{
    using System.IO;

    /// <summary>Paths, and the host's errors.</summary>
    internal static unsafe class Files
    {
        public const int Missing = -2, Denied = -13, NotAFolder = -20, IsFolder = -21, Invalid = -22, IsPipe = -29, NameTooLong = -36;
        private const int MaxPathBytes = 4096;

        public static int Open(string path)
        {
            if (path.Contains('\0'))
                Throw.Argument("Null character in path.", "path");
            return Host.Open(Raw.Elements(Encoding.UTF8.GetBytes(path + "\0")));
        }

        /// <summary>What opening gives, with the file closed again.</summary>
        public static int Probe(string path)
        {
            int fd = string.IsNullOrEmpty(path) || path.Contains('\0') ? Missing : Open(path);
            if (fd >= 0)
                Host.Close(fd);
            return fd;
        }

        public static string WorkingFolder()
        {
            byte* path = Raw.Elements(new byte[MaxPathBytes]);
            return Host.WorkingFolder(path, MaxPathBytes) >= 0 ? Utf8.DecodeTerminated(path) : throw new FileNotFoundException();
        }

        /// <summary>From the root, and without "." and "..".</summary>
        public static string FullPath(string path)
        {
            string full = "";
            foreach (string part in (path[0] == '/' ? path : WorkingFolder() + "/" + path).Split('/'))
                if (part == "..")
                    full = Parent(full);
                else if (part is not ("" or "."))
                    full += "/" + part;
            return full == "" ? "/" : full;
        }

        private static string Parent(string full) => full.Substring(0, Math.Max(full.LastIndexOf('/'), 0));

        public static Exception Failure(int error, string path)
        {
            string full = FullPath(path);
            return error switch
            {
                Missing when Probe(Parent(full) + "/") == IsFolder => new FileNotFoundException("Could not find file '" + full + "'.", full),
                Missing or NotAFolder => new DirectoryNotFoundException("Could not find a part of the path '" + full + "'."),
                Denied or IsFolder => new UnauthorizedAccessException("Access to the path '" + full + "' is denied."),
                NameTooLong => new PathTooLongException("The path '" + full + "' is too long, or a component of the specified path is too long."),
                IsPipe => new NotSupportedException("Stream does not support seeking."),
                Invalid => new IOException("Invalid argument : '" + full + "'"),
                _ => new IOException("Input/output error : '" + full + "'"),
            };
        }
    }
}
