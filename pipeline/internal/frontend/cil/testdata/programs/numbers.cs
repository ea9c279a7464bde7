// Conversions and arithmetic at the edges of every width.
static class Program
{
    static void Show<T>(Func<T> f) { try { Console.Write(f() + " "); } catch (ArithmeticException e) { Console.Write(e.GetType().Name[0] + " "); } }

    static void Main()
    {
        foreach (long n in new[] { 0, 1, -1, 127, 128, -128, -129, 255, 256, 32767, 32768, -32769, 65535, 65536, int.MaxValue, int.MinValue,
            1L << 31, uint.MaxValue, 1L << 32, -(1L << 31) - 1, long.MaxValue, long.MinValue, long.MinValue + (1L << 39) + 1, -1025 })
        {
            (int i, uint u, ulong w) = ((int)n, (uint)n, (ulong)n);
            Console.Write($"{(sbyte)n} {(byte)i} {(short)u} {(ushort)w} {(long)i} {(ulong)i} {(long)u} {(nint)i} {(nuint)u} ");
            Console.Write($"{(double)w} {(float)w} {(double)u} {(float)u} {(float)n} {n >> i} {w >> 33} {i << 35} {u >> i} {~i} {-n} {u < 5} {w > 5} ");
            checked
            {
                Show(() => (sbyte)n); Show(() => (byte)n); Show(() => (short)n); Show(() => (ushort)n); Show(() => (int)n); Show(() => (uint)n); Show(() => (ulong)n);
                Show(() => (sbyte)w); Show(() => (byte)w); Show(() => (short)w); Show(() => (ushort)w); Show(() => (int)w); Show(() => (uint)w); Show(() => (long)w);
                Show(() => (sbyte)i); Show(() => (byte)i); Show(() => (short)i); Show(() => (ushort)i); Show(() => (uint)i); Show(() => (ulong)i);
                Show(() => (sbyte)u); Show(() => (byte)u); Show(() => (short)u); Show(() => (ushort)u); Show(() => (int)u); Show(() => (nint)u);
                Show(() => i + i); Show(() => u + u); Show(() => n * 3); Show(() => w * 3); Show(() => u - 2); Show(() => -i);
            }
            Show(() => int.MinValue / i); Show(() => 1000u % u); Show(() => long.MinValue % n); Show(() => ulong.MaxValue / w);
            Console.WriteLine();
        }
        foreach (double d in new[] { 0.9, -0.9, -1, 255.9, 256, -128.9, 70000, 2147483647.9, 2147483648, -2147483648.9, -2147483649, 4294967295.5,
            4294967296, 9223372036854775808d, -9223372036854775808d, 1.5e19, 18446744073709551616d, double.NaN, double.NegativeInfinity })
        {
            float f = (float)d;
            Console.Write($"{(byte)d} {(short)d} {(int)d} {(uint)d} {(long)d} {(ulong)d} {(int)f} {(uint)f} {(ulong)f} {d % 7} {f % 7} {f * f} {d < 1} {d >= 1} {d != f} ");
            Console.Write(d > 1 ? 'a' : d <= 1 ? 'b' : 'c');
            checked
            {
                Show(() => (sbyte)d); Show(() => (byte)d); Show(() => (int)d); Show(() => (uint)d); Show(() => (long)d); Show(() => (ulong)d); Show(() => (int)f);
            }
            Console.WriteLine();
        }
    }
}
