namespace System;

public static unsafe class MemoryExtensions
{
    [MethodImpl(AggressiveInlining)] public static Span<T> AsSpan<T>(this T[] array) => new(array);
    [MethodImpl(AggressiveInlining)] public static Span<T> AsSpan<T>(this T[] array, int start) => new Span<T>(array).Slice(start);
    [MethodImpl(AggressiveInlining)] public static Span<T> AsSpan<T>(this T[] array, int start, int length) => new(array, start, length);
    public static Span<T> AsSpan<T>(this T[] array, Range range) => AsSpan(array, range.Start.GetOffset(array.Length), range.GetOffsetAndLength(array.Length).Length);
    public static Span<T> AsSpan<T>(this ArraySegment<T> segment) => segment;
    [MethodImpl(AggressiveInlining)] public static ReadOnlySpan<char> AsSpan(this string text) => text is null ? default : ReadOnlySpan<char>.Of(text.Start, text.Length);
    public static ReadOnlySpan<char> AsSpan(this string text, int start) => AsSpan(text, start, AsSpan(text).Length - start);
    public static ReadOnlySpan<char> AsSpan(this string text, Range range) => AsSpan(text, range.Start.GetOffset(text.Length), range.GetOffsetAndLength(text.Length).Length);

    [MethodImpl(AggressiveInlining)]
    public static ReadOnlySpan<char> AsSpan(this string text, int start, int length)
    {
        ReadOnlySpan<char> all = AsSpan(text);
        if ((ulong)(uint)start + (uint)length > (uint)all.Length)
            Throw.Range("start");
        return ReadOnlySpan<char>.Of(all.pointer + start, length);
    }

