namespace System;

/// <summary>Searching, and making one string from another.</summary>
public sealed unsafe partial class String
{
    public bool Contains(char value) => IndexOf(value) >= 0;
    public bool Contains(string value) => IndexOf(value) >= 0;
    public bool Contains(string value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;
    public bool Contains(char value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;
    public bool StartsWith(char value) => Length != 0 && this[0] == value;
    public bool StartsWith(string value) => Span.StartsWith(Sought(value));
    public bool StartsWith(string value, StringComparison comparisonType) => Span.StartsWith(Sought(value), comparisonType);
    public bool EndsWith(char value) => Length != 0 && this[Length - 1] == value;
    public bool EndsWith(string value) => Span.EndsWith(Sought(value));
    public bool EndsWith(string value, StringComparison comparisonType) => Span.EndsWith(Sought(value), comparisonType);

    public int IndexOf(char value) => Span.IndexOf(value);
    public int IndexOf(char value, int startIndex) => IndexOf(value, startIndex, Length - startIndex);
    public int IndexOf(char value, int startIndex, int count) => Searching.Shift(Window(startIndex, count).IndexOf(value), startIndex);
    public int IndexOf(char value, StringComparison comparisonType) => IndexOf(value.ToString(), comparisonType);
    public int IndexOf(string value) => Span.IndexOf(Sought(value));
    public int IndexOf(string value, int startIndex) => IndexOf(value, startIndex, Length - startIndex);
    public int IndexOf(string value, int startIndex, int count) => Searching.Shift(Window(startIndex, count).IndexOf(Sought(value)), startIndex);
    public int IndexOf(string value, StringComparison comparisonType) => Span.IndexOf(Sought(value), comparisonType);
    public int IndexOf(string value, int startIndex, StringComparison comparisonType) => IndexOf(value, startIndex, Length - startIndex, comparisonType);
    public int IndexOf(string value, int startIndex, int count, StringComparison comparisonType) =>
        Searching.Shift(Window(startIndex, count).IndexOf(Sought(value), comparisonType), startIndex);
    public int IndexOfAny(char[] anyOf) => IndexOfAny(anyOf, 0);
    public int IndexOfAny(char[] anyOf, int startIndex) =>
        Searching.Shift(Window(startIndex, Length - startIndex).IndexOfAny(new ReadOnlySpan<char>(Throw.IfNull(anyOf, "anyOf"))), startIndex);

    public int LastIndexOf(char value) => Span.LastIndexOf(value);
    public int LastIndexOf(char value, int startIndex) => Length == 0 ? -1 : Through(startIndex, Length - 1).LastIndexOf(value);
    public int LastIndexOf(string value) => Span.LastIndexOf(Sought(value));
    public int LastIndexOf(string value, int startIndex) => Through(startIndex, Length).LastIndexOf(Sought(value));
    public int LastIndexOf(string value, StringComparison comparisonType) =>
        MemoryExtensions.IgnoresCase(comparisonType) ? ToUpper().LastIndexOf(value?.ToUpper()) : LastIndexOf(value);

    public int LastIndexOfAny(char[] anyOf)
    {
        int last = -1;
        foreach (char c in Throw.IfNull(anyOf, "anyOf"))
            last = Math.Max(last, LastIndexOf(c));
        return last;
    }

    public string Substring(int startIndex) => Substring(startIndex, Length - startIndex);

    public string Substring(int startIndex, int length)
    {
        if ((ulong)(uint)startIndex + (uint)length > (uint)Length)
            RefuseSubstring(startIndex, length);
        return length == Length ? this : Of(Start + startIndex, length);
    }

    public string Remove(int startIndex) => Remove(startIndex, Length - startIndex);

    public string Remove(int startIndex, int count)
    {
        Searching.CheckWindow(startIndex, count, Length);
        return Concat(Span.Slice(0, startIndex), Span.Slice(startIndex + count));
    }

    public string Insert(int startIndex, string value)
    {
        Searching.CheckWindow(startIndex, 0, Length);
        return Concat(Span.Slice(0, startIndex), Sought(value), Span.Slice(startIndex));
    }

    public string PadLeft(int totalWidth) => PadLeft(totalWidth, ' ');
    public string PadRight(int totalWidth) => PadRight(totalWidth, ' ');
    public string PadLeft(int totalWidth, char paddingChar) => Padding(totalWidth, paddingChar) + this;
    public string PadRight(int totalWidth, char paddingChar) => this + Padding(totalWidth, paddingChar);

    public string Trim() => Part(Span.Trim());
    public string TrimStart() => Part(Span.TrimStart());
    public string TrimEnd() => Part(Span.TrimEnd());
    public string Trim(char trimChar) => Part(Span.Trim(trimChar));
    public string TrimStart(char trimChar) => Part(Span.TrimStart(trimChar));
    public string TrimEnd(char trimChar) => Part(Span.TrimEnd(trimChar));
    public string Trim(params char[] trimChars) => Part(Span.Trim(trimChars));
    public string TrimStart(params char[] trimChars) => Part(Span.TrimStart(trimChars));
    public string TrimEnd(params char[] trimChars) => Part(Span.TrimEnd(trimChars));

    public string ToUpper(CultureInfo culture) => ToUpper();
    public string ToLower(CultureInfo culture) => ToLower();
    public string ToUpperInvariant() => ToUpper();
    public string ToLowerInvariant() => ToLower();

    public string ToUpper()
    {
        string text = Allocate(Length);
        for (int i = 0; i < Length; i++)
            text.Start[i] = char.ToUpper(this[i]);
        return text;
    }

    public string ToLower()
    {
        string text = Allocate(Length);
        for (int i = 0; i < Length; i++)
            text.Start[i] = char.ToLower(this[i]);
        return text;
    }

    public string Replace(char oldChar, char newChar)
    {
        if (!Contains(oldChar))
            return this;
        string text = Allocate(Length);
        for (int i = 0; i < Length; i++)
            text.Start[i] = this[i] == oldChar ? newChar : this[i];
        return text;
    }

    public string Replace(string oldValue, string newValue) => Replace(oldValue, newValue, StringComparison.Ordinal);
    public string ReplaceLineEndings() => ReplaceLineEndings("\n");
    public string ReplaceLineEndings(string replacementText) => Replace("\r\n", "\n").Replace('\r', '\n').Replace("\n", replacementText);

    public string Replace(string oldValue, string newValue, StringComparison comparisonType)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue, "oldValue");
        ReadOnlySpan<char> rest = Span;
        int at = rest.IndexOf(oldValue, comparisonType);
        if (at < 0)
            return this;
        StringBuilder text = StringBuilder.Rent();
        for (; at >= 0; at = rest.IndexOf(oldValue, comparisonType))
        {
            text.Append(rest.Slice(0, at)).Append(newValue);
            rest = rest.Slice(at + oldValue.Length);
        }
        return text.Append(rest).Return();
    }

