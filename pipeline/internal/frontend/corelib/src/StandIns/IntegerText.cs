namespace Internal;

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

    /// <summary>As int.Parse: blanks, a sign, digits, blanks, and NULs.</summary>
    public static int Parse(string text)
    {
        char* at = text.Start, end = at + text.Length;
        while (at < end && end[-1] == 0)
            end--;
        while (at < end && IsBlank(end[-1]))
            end--;
        while (at < end && IsBlank(*at))
            at++;
        bool negative = at < end && *at is '-' or '+' && *at++ == '-';
        long magnitude = 0;
        if (at == end)
            Malformed(text);
        for (; at < end; at++)
        {
            if (!char.IsAsciiDigit(*at))
                Malformed(text);
            magnitude = Math.Min(magnitude * 10 + (*at - '0'), uint.MaxValue);
        }
        if (magnitude > int.MaxValue + (negative ? 1L : 0))
            Throw.Overflow("Value was either too large or too small for an Int32.");
        return (int)(negative ? -magnitude : magnitude);
    }

    [MethodImpl(NoInlining)]
    private static void Malformed(string text) => throw new FormatException("The input string '" + text + "' was not in a correct format.");

    [MethodImpl(AggressiveInlining)]
    private static bool IsBlank(char c) => c <= ' ' && (c == ' ' || (uint)(c - '\t') <= 4);
}
