namespace System.Text;

/// <summary>One buffer that doubles.</summary>
public sealed unsafe class StringBuilder
{
    /// <summary>The library's own temporary builders are reused.</summary>
    private static StringBuilder spare;

    private char[] buffer;
    private int length;

    public StringBuilder() => buffer = new char[16];

    private StringBuilder(int capacity) => buffer = new char[capacity];

    internal static StringBuilder Rent()
    {
        StringBuilder builder = spare ?? new StringBuilder(64);
        spare = null;
        return builder;
    }

    /// <summary>The text of a rented builder, which must not be used again.</summary>
    internal string Return()
    {
        string text = ToString();
        length = 0;
        spare = this;
        return text;
    }

    public int Length => length;

    public override string ToString() => string.Of(Raw.Elements(buffer), length);

    [MethodImpl(AggressiveInlining)]
    public StringBuilder Append(char value)
    {
        int at = length;
        char[] chars = buffer;
        if ((uint)at >= (uint)chars.Length)
            chars = Grow(1);
        chars[at] = value;
        length = at + 1;
        return this;
    }

    public StringBuilder Append(string value)
    {
        if (value is not null)
            string.Copy(Extend(value.Length), value.Start, value.Length);
        return this;
    }

    public StringBuilder Append(long value) => value < 0 ? Append('-').Append(unchecked((ulong)-value)) : Append((ulong)value);

    [MethodImpl(NoInlining)]
    public StringBuilder Append(ulong value)
    {
        int digits = IntegerText.CountDigits(value);
        IntegerText.WriteBefore(Extend(digits) + digits, value);
        return this;
    }

    public StringBuilder Append(int value) => Append((long)value);
    public StringBuilder Append(uint value) => Append((ulong)value);

    /// <summary>Appends a value's text; the common integers make no string.</summary>
    [MethodImpl(AggressiveInlining)]
    internal void AppendText<T>(T value)
    {
        if (Intrinsics.Is<T, int>())
            Append(Unsafe.As<T, int>(ref value));
        else if (Intrinsics.Is<T, long>())
            Append(Unsafe.As<T, long>(ref value));
        else if (Intrinsics.Is<T, char>())
            Append(Unsafe.As<T, char>(ref value));
        else if (value is not null)
            Append(value.ToString());
    }

    /// <summary>Pads the text from start to a width: on its left, or on its right if the width is negative.</summary>
    internal void Align(int start, int width)
    {
        int used = length - start, padding = (width < 0 ? -width : width) - used;
        if (padding <= 0)
            return;
        char* gap = Extend(padding);
        if (width > 0)
        {
            gap -= used;
            Raw.Copy(gap + padding, gap, used);
        }
        Raw.Fill(gap, padding, ' ');
    }

    /// <summary>Lengthens the text, and returns the new part for the caller to fill.</summary>
    [MethodImpl(AggressiveInlining)]
    private char* Extend(int count)
    {
        int at = length;
        char[] chars = buffer;
        if (count > chars.Length - at)
            chars = Grow(count);
        length = at + count;
        return Raw.Elements(chars) + at;
    }

    [MethodImpl(NoInlining)]
    private char[] Grow(int more) => buffer = Raw.Resized(buffer, length, Math.Max(checked(length + more), buffer.Length * 2));
}
