namespace System.IO;

public class StreamReader : TextReader
{
    private readonly Stream stream;
    private readonly byte[] bytes;
    private Encoding encoding;
    private bool seeksMark, swapsBytes, closed;
    /// <summary>The bytes of a character whose end is not read yet.</summary>
    private int held;
    private string text = "";
    private int position;

    public StreamReader(string path) : this(File.OpenRead(path)) { }
    public StreamReader(string path, Encoding encoding) : this(File.OpenRead(path), encoding) { }
    public StreamReader(Stream stream) : this(stream, null) { }
    public StreamReader(Stream stream, Encoding encoding) : this(stream, encoding, true, 4096) { }

    public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
    {
        if (!Throw.IfNull(stream, "stream").CanRead)
            Throw.Argument("Stream was not readable.");
        this.stream = stream;
        this.encoding = encoding ?? Encoding.UTF8;
        seeksMark = detectEncodingFromByteOrderMarks;
        bytes = new byte[Math.Max(bufferSize, 128)];
    }

    public virtual Stream BaseStream => stream;
    public virtual Encoding CurrentEncoding => encoding;
    public bool EndOfStream => !Fill();

    public override int Peek() => Fill() ? text[position] : -1;
    public override int Read() => Fill() ? text[position++] : -1;

    public override string ReadLine()
    {
        StringBuilder begun = null;
        while (Fill())
        {
            int start = position;
            while (position < text.Length && text[position] is not ('\n' or '\r'))
                position++;
            string part = text.Substring(start, position - start);
            if (position == text.Length)
            {
                (begun ??= new()).Append(part);
                continue;
            }
            if (Read() == '\r' && Peek() == '\n')
                position++;
            return begun == null ? part : begun.Append(part).ToString();
        }
        return begun?.ToString();
    }

    public override string ReadToEnd()
    {
        var all = new StringBuilder();
        for (; Fill(); position = text.Length)
            all.Append(text.Substring(position));
        return all.ToString();
    }

    protected override void Dispose(bool disposing)
    {
        closed = true;
        text = "";
        stream.Close();
    }

    /// <summary>Whether there is a character at position.</summary>
    private bool Fill()
    {
        while (position >= text.Length)
        {
            if (closed)
                throw new ObjectDisposedException(null, "Cannot read from a closed TextReader.");
            int read = stream.Read(bytes, held, bytes.Length - held);
            if (read == 0 && held == 0)
                return false;
            Decode(held + read, last: read == 0);
        }
        return true;
    }

    /// <summary>Turns the first count bytes into text, and holds those that more must follow.</summary>
    private void Decode(int count, bool last)
    {
        held = count;
        if (seeksMark && count < 3 && bytes[0] >= 0xEF && !last)
            return;
        int start = seeksMark ? SkipMark(count) : 0;
        int end = last ? count : count - Unfinished(start, count);
        for (int i = start; swapsBytes && i + 1 < end; i += 2)
            (bytes[i], bytes[i + 1]) = (bytes[i + 1], bytes[i]);
        text = encoding.GetString(bytes, start, end - start);
        position = 0;
        held = count - end;
        Array.Copy(bytes, end, bytes, 0, held);
    }

    /// <summary>Takes the encoding from a byte order mark, and gives its length.</summary>
    private int SkipMark(int count)
    {
        seeksMark = false;
        if (count >= 3 && bytes[0] == 0xEF && bytes[1] == 0xBB && bytes[2] == 0xBF)
        {
            encoding = Encoding.UTF8;
            return 3;
        }
        if (count < 2 || (bytes[0] << 8 | bytes[1]) is not (0xFFFE or 0xFEFF))
            return 0;
        encoding = Encoding.Unicode;
        swapsBytes = bytes[0] == 0xFE;
        return 2;
    }

    /// <summary>How many bytes before end start a character that goes on after it.</summary>
    private int Unfinished(int start, int end)
    {
        if (encoding is UnicodeEncoding)
        {
            int odd = (end - start) % 2;
            bool halfAPair = end - odd > start && (bytes[end - odd - (swapsBytes ? 2 : 1)] & 0xFC) == 0xD8;
            return halfAPair ? odd + 2 : odd;
        }
        for (int tail = 1; encoding is UTF8Encoding && tail <= 3 && tail <= end - start; tail++)
        {
            byte b = bytes[end - tail];
            if (b is < 0x80 or >= 0xC0)
                return tail < (b >= 0xF0 ? 4 : b >= 0xE0 ? 3 : b >= 0xC0 ? 2 : 1) ? tail : 0;
        }
        return 0;
    }
}
