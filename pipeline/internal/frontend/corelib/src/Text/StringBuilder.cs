namespace System.Text;

/// <summary>One buffer that doubles.</summary>
public sealed unsafe partial class StringBuilder
{
    /// <summary>Memory is never freed, so the library's own temporary builders are reused.</summary>
    private static StringBuilder spare;

    private char[] buffer;
    private int length;

    public StringBuilder() => buffer = new char[16];
    public StringBuilder(string value) : this(value, 16) { }
    public StringBuilder(string value, int capacity) : this(capacity) => Append(value);

    public StringBuilder(int capacity)
    {
        Throw.IfNegative(capacity, "capacity");
        buffer = new char[capacity == 0 ? 16 : capacity];
    }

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

    internal ReadOnlySpan<char> Span => ReadOnlySpan<char>.Of(Raw.Elements(buffer), length);
    public int MaxCapacity => int.MaxValue;
    public int Capacity { get => buffer.Length; set => EnsureCapacity(value); }

    public int Length
    {
        get => length;
        set
        {
            Throw.IfNegative(value, "value");
            if (value > length)
                Append('\0', value - length);
            length = value;
        }
    }

    [IndexerName("Chars")]
    public char this[int index]
    {
        [MethodImpl(AggressiveInlining)]
        get
        {
            Intrinsics.CheckBounds(index, length);
            return buffer[index];
        }
        set
        {
            if ((uint)index >= (uint)length)
                Throw.Index();
            buffer[index] = value;
        }
    }

