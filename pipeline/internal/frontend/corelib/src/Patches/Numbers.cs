// Arithmetic that .NET leaves to the processor or to the C library.
namespace Internal.Patches;

[Patch("System.Math")]
internal static unsafe class MathPatch
{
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
}

[Patch("System.MathF")]
internal static unsafe class MathFPatch
{
    public static float ModF(float x, float* whole)
    {
        double wide;
        double fraction = MathPatch.ModF(x, &wide);
        *whole = (float)wide;
        return (float)fraction;
    }
}

[Patch("System.Double")]
internal struct DoublePatch
{
    public static extern T ConvertToInteger<T>(double value);

    public static T ConvertToIntegerNative<T>(double value) => ConvertToInteger<T>(value);
    public static double MultiplyAddEstimate(double left, double right, double addend) => left * right + addend;
}

[Patch("System.Single")]
internal struct SinglePatch
{
    public static extern T ConvertToInteger<T>(float value);

    public static T ConvertToIntegerNative<T>(float value) => ConvertToInteger<T>(value);
    public static float MultiplyAddEstimate(float left, float right, float addend) => left * right + addend;
}
