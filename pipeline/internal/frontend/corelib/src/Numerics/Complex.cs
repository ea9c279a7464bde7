namespace System.Numerics;

public readonly struct Complex(double real, double imaginary) : IEquatable<Complex>, IFormattable
{
    public static readonly Complex Zero = new(0, 0), One = new(1, 0), ImaginaryOne = new(0, 1);

    public double Real => real;
    public double Imaginary => imaginary;
    public double Phase => Math.Atan2(imaginary, real);

    /// <summary>Scaled by the larger part, so that no square overflows.</summary>
    public double Magnitude
    {
        get
        {
            double large = Math.Max(Math.Abs(real), Math.Abs(imaginary));
            if (large == 0 || !double.IsFinite(large))
                return large;
            int twos = Math.ILogB(large);
            double x = Math.ScaleB(real, -twos), y = Math.ScaleB(imaginary, -twos);
            return Math.ScaleB(Wide.Sqrt(Wide.Product(x, x) + Wide.Product(y, y)).High, twos);
        }
    }

    public static double Abs(Complex value) => value.Magnitude;
    public static Complex Conjugate(Complex value) => new(value.Real, -value.Imaginary);
    public static Complex FromPolarCoordinates(double magnitude, double phase) => new(magnitude * Math.Cos(phase), magnitude * Math.Sin(phase));
    public static Complex Exp(Complex value) => FromPolarCoordinates(Math.Exp(value.Real), value.Imaginary);

    public static implicit operator Complex(int value) => new(value, 0);
    public static implicit operator Complex(double value) => new(value, 0);
    public static Complex operator -(Complex value) => new(-value.Real, -value.Imaginary);
    public static Complex operator +(Complex left, Complex right) => new(left.Real + right.Real, left.Imaginary + right.Imaginary);
    public static Complex operator +(Complex left, double right) => new(left.Real + right, left.Imaginary);
    public static Complex operator +(double left, Complex right) => right + left;
    public static Complex operator -(Complex left, Complex right) => new(left.Real - right.Real, left.Imaginary - right.Imaginary);
    public static Complex operator -(Complex left, double right) => left + -right;
    public static Complex operator -(double left, Complex right) => -right + left;
    public static Complex operator *(Complex left, double right) => new(left.Real * right, left.Imaginary * right);
    public static Complex operator *(double left, Complex right) => right * left;
    public static Complex operator /(Complex left, double right) => new(left.Real / right, left.Imaginary / right);
    public static bool operator ==(Complex left, Complex right) => left.Real == right.Real && left.Imaginary == right.Imaginary;
    public static bool operator !=(Complex left, Complex right) => !(left == right);

    [MethodImpl(AggressiveInlining)]
    public static Complex operator *(Complex left, Complex right) =>
        new(left.Real * right.Real - left.Imaginary * right.Imaginary, left.Imaginary * right.Real + left.Real * right.Imaginary);

    /// <summary>Smith's method: both sides are first divided by the divisor's larger part.</summary>
    public static Complex operator /(Complex left, Complex right)
    {
        if (Math.Abs(right.Imaginary) > Math.Abs(right.Real))
            (left, right) = (new(left.Imaginary, -left.Real), new(right.Imaginary, -right.Real));
        double ratio = right.Imaginary / right.Real;
        return new Complex(left.Real + left.Imaginary * ratio, left.Imaginary - left.Real * ratio) / (right.Real + right.Imaginary * ratio);
    }

    public bool Equals(Complex value) => real.Equals(value.Real) && imaginary.Equals(value.Imaginary);
    public override bool Equals(object obj) => obj is Complex other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(real, imaginary);
    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(string format, IFormatProvider provider) => "<" + real.ToString(format) + "; " + imaginary.ToString(format) + ">";
}
