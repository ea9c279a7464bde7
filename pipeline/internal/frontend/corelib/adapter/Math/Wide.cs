namespace Internal;

/// <summary>A number of about 106 bits: the unevaluated sum of a double and its rounding error.</summary>
internal readonly struct Wide(double high, double low)
{
    public readonly double High = high, Low = low;

    public static implicit operator Wide(double x) => new(x, 0);
    public static Wide operator -(Wide a) => new(-a.High, -a.Low);
    public static Wide operator -(Wide a, Wide b) => a + -b;

    [MethodImpl(AggressiveInlining)]
    public static Wide Sum(double a, double b)
    {
        double sum = a + b, part = sum - a;
        return new(sum, a - (sum - part) + (b - part));
    }

    /// <summary>The sum, given that a is the greater in magnitude or zero.</summary>
    [MethodImpl(AggressiveInlining)]
    public static Wide OrderedSum(double a, double b) => new(a + b, b - (a + b - a));

    [MethodImpl(AggressiveInlining)]
    public static Wide Product(double a, double b)
    {
        double product = a * b, a1 = Head(a), a2 = a - a1, b1 = Head(b), b2 = b - b1;
        return new(product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2);
    }

    /// <summary>The first 26 bits; the product of two heads is exact.</summary>
    [MethodImpl(AggressiveInlining)]
    public static double Head(double x) => Intrinsics.BitsToDouble(Intrinsics.DoubleToBits(x) & -1L << 27);

    public static Wide operator +(Wide a, Wide b)
    {
        Wide sum = Sum(a.High, b.High);
        return Sum(sum.High, sum.Low + (a.Low + b.Low));
    }

    public static Wide operator *(Wide a, Wide b)
    {
        Wide product = Product(a.High, b.High);
        return OrderedSum(product.High, product.Low + (a.High * b.Low + a.Low * b.High));
    }

    public static Wide operator /(Wide a, Wide b)
    {
        double quotient = a.High / b.High;
        return OrderedSum(quotient, (a - b * quotient).High / b.High);
    }

    public static Wide Sqrt(Wide a)
    {
        double root = Intrinsics.Sqrt(a.High);
        return root == 0 ? 0 : OrderedSum(root, (a - Product(root, root)).High / (2 * root));
    }
}
