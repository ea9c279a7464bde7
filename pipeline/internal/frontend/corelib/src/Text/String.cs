namespace System;

[Flags]
public enum StringSplitOptions { None = 0, RemoveEmptyEntries = 1, TrimEntries = 2 }

/// <summary>Every culture is the invariant one, and compares by code unit. The odd values ignore case.</summary>
public enum StringComparison { CurrentCulture, CurrentCultureIgnoreCase, InvariantCulture, InvariantCultureIgnoreCase, Ordinal, OrdinalIgnoreCase }

/// <summary>Making and comparing strings.</summary>
public sealed unsafe partial class String : IComparable, IComparable<string>, IEquatable<string>, IEnumerable<char>, ICloneable
{
    private const int MaxLength = 0x3FFFFFDF;

    public static readonly string Empty = "";

    // Only .NET's own code uses these. The padding puts the characters where an array's elements are.
    private readonly int _stringLength, padding;
    private readonly char _firstChar;

    // These bodies never run: `newobj` calls the Create of the same parameters.
    public String(char c, int count) { }
    public String(char[] value) { }
    public String(char[] value, int startIndex, int length) { }
    public String(char* value) { }
    public String(char* value, int startIndex, int length) { }
    public String(ReadOnlySpan<char> value) { }

    internal static string Create(char[] value) => Create(new ReadOnlySpan<char>(value));
    internal static string Create(char[] value, int startIndex, int length) => Create(new ReadOnlySpan<char>(Throw.IfNull(value, "value"), startIndex, length));
    internal static string Create(char* value, int startIndex, int length) => Create(new ReadOnlySpan<char>(value + startIndex, length));
    internal static string Create(ReadOnlySpan<char> value) => Of(value.pointer, value.Length);

    internal static string Create(char* value)
    {
        int length = 0;
        while (value != null && value[length] != 0)
            length++;
        return Of(value, length);
    }

    internal static string Create(char c, int count)
    {
        Throw.IfNegative(count, "count");
        string text = Allocate(count);
        Span<char>.Of(text.Start, count).Fill(c);
        return text;
    }

    /// <summary>
    /// A string of zeros for the caller to fill, with one more that ends it for `fixed`. The optimizer takes
    /// a length for a constant, so the store that sets it must stay behind a call.
    /// </summary>
    [MethodImpl(NoInlining)]
    internal static string Allocate(int length)
    {
        if ((uint)length > MaxLength)
            Internal.Runtime.Fault(4);
        byte* text = Host.Alloc(Raw.ElementsOffset + 2 * (length + 1L));
        *(void**)text = typeof(string).classPointer;
        *(int*)(text + Raw.FieldsOffset) = length;
        return Unsafe.As<string>(Raw.ObjectAt(text));
    }

    internal static string Of(char* chars, int length)
    {
        if (length == 0)
            return "";
        string text = Allocate(length);
        Copy(text.Start, chars, length);
        return text;
    }

    /// <summary>Copies between ranges that do not overlap. Short runs, the usual case, need no call.</summary>
    [MethodImpl(AggressiveInlining)]
    internal static void Copy(char* destination, char* source, int count)
    {
        if (count > 8)
            Raw.Copy(destination, source, count);
        else if (count >= 4)
        {
            *(long*)destination = *(long*)source;
            *(long*)(destination + count - 4) = *(long*)(source + count - 4);
        }
        else if (count > 0)
        {
            destination[0] = source[0];
            destination[count >> 1] = source[count >> 1];
            destination[count - 1] = source[count - 1];
        }
    }

    public int Length { [Kept, MethodImpl(AggressiveInlining)] get => Unsafe.As<char[]>(this).Length; }

    [IndexerName("Chars")]
    public char this[int index] { [Kept, MethodImpl(AggressiveInlining)] get => Unsafe.As<char[]>(this)[index]; }

    internal char* Start { [MethodImpl(AggressiveInlining)] get => (char*)Raw.Data(this); }
    private ReadOnlySpan<char> Span { [MethodImpl(AggressiveInlining)] get => ReadOnlySpan<char>.Of(Start, Length); }

