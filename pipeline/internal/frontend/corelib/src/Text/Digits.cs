namespace Internal;

/// <summary>A number in decimal, exactly: 0.d1d2...dn times 10^Point, with neither leading nor trailing zeros.</summary>
internal unsafe struct Digits
{
    /// <summary>The midpoint of two doubles has at most 768 digits.</summary>
    private const int Capacity = 800;
    private const uint LimbBase = 1_000_000_000;

    public int Count;
    public int Point;
    public bool Negative;
    private fixed byte digit[Capacity];

    /// <summary>Zero outside the stored digits.</summary>
    public readonly int this[int index] => (uint)index < (uint)Count ? digit[index] : 0;

    /// <summary>Sets the magnitude to mantissa times 2^exponent.</summary>
    public void Set(ulong mantissa, int exponent)
    {
        uint* limbs = stackalloc uint[Capacity / 9 + 1];
        int used = 0;
        for (; exponent < 0 && (mantissa & 1) == 0; exponent++)
            mantissa >>= 1;
        for (; mantissa != 0; mantissa /= LimbBase)
            limbs[used++] = (uint)(mantissa % LimbBase);
        // Dividing by 2 is multiplying by 5 and moving the point.
        for (int left = exponent < 0 ? -exponent : exponent; left > 0;)
        {
            ulong factor = 1, carry = 0;
            for (; left > 0 && factor < LimbBase; left--)
                factor *= exponent < 0 ? 5u : 2u;
            for (int i = 0; i < used || carry != 0; i++)
            {
                carry += i < used ? limbs[i] * factor : 0;
                limbs[i] = (uint)(carry % LimbBase);
                carry /= LimbBase;
                used = Math.Max(used, i + 1);
            }
        }
        Count = used == 0 ? 0 : 9 * (used - 1) + IntegerText.CountDigits(limbs[used - 1]);
        for (int i = 0, at = Count; i < used; i++)
            for (uint limb = limbs[i], left = 9; left > 0 && at > 0; left--, limb /= 10)
                digit[--at] = (byte)(limb % 10);
        Point = Count + Math.Min(exponent, 0);
        Trim();
    }

    /// <summary>Reads digits with the separators, point and exponent that the style allows.</summary>
    public bool Read(ReadOnlySpan<char> text, NumberStyles style, out int decimals)
    {
        char* at = text.pointer, end = at + text.Length;
        Negative = IntegerText.SkipDecoration(ref at, ref end, style);
        Count = Point = decimals = 0;
        bool any = false, fraction = false;
        for (; at < end; at++)
        {
            if (char.IsAsciiDigit(*at))
            {
                Push(*at - '0', fraction);
                decimals += fraction ? 1 : 0;
                any = true;
            }
            else if (*at == '.' && !fraction && (style & NumberStyles.AllowDecimalPoint) != 0)
                fraction = true;
            else if (*at != ',' || fraction || !any || (style & NumberStyles.AllowThousands) == 0)
                break;
        }
        if (at < end && (*at | 0x20) == 'e' && (style & NumberStyles.AllowExponent) != 0)
        {
            at++;
            int sign = IntegerText.SkipDecoration(ref at, ref end, NumberStyles.AllowLeadingSign) ? -1 : 1, exponent = 0;
            any &= at < end;
            for (; at < end && char.IsAsciiDigit(*at); at++)
                exponent = Math.Min(exponent * 10 + (*at - '0'), 100_000_000);
            Point += sign * exponent;
            decimals -= sign * exponent;
        }
        Trim();
        return any && at == end;
    }

    /// <summary>Appends a digit. Past the capacity, the last one only records that the rest is not zero.</summary>
    public void Push(int value, bool fraction)
    {
        if (Count == 0 && value == 0)
        {
            Point -= fraction ? 1 : 0;
            return;
        }
        if (Count < Capacity)
            digit[Count++] = (byte)value;
        else if (value != 0)
            digit[Capacity - 1] = 1;
        Point += fraction ? 0 : 1;
    }

    public void Trim()
    {
        while (Count > 0 && digit[Count - 1] == 0)
            Count--;
        if (Count == 0)
            Point = 0;
    }

    /// <summary>Keeps the first count digits. A tie goes away from zero, or to the even digit.</summary>
    public void Round(int count, bool tiesToEven = false)
    {
        if (count >= Count)
            return;
        bool up = this[count] >= 5 && !(tiesToEven && this[count] == 5 && count == Count - 1 && this[count - 1] % 2 == 0);
        Count = Math.Max(count, 0);
        if (up)
        {
            while (Count > 0 && digit[Count - 1] == 9)
                Count--;
            if (Count == 0)
            {
                digit[Count++] = 0;
                Point++;
            }
            digit[Count - 1]++;
        }
        Trim();
    }

    /// <summary>The integer made of the digits from first up to end.</summary>
    public readonly ulong Slice(int first, int end)
    {
        ulong value = 0;
        for (int i = first; i < end; i++)
            value = value * 10 + (uint)this[i];
        return value;
    }

    /// <summary>Compares magnitudes, neither of them zero.</summary>
    public readonly int CompareTo(in Digits other)
    {
        int order = Point - other.Point;
        for (int i = 0; order == 0 && (i < Count || i < other.Count); i++)
            order = this[i] - other[i];
        return order;
    }

    public readonly void AppendFixed(StringBuilder text, int decimals, bool grouped = false)
    {
        if (Point <= 0)
            text.Append('0');
        for (int i = 0; i < Point; i++)
        {
            if (grouped && i > 0 && (Point - i) % 3 == 0)
                text.Append(',');
            AppendRun(text, i, 1);
        }
        if (decimals > 0)
            AppendRun(text.Append('.'), Point, decimals);
    }

    public readonly void AppendScientific(StringBuilder text, int decimals, char e, int exponentDigits)
    {
        AppendRun(text, 0, 1);
        if (decimals > 0)
            AppendRun(text.Append('.'), 1, decimals);
        int exponent = Count == 0 ? 0 : Point - 1;
        uint magnitude = (uint)(exponent < 0 ? -exponent : exponent);
        text.Append(e).Append(exponent < 0 ? '-' : '+').Append('0', Math.Max(exponentDigits - IntegerText.CountDigits(magnitude), 0)).Append(magnitude);
    }

    /// <summary>Fixed notation from 0.0001 up to the given number of whole digits, and otherwise scientific.</summary>
    public readonly void AppendGeneral(StringBuilder text, int precision, char e)
    {
        if (Point > precision || Point < -3)
            AppendScientific(text, Count - 1, e, 2);
        else
            AppendFixed(text, Count - Point);
    }

    public readonly void AppendRun(StringBuilder text, int first, int count)
    {
        for (int i = first; i < first + count; i++)
            text.Append((char)('0' + this[i]));
    }
}
