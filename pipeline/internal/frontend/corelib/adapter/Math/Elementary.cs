namespace Internal;

/// <summary>
/// Exponentials and logarithms. Each takes the nearest entry of a table and corrects it by a short series,
/// with enough bits to spare that it nearly always rounds as the exact result does. An entry is computed
/// when it is first needed, by a long series.
/// </summary>
internal static class Elementary
{
    // The first part of ln 2 has 32 bits, so that its product with an exponent is exact.
    private const double Ln2High = 0.6931471803691238, Ln2Low = 1.9082149292705877e-10;
    private const int Steps = 128;

    public static Wide Log2E => new(1.4426950408889634, 2.0355273740931033e-17);
    public static Wide Log10E => new(0.4342944819032518, 1.098319650216765e-17);

    /// <summary>2^(j/128), and ln(j/128) for j from 96 to 192.</summary>
    private static Wide[] powers, logarithms;

    public static double Exp(double x, double tail) =>
        x > 710 ? double.PositiveInfinity : x < -746 ? 0 : x != x ? x : ScaleB(Exp(x, tail, out int twos).High, twos);

    /// <summary>e^(x + tail) is the result times 2^twos.</summary>
    [MethodImpl(AggressiveInlining)]
    public static Wide Exp(double x, double tail, out int twos)
    {
        double k = Intrinsics.Round(x * (Steps / (Ln2High + Ln2Low)));
        double r = x - k * (Ln2High / Steps) + (tail - k * (Ln2Low / Steps)), r2 = r * r;
        int j = (int)k & Steps - 1;
        twos = (int)k >> 7;
        Wide power = powers is { } table && table[j].High != 0 ? table[j] : FillPower(j);
        return Wide.OrderedSum(power.High,
            power.Low + power.High * (r + r2 * (1.0 / 2 + r * (1.0 / 6) + r2 * (1.0 / 24 + r * (1.0 / 120) + r2 * (1.0 / 720)))));
    }

    /// <summary>For x above zero and finite.</summary>
    public static Wide Log(double x)
    {
        int twos = ILogB(x);
        double m = ScaleB(x, -twos);
        if (m >= 1.5)
            (m, twos) = (m / 2, twos + 1);
        int j = (int)(m * Steps + 0.5);
        Wide entry = logarithms is { } table && (table[j].High != 0 || j == Steps) ? table[j] : FillLogarithm(j);
        // m = c (1 + head + rest), where head's square is exact.
        double c = j * (1.0 / Steps), inverse = 1 / c, u = (m - c) * inverse, head = Wide.Head(u),
            rest = (m - c - head * c) * inverse, u2 = u * u;
        double series = u2 * u * (1.0 / 3 - u * (1.0 / 4) + u2 * (1.0 / 5 - u * (1.0 / 6)
            + u2 * (1.0 / 7 - u * (1.0 / 8) + u2 * (1.0 / 9))));
        Wide coarse = Wide.OrderedSum(twos * Ln2High, entry.High), fine = Wide.OrderedSum(head, -0.5 * head * head),
            sum = Wide.Sum(coarse.High, fine.High);
        return Wide.OrderedSum(sum.High,
            sum.Low + coarse.Low + fine.Low + entry.Low + twos * Ln2Low + (rest - rest * (head + 0.5 * rest) + series));
    }

    /// <summary>The logarithm of what is not above zero and finite.</summary>
    public static double LogAtEdge(double x) => x == 0 ? double.NegativeInfinity : x > 0 ? x : double.NaN;

    public static double Pow(double x, double y)
    {
        if (y == 2)
            return x * x;
        if (y == 0 || x == 1)
            return 1;
        if (x != x || y != y)
            return double.NaN;
        bool whole = Intrinsics.Floor(y) == y, odd = whole && Intrinsics.Floor(y / 2) != y / 2;
        if (x < 0 && !whole && double.IsFinite(x))
            return double.NaN;
        double magnitude = PowOfMagnitude(Intrinsics.Abs(x), y);
        return odd && double.IsNegative(x) ? -magnitude : magnitude;
    }

    /// <summary>e^x - 1 without cancellation, for x from 0 to 40.</summary>
    public static Wide ExpMinusOne(double x)
    {
        if (x < 0.5)
            return ExpSeries(x);
        Wide power = Exp(x, 0, out int twos);
        return power * ScaleB(1, twos) - 1;
    }

    [MethodImpl(AggressiveInlining)]
    public static double ScaleB(double x, int twos) => twos is >= -1022 and <= 1023 ? x * PowerOfTwo(twos) : ScaleFar(x, twos);

    /// <summary>For x finite and not zero.</summary>
    [MethodImpl(AggressiveInlining)]
    public static int ILogB(double x) => BiasedExponent(x) != 0 ? BiasedExponent(x) - 1023 : BiasedExponent(x * PowerOfTwo(54)) - 1023 - 54;

    private static double PowOfMagnitude(double x, double y)
    {
        if (x == 1)
            return 1;
        if (x == 0 || double.IsInfinity(x) || Intrinsics.Abs(y) > 1e20)
            return x > 1 == y > 0 ? double.PositiveInfinity : 0;
        Wide exponent = Log(x) * y;
        return Exp(exponent.High, exponent.Low);
    }

    [MethodImpl(AggressiveInlining)] private static double PowerOfTwo(int twos) => Intrinsics.BitsToDouble((long)(twos + 1023) << 52);
    [MethodImpl(AggressiveInlining)] private static int BiasedExponent(double x) => (int)(Intrinsics.DoubleToBits(x) >> 52) & 0x7FF;

    /// <summary>The step down stops 53 bits above the subnormals, so that only the last product rounds.</summary>
    [MethodImpl(NoInlining)]
    private static double ScaleFar(double x, int twos) =>
        twos > 0 ? ScaleB(x * PowerOfTwo(1023), Math.Min(twos, 3000) - 1023) : ScaleB(x * PowerOfTwo(-969), Math.Max(twos, -3000) + 969);

    private static Wide ExpSeries(Wide x)
    {
        Wide sum = 0;
        for (int n = 22; n > 0; n--)
            sum = (sum + 1) * x / n;
        return sum;
    }

    [MethodImpl(NoInlining)]
    private static Wide FillPower(int j) =>
        (powers ??= new Wide[Steps])[j] = ExpSeries(Wide.Sum(Ln2High, Ln2Low) * ((double)j / Steps)) + 1;

    /// <summary>ln c is twice the inverse hyperbolic tangent of (c - 1) / (c + 1).</summary>
    [MethodImpl(NoInlining)]
    private static Wide FillLogarithm(int j)
    {
        Wide t = (Wide)(j - Steps) / (j + Steps), sum = 0;
        for (int n = 35; n > 0; n -= 2)
            sum = sum * t * t + (Wide)2 / n;
        return (logarithms ??= new Wide[Steps * 3 / 2 + 1])[j] = sum * t;
    }
}
