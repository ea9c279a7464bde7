namespace Internal;

/// <summary>The standard numeric formats: a letter and an optional precision.</summary>
internal static class NumberFormat
{
    private const int Unstated = -1;

    public static string Integer(long value, bool signed, int bits, string format)
    {
        bool negative = signed && value < 0;
        if (string.IsNullOrEmpty(format))
            return negative ? IntegerText.Format(value) : IntegerText.Format((ulong)value);
        ulong magnitude = (ulong)(negative ? -value : value), pattern = (ulong)value & ulong.MaxValue >> 64 - bits;
        switch (Letter(format, out int precision))
        {
            case 'D': return (negative ? "-" : "") + IntegerText.Format(magnitude).PadLeft(Math.Max(precision, 0), '0');
            case 'X': return IntegerText.FormatBits(pattern, 4, precision, format[0] == 'X' ? 'A' : 'a');
            case 'B': return IntegerText.FormatBits(pattern, 1, precision, 'A');
        }
        Digits digits = default;
        digits.Set(magnitude, 0);
        digits.Negative = negative;
        return Format(ref digits, format, 20, false);
    }

    public static string Float(double value, FloatShape shape, string format)
    {
        if (string.IsNullOrEmpty(format) || !double.IsFinite(value))
            return FloatText.Shortest(value, shape);
        char letter = Letter(format, out int precision);
        if (letter == 'R' || (letter == 'G' && precision <= 0))
            return FloatText.Shortest(value, shape).Replace('E', format[0] >= 'a' ? 'e' : 'E');
        Digits digits = default;
        FloatText.SetExact(ref digits, value);
        if (letter == 0)
            digits.Round(FloatText.ReliableDigits(shape), true);
        return Format(ref digits, format, 0, true);
    }

    /// <summary>A float's ties go to the even digit, and it keeps its sign when it rounds to zero.</summary>
    public static string Format(ref Digits digits, string format, int generalPrecision, bool isFloat)
    {
        char letter = Letter(format, out int precision), e = format[0] >= 'a' ? 'e' : 'E';
        if (letter == 0)
            return PictureFormat.Format(ref digits, format, isFloat);
        if (letter == 'P' && digits.Count > 0)
            digits.Point += 2;
        precision = letter is 'G' or 'R' ? (precision > 0 ? precision : generalPrecision) : precision != Unstated ? precision : letter == 'E' ? 6 : 2;
        digits.Round(letter switch
        {
            'G' or 'R' => precision,
            'E' => precision + 1,
            'F' or 'N' or 'P' or 'C' => digits.Point + precision,
            _ => throw new FormatException("Format specifier was invalid."),
        }, isFloat);
        bool negative = digits.Negative && (isFloat || digits.Count > 0);
        StringBuilder text = StringBuilder.Rent().Append(letter == 'C' ? (negative ? "(¤" : "¤") : negative ? "-" : null);
        if (letter is 'G' or 'R')
            digits.AppendGeneral(text, precision, e);
        else if (letter == 'E')
            digits.AppendScientific(text, precision, e, 3);
        else
            digits.AppendFixed(text, precision, letter != 'F');
        return text.Append(letter == 'P' ? " %" : letter == 'C' && negative ? ")" : null).Return();
    }

    /// <summary>A standard format's letter in upper case, or zero for a picture.</summary>
    private static char Letter(string format, out int precision)
    {
        precision = format.Length == 1 ? Unstated : 0;
        for (int i = 1; i < format.Length; i++)
        {
            if (!char.IsAsciiDigit(format[i]))
                return '\0';
            if (precision >= 100_000_000)
                throw new FormatException("Format specifier was invalid.");
            precision = precision * 10 + (format[i] - '0');
        }
        return char.IsAsciiLetter(format[0]) ? (char)(format[0] & ~0x20) : '\0';
    }
}

/// <summary>One section of a custom numeric format, such as #,##0.00 or 0.0E+0.</summary>
internal struct PictureFormat
{
    private string picture;
    /// <summary>Placeholders before and after the point, and how many of them must show a digit.</summary>
    private int whole, decimals, leastWhole, leastDecimals;
    private int shift;
    private bool grouped, scientific;

    /// <summary>The sections are for positive numbers, negative ones and zero.</summary>
    public static string Format(ref Digits digits, string format, bool signedZero)
    {
        string first = Section(format, 0), forNegative = Section(format, 1), forZero = Section(format, 2);
        bool ownSign = digits.Negative && forNegative != null;
        var section = new PictureFormat(ownSign ? forNegative : first);
        int exponent = section.Round(ref digits);
        if (digits.Count == 0)
            section = new PictureFormat(forZero ?? first);
        bool minus = digits.Negative && (digits.Count > 0 ? !ownSign : signedZero && forZero == null);
        StringBuilder text = StringBuilder.Rent();
        section.Append(text, in digits, exponent);
        return minus && text.Length > 0 ? "-" + text.Return() : text.Return();
    }

