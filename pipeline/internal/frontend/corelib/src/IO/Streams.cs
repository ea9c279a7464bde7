namespace System.IO;

public abstract class TextReader : IDisposable
{
    public virtual int Peek() => -1;
    public virtual int Read() => -1;
    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }

    public virtual int Read(char[] buffer, int index, int count)
    {
        Throw.IfOutside(index, count, Throw.IfNull(buffer, "buffer").Length);
        int done = 0;
        for (int c; done < count && (c = Read()) >= 0; done++)
            buffer[index + done] = (char)c;
        return done;
    }

    public virtual string ReadLine()
    {
        int c = Read();
        if (c < 0)
            return null;
        StringBuilder line = StringBuilder.Rent();
        for (; c is not (-1 or '\n' or '\r'); c = Read())
            line.Append((char)c);
        if (c == '\r' && Peek() == '\n')
            Read();
        return line.Return();
    }

    public virtual string ReadToEnd()
    {
        StringBuilder text = StringBuilder.Rent();
        for (int c = Read(); c >= 0; c = Read())
            text.Append((char)c);
        return text.Return();
    }
}

public class StringReader(string s) : TextReader
{
    private string text = Throw.IfNull(s, "s");
    private int position;

    public override int Peek() => text == null ? throw new ObjectDisposedException(null, "Cannot read from a closed TextReader.") : position < text.Length ? text[position] : -1;
    public override int Read() => Peek() < 0 ? -1 : text[position++];
    protected override void Dispose(bool disposing) => text = null;
}

public enum SeekOrigin { Begin, Current, End }

public abstract class Stream : IDisposable
{
    public abstract bool CanRead { get; }
    public abstract bool CanSeek { get; }
    public abstract bool CanWrite { get; }
    public abstract long Length { get; }
    public abstract long Position { get; set; }

    public abstract void Flush();
    public abstract int Read(byte[] buffer, int offset, int count);
    public abstract void Write(byte[] buffer, int offset, int count);
    public abstract long Seek(long offset, SeekOrigin origin);
    public abstract void SetLength(long value);

    public virtual void Write(ReadOnlySpan<byte> buffer) => Write(buffer.ToArray(), 0, buffer.Length);
    public virtual void WriteByte(byte value) => Write([value], 0, 1);
    public virtual void Close() => Dispose(true);
    public void Dispose() => Close();
    protected virtual void Dispose(bool disposing) { }

    public virtual int ReadByte()
    {
        var one = new byte[1];
        return Read(one, 0, 1) == 0 ? -1 : one[0];
    }

    public void CopyTo(Stream destination)
    {
        var buffer = new byte[4096];
        for (int count; (count = Read(buffer, 0, buffer.Length)) > 0;)
            destination.Write(buffer, 0, count);
    }
}

public class MemoryStream : Stream
{
    private readonly bool expandable;
    private byte[] bytes;
    private int length, position;
    private bool closed;

    public MemoryStream() : this(0) { }
    public MemoryStream(int capacity) => (bytes, expandable) = (new byte[capacity], true);
    public MemoryStream(byte[] buffer) => (bytes, length) = (Throw.IfNull(buffer, "buffer"), buffer.Length);

    public override bool CanRead => !closed;
    public override bool CanSeek => !closed;
    public override bool CanWrite => !closed;
    public override long Length => Open.length;
    public override long Position { get => Open.position; set => Open.position = value is >= 0 and <= int.MaxValue ? (int)value : throw new ArgumentOutOfRangeException("value"); }

    private MemoryStream Open => closed ? throw new ObjectDisposedException(null, "Cannot access a closed Stream.") : this;

    public virtual byte[] ToArray() => Raw.Resized(bytes, length, length);
    public override void Flush() { }
    public override int ReadByte() => Open.position < length ? bytes[position++] : -1;
    public override void Write(byte[] buffer, int offset, int count) => Put(new ReadOnlySpan<byte>(Throw.IfNull(buffer, "buffer"), offset, count));
    public override void WriteByte(byte value) => Put(new ReadOnlySpan<byte>(in value));
    protected override void Dispose(bool disposing) => closed = true;

    public override int Read(byte[] buffer, int offset, int count)
    {
        Throw.IfOutside(offset, count, Throw.IfNull(buffer, "buffer").Length);
        count = Math.Min(count, length - Open.position);
        if (count <= 0)
            return 0;
        Array.Copy(bytes, position, buffer, offset, count);
        position += count;
        return count;
    }

    public override long Seek(long offset, SeekOrigin origin)
    {
        offset += origin == SeekOrigin.Begin ? 0 : origin == SeekOrigin.Current ? position : length;
        return Position = offset >= 0 ? offset : throw new IOException("An attempt was made to move the position before the beginning of the stream.");
    }

    public override void SetLength(long value)
    {
        Resize(checked((int)value));
        position = Math.Min(position, length);
    }

    private void Resize(int size)
    {
        if (size > Open.bytes.Length)
            bytes = expandable ? Raw.Resized(bytes, length, Math.Max(size, 2 * bytes.Length)) : throw new NotSupportedException("Memory stream is not expandable.");
        if (size > length)
            bytes.AsSpan(length, size - length).Clear();
        length = size;
    }

    private void Put(ReadOnlySpan<byte> data)
    {
        Resize(Math.Max(length, checked(position + data.Length)));
        data.CopyTo(bytes.AsSpan(position));
        position += data.Length;
    }
}

/// <summary>Writes UTF-8, and holds its text until it is flushed or has a buffer's worth.</summary>
public class StreamWriter(Stream stream) : TextWriter
{
    private const int BufferLength = 1024;

    private readonly StringBuilder held = new();
    private bool closed, autoFlush;

    public virtual bool AutoFlush
    {
        get => autoFlush;
        set
        {
            autoFlush = value;
            if (value)
                Flush();
        }
    }

    public virtual Stream BaseStream => stream;
    public override Encoding Encoding => Encoding.UTF8;

    public override void Write(char value) => Written(Open.Append(value));
    public override void Write(string value) => Written(Open.Append(value));

    public override void Flush()
    {
        byte[] bytes = Encoding.UTF8.Encode(Open.Span);
        held.Clear();
        stream.Write(bytes, 0, bytes.Length);
        stream.Flush();
    }

    protected override void Dispose(bool disposing)
    {
        if (closed)
            return;
        try { Flush(); }
        finally
        {
            closed = true;
            stream.Close();
        }
    }

    private StringBuilder Open => closed ? throw new ObjectDisposedException("StreamWriter", "Cannot write to a closed TextWriter.") : held;

    private void Written(StringBuilder text)
    {
        if (text.Length >= (AutoFlush ? 1 : BufferLength) && !char.IsHighSurrogate(text[text.Length - 1]))
            Flush();
    }
}
