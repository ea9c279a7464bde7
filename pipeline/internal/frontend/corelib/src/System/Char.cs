namespace System;

/// <summary>Classes and cases are .NET's for ASCII, Latin-1 and the basic Greek and Cyrillic letters.</summary>
public readonly struct Char : IComparable, IComparable<char>, IEquatable<char>, IPlainText
{
    public const char MinValue = '\0';
    public const char MaxValue = '\uFFFF';

    private readonly char m_value;

    public int CompareTo(char value) => m_value - value;
    public int CompareTo(object value) => value == null ? 1 : value is char other ? m_value - other : throw Throw.NotComparable("Char");
    public bool Equals(char obj) => m_value == obj;
    public override bool Equals(object obj) => obj is char other && m_value == other;
    public override int GetHashCode() => m_value | m_value << 16;
    public override string ToString() => ToString(m_value);
    public string ToString(IFormatProvider provider) => ToString(m_value);
    public static string ToString(char c) => string.Create(c, 1);
    public static char Parse(string s) => TryParse(Throw.IfNull(s, "s"), out char c) ? c : throw new FormatException("String must be exactly one character long.");

    public static bool TryParse(string s, out char result)
    {
        bool single = s != null && s.Length == 1;
        result = single ? s[0] : '\0';
        return single;
    }

    [MethodImpl(AggressiveInlining)] public static bool IsBetween(char c, char minInclusive, char maxInclusive) => (uint)(c - minInclusive) <= (uint)(maxInclusive - minInclusive);
    [MethodImpl(AggressiveInlining)] public static bool IsAsciiDigit(char c) => (uint)(c - '0') <= 9;
    [MethodImpl(AggressiveInlining)] public static bool IsAsciiLetter(char c) => (uint)((c | 0x20) - 'a') < 26;
    [MethodImpl(AggressiveInlining)] public static bool IsAsciiLetterLower(char c) => (uint)(c - 'a') < 26;
    [MethodImpl(AggressiveInlining)] public static bool IsAsciiLetterUpper(char c) => (uint)(c - 'A') < 26;
    public static bool IsAscii(char c) => c < 0x80;
    public static bool IsAsciiLetterOrDigit(char c) => IsAsciiLetter(c) || IsAsciiDigit(c);
    public static bool IsAsciiHexDigit(char c) => IntegerText.DigitValue(c) < 16;

    [MethodImpl(AggressiveInlining)] public static bool IsDigit(char c) => IsAsciiDigit(c);
    [MethodImpl(AggressiveInlining)] public static bool IsLetter(char c) => c < 0x80 ? IsAsciiLetter(c) : IsWideLetter(c);
    [MethodImpl(AggressiveInlining)] public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);
    [MethodImpl(AggressiveInlining)] public static bool IsUpper(char c) => c < 0x80 ? IsAsciiLetterUpper(c) : WideToLower(c) != c;
    [MethodImpl(AggressiveInlining)] public static bool IsLower(char c) => c < 0x80 ? IsAsciiLetterLower(c) : c == 'ß' || WideToUpper(c) != c;
    [MethodImpl(AggressiveInlining)] public static bool IsWhiteSpace(char c) => c < 0x80 ? c == ' ' || (uint)(c - '\t') <= 4 : IsWideSpace(c);
    public static bool IsNumber(char c) => IsDigit(c) || "²³¹¼½¾".Contains(c);
    public static bool IsControl(char c) => c is < ' ' or (>= '\x7F' and <= '\x9F');
    public static bool IsSeparator(char c) => IsWhiteSpace(c) && !IsControl(c);
    public static bool IsPunctuation(char c) => "!\"#%&'()*,-./:;?@[\\]_{}¡§«¶·»¿".Contains(c) || IsBetween(c, '\u2010', '\u2027');
    public static bool IsSymbol(char c) => "$+<=>^`|~¢£¤¥¦¨©¬®¯°±´¸×÷€".Contains(c);

    public static bool IsDigit(string s, int index) => IsDigit(At(s, index));
    public static bool IsLetter(string s, int index) => IsLetter(At(s, index));
    public static bool IsLetterOrDigit(string s, int index) => IsLetterOrDigit(At(s, index));
    public static bool IsUpper(string s, int index) => IsUpper(At(s, index));
    public static bool IsLower(string s, int index) => IsLower(At(s, index));
    public static bool IsWhiteSpace(string s, int index) => IsWhiteSpace(At(s, index));
    public static double GetNumericValue(char c) => IsDigit(c) ? c - '0' : -1;

    [MethodImpl(AggressiveInlining)] public static char ToUpper(char c) => IsAsciiLetterLower(c) ? (char)(c - 0x20) : c < 0x80 ? c : WideToUpper(c);
    [MethodImpl(AggressiveInlining)] public static char ToLower(char c) => IsAsciiLetterUpper(c) ? (char)(c + 0x20) : c < 0x80 ? c : WideToLower(c);
    public static char ToUpper(char c, CultureInfo culture) => ToUpper(c);
    public static char ToLower(char c, CultureInfo culture) => ToLower(c);
    public static char ToUpperInvariant(char c) => ToUpper(c);
    public static char ToLowerInvariant(char c) => ToLower(c);

    public static bool IsSurrogate(char c) => (c & 0xF800) == 0xD800;
    public static bool IsHighSurrogate(char c) => (c & 0xFC00) == 0xD800;
    public static bool IsLowSurrogate(char c) => (c & 0xFC00) == 0xDC00;
    public static bool IsSurrogatePair(char highSurrogate, char lowSurrogate) => IsHighSurrogate(highSurrogate) && IsLowSurrogate(lowSurrogate);
    public static int ConvertToUtf32(char highSurrogate, char lowSurrogate) => 0x10000 + ((highSurrogate & 0x3FF) << 10 | lowSurrogate & 0x3FF);
    public static int ConvertToUtf32(string s, int index) => IsHighSurrogate(At(s, index)) ? ConvertToUtf32(s[index], At(s, index + 1)) : s[index];

    public static string ConvertFromUtf32(int utf32)
    {
        if (utf32 is < 0 or > 0x10FFFF or (>= 0xD800 and <= 0xDFFF))
            Throw.Range("utf32");
        return utf32 < 0x10000 ? ToString((char)utf32) : ToString((char)(0xD7C0 + (utf32 >> 10))) + ToString((char)(0xDC00 + (utf32 & 0x3FF)));
    }

    private static char At(string s, int index)
    {
        if ((uint)index >= (uint)Throw.IfNull(s, "s").Length)
            Throw.Range("index");
        return s[index];
    }

    [MethodImpl(NoInlining)]
    private static bool IsWideSpace(char c) =>
        c is '\x85' or '\xA0' or '\u1680' or (>= '\u2000' and <= '\u200A') or '\u2028' or '\u2029' or '\u202F' or '\u205F' or '\u3000';

    [MethodImpl(NoInlining)]
    private static bool IsWideLetter(char c) =>
        c is 'ª' or 'µ' or 'º' or (>= 'À' and <= '\u02C1' and not '×' and not '÷') or (>= '\u0388' and <= '\u0481' and not '\u03F6')
            or (>= '\u3041' and <= '\u3096') or (>= '\u30A1' and <= '\u30FA') or (>= '\u4E00' and <= '\u9FFF') or (>= '\uAC00' and <= '\uD7A3');

    [MethodImpl(NoInlining)]
    private static char WideToUpper(char c) => c switch
    {
        'ÿ' => 'Ÿ',
        'µ' => '\u039C',
        'ς' => 'Σ',
        (>= 'à' and <= 'þ' and not '÷') or (>= 'α' and <= 'ω') or (>= '\u0430' and <= '\u044F') => (char)(c - 0x20),
        >= '\u0450' and <= '\u045F' => (char)(c - 0x50),
        _ => c,
    };

    [MethodImpl(NoInlining)]
    private static char WideToLower(char c) => c switch
    {
        'Ÿ' => 'ÿ',
        (>= 'À' and <= 'Þ' and not '×') or (>= '\u0391' and <= '\u03A9' and not '\u03A2') or (>= '\u0410' and <= '\u042F') => (char)(c + 0x20),
        >= '\u0400' and <= '\u040F' => (char)(c + 0x50),
        _ => c,
    };
}

public readonly struct Boolean : IComparable, IComparable<bool>, IEquatable<bool>, IPlainText
{
    public static readonly string TrueString = "True";
    public static readonly string FalseString = "False";

    private readonly bool m_value;

    public int CompareTo(bool value) => m_value == value ? 0 : m_value ? 1 : -1;
    public int CompareTo(object obj) => obj == null ? 1 : obj is bool other ? CompareTo(other) : throw Throw.NotComparable("Boolean");
    public bool Equals(bool obj) => m_value == obj;
    public override bool Equals(object obj) => obj is bool other && m_value == other;
    public override int GetHashCode() => m_value ? 1 : 0;
    public override string ToString() => m_value ? "True" : "False";
    public string ToString(IFormatProvider provider) => ToString();

    public static bool Parse(string value) =>
        TryParse(Throw.IfNull(value, "value"), out bool result) ? result : throw new FormatException("String '" + value + "' was not recognized as a valid Boolean.");

    public static bool TryParse(string value, out bool result)
    {
        ReadOnlySpan<char> word = value.AsSpan().Trim();
        result = word.Equals("true", StringComparison.OrdinalIgnoreCase);
        return result || word.Equals("false", StringComparison.OrdinalIgnoreCase);
    }
}
