namespace Internal;

/// <summary>A binary format, named by the bits of its fraction.</summary>
internal enum FloatShape { Single = 23, Double = 52 }

/// <summary>Floats to and from decimal. Both ways are exact: they compare with the midpoints between neighbouring floats.</summary>
internal static class FloatText
{
    public static string Shortest(double value, FloatShape shape)
    {
        if (!double.IsFinite(value))
            return NonFinite(value);
        Digits digits = default;
        SetShortest(ref digits, value, shape);
        StringBuilder text = StringBuilder.Rent().Append(digits.Negative ? "-" : null);
        digits.AppendGeneral(text, shape == FloatShape.Double ? 17 : 9, 'E');
        return text.Return();
    }

    public static string NonFinite(double value) => value > 0 ? "Infinity" : value < 0 ? "-Infinity" : "NaN";
    public static int ReliableDigits(FloatShape shape) => shape == FloatShape.Double ? 15 : 7;

    public static void SetExact(ref Digits digits, double value)
    {
        digits.Set(Split(BitsOf(value, FloatShape.Double), FloatShape.Double, out int exponent), exponent);
        digits.Negative = double.IsNegative(value);
    }

    /// <summary>The fewest digits that read back as value, and of those the nearest.</summary>
    public static void SetShortest(ref Digits digits, double value, FloatShape shape)
    {
        const int Width = 19;
        SetExact(ref digits, value);
        if (digits.Count <= (shape == FloatShape.Double ? 15 : 6))
            return;
        long bits = BitsOf(value, shape);
        Digits bound = default;
        SetMidpointAbove(ref bound, bits, shape);
        // Everything is scaled to integers of the upper bound's first 19 digits. A midpoint itself reads as the even float.
        int unit = bound.Point - Width;
        bool even = (bits & 1) == 0;
        ulong high = bound.Slice(0, Width) - (bound.Count <= Width && !even ? 1u : 0u);
        SetMidpointAbove(ref bound, bits - 1, shape);
        ulong low = bound.Slice(0, bound.Point - unit) + (bound.Count <= bound.Point - unit && even ? 0u : 1u);
        ulong exact = digits.Slice(0, digits.Point - unit), step = 1;
        while (step < 1_000_000_000_000_000_000 && high / (step * 10) * (step * 10) >= low)
            step *= 10;
        ulong down = exact / step * step, twiceRest = (exact - down) * 2;
        bool nearerUp = twiceRest > step || (twiceRest == step && (digits.Count > digits.Point - unit || down / step % 2 != 0));
        digits.Set(down < low || (nearerUp && down + step <= high) ? down + step : down, 0);
        digits.Point += unit;
    }

    public static bool TryParse(ReadOnlySpan<char> text, NumberStyles style, FloatShape shape, out double value)
    {
        Digits digits = default;
        if (!digits.Read(text, style, out _))
            return TryParseName(text.Trim(), out value);
        value = Nearest(in digits, shape);
        return true;
    }

    public static double Nearest(in Digits digits, FloatShape shape)
    {
        double magnitude = digits.Count == 0 || digits.Point < -330 ? 0 : digits.Point > 310 ? double.PositiveInfinity : NearestMagnitude(in digits, shape);
        return digits.Negative ? -magnitude : magnitude;
    }

    /// <summary>Exact up to 22, and the nearest double up to 44.</summary>
    public static double PowerOfTen(int exponent)
    {
        if (exponent > 22)
            return 1e22 * PowerOfTen(exponent - 22);
        double power = 1;
        while (exponent-- > 0)
            power *= 10;
        return power;
    }

    private static double NearestMagnitude(in Digits digits, FloatShape shape)
    {
        int taken = Math.Min(digits.Count, 18), exponent = digits.Point - taken;
        double estimate = (long)digits.Slice(0, taken);
        for (int left = Math.Abs(exponent); left > 0; left -= 22)
            estimate = exponent < 0 ? estimate / PowerOfTen(Math.Min(left, 22)) : estimate * PowerOfTen(Math.Min(left, 22));
        // One operation on exact operands is rounded correctly.
        if (shape == FloatShape.Double && taken <= 15 && Math.Abs(exponent) <= 22)
            return estimate;
        long bits = BitsOf(estimate, shape), infinity = BitsOf(double.PositiveInfinity, shape);
        while (bits < infinity && RoundsAbove(in digits, bits, shape))
            bits++;
        while (bits > 0 && !RoundsAbove(in digits, bits - 1, shape))
            bits--;
        return shape == FloatShape.Double ? Intrinsics.BitsToDouble(bits) : Intrinsics.BitsToSingle((int)bits);
    }

    private static bool RoundsAbove(in Digits digits, long bits, FloatShape shape)
    {
        Digits midpoint = default;
        SetMidpointAbove(ref midpoint, bits, shape);
        int order = digits.CompareTo(in midpoint);
        return order > 0 || (order == 0 && (bits & 1) != 0);
    }

    private static bool TryParseName(ReadOnlySpan<char> text, out double value)
    {
        bool negative = text.StartsWith('-');
        text = text.Slice(negative || text.StartsWith('+') ? 1 : 0);
        value = text.Equals("NaN", StringComparison.OrdinalIgnoreCase) ? double.NaN
            : !text.Equals("Infinity", StringComparison.OrdinalIgnoreCase) ? 0
            : negative ? double.NegativeInfinity : double.PositiveInfinity;
        return value != 0;
    }

    private static void SetMidpointAbove(ref Digits digits, long bits, FloatShape shape) => digits.Set(2 * Split(bits, shape, out int exponent) + 1, exponent - 1);

    /// <summary>The bits of the magnitude; consecutive ones are neighbouring floats.</summary>
    private static long BitsOf(double value, FloatShape shape) =>
        shape == FloatShape.Double ? Intrinsics.DoubleToBits(value) & long.MaxValue : Intrinsics.SingleToBits((float)value) & int.MaxValue;

    private static ulong Split(long bits, FloatShape shape, out int exponent)
    {
        int biased = (int)(bits >> (int)shape);
        ulong hidden = 1UL << (int)shape;
        exponent = Math.Max(biased, 1) - (shape == FloatShape.Double ? 1075 : 150);
        return (ulong)bits & hidden - 1 | (biased == 0 ? 0 : hidden);
    }
}
