namespace Internal;

/// <summary>Sines and arctangents, by tables and series as in Elementary.</summary>
internal static class Trigonometry
{
    // Pi/2 in three parts; the first two have 33 bits, so that their products with a small integer are exact.
    private const double Quarter1 = 1.5707963267341256, Quarter2 = 6.077100506303966e-11, Quarter3 = 2.0222662487959506e-21;
    private const int Steps = 128;

    /// <summary>Sine and cosine of j/128 side by side, and the arctangent of j/128.</summary>
    private static Wide[] circle, arctangents;

    public static Wide HalfPi => new(1.5707963267948966, 6.123233995736766e-17);

    /// <summary>The bits of 2/pi after the point.</summary>
    private static ReadOnlySpan<ulong> TwoOverPi =>
    [
        0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0,
        0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4,
        0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
        0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB
    ];

    /// <summary>The sine of x plus a number of quarter turns, for x finite and not negative.</summary>
    public static Wide Sine(double x, int quarters)
    {
        Wide r = Reduce(x, ref quarters);
        bool cosine = (quarters & 1) != 0, negate = (quarters & 2) != 0;
        if (r.High < 0)
            (r, negate) = (-r, negate == cosine);
        int j = (int)(r.High * Steps + 0.5);
        Wide[] table = circle is { } filled && filled[2 * j + 1].High != 0 ? filled : FillCircle(j);
        // The function at j/128 + h is value cos h + slope sin h.
        Wide value = table[cosine ? 2 * j + 1 : 2 * j], slope = cosine ? -table[2 * j] : table[2 * j + 1];
        double h = r.High - j * (1.0 / Steps), h2 = h * h;
        double sinRest = r.Low - h * h2 * (1.0 / 6 - h2 * (1.0 / 120 - h2 * (1.0 / 5040)));
        double cosRest = -h * r.Low - h2 * (1.0 / 2 - h2 * (1.0 / 24 - h2 * (1.0 / 720)));
        Wide step = Wide.Product(slope.High, h), sum = Wide.Sum(value.High, step.High);
        sum = Wide.OrderedSum(sum.High, sum.Low + step.Low + value.Low + slope.Low * h + slope.High * sinRest + value.High * cosRest);
        return negate ? -sum : sum;
    }

    /// <summary>The angle of the point (x, y), for y not negative; neither is huge, and not both are tiny.</summary>
    public static double Angle(Wide y, Wide x)
    {
        bool left = double.IsNegative(x.High);
        if (left)
            x = -x;
        Wide angle = y.High <= x.High ? Arctangent(y / x) : HalfPi - Arctangent(x / y);
        return (left ? HalfPi * 2 - angle : angle).High;
    }

    /// <summary>For t from 0 to 1.</summary>
    private static Wide Arctangent(Wide t)
    {
        int j = (int)(t.High * Steps + 0.5);
        Wide entry = arctangents is { } table && (table[j].High != 0 || j == 0) ? table[j] : FillArctangent(j);
        double c = j * (1.0 / Steps);
        Wide u = (t - c) / (t * c + 1);
        double u2 = u.High * u.High;
        return entry + new Wide(u.High, u.Low - u.High * u2 * (1.0 / 3 - u2 * (1.0 / 5 - u2 * (1.0 / 7))));
    }

    /// <summary>Takes the nearest whole number of quarter turns from x, and adds it to quarters.</summary>
    [MethodImpl(AggressiveInlining)]
    private static Wide Reduce(double x, ref int quarters)
    {
        if (x > 1e6)
        {
            Wide rest = ReduceLarge(x, out int turns);
            quarters += turns;
            return rest;
        }
        double k = Intrinsics.Round(x * (2 / Math.PI));
        quarters += (int)k;
        Wide r = Wide.Sum(x - k * Quarter1, -k * Quarter2);
        return Wide.Sum(r.High, r.Low - k * Quarter3);
    }

    /// <summary>Multiplies by just the 192 bits of 2/pi that decide the last two bits of the quotient and its fraction.</summary>
    [MethodImpl(NoInlining)]
    private static Wide ReduceLarge(double x, out int quarters)
    {
        int twos = Elementary.ILogB(x) - 52, first = twos - 2;
        ulong mantissa = (ulong)(long)Elementary.ScaleB(x, -twos);
        ulong carry = Math.BigMul(mantissa, BitsFrom(first + 128), out _);
        ulong high = Math.BigMul(mantissa, BitsFrom(first + 64), out ulong low) + mantissa * BitsFrom(first);
        low += carry;
        high += low < carry ? 1u : 0u;
        quarters = (int)(high + (1UL << 61) >> 62);
        long fraction = (long)(high << 2);
        Wide sum = (Wide)(fraction >> 32 << 32) + (fraction & uint.MaxValue) + Elementary.ScaleB((long)(low >> 32),
            -30) + Elementary.ScaleB((long)(low & uint.MaxValue), -62);
        return sum * Elementary.ScaleB(1, -64) * HalfPi;
    }

    private static ulong BitsFrom(int position) => Word(position >> 6) << position | Word((position >> 6) + 1) >> 1 >> ~position;
    private static ulong Word(int index) => (uint)index < (uint)TwoOverPi.Length ? TwoOverPi[index] : 0;

    [MethodImpl(NoInlining)]
    private static Wide[] FillCircle(int j)
    {
        circle ??= new Wide[2 * Steps];
        double x = (double)j / Steps;
        Wide sine = 1, cosine = 1;
        for (int n = 22; n > 0; n -= 2)
            (sine, cosine) = (1 - sine * (x * x) / (n * (n + 1)), 1 - cosine * (x * x) / (n * (n - 1)));
        (circle[2 * j], circle[2 * j + 1]) = (sine * x, cosine);
        return circle;
    }

    /// <summary>Halving the angle twice makes the series converge quickly.</summary>
    [MethodImpl(NoInlining)]
    private static Wide FillArctangent(int j)
    {
        Wide t = (double)j / Steps, sum = 0;
        for (int i = 0; i < 2; i++)
            t /= Wide.Sqrt(t * t + 1) + 1;
        for (int n = 35; n > 0; n -= 2)
            sum = (Wide)4 / n - sum * t * t;
        return (arctangents ??= new Wide[Steps + 1])[j] = sum * t;
    }
}