    public override string ToString() => string.Of(Raw.Elements(buffer), length);
    public string ToString(int startIndex, int length) => Span.Slice(startIndex, length).ToString();
    public bool Equals(StringBuilder sb) => sb != null && Equals(sb.Span);
    public bool Equals(ReadOnlySpan<char> span) => Span.SequenceEqual(span);
    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count) => Span.Slice(sourceIndex, count).CopyTo(destination.AsSpan(destinationIndex));

    public int EnsureCapacity(int capacity)
    {
        if (capacity > buffer.Length)
            Grow(capacity - length);
        return buffer.Length;
    }

    public StringBuilder Clear()
    {
        length = 0;
        return this;
    }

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

    public StringBuilder Append(char value, int repeatCount)
    {
        Throw.IfNegative(repeatCount, "repeatCount");
        Span<char>.Of(Extend(repeatCount), repeatCount).Fill(value);
        return this;
    }

    public StringBuilder Append(string value)
    {
        if (value is not null)
            string.Copy(Extend(value.Length), value.Start, value.Length);
        return this;
    }

    public StringBuilder Append(char* value, int valueCount)
    {
        Throw.IfNegative(valueCount, "valueCount");
        string.Copy(Extend(valueCount), value, valueCount);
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

    public StringBuilder Append(ReadOnlySpan<char> value) => Append(value.pointer, value.Length);
    public StringBuilder Append(ReadOnlyMemory<char> value) => Append(value.Span);
    public StringBuilder Append(string value, int startIndex, int count) => Append(value.AsSpan(startIndex, count));
    public StringBuilder Append(char[] value) => Append(new ReadOnlySpan<char>(value));
    public StringBuilder Append(char[] value, int startIndex, int charCount) => Append(new ReadOnlySpan<char>(value, startIndex, charCount));
    public StringBuilder Append(StringBuilder value) => value == null ? this : Append(value.Span);
    public StringBuilder Append(StringBuilder value, int startIndex, int count) => Append(Throw.IfNull(value, "value").Span.Slice(startIndex, count));
    public StringBuilder Append(object value) => Append(value?.ToString());
    public StringBuilder Append(bool value) => Append(value.ToString());
    public StringBuilder Append(sbyte value) => Append((long)value);
    public StringBuilder Append(byte value) => Append((ulong)value);
    public StringBuilder Append(short value) => Append((long)value);
    public StringBuilder Append(ushort value) => Append((ulong)value);
    public StringBuilder Append(int value) => Append((long)value);
    public StringBuilder Append(uint value) => Append((ulong)value);
    public StringBuilder Append(float value) => Append(value.ToString());
    public StringBuilder Append(double value) => Append(value.ToString());
    public StringBuilder Append(decimal value) => Append(value.ToString());
    public StringBuilder AppendLine() => Append('\n');
    public StringBuilder AppendLine(string value) => Append(value).Append('\n');

    // The handler has already appended its parts.
    public StringBuilder Append(ref AppendInterpolatedStringHandler handler) => this;
    public StringBuilder Append(IFormatProvider provider, ref AppendInterpolatedStringHandler handler) => this;
    public StringBuilder AppendLine(ref AppendInterpolatedStringHandler handler) => AppendLine();
    public StringBuilder AppendLine(IFormatProvider provider, ref AppendInterpolatedStringHandler handler) => AppendLine();

    public StringBuilder AppendFormat(string format, object arg0) => AppendFormat(format, new ReadOnlySpan<object>(in arg0));
    public StringBuilder AppendFormat(string format, object arg0, object arg1) => AppendFormat(format, new[] { arg0, arg1 });
    public StringBuilder AppendFormat(string format, object arg0, object arg1, object arg2) => AppendFormat(format, new[] { arg0, arg1, arg2 });
    public StringBuilder AppendFormat(string format, params object[] args) => AppendFormat(format, new ReadOnlySpan<object>(Throw.IfNull(args, "args")));
    public StringBuilder AppendFormat(string format, params ReadOnlySpan<object> args) => CompositeFormat.Append(this, Throw.IfNull(format, "format"), args);
    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0) => AppendFormat(format, arg0);
    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1) => AppendFormat(format, arg0, arg1);
    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1, object arg2) => AppendFormat(format, arg0, arg1, arg2);
    public StringBuilder AppendFormat(IFormatProvider provider, string format, params object[] args) => AppendFormat(format, args);
    public StringBuilder AppendFormat(IFormatProvider provider, string format, params ReadOnlySpan<object> args) => AppendFormat(format, args);

    public StringBuilder AppendJoin(string separator, params string[] values) => AppendAll<string>(separator, Throw.IfNull(values, "values"));
    public StringBuilder AppendJoin(string separator, params object[] values) => AppendAll<object>(separator, Throw.IfNull(values, "values"));
    public StringBuilder AppendJoin(string separator, params ReadOnlySpan<string> values) => AppendAll(separator, values);
    public StringBuilder AppendJoin(string separator, params ReadOnlySpan<object> values) => AppendAll(separator, values);
    public StringBuilder AppendJoin(char separator, params string[] values) => AppendJoin(separator.ToString(), values);
    public StringBuilder AppendJoin(char separator, params object[] values) => AppendJoin(separator.ToString(), values);
    public StringBuilder AppendJoin(char separator, params ReadOnlySpan<string> values) => AppendAll(separator.ToString(), values);
    public StringBuilder AppendJoin(char separator, params ReadOnlySpan<object> values) => AppendAll(separator.ToString(), values);
    public StringBuilder AppendJoin<T>(char separator, IEnumerable<T> values) => AppendJoin(separator.ToString(), values);

    public StringBuilder AppendJoin<T>(string separator, IEnumerable<T> values)
    {
        string before = null;
        foreach (T value in Throw.IfNull(values, "values"))
        {
            Append(before).AppendText(value);
            before = separator;
        }
        return this;
    }

    public StringBuilder Insert(int index, char value) => Insert(index, ReadOnlySpan<char>.Of(&value, 1));
    public StringBuilder Insert(int index, string value) => Insert(index, value.AsSpan());
    public StringBuilder Insert(int index, char[] value) => Insert(index, new ReadOnlySpan<char>(value));
    public StringBuilder Insert(int index, object value) => Insert(index, value?.ToString());
    public StringBuilder Insert(int index, bool value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, int value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, uint value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, long value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, ulong value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, double value) => Insert(index, value.ToString());

    public StringBuilder Insert(int index, string value, int count)
    {
        Throw.IfNegative(count, "count");
        while (count-- > 0)
            Insert(index, value);
        return this;
    }

    public StringBuilder Insert(int index, ReadOnlySpan<char> value)
    {
        if ((uint)index > (uint)length)
            Throw.IndexPastEnd("index");
        int moved = length - index;
        char* gap = Extend(value.Length) - moved;
        Raw.Copy(gap + value.Length, gap, moved);
        Raw.Copy(gap, value.pointer, value.Length);
        return this;
    }

    public StringBuilder Remove(int startIndex, int length)
    {
        Throw.IfNegative(length, "length");
        Throw.IfNegative(startIndex, "startIndex");
        if (length > this.length - startIndex)
            Throw.IndexPastEnd("length");
        char* gap = Raw.Elements(buffer) + startIndex;
        this.length -= length;
        Raw.Copy(gap, gap + length, this.length - startIndex);
        return this;
    }

    public StringBuilder Replace(char oldChar, char newChar)
    {
        for (int i = 0; i < length; i++)
            if (buffer[i] == oldChar)
                buffer[i] = newChar;
        return this;
    }

    public StringBuilder Replace(string oldValue, string newValue)
    {
        string text = ToString().Replace(oldValue, newValue);
        return Clear().Append(text);
    }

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
        Span<char>.Of(gap, padding).Fill(' ');
    }

    private StringBuilder AppendAll<T>(string separator, ReadOnlySpan<T> values)
    {
        for (int i = 0; i < values.Length; i++)
            Append(i == 0 ? null : separator).AppendText(values[i]);
        return this;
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