    public ref readonly char GetPinnableReference() => ref *Start;
    [MethodImpl(AggressiveInlining)] public static implicit operator ReadOnlySpan<char>(string value) => value.AsSpan();
    public override string ToString() => this;
    public string ToString(IFormatProvider provider) => this;
    public object Clone() => this;
    public char[] ToCharArray() => Span.ToArray();
    public char[] ToCharArray(int startIndex, int length) => Span.Slice(startIndex, length).ToArray();
    public void CopyTo(Span<char> destination) => Span.CopyTo(destination);
    public bool TryCopyTo(Span<char> destination) => Span.TryCopyTo(destination);
    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count) =>
        Span.Slice(sourceIndex, count).CopyTo(Throw.IfNull(destination, "destination").AsSpan(destinationIndex, count));
    public CharEnumerator GetEnumerator() => new(this);
    IEnumerator<char> IEnumerable<char>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    internal bool TryCopyTo(Span<char> destination, out int written)
    {
        written = TryCopyTo(destination) ? Length : 0;
        return written == Length;
    }

    [MethodImpl(AggressiveInlining)] public static bool IsNullOrEmpty(string value) => value is null || value.Length == 0;
    public static bool IsNullOrWhiteSpace(string value) => value.AsSpan().IsWhiteSpace();

    [MethodImpl(AggressiveInlining)] public static bool operator ==(string a, string b) => Equals(a, b);
    [MethodImpl(AggressiveInlining)] public static bool operator !=(string a, string b) => !Equals(a, b);
    [Kept, MethodImpl(AggressiveInlining)]
    public static bool Equals(string a, string b) => (object)a == b || (a is not null && b is not null && a.Length == b.Length && SameChars(a, b));
    public static bool Equals(string a, string b, StringComparison comparisonType) => Compare(a, b, comparisonType) == 0;
    public bool Equals(string value) => Equals(this, value);
    public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);
    public override bool Equals(object obj) => Equals(this, obj as string);

    private static bool SameChars(string a, string b)
    {
        char* x = a.Start, y = b.Start, end = x + a.Length;
        for (; x + 4 <= end; x += 4, y += 4)
            if (*(long*)x != *(long*)y)
                return false;
        for (; x < end; x++, y++)
            if (*x != *y)
                return false;
        return true;
    }

    public override int GetHashCode()
    {
        const ulong Multiplier = 0x9E3779B97F4A7C15;
        char* at = Start, end = at + Length;
        ulong hash = (ulong)Length;
        for (; at + 4 <= end; at += 4)
            hash = (hash ^ hash >> 32 ^ *(ulong*)at) * Multiplier;
        ulong tail = 0;
        for (; at < end; at++)
            tail = tail << 16 | *at;
        return (int)((hash ^ hash >> 32 ^ tail) * Multiplier >> 32);
    }

    public int GetHashCode(StringComparison comparisonType) => (MemoryExtensions.IgnoresCase(comparisonType) ? ToUpper() : this).GetHashCode();

    public static int CompareOrdinal(string strA, string strB) => Compare(strA, strB, StringComparison.Ordinal);
    public static int Compare(string strA, string strB) => CompareOrdinal(strA, strB);
    public static int Compare(string strA, string strB, bool ignoreCase) => Compare(strA, strB, ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal);
    public static int Compare(string strA, string strB, StringComparison comparisonType) =>
        strA is null || strB is null ? (strA is null ? 0 : 1) - (strB is null ? 0 : 1) : strA.Span.CompareTo(strB.Span, comparisonType);
    public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) => Compare(strA, indexA, strB, indexB, length);
    public static int Compare(string strA, int indexA, string strB, int indexB, int length) => Compare(strA, indexA, strB, indexB, length, StringComparison.Ordinal);
    public static int Compare(string strA, int indexA, string strB, int indexB, int length, StringComparison comparisonType) =>
        strA.AsSpan(indexA, Math.Min(length, strA.Length - indexA)).CompareTo(strB.AsSpan(indexB, Math.Min(length, strB.Length - indexB)), comparisonType);
    public int CompareTo(string strB) => CompareOrdinal(this, strB);
    public int CompareTo(object value) => value is null or string ? CompareTo((string)value) : throw Throw.NotComparable("String");

    public static string Concat(string str0, string str1)
    {
        if (IsNullOrEmpty(str0))
            return str1 ?? "";
        if (IsNullOrEmpty(str1))
            return str0;
        string text = Allocate(str0.Length + str1.Length);
        Put(Put(text.Start, str0), str1);
        return text;
    }

    public static string Concat(string str0, string str1, string str2) => Concat(str0, str1, str2, null);

    public static string Concat(string str0, string str1, string str2, string str3)
    {
        string text = Allocate(checked((str0?.Length ?? 0) + (str1?.Length ?? 0) + (str2?.Length ?? 0) + (str3?.Length ?? 0)));
        Put(Put(Put(Put(text.Start, str0), str1), str2), str3);
        return text;
    }

    public static string Concat(params string[] values) => Concat(new ReadOnlySpan<string>(Throw.IfNull(values, "values")));

    public static string Concat(params ReadOnlySpan<string> values)
    {
        int length = 0;
        foreach (string value in values)
            length = checked(length + (value?.Length ?? 0));
        string text = Allocate(length);
        char* at = text.Start;
        foreach (string value in values)
            at = Put(at, value);
        return text;
    }

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1) => Concat(str0, str1, default, default);
    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2) => Concat(str0, str1, str2, default);

    [MethodImpl(AggressiveInlining)]
    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2, ReadOnlySpan<char> str3)
    {
        string text = Allocate(str0.Length + str1.Length + str2.Length + str3.Length);
        Put(Put(Put(Put(text.Start, str0.pointer, str0.Length), str1.pointer, str1.Length), str2.pointer, str2.Length), str3.pointer, str3.Length);
        return text;
    }

    public static string Concat(object arg0) => arg0?.ToString() ?? "";
    public static string Concat(object arg0, object arg1) => Concat(arg0?.ToString(), arg1?.ToString());
    public static string Concat(object arg0, object arg1, object arg2) => Concat(arg0?.ToString(), arg1?.ToString(), arg2?.ToString());
    public static string Concat(params object[] args) => Join("", args);
    public static string Concat(params ReadOnlySpan<object> args) => Join("", args);
    public static string Concat(IEnumerable<string> values) => Join("", values);
    public static string Concat<T>(IEnumerable<T> values) => Join("", values);

    public static string Join(string separator, params string[] value) => Join(separator, new ReadOnlySpan<string>(Throw.IfNull(value, "value")));
    public static string Join(string separator, string[] value, int startIndex, int count) => Join(separator, new ReadOnlySpan<string>(value, startIndex, count));
    public static string Join(string separator, params object[] values) => Join(separator, new ReadOnlySpan<object>(Throw.IfNull(values, "values")));
    public static string Join(string separator, params ReadOnlySpan<string> value) => StringBuilder.Rent().AppendJoin(separator, value).Return();
    public static string Join(string separator, params ReadOnlySpan<object> values) => StringBuilder.Rent().AppendJoin(separator, values).Return();
    public static string Join(string separator, IEnumerable<string> values) => Join<string>(separator, values);
    public static string Join<T>(string separator, IEnumerable<T> values) => StringBuilder.Rent().AppendJoin(separator, values).Return();
    public static string Join(char separator, params string[] value) => Join(separator.ToString(), value);
    public static string Join(char separator, params object[] values) => Join(separator.ToString(), values);
    public static string Join(char separator, params ReadOnlySpan<string> value) => Join(separator.ToString(), value);
    public static string Join(char separator, params ReadOnlySpan<object> values) => Join(separator.ToString(), values);
    public static string Join<T>(char separator, IEnumerable<T> values) => Join(separator.ToString(), values);

    public static string Format(string format, object arg0) => Format(format, new ReadOnlySpan<object>(in arg0));
    public static string Format(string format, object arg0, object arg1) => Format(format, new[] { arg0, arg1 });
    public static string Format(string format, object arg0, object arg1, object arg2) => Format(format, new[] { arg0, arg1, arg2 });
    public static string Format(string format, params object[] args) => Format(format, new ReadOnlySpan<object>(Throw.IfNull(args, format is null ? "format" : "args")));
    public static string Format(string format, params ReadOnlySpan<object> args) => StringBuilder.Rent().AppendFormat(format, args).Return();
    public static string Format(IFormatProvider provider, string format, object arg0) => Format(format, arg0);
    public static string Format(IFormatProvider provider, string format, object arg0, object arg1) => Format(format, arg0, arg1);
    public static string Format(IFormatProvider provider, string format, object arg0, object arg1, object arg2) => Format(format, arg0, arg1, arg2);
    public static string Format(IFormatProvider provider, string format, params object[] args) => Format(format, args);
    public static string Format(IFormatProvider provider, string format, params ReadOnlySpan<object> args) => Format(format, args);
    public static string Create(IFormatProvider provider, ref DefaultInterpolatedStringHandler handler) => handler.ToStringAndClear();
    public static string Copy(string str) => Of(Throw.IfNull(str, "str").Start, str.Length);

    public static string Create<TState>(int length, TState state, Buffers.SpanAction<char, TState> action)
    {
        Throw.IfNegative(length, "length");
        string text = Allocate(length);
        Throw.IfNull(action, "action")(Span<char>.Of(text.Start, length), state);
        return text;
    }

    private static char* Put(char* at, string text) => text is null ? at : Put(at, text.Start, text.Length);

    private static char* Put(char* at, char* chars, int count)
    {
        Copy(at, chars, count);
        return at + count;
    }
}

public sealed class CharEnumerator : IEnumerator<char>
{
    private readonly string text;
    private int index = -1;

    internal CharEnumerator(string text) => this.text = text;

    public char Current => text[index];
    object IEnumerator.Current => Current;
    public bool MoveNext() => index < text.Length && ++index < text.Length;
    public void Reset() => index = -1;
    public void Dispose() { }
}