    private PictureFormat(string picture)
    {
        this.picture = picture;
        bool fraction = false;
        int commas = 0;
        for (int at = 0; at < picture.Length; at = Next(picture, at))
        {
            char c = picture[at];
            if (c is '0' or '#' && fraction)
            {
                decimals++;
                leastDecimals = c == '0' ? decimals : leastDecimals;
            }
            else if (c is '0' or '#')
            {
                whole++;
                leastWhole += c == '0' || leastWhole > 0 ? 1 : 0;
                grouped |= commas > 0;
                commas = 0;
            }
            commas += c == ',' && whole > 0 && !fraction ? 1 : 0;
            fraction |= c == '.';
            shift += c == '%' ? 2 : c == '‰' ? 3 : 0;
            scientific |= IsExponent(at);
        }
        // Commas that end the whole part divide by a thousand each.
        shift -= 3 * commas;
    }

    /// <summary>Scales and rounds the digits, and returns the exponent to show.</summary>
    private readonly int Round(ref Digits digits)
    {
        if (digits.Count == 0)
            return 0;
        digits.Point += shift;
        digits.Round((scientific ? whole : digits.Point) + decimals);
        int exponent = scientific && digits.Count > 0 ? digits.Point - whole : 0;
        digits.Point -= exponent;
        return exponent;
    }

    private readonly void Append(StringBuilder text, in Digits digits, int exponent)
    {
        // A place counts from the point: 1 is the units, 0 the tenths.
        int place = whole, next = Math.Max(digits.Point, leastWhole), shown = Math.Max(digits.Count - digits.Point, leastDecimals);
        bool fraction = false;
        for (int at = 0; at < picture.Length; at = Next(picture, at))
        {
            char c = picture[at];
            if (c is '0' or '#' && fraction)
                digits.AppendRun(text, digits.Point - place, -place-- < shown ? 1 : 0);
            else if (c is '0' or '#' || (c == '.' && !fraction))
            {
                for (; next >= Math.Max(place, 1); next--)
                {
                    digits.AppendRun(text, digits.Point - next, 1);
                    text.Append(grouped && next > 1 && next % 3 == 1 ? "," : null);
                }
                fraction = c == '.';
                place -= fraction ? 0 : 1;
                text.Append(fraction && shown > 0 ? "." : null);
            }
            else if (c is not ('.' or ','))
                AppendLiteral(text, at, exponent);
        }
    }

    private readonly void AppendLiteral(StringBuilder text, int at, int exponent)
    {
        char c = picture[at];
        ReadOnlySpan<char> rest = picture.AsSpan(at + 1, Next(picture, at) - at - 1);
        if (IsExponent(at))
            text.Append(c).Append(exponent < 0 ? "-" : rest[0] == '+' ? "+" : null).Append(Math.Abs(exponent).ToString().PadLeft(rest.Count('0'), '0'));
        else if (c is '\'' or '"')
            text.Append(rest.TrimEnd(c));
        else if (c == '\\')
            text.Append(rest);
        else
            text.Append(c);
    }

    private readonly bool IsExponent(int at) => picture[at] is 'e' or 'E' && Next(picture, at) > at + 1;

    /// <summary>The end of the token at a position: a quotation, an escape, an exponent or one character.</summary>
    private static int Next(string picture, int at)
    {
        char c = picture[at++];
        if (c is '\'' or '"')
            return picture.IndexOf(c, at) is >= 0 and var close ? close + 1 : picture.Length;
        if (c == '\\')
            return Math.Min(at + 1, picture.Length);
        if (c is not ('e' or 'E'))
            return at;
        int zeros = at < picture.Length && picture[at] is '+' or '-' ? at + 1 : at, end = zeros;
        while (end < picture.Length && picture[end] == '0')
            end++;
        return end > zeros ? end : at;
    }

    /// <summary>Null for a later section that is missing or empty.</summary>
    private static string Section(string format, int wanted)
    {
        int start = 0, index = 0, at = 0;
        for (; at < format.Length; at = Next(format, at))
            if (format[at] == ';')
            {
                if (index == wanted)
                    break;
                index++;
                start = at + 1;
            }
        return index == wanted && (at > start || wanted == 0) ? format.Substring(start, at - start) : null;
    }
}
