namespace System;

/// <summary>Knuth's subtractive generator with lags 55 and 34, which a seed must give to match .NET's sequence.</summary>
public class Random
{
    private const int Modulus = int.MaxValue, Lag = 55;

    private readonly int[] state = new int[Lag];
    private int position, partner = 21;

    public Random() : this((int)Host.Now()) { }

    public Random(int Seed)
    {
        int previous = 161803398 - (Seed == int.MinValue ? int.MaxValue : Math.Abs(Seed)), next = 1;
        state[Lag - 1] = previous;
        for (int i = 1; i < Lag; i++)
        {
            state[21 * i % Lag - 1] = next;
            (previous, next) = (next, Wrap(previous - next));
        }
        for (int i = 0; i < 4 * Lag; i++)
            state[i % Lag] = Wrap(state[i % Lag] - state[(i + 31) % Lag]);
    }

    public static Random Shared => field ??= new Random();

    public virtual int Next() => Step();
    public virtual double NextDouble() => Sample();
    protected virtual double Sample() => Step() * (1.0 / Modulus);

    public virtual int Next(int maxValue)
    {
        Throw.IfNegative(maxValue, "maxValue");
        return (int)(Sample() * maxValue);
    }

    public virtual int Next(int minValue, int maxValue)
    {
        CheckOrder(minValue, maxValue);
        long range = (long)maxValue - minValue;
        return (int)((long)((range <= Modulus ? Sample() : WideSample()) * range) + minValue);
    }

    public virtual float NextSingle()
    {
        float value;
        do value = (float)Sample(); while (value >= 1);
        return value;
    }

    public virtual long NextInt64() => NextInt64(0, long.MaxValue);
    public virtual long NextInt64(long maxValue) => NextInt64(0, maxValue);

    public virtual long NextInt64(long minValue, long maxValue)
    {
        CheckOrder(minValue, maxValue);
        ulong range = (ulong)(maxValue - minValue), value = 0;
        if (range > 1)
            do value = ((ulong)(uint)Next(1 << 22) | (ulong)(uint)Next(1 << 22) << 22 | (ulong)(uint)Next(1 << 20) << 44) >> Numerics.BitOperations.LeadingZeroCount(range - 1);
            while (value >= range);
        return (long)value + minValue;
    }

    public virtual void NextBytes(byte[] buffer) => NextBytes(new Span<byte>(Throw.IfNull(buffer, "buffer")));

    public virtual void NextBytes(Span<byte> buffer)
    {
        for (int i = 0; i < buffer.Length; i++)
            buffer[i] = (byte)Step();
    }

    public void Shuffle<T>(T[] values) => Shuffle(new Span<T>(Throw.IfNull(values, "values")));

    public void Shuffle<T>(Span<T> values)
    {
        for (int i = 0; i < values.Length - 1; i++)
        {
            int j = Next(i, values.Length);
            (values[i], values[j]) = (values[j], values[i]);
        }
    }

    private int Step()
    {
        int value = state[position] - state[partner];
        state[position] = value = Wrap(value == Modulus ? value - 1 : value);
        position = position == Lag - 1 ? 0 : position + 1;
        partner = partner == Lag - 1 ? 0 : partner + 1;
        return value;
    }

    /// <summary>A sample of 32 bits: a second step gives the first a sign.</summary>
    private double WideSample()
    {
        double value = Step();
        return ((Step() % 2 == 0 ? -value : value) + (Modulus - 1)) / (2.0 * Modulus - 1);
    }

    private static int Wrap(int difference) => difference + (difference >> 31 & Modulus);

    private static void CheckOrder(long minValue, long maxValue)
    {
        if (minValue > maxValue)
            Throw.Range("minValue", "'minValue' cannot be greater than maxValue.");
    }
}
