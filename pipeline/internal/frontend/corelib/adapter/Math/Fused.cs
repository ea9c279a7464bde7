namespace Internal;

/// <summary>x * y + z with one rounding, in integers.</summary>
static class Fused
{
    /// <summary>The result has so many significant bits, and is a multiple of 2 to the power of leastTwos.</summary>
    public static double MultiplyAdd(double x, double y, double z, int precision, int leastTwos)
    {
        if (x == 0 || y == 0 || !double.IsFinite(x) || !double.IsFinite(y))
            return x * y + z;
        if (!double.IsFinite(z))
            return z;
        Term product = Term.Of(x).Times(Term.Of(y)).Raised();
        Term sum = z == 0 ? product : product.Plus(Term.Of(z).Raised());
        return sum.Digits == 0 ? 0 : sum.Rounded(precision, leastTwos);
    }

    readonly struct Term(bool negative, UInt128 digits, int twos)
    {
        const int FractionBits = 52, RaisedLength = 126;

        readonly bool negative = negative;
        readonly int twos = twos;
        public readonly UInt128 Digits = digits;

        int Length => 128 - (int)UInt128.LeadingZeroCount(Digits);

        public static Term Of(double x)
        {
            int twos = Math.ILogB(x) - FractionBits;
            return new(x < 0, (ulong)Math.ScaleB(Math.Abs(x), -twos), twos);
        }

        public Term Times(Term other) => new(negative != other.negative, Digits * other.Digits, twos + other.twos);
        public Term Raised() => new(negative, Digits << (RaisedLength - Length), twos - (RaisedLength - Length));

        /// <summary>Both are raised, so whatever the smaller loses lies far below the result's last bit.</summary>
        public Term Plus(Term other)
        {
            if (other.twos > twos || (other.twos == twos && other.Digits > Digits))
                return other.Plus(this);
            UInt128 smaller = Lowered(other.Digits, twos - other.twos);
            return new(negative, negative == other.negative ? Digits + smaller : Digits - smaller, twos);
        }

        /// <summary>To the nearest, and at a tie to the even one.</summary>
        public double Rounded(int precision, int leastTwos)
        {
            int dropped = Math.Max(Length - precision, leastTwos - twos);
            ulong quarters = (ulong)(dropped >= 2 ? Lowered(Digits, dropped - 2) : Digits << (2 - dropped));
            ulong kept = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
            double magnitude = Math.ScaleB(kept, twos + dropped);
            return negative ? -magnitude : magnitude;
        }

        /// <summary>A shift whose last bit tells whether anything was lost.</summary>
        static UInt128 Lowered(UInt128 digits, int by)
        {
            UInt128 kept = by < 128 ? digits >> by : 0;
            return by < 128 && kept << by == digits ? kept : kept | 1;
        }
    }
}
