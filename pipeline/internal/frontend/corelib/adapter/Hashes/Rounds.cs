using System.Buffers.Binary;

namespace Internal;

/// <summary>What one block does to the state of a hash: MD5 by RFC 1321, and the others by FIPS 180-4.</summary>
static class Rounds
{
    /// <summary>The first 64 bits of the fractions of the first primes' square roots.</summary>
    static ReadOnlySpan<ulong> SquareRoots =>
    [
        0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1, 0x510E527FADE682D1, 0x9B05688C2B3E6C1F,
        0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179, 0xCBBB9D5DC1059ED8, 0x629A292A367CD507, 0x9159015A3070DD17, 0x152FECD8F70E5939,
        0x67332667FFC00B31, 0x8EB44A8768581511, 0xDB0C2E0D64F98FA7, 0x47B5481DBEFA4FA4,
    ];

    /// <summary>The same for their cube roots.</summary>
    static ReadOnlySpan<ulong> CubeRoots =>
    [
        0x428A2F98D728AE22, 0x7137449123EF65CD, 0xB5C0FBCFEC4D3B2F, 0xE9B5DBA58189DBBC, 0x3956C25BF348B538, 0x59F111F1B605D019,
        0x923F82A4AF194F9B, 0xAB1C5ED5DA6D8118, 0xD807AA98A3030242, 0x12835B0145706FBE, 0x243185BE4EE4B28C, 0x550C7DC3D5FFB4E2,
        0x72BE5D74F27B896F, 0x80DEB1FE3B1696B1, 0x9BDC06A725C71235, 0xC19BF174CF692694, 0xE49B69C19EF14AD2, 0xEFBE4786384F25E3,
        0x0FC19DC68B8CD5B5, 0x240CA1CC77AC9C65, 0x2DE92C6F592B0275, 0x4A7484AA6EA6E483, 0x5CB0A9DCBD41FBD4, 0x76F988DA831153B5,
        0x983E5152EE66DFAB, 0xA831C66D2DB43210, 0xB00327C898FB213F, 0xBF597FC7BEEF0EE4, 0xC6E00BF33DA88FC2, 0xD5A79147930AA725,
        0x06CA6351E003826F, 0x142929670A0E6E70, 0x27B70A8546D22FFC, 0x2E1B21385C26C926, 0x4D2C6DFC5AC42AED, 0x53380D139D95B3DF,
        0x650A73548BAF63DE, 0x766A0ABB3C77B2A8, 0x81C2C92E47EDAEE6, 0x92722C851482353B, 0xA2BFE8A14CF10364, 0xA81A664BBC423001,
        0xC24B8B70D0F89791, 0xC76C51A30654BE30, 0xD192E819D6EF5218, 0xD69906245565A910, 0xF40E35855771202A, 0x106AA07032BBD1B8,
        0x19A4C116B8D2D0C8, 0x1E376C085141AB53, 0x2748774CDF8EEB99, 0x34B0BCB5E19B48A8, 0x391C0CB3C5C95A63, 0x4ED8AA4AE3418ACB,
        0x5B9CCA4F7763E373, 0x682E6FF3D6B2B8A3, 0x748F82EE5DEFB2FC, 0x78A5636F43172F60, 0x84C87814A1F0AB72, 0x8CC702081A6439EC,
        0x90BEFFFA23631E28, 0xA4506CEBDE82BDE9, 0xBEF9A3F7B2C67915, 0xC67178F2E372532B, 0xCA273ECEEA26619C, 0xD186B8C721C0C207,
        0xEADA7DD6CDE0EB1E, 0xF57D4F7FEE6ED178, 0x06F067AA72176FBA, 0x0A637DC5A2C898A6, 0x113F9804BEF90DAE, 0x1B710B35131C471B,
        0x28DB77F523047D84, 0x32CAAB7B40C72493, 0x3C9EBE0A15C9BEBC, 0x431D67C49C100D4C, 0x4CC5D4BECB3E42B6, 0x597F299CFC657E2A,
        0x5FCB6FAB3AD6FAEC, 0x6C44198C4A475817,
    ];

    static uint[] Sines => field ??= [.. Enumerable.Range(1, 64).Select(i => (uint)(Math.Abs(Math.Sin(i)) * (1L << 32)))];

    public static ulong[] Start(int size) => size switch
    {
        32 => Array.ConvertAll(SquareRoots[..8].ToArray(), root => root >> 32),
        48 => SquareRoots[8..].ToArray(),
        64 => SquareRoots[..8].ToArray(),
        _ => [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0],
    };

