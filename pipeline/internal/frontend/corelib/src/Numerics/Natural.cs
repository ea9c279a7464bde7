namespace Internal;

/// <summary>An unsigned integer of 320 bits: room for a decimal's 96 times 10^57.</summary>
internal unsafe struct Natural
{
    private const int Limbs = 10;

    private fixed uint limb[Limbs];

    public Natural(ulong low, uint high)
    {
        this = default;
        limb[0] = (uint)low;
        limb[1] = (uint)(low >> 32);
        limb[2] = high;
    }

    public readonly ulong Low => (ulong)limb[1] << 32 | limb[0];
    public readonly uint High => limb[2];
    public readonly bool IsZero => Length == 0;
    public readonly bool ExceedsDecimal => Length > 3;

    private readonly int Length
    {
        get
        {
            int length = Limbs;
            while (length > 0 && limb[length - 1] == 0)
                length--;
            return length;
        }
    }

    public readonly int CompareTo(in Natural other)
    {
        for (int i = Limbs - 1; i >= 0; i--)
            if (limb[i] != other.limb[i])
                return limb[i] < other.limb[i] ? -1 : 1;
        return 0;
    }

    /// <summary>Adds other, or with a sign of -1 subtracts it.</summary>
    public void Add(in Natural other, int sign)
    {
        long carry = 0;
        for (int i = 0; i < Limbs; i++, carry >>= 32)
            limb[i] = (uint)(carry += limb[i] + sign * (long)other.limb[i]);
    }

    public void MultiplyAdd(uint factor, uint addend)
    {
        ulong carry = addend;
        for (int i = 0; i < Limbs; i++, carry >>= 32)
            limb[i] = (uint)(carry += (ulong)limb[i] * factor);
    }

    /// <summary>For factors of at most three limbs.</summary>
    public readonly Natural Times(in Natural other)
    {
        Natural product = default;
        for (int i = 0; i < 3; i++)
        {
            ulong carry = 0;
            for (int j = 0; j < 4; j++, carry >>= 32)
                product.limb[i + j] = (uint)(carry += (ulong)limb[i] * other.limb[j] + product.limb[i + j]);
        }
        return product;
    }

    /// <summary>Keeps the quotient and returns the remainder.</summary>
    public uint Divide(uint divisor)
    {
        ulong rest = 0;
        for (int i = Length - 1; i >= 0; i--)
        {
            rest = rest << 32 | limb[i];
            limb[i] = (uint)(rest / divisor);
            rest -= (ulong)limb[i] * divisor;
        }
        return (uint)rest;
    }

    /// <summary>Keeps the remainder and returns the quotient.</summary>
    public Natural Divide(in Natural divisor)
    {
        if (divisor.IsZero)
            Runtime.Fault(2);
        Natural quotient = this;
        if (divisor.Length == 1)
        {
            this = new Natural(quotient.Divide(divisor.limb[0]), 0);
            return quotient;
        }
        this = default;
        for (int bit = quotient.Length * 32 - 1; bit >= 0; bit--)
        {
            MultiplyAdd(2, quotient.limb[bit >> 5] >> bit & 1);
            quotient.limb[bit >> 5] &= ~(1u << bit);
            if (CompareTo(in divisor) >= 0)
            {
                Add(in divisor, -1);
                quotient.limb[bit >> 5] |= 1u << bit;
            }
        }
        return quotient;
    }
}
