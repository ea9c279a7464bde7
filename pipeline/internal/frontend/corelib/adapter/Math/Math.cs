// The functions that .NET leaves to the processor or to the C library.
namespace Internal;

[Patch("System.Math")]
static unsafe class MathPatch
{
    [MethodImpl(AggressiveInlining)] public static double Floor(double d) => Intrinsics.Floor(d);
    [MethodImpl(AggressiveInlining)] public static double Ceiling(double a) => Intrinsics.Ceiling(a);
    [MethodImpl(AggressiveInlining)] public static double Truncate(double d) => Intrinsics.Truncate(d);
    [MethodImpl(AggressiveInlining)] public static double Round(double a) => Intrinsics.Round(a);
    [MethodImpl(AggressiveInlining)] public static double Abs(double value) => Intrinsics.Abs(value);
    [MethodImpl(AggressiveInlining)] public static float Abs(float value) => (float)Intrinsics.Abs(value);

    public static double ModF(double x, double* whole)
    {
        *whole = Intrinsics.Truncate(x);
        return Math.CopySign(double.IsInfinity(x) ? 0 : x - *whole, x);
    }

    public static void SinCos(double x, double* sin, double* cos)
    {
        *sin = Math.Sin(x);
        *cos = Math.Cos(x);
    }

    public static double FusedMultiplyAdd(double x, double y, double z) => Fused.MultiplyAdd(x, y, z, 53, -1074);
    public static double Exp(double d) => Elementary.Exp(d, 0);
    public static double Pow(double x, double y) => Elementary.Pow(x, y);
    public static double Log(double d) => HasLog(d) ? Elementary.Log(d).High : Elementary.LogAtEdge(d);
    public static double Log2(double x) => HasLog(x) ? (Elementary.Log(x) * Elementary.Log2E).High : Elementary.LogAtEdge(x);
    public static double Log10(double d) => HasLog(d) ? (Elementary.Log(d) * Elementary.Log10E).High : Elementary.LogAtEdge(d);

    public static double Cbrt(double d)
    {
        if (!HasLog(Math.Abs(d)))
            return d;
        Wide third = Elementary.Log(Math.Abs(d)) / 3;
        return Math.CopySign(Elementary.Exp(third.High, third.Low), d);
    }

    public static double Sin(double a) => double.IsFinite(a) ? Odd(Trigonometry.Sine(Math.Abs(a), 0), a) : double.NaN;
    public static double Cos(double d) => double.IsFinite(d) ? Trigonometry.Sine(Math.Abs(d), 1).High : double.NaN;
    public static double Tan(double a) =>
        double.IsFinite(a) ? Odd(Trigonometry.Sine(Math.Abs(a), 0) / Trigonometry.Sine(Math.Abs(a), 1), a) : double.NaN;
    public static double Asin(double d) => Math.Abs(d) <= 1 ? Odd(Trigonometry.Angle(Math.Abs(d), OtherSide(d)), d) : double.NaN;
    public static double Acos(double d) => Math.Abs(d) <= 1 ? Trigonometry.Angle(OtherSide(d), d) : double.NaN;
    public static double Atan(double d) => Atan2(d, 1);

    public static double Atan2(double y, double x)
    {
        if (x != x || y != y)
            return double.NaN;
        if (double.IsInfinity(x) || double.IsInfinity(y))
            (x, y) = (Math.CopySign(double.IsInfinity(x) ? 1 : 0, x), Math.CopySign(double.IsInfinity(y) ? 1 : 0, y));
        if (y == 0)
            x = Math.CopySign(1, x);
        int twos = -Elementary.ILogB(Math.Max(Math.Abs(x), Math.Abs(y)));
        return Odd(Trigonometry.Angle(Elementary.ScaleB(Math.Abs(y), twos), Elementary.ScaleB(x, twos)), y);
    }

    public static double Sinh(double value)
    {
        if (!(Math.Abs(value) < 40))
            return Odd(HalfExp(Math.Abs(value)), value);
        Wide grown = Elementary.ExpMinusOne(Math.Abs(value));
        return Odd((grown + grown / (grown + 1)) * 0.5, value);
    }

    public static double Cosh(double value)
    {
        if (!(Math.Abs(value) < 40))
            return HalfExp(Math.Abs(value));
        Wide power = Elementary.ExpMinusOne(Math.Abs(value)) + 1;
        return (power + 1 / power).High / 2;
    }

    public static double Tanh(double value)
    {
        if (!(Math.Abs(value) < 20))
            return value != value ? value : Math.CopySign(1, value);
        Wide grown = Elementary.ExpMinusOne(2 * Math.Abs(value));
        return Odd(grown / (grown + 2), value);
    }

    // Far from zero each inverse is a logarithm, and near it the identity.
    public static double Asinh(double d) =>
        Math.Abs(d) < 1e-9 ? d
            : Odd(Math.Abs(d) < 1e150 ? LogOf(Wide.Sqrt(Wide.Product(d, d) + 1) + Math.Abs(d)) : Log(Math.Abs(d)) + Log(2), d);
    public static double Acosh(double d) =>
        d < 1 ? double.NaN : d < 1e150 ? LogOf(Wide.Sqrt(Wide.Product(d, d) - 1) + d).High : Log(d) + Log(2);
    public static double Atanh(double d) =>
        Math.Abs(d) < 1e-9 ? d : Math.Abs(d) < 1 ? LogOf(Wide.Sum(1, d) / Wide.Sum(1, -d)).High / 2
            : Math.Abs(d) == 1 ? d * double.PositiveInfinity : double.NaN;

    private static bool HasLog(double x) => x > 0 && x <= double.MaxValue;
    private static Wide LogOf(Wide x) => Elementary.Log(x.High) + x.Low / x.High;
    private static double Odd(Wide atMagnitude, double x) => double.IsNegative(x) ? -atMagnitude.High : atMagnitude.High;
    private static Wide OtherSide(double side) => Wide.Sqrt(Wide.Sum(1, -side) * Wide.Sum(1, side));
    private static double HalfExp(double x) =>
        x < 711 ? Elementary.ScaleB(Elementary.Exp(x, 0, out int twos).High, twos - 1) : x * double.MaxValue;
}

[Patch("System.Double")]
struct DoublePatch
{
    public static extern T ConvertToInteger<T>(double value);

    public static T ConvertToIntegerNative<T>(double value) => ConvertToInteger<T>(value);
    public static double MultiplyAddEstimate(double left, double right, double addend) => left * right + addend;
}

[Patch("System.Single")]
struct SinglePatch
{
    public static extern T ConvertToInteger<T>(float value);

    public static T ConvertToIntegerNative<T>(float value) => ConvertToInteger<T>(value);
    public static float MultiplyAddEstimate(float left, float right, float addend) => left * right + addend;
}

[Patch("System.BitConverter")]
static class BitConverterPatch
{
    public static long DoubleToInt64Bits(double value) => Intrinsics.DoubleToBits(value);
    public static ulong DoubleToUInt64Bits(double value) => (ulong)Intrinsics.DoubleToBits(value);
    public static double Int64BitsToDouble(long value) => Intrinsics.BitsToDouble(value);
    public static double UInt64BitsToDouble(ulong value) => Intrinsics.BitsToDouble((long)value);
    public static int SingleToInt32Bits(float value) => Intrinsics.SingleToBits(value);
    public static uint SingleToUInt32Bits(float value) => (uint)Intrinsics.SingleToBits(value);
    public static float Int32BitsToSingle(int value) => Intrinsics.BitsToSingle(value);
    public static float UInt32BitsToSingle(uint value) => Intrinsics.BitsToSingle((int)value);
}