    public static void Run(int size, ulong[] state, byte[] block)
    {
        if (size == 16)
            MD5(state, block);
        else if (size == 20)
            SHA1(state, block);
        else if (size == 32)
            SHA2(state, block, 64, [7, 18, 3, 17, 19, 10, 2, 13, 22, 6, 11, 25]);
        else
            SHA2(state, block, 80, [1, 8, 7, 19, 61, 6, 28, 34, 39, 14, 18, 41]);
    }

    static void MD5(ulong[] state, byte[] block)
    {
        ReadOnlySpan<byte> turns = [7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21];
        var (a, b, c, d) = ((uint)state[0], (uint)state[1], (uint)state[2], (uint)state[3]);
        for (int i = 0; i < 64; i++)
        {
            var (mixed, word) = (i / 16) switch
            {
                0 => (b & c | ~b & d, i),
                1 => (d & b | ~d & c, 5 * i + 1),
                2 => (b ^ c ^ d, 3 * i + 5),
                _ => (c ^ (b | ~d), 7 * i),
            };
            uint sum = a + mixed + Sines[i] + BinaryPrimitives.ReadUInt32LittleEndian(block.AsSpan(word % 16 * 4));
            (a, b, c, d) = (d, b + uint.RotateLeft(sum, turns[i / 16 * 4 + i % 4]), b, c);
        }
        Accumulate(state, [a, b, c, d], uint.MaxValue);
    }

    static void SHA1(ulong[] state, byte[] block)
    {
        Span<uint> w = stackalloc uint[80];
        var (a, b, c, d, e) = ((uint)state[0], (uint)state[1], (uint)state[2], (uint)state[3], (uint)state[4]);
        for (int i = 0; i < w.Length; i++)
        {
            w[i] = i < 16 ? (uint)Word(block, i) : uint.RotateLeft(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
            uint mixed = (i / 20) switch
            {
                0 => (b & c | ~b & d) + 0x5A827999,
                1 => (b ^ c ^ d) + 0x6ED9EBA1,
                2 => (b & c | b & d | c & d) + 0x8F1BBCDC,
                _ => (b ^ c ^ d) + 0xCA62C1D6,
            };
            (a, b, c, d, e) = (uint.RotateLeft(a, 5) + mixed + e + w[i], a, uint.RotateLeft(b, 30), c, d);
        }
        Accumulate(state, [a, b, c, d, e], uint.MaxValue);
    }

    /// <summary>The counts are those of the standard's small sigmas and then of its capital ones, three for each.</summary>
    static void SHA2(ulong[] state, byte[] block, int rounds, ReadOnlySpan<byte> counts)
    {
        int bits = block.Length / 2;
        ulong mask = ulong.MaxValue >> 64 - bits;
        ulong Turn(ulong x, int by) => x >> by | x << bits - by;
        ulong Small(ulong x, ReadOnlySpan<byte> by) => Turn(x, by[0]) ^ Turn(x, by[1]) ^ x >> by[2];
        ulong Capital(ulong x, ReadOnlySpan<byte> by) => Turn(x, by[0]) ^ Turn(x, by[1]) ^ Turn(x, by[2]);

        Span<ulong> w = stackalloc ulong[rounds];
        var (a, b, c, d, e, f, g, h) = (state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]);
        for (int i = 0; i < rounds; i++)
        {
            w[i] = i < 16 ? Word(block, i) : w[i - 16] + Small(w[i - 15], counts) + w[i - 7] + Small(w[i - 2], counts[3..]) & mask;
            ulong first = h + Capital(e, counts[9..]) + (e & f | ~e & g) + (CubeRoots[i] >> 64 - bits) + w[i];
            ulong second = Capital(a, counts[6..]) + (a & b | a & c | b & c);
            (a, b, c, d, e, f, g, h) = (first + second & mask, a, b, c, d + first & mask, e, f, g);
        }
        Accumulate(state, [a, b, c, d, e, f, g, h], mask);
    }

    static ulong Word(byte[] block, int index) => block.Length == 64
        ? BinaryPrimitives.ReadUInt32BigEndian(block.AsSpan(4 * index)) : BinaryPrimitives.ReadUInt64BigEndian(block.AsSpan(8 * index));

    static void Accumulate(ulong[] state, ReadOnlySpan<ulong> words, ulong mask)
    {
        for (int i = 0; i < words.Length; i++)
            state[i] = state[i] + words[i] & mask;
    }
}