    public string[] Split(char separator, StringSplitOptions options = 0) => Split(separator, int.MaxValue, options);
    public string[] Split(char separator, int count, StringSplitOptions options = 0) => Split(ReadOnlySpan<char>.Of(&separator, 1), null, count, options);
    public string[] Split(params char[] separator) => Split(separator, int.MaxValue, 0);
    public string[] Split(params ReadOnlySpan<char> separator) => Split(separator, null, int.MaxValue, 0);
    public string[] Split(char[] separator, int count) => Split(separator, count, 0);
    public string[] Split(char[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);
    public string[] Split(char[] separator, int count, StringSplitOptions options) => Split(separator, null, count, options);
    public string[] Split(string separator, StringSplitOptions options = 0) => Split(separator, int.MaxValue, options);
    public string[] Split(string separator, int count, StringSplitOptions options = 0) => Split(new[] { separator }, count, options);
    public string[] Split(string[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);
    public string[] Split(string[] separator, int count, StringSplitOptions options) => Split(default, separator?.Length > 0 ? separator : null, count, options);

    /// <summary>Splits at the words if there are any, and otherwise at the characters.</summary>
    private string[] Split(ReadOnlySpan<char> chars, string[] words, int count, StringSplitOptions options)
    {
        Throw.IfNegative(count, "count");
        if (chars.Length == 1 && count == int.MaxValue && options == 0)
            return SplitAtEvery(chars[0]);
        int most = 1, width;
        for (int at = 0; most < count && (at = NextSeparator(at, chars, words, out width)) < Length; at += width)
            most++;
        var parts = new string[Math.Min(most, count)];
        int found = 0;
        for (int start = 0; start <= Length && found < parts.Length;)
        {
            int end = NextSeparator(start, chars, words, out width);
            ReadOnlySpan<char> part = Entry(start, end, options);
            if (!part.IsEmpty || (options & StringSplitOptions.RemoveEmptyEntries) == 0)
            {
                Raw.Store(parts, found, Part(found == count - 1 ? Entry(start, Length, options) : part));
                found++;
            }
            start = end + width;
        }
        return found == parts.Length ? parts : Raw.Resized(parts, found, found);
    }

    private string[] SplitAtEvery(char separator)
    {
        var parts = new string[Span.Count(separator) + 1];
        char* start = Start;
        for (int i = 0; i < parts.Length - 1; i++)
        {
            int length = 0;
            while (start[length] != separator)
                length++;
            parts[i] = Of(start, length);
            start += length + 1;
        }
        parts[parts.Length - 1] = Of(start, (int)(Start + Length - start));
        return parts;
    }

    /// <summary>The end of the string counts as a separator of width 1.</summary>
    private int NextSeparator(int at, ReadOnlySpan<char> chars, string[] words, out int width)
    {
        width = 1;
        if (words == null)
        {
            while (at < Length && !MemoryExtensions.IsAmong(this[at], chars))
                at++;
            return at;
        }
        for (; at < Length; at++)
            foreach (string word in words)
                if (!IsNullOrEmpty(word) && Span.Slice(at).StartsWith(word.Span))
                {
                    width = word.Length;
                    return at;
                }
        return at;
    }

    private ReadOnlySpan<char> Entry(int start, int end, StringSplitOptions options)
    {
        var entry = ReadOnlySpan<char>.Of(Start + start, end - start);
        return (options & StringSplitOptions.TrimEntries) != 0 ? entry.Trim() : entry;
    }

    private string Part(ReadOnlySpan<char> part) => part.Length == Length ? this : Of(part.pointer, part.Length);
    private static ReadOnlySpan<char> Sought(string value) => Throw.IfNull(value, "value").Span;

    private ReadOnlySpan<char> Window(int startIndex, int count)
    {
        Searching.CheckWindow(startIndex, count, Length);
        return ReadOnlySpan<char>.Of(Start + startIndex, count);
    }

    private ReadOnlySpan<char> Through(int startIndex, int greatest)
    {
        if ((uint)startIndex > (uint)greatest)
            Throw.IndexPastEnd("startIndex");
        return Span.Slice(0, Math.Min(startIndex + 1, Length));
    }

    private string Padding(int totalWidth, char c)
    {
        Throw.IfNegative(totalWidth, "totalWidth");
        return totalWidth > Length ? Create(c, totalWidth - Length) : "";
    }

    [MethodImpl(NoInlining)]
    private void RefuseSubstring(int startIndex, int length)
    {
        Throw.IfNegative(startIndex, "startIndex");
        if (startIndex > Length)
            Throw.Range("startIndex", "startIndex cannot be larger than length of string.");
        Throw.IfNegative(length, "length");
        Throw.Range("length", "Index and length must refer to a location within the string.");
    }
}
