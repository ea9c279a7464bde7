namespace Internal;

internal enum Parsed { Value, Malformed, Overflow }

/// <summary>Integers to and from plain digits.</summary>
internal static unsafe class IntegerText
{
    public static string Format(long value) => Format(value < 0 ? unchecked((ulong)-value) : (ulong)value, value < 0 ? 1 : 0);
    public static string Format(ulong value) => Format(value, 0);

    [MethodImpl(NoInlining)]
    private static string Format(ulong magnitude, int signLength)
    {
        string text = string.Allocate(signLength + CountDigits(magnitude));
        *text.Start = '-';
        WriteBefore(text.Start + text.Length, magnitude);
        return text;
    }

    [MethodImpl(AggressiveInlining)]
    public static int CountDigits(ulong value)
    {
        int digits = 0;
        for (; value >= 100_000_000; value /= 100_000_000)
            digits += 8;
        return digits + (value < 10_000 ? (value < 100 ? (value < 10 ? 1 : 2) : value < 1000 ? 3 : 4)
            : value < 1_000_000 ? (value < 100_000 ? 5 : 6) : value < 10_000_000 ? 7 : 8);
    }

    /// <summary>Writes the digits so that they stop at end.</summary>
    [MethodImpl(AggressiveInlining)]
    public static void WriteBefore(char* end, ulong value)
    {
        for (; value > uint.MaxValue; value /= 10)
            *--end = (char)('0' + value % 10);
        uint rest = (uint)value;
        for (; rest >= 10; rest /= 100)
        {
            uint pair = rest % 100, tens = pair * 103 >> 10;
            *(uint*)(end -= 2) = (tens | pair - tens * 10 << 16) + ('0' | '0' << 16);
            if (rest < 100)
                return;
        }
        end[-1] = (char)('0' + rest);
    }

    /// <summary>Digits in the base 2^bitsPerDigit; ten is the digit that follows 9.</summary>
    public static string FormatBits(ulong value, int bitsPerDigit, int leastDigits, char ten)
    {
        int digits = 1;
        for (ulong rest = value >> bitsPerDigit; rest != 0; rest >>= bitsPerDigit)
            digits++;
        string text = string.Allocate(Math.Max(digits, leastDigits));
        for (int i = text.Length - 1; i >= 0; i--, value >>= bitsPerDigit)
        {
            int digit = (int)value & (1 << bitsPerDigit) - 1;
            text.Start[i] = (char)(digit < 10 ? '0' + digit : ten + digit - 10);
        }
        return text;
    }

    /// <summary>0 to 35, or more for what is no digit in any base.</summary>
    [MethodImpl(AggressiveInlining)]
    public static uint DigitValue(char c) => char.IsAsciiDigit(c) ? (uint)(c - '0') : char.IsAsciiLetter(c) ? (uint)((c | 0x20) - 'a' + 10) : uint.MaxValue;

    [MethodImpl(AggressiveInlining)]
    public static Parsed Parse(ReadOnlySpan<char> text, NumberStyles style, long least, ulong greatest, out long value) =>
        Parse(text.pointer, text.pointer + text.Length, style, least, greatest, out value);

    private static Parsed Parse(char* at, char* end, NumberStyles style, long least, ulong greatest, out long value)
    {
        bool negative = SkipDecoration(ref at, ref end, style);
        if ((style & (NumberStyles.AllowHexSpecifier | NumberStyles.AllowBinarySpecifier)) != 0)
            return ParseBits(at, end, (style & NumberStyles.AllowHexSpecifier) != 0 ? 16u : 2u, least, greatest, out value);
        value = 0;
        ulong magnitude = 0;
        bool overflow = false;
        char* first = at;
        for (; at < end; at++)
        {
            uint digit = (uint)(*at - '0');
            if (digit > 9)
            {
                if (*at == ',' && at > first && (style & NumberStyles.AllowThousands) != 0)
                    continue;
                return Parsed.Malformed;
            }
            if (magnitude >= ulong.MaxValue / 10)
                overflow |= magnitude > ulong.MaxValue / 10 || digit > ulong.MaxValue % 10;
            magnitude = magnitude * 10 + digit;
        }
        if (at == first)
            return Parsed.Malformed;
        value = negative ? -(long)magnitude : (long)magnitude;
        return overflow || magnitude > (negative ? (ulong)-least : greatest) ? Parsed.Overflow : Parsed.Value;
    }

    /// <summary>Reads a bit pattern: digits beyond a signed type's greatest value make it negative.</summary>
    public static Parsed ParseBits(char* at, char* end, uint radix, long least, ulong greatest, out long value)
    {
        value = 0;
        ulong allOnes = greatest - (ulong)least;
        Parsed outcome = at < end ? Parsed.Value : Parsed.Malformed;
        for (; at < end; at++)
        {
            uint digit = DigitValue(*at);
            if (digit >= radix)
                return Parsed.Malformed;
            if ((ulong)value > allOnes / radix)
                outcome = Parsed.Overflow;
            value = value * radix + digit;
        }
        return outcome;
    }

    /// <summary>Narrows a number's text by the white space and sign that the style allows; true if it is negative.</summary>
    [MethodImpl(AggressiveInlining)]
    public static bool SkipDecoration(ref char* at, ref char* end, NumberStyles style)
    {
        while (at < end && IsBlank(*at) && (style & NumberStyles.AllowLeadingWhite) != 0)
            at++;
        while (at < end && IsBlank(end[-1]) && (style & NumberStyles.AllowTrailingWhite) != 0)
            end--;
        return at < end && *at is '-' or '+' && (style & NumberStyles.AllowLeadingSign) != 0 && *at++ == '-';
    }

    [MethodImpl(NoInlining)]
    public static void Fail(Parsed outcome, ReadOnlySpan<char> text, string noun)
    {
        if (outcome == Parsed.Overflow)
            throw TooLarge(noun);
        throw new FormatException("The input string '" + text.ToString() + "' was not in a correct format.");
    }

    public static OverflowException TooLarge(string noun) => new("Value was either too large or too small for " + noun + ".");

    [MethodImpl(AggressiveInlining)]
    private static bool IsBlank(char c) => c <= ' ' && (c == ' ' || (uint)(c - '\t') <= 4);
}
