namespace Internal;

internal static class Floats
{
    private const long Hidden = 1L << 52, Infinity = 0x7FFL << 52;

    /// <summary>Exact, with the sign of x. It is long division of the significands, ten bits at a time.</summary>
    public static double Remainder(double x, double y)
    {
        long a = Intrinsics.DoubleToBits(x) & long.MaxValue, b = Intrinsics.DoubleToBits(y) & long.MaxValue;
        if (a >= Infinity || b > Infinity || b == 0)
            return 0d / 0d;
        if (a < b)
            return x;
        long divisor = Significand(b), rest = Significand(a) % divisor;
        for (int left = Exponent(a) - Exponent(b); left > 0; left -= 10)
            rest = (rest << (left < 10 ? left : 10)) % divisor;
        double unit = Intrinsics.BitsToDouble((long)Exponent(b) << 52) / Hidden;
        return x < 0 ? -(rest * unit) : rest * unit;
    }

    private static long Significand(long bits) => bits < Hidden ? bits : bits % Hidden + Hidden;
    private static int Exponent(long bits) => bits < Hidden ? 1 : (int)(bits >> 52);
}