    public static Memory<T> AsMemory<T>(this T[] array) => new(array);
    public static Memory<T> AsMemory<T>(this T[] array, int start) => new(AsSpan(array, start));
    public static Memory<T> AsMemory<T>(this T[] array, int start, int length) => new(array, start, length);
    public static ReadOnlyMemory<char> AsMemory(this string text) => new(AsSpan(text));
    public static ReadOnlyMemory<char> AsMemory(this string text, int start, int length) => new(AsSpan(text, start, length));
    public static void CopyTo<T>(this T[] source, Span<T> destination) => new ReadOnlySpan<T>(source).CopyTo(destination);

    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value)
    {
        if (Intrinsics.Is<T, char>())
            return Searching.Char((char*)span.pointer, span.Length, Unsafe.As<T, char>(ref value));
        T* items = span.pointer;
        for (int i = 0; i < span.Length; i++)
            if (Defaults.Equal(items[i], value))
                return i;
        return -1;
    }

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value)
    {
        int i = span.Length - 1;
        while (i >= 0 && !Defaults.Equal(span.pointer[i], value))
            i--;
        return i;
    }

    public static int IndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
    {
        if (value.IsEmpty)
            return 0;
        for (int at = 0, starts = span.Length - value.Length + 1; at < starts; at++)
        {
            int skipped = ReadOnlySpan<T>.Of(span.pointer + at, starts - at).IndexOf(*value.pointer);
            if (skipped < 0)
                break;
            if (Same(span.pointer + (at += skipped), value.pointer, value.Length))
                return at;
        }
        return -1;
    }

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
    {
        for (int i = span.Length - value.Length; i >= 0; i--)
            if (Same(span.pointer + i, value.pointer, value.Length))
                return i;
        return -1;
    }

    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values)
    {
        for (int i = 0; i < span.Length; i++)
            if (values.IndexOf(span[i]) >= 0)
                return i;
        return -1;
    }

    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1)
    {
        for (int i = 0; i < span.Length; i++)
            if (Defaults.Equal(span[i], value0) || Defaults.Equal(span[i], value1))
                return i;
        return -1;
    }

    public static int Count<T>(this ReadOnlySpan<T> span, T value)
    {
        int count = 0;
        foreach (T item in span)
            if (Defaults.Equal(item, value))
                count++;
        return count;
    }

    public static int SequenceCompareTo<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other)
    {
        for (int i = 0, shared = Math.Min(span.Length, other.Length); i < shared; i++)
        {
            int order = Defaults.Compare(span.pointer[i], other.pointer[i]);
            if (order != 0)
                return order;
        }
        return span.Length - other.Length;
    }

    public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other, IEqualityComparer<T> comparer)
    {
        if (span.Length != other.Length)
            return false;
        for (int i = 0; i < span.Length; i++)
            if (!Defaults.Equal(span[i], other[i], comparer))
                return false;
        return true;
    }

    public static bool Contains<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer)
    {
        foreach (T item in span)
            if (Defaults.Equal(item, value, comparer))
                return true;
        return false;
    }

    public static bool Contains<T>(this ReadOnlySpan<T> span, T value) => IndexOf(span, value) >= 0;
    public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) => span.Length == other.Length && Same(span.pointer, other.pointer, span.Length);
    public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) => span.Length >= value.Length && Same(span.pointer, value.pointer, value.Length);
    public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) => span.Length >= value.Length && Same(span.pointer + (span.Length - value.Length), value.pointer, value.Length);
    public static bool StartsWith<T>(this ReadOnlySpan<T> span, T value) => !span.IsEmpty && Defaults.Equal(span[0], value);
    public static bool EndsWith<T>(this ReadOnlySpan<T> span, T value) => !span.IsEmpty && Defaults.Equal(span[span.Length - 1], value);
    public static int IndexOf<T>(this Span<T> span, T value) => IndexOf((ReadOnlySpan<T>)span, value);
    public static bool Contains<T>(this Span<T> span, T value) => IndexOf(span, value) >= 0;
    public static bool SequenceEqual<T>(this Span<T> span, ReadOnlySpan<T> other) => SequenceEqual((ReadOnlySpan<T>)span, other);
    public static int BinarySearch<T, TComparable>(this ReadOnlySpan<T> span, TComparable comparable) where TComparable : IComparable<T>
    {
        int low = 0, high = span.Length - 1;
        while (low <= high)
        {
            int middle = low + (high - low >> 1), order = comparable.CompareTo(span[middle]);
            if (order == 0)
                return middle;
            if (order > 0)
                low = middle + 1;
            else
                high = middle - 1;
        }
        return ~low;
    }

    public static void Reverse<T>(this Span<T> span)
    {
        for (T* low = span.pointer, high = low + span.Length; high - low > 1; low++)
        {
            T held = *--high;
            *high = *low;
            *low = held;
        }
    }

    public static void Sort<T>(this Span<T> span) => Sorting.Sort(span, (IComparer<T>)null);
    public static void Sort<T>(this Span<T> span, Comparison<T> comparison) => Sorting.Sort(span, comparison);

    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span) => span.TrimStart().TrimEnd();
    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span) => span.TrimStart(default(ReadOnlySpan<char>));
    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span) => span.TrimEnd(default(ReadOnlySpan<char>));
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, char trimChar) => span.TrimStart(trimChar).TrimEnd(trimChar);
    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, char trimChar) => span.TrimStart(ReadOnlySpan<char>.Of(&trimChar, 1));
    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, char trimChar) => span.TrimEnd(ReadOnlySpan<char>.Of(&trimChar, 1));
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) => span.TrimStart(trimChars).TrimEnd(trimChars);
    public static bool IsWhiteSpace(this ReadOnlySpan<char> span) => span.TrimStart().IsEmpty;

    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars)
    {
        int start = 0;
        while (start < span.Length && IsAmong(span[start], trimChars))
            start++;
        return ReadOnlySpan<char>.Of(span.pointer + start, span.Length - start);
    }

    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars)
    {
        int end = span.Length;
        while (end > 0 && IsAmong(span[end - 1], trimChars))
            end--;
        return ReadOnlySpan<char>.Of(span.pointer, end);
    }

    public static int CompareTo(this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType)
    {
        if (!IgnoresCase(comparisonType))
            return span.SequenceCompareTo(other);
        for (int i = 0; i < span.Length && i < other.Length; i++)
        {
            int order = char.ToUpper(span[i]) - char.ToUpper(other[i]);
            if (order != 0)
                return order;
        }
        return span.Length - other.Length;
    }

    public static int IndexOf(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType)
    {
        if (!IgnoresCase(comparisonType))
            return span.IndexOf(value);
        for (int i = 0; i <= span.Length - value.Length; i++)
            if (span.Slice(i).StartsWith(value, comparisonType))
                return i;
        return -1;
    }

    public static bool Equals(this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType) =>
        span.Length == other.Length && span.CompareTo(other, comparisonType) == 0;
    public static bool Contains(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) => span.IndexOf(value, comparisonType) >= 0;
    public static bool StartsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        span.Length >= value.Length && span.Slice(0, value.Length).Equals(value, comparisonType);
    public static bool EndsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        span.Length >= value.Length && span.Slice(span.Length - value.Length).Equals(value, comparisonType);

    /// <summary>An empty set stands for white space.</summary>
    [MethodImpl(AggressiveInlining)]
    internal static bool IsAmong(char c, ReadOnlySpan<char> set) => set.IsEmpty ? char.IsWhiteSpace(c) : c == *set.pointer || (set.Length > 1 && set.IndexOf(c) >= 0);
    internal static bool IgnoresCase(StringComparison comparison) => ((int)comparison & 1) != 0;

    private static bool Same<T>(T* a, T* b, int count)
    {
        for (int i = 0; i < count; i++)
            if (!Defaults.Equal(a[i], b[i]))
                return false;
        return true;
    }
}
