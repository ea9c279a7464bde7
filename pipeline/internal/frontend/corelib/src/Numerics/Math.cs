namespace System;

public enum MidpointRounding { ToEven, AwayFromZero, ToZero, ToNegativeInfinity, ToPositiveInfinity }

/// <summary>Abs, Clamp, Max, Min and Sign are beside each type of number.</summary>
public static partial class Math
{
    public const double E = 2.7182818284590452354;
    public const double PI = 3.14159265358979323846;

    [MethodImpl(AggressiveInlining)] public static double Sqrt(double d) => Intrinsics.Sqrt(d);
    [MethodImpl(AggressiveInlining)] public static double Floor(double d) => Intrinsics.Floor(d);
    [MethodImpl(AggressiveInlining)] public static double Ceiling(double a) => Intrinsics.Ceiling(a);
    [Kept, MethodImpl(AggressiveInlining)] public static double Truncate(double d) => Intrinsics.Truncate(d);
    [Kept, MethodImpl(AggressiveInlining)] public static double Round(double a) => Intrinsics.Round(a);
    public static double Round(double value, int digits) => Round(value, digits, MidpointRounding.ToEven);

    public static double Round(double value, MidpointRounding mode) => mode switch
    {
        MidpointRounding.ToEven => Round(value),
        MidpointRounding.AwayFromZero => Abs(value - Truncate(value)) >= 0.5 ? Truncate(value) + CopySign(1, value) : Truncate(value),
        MidpointRounding.ToZero => Truncate(value),
        MidpointRounding.ToNegativeInfinity => Floor(value),
        MidpointRounding.ToPositiveInfinity => Ceiling(value),
        _ => throw new ArgumentException("The value is not valid for this usage of the type MidpointRounding.", "mode"),
    };

    public static double Round(double value, int digits, MidpointRounding mode)
    {
        if ((uint)digits > 15)
            Throw.Range("digits", "Rounding digits must be between 0 and 15, inclusive.");
        double scale = FloatText.PowerOfTen(digits);
        return Abs(value) < 1e16 ? Round(value * scale, mode) / scale : value;
    }

    public static double CopySign(double x, double y) => Intrinsics.BitsToDouble(Intrinsics.DoubleToBits(x) & long.MaxValue | Intrinsics.DoubleToBits(y) & long.MinValue);
    public static double ScaleB(double x, int n) => Elementary.ScaleB(x, n);
    public static int ILogB(double x) => x == 0 ? int.MinValue : double.IsFinite(x) ? Elementary.ILogB(x) : int.MaxValue;
    public static double BitDecrement(double x) => -BitIncrement(-x);
    public static double BitIncrement(double x) =>
        x == 0 ? double.Epsilon : x < double.PositiveInfinity ? Intrinsics.BitsToDouble(Intrinsics.DoubleToBits(x) + (x > 0 ? 1 : -1)) : x;

    public static double IEEERemainder(double x, double y)
    {
        double rest = x % y, other = rest - CopySign(y, x);
        return Abs(other) < Abs(rest) || (Abs(other) == Abs(rest) && Abs(x % (2 * y)) > Abs(y)) ? other : rest;
    }

    public static double Exp(double d) => Elementary.Exp(d, 0);
    public static double Pow(double x, double y) => Elementary.Pow(x, y);
    public static double Log(double d) => HasLog(d) ? Elementary.Log(d).High : Elementary.LogAtEdge(d);
    public static double Log2(double x) => HasLog(x) ? (Elementary.Log(x) * Elementary.Log2E).High : Elementary.LogAtEdge(x);
    public static double Log10(double d) => HasLog(d) ? (Elementary.Log(d) * Elementary.Log10E).High : Elementary.LogAtEdge(d);
    public static double Log(double a, double newBase) => newBase == 1 || (a != 1 && !HasLog(newBase)) ? double.NaN : Log(a) / Log(newBase);

    public static double Cbrt(double d)
    {
        if (!HasLog(Abs(d)))
            return d;
        Wide third = Elementary.Log(Abs(d)) / 3;
        return CopySign(Elementary.Exp(third.High, third.Low), d);
    }

