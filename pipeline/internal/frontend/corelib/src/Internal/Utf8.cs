namespace Internal;

/// <summary>UTF-8 to and from UTF-16. Whatever is ill-formed becomes U+FFFD.</summary>
internal static unsafe class Utf8
{
    public const int MaxBytesPerChar = 3;
    private const char Replacement = '\uFFFD';

    public static int Encode(char* text, int count, byte* output)
    {
        byte* at = output;
        for (int i = 0; i < count; i++)
        {
            int c = text[i];
            if (c < 0x80)
            {
                *at++ = (byte)c;
                continue;
            }
            if (char.IsSurrogate((char)c))
                c = i + 1 < count && char.IsSurrogatePair((char)c, text[i + 1]) ? char.CodePoint((char)c, text[++i]) : Replacement;
            int trailing = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
            *at++ = (byte)(0xFF80 >> trailing | c >> 6 * trailing);
            while (trailing-- > 0)
                *at++ = (byte)(0x80 | c >> 6 * trailing & 0x3F);
        }
        return (int)(at - output);
    }

    public static string DecodeTerminated(byte* bytes)
    {
        int count = 0;
        while (bytes[count] != 0)
            count++;
        return Decode(bytes, count);
    }

    public static string Decode(byte* bytes, int count)
    {
        char* text = string.Allocate(count).Start;
        int length = 0;
        for (byte* end = bytes + count; bytes < end;)
        {
            int c = Next(ref bytes, end);
            if (c >= 0x10000)
            {
                text[length++] = (char)(0xD7C0 + (c >> 10));
                c = 0xDC00 + (c & 0x3FF);
            }
            text[length++] = (char)c;
        }
        return string.Of(text, length);
    }

    private static int Next(ref byte* at, byte* end)
    {
        int lead = *at++;
        if (lead < 0x80)
            return lead;
        if (lead < 0xC2 || lead > 0xF4)
            return Replacement;
        int trailing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
        int c = lead & 0x3F >> trailing;
        // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
        int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        for (; trailing > 0; trailing--, low = 0x80, high = 0xBF)
        {
            if (at == end || *at < low || *at > high)
                return Replacement;
            c = c << 6 | *at++ & 0x3F;
        }
        return c;
    }
}

/// <summary>Text to the host's standard output (1) or error (2).</summary>
internal static unsafe class StandardStream
{
    private const int Chunk = 64;

    private struct Bytes
    {
        public fixed byte Data[Chunk * Utf8.MaxBytesPerChar];
    }

    private static Bytes encoded;

    public static void Write(int fd, string text)
    {
        if (text != null)
            Write(fd, text.Start, text.Length);
    }

    [MethodImpl(NoInlining)]
    public static void Write(int fd, char* text, int count)
    {
        var bytes = (byte*)Unsafe.AsPointer(ref encoded);
        while (count > 0)
        {
            int n = count <= Chunk ? count : char.IsHighSurrogate(text[Chunk - 1]) ? Chunk - 1 : Chunk;
            Host.Write(fd, bytes, Utf8.Encode(text, n, bytes));
            text += n;
            count -= n;
        }
    }
}