    public static double Sin(double a) => double.IsFinite(a) ? Odd(Trigonometry.Sine(Abs(a), 0), a) : double.NaN;
    public static double Cos(double d) => double.IsFinite(d) ? Trigonometry.Sine(Abs(d), 1).High : double.NaN;
    public static double Tan(double a) => double.IsFinite(a) ? Odd(Trigonometry.Sine(Abs(a), 0) / Trigonometry.Sine(Abs(a), 1), a) : double.NaN;
    public static (double Sin, double Cos) SinCos(double x) => (Sin(x), Cos(x));
    public static double Asin(double d) => Abs(d) <= 1 ? Odd(Trigonometry.Angle(Abs(d), OtherSide(d)), d) : double.NaN;
    public static double Acos(double d) => Abs(d) <= 1 ? Trigonometry.Angle(OtherSide(d), d) : double.NaN;
    public static double Atan(double d) => Atan2(d, 1);

    public static double Atan2(double y, double x)
    {
        if (x != x || y != y)
            return double.NaN;
        if (double.IsInfinity(x) || double.IsInfinity(y))
            (x, y) = (CopySign(double.IsInfinity(x) ? 1 : 0, x), CopySign(double.IsInfinity(y) ? 1 : 0, y));
        if (y == 0)
            x = CopySign(1, x);
        int twos = -ILogB(Max(Abs(x), Abs(y)));
        return Odd(Trigonometry.Angle(ScaleB(Abs(y), twos), ScaleB(x, twos)), y);
    }

    public static double Sinh(double value)
    {
        if (!(Abs(value) < 40))
            return Odd(HalfExp(Abs(value)), value);
        Wide grown = Elementary.ExpMinusOne(Abs(value));
        return Odd((grown + grown / (grown + 1)) * 0.5, value);
    }

    public static double Cosh(double value)
    {
        if (!(Abs(value) < 40))
            return HalfExp(Abs(value));
        Wide power = Elementary.ExpMinusOne(Abs(value)) + 1;
        return (power + 1 / power).High / 2;
    }

    public static double Tanh(double value)
    {
        if (!(Abs(value) < 20))
            return value != value ? value : CopySign(1, value);
        Wide grown = Elementary.ExpMinusOne(2 * Abs(value));
        return Odd(grown / (grown + 2), value);
    }

    // Far from zero each inverse is a logarithm, and near it the identity.
    public static double Asinh(double d) => Abs(d) < 1e-9 ? d : Odd(Abs(d) < 1e150 ? LogOf(Wide.Sqrt(Wide.Product(d, d) + 1) + Abs(d)) : Log(Abs(d)) + Log(2), d);
    public static double Acosh(double d) => d < 1 ? double.NaN : d < 1e150 ? LogOf(Wide.Sqrt(Wide.Product(d, d) - 1) + d).High : Log(d) + Log(2);
    public static double Atanh(double d) =>
        Abs(d) < 1e-9 ? d : Abs(d) < 1 ? LogOf(Wide.Sum(1, d) / Wide.Sum(1, -d)).High / 2 : Abs(d) == 1 ? d * double.PositiveInfinity : double.NaN;

    public static long BigMul(int a, int b) => (long)a * b;

    public static ulong BigMul(ulong a, ulong b, out ulong low)
    {
        ulong a0 = (uint)a, a1 = a >> 32, b0 = (uint)b, b1 = b >> 32, middle = a1 * b0 + (a0 * b0 >> 32);
        low = a * b;
        return a1 * b1 + (middle >> 32) + (a0 * b1 + (uint)middle >> 32);
    }

    public static long BigMul(long a, long b, out long low)
    {
        low = a * b;
        return (long)BigMul((ulong)a, (ulong)b, out _) - (a >> 63 & b) - (b >> 63 & a);
    }

    public static int DivRem(int a, int b, out int result)
    {
        result = a % b;
        return a / b;
    }

    public static long DivRem(long a, long b, out long result)
    {
        result = a % b;
        return a / b;
    }

    private static bool HasLog(double x) => x > 0 && x <= double.MaxValue;
    private static Wide LogOf(Wide x) => Elementary.Log(x.High) + x.Low / x.High;
    private static double Odd(Wide atMagnitude, double x) => double.IsNegative(x) ? -atMagnitude.High : atMagnitude.High;
    private static Wide OtherSide(double side) => Wide.Sqrt(Wide.Sum(1, -side) * Wide.Sum(1, side));
    private static double HalfExp(double x) => x < 711 ? ScaleB(Elementary.Exp(x, 0, out int twos).High, twos - 1) : x * double.MaxValue;

    [MethodImpl(NoInlining)]
    private static void EmptyRange<T>(T min, T max) => throw new ArgumentException("'" + min.ToString() + "' cannot be greater than " + max.ToString() + ".");
}
