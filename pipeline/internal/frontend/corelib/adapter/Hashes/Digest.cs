using System.Buffers.Binary;

namespace Internal;

/// <summary>A running MD5, SHA-1 or SHA-2, by the size of its result, or an HMAC of one (RFC 2104). They pad alike.</summary>
sealed class Digest
{
    const byte InnerPad = 0x36, OuterPad = 0x5C;

    public readonly int Size;
    ulong[] state;
    byte[] block;
    byte[] key; // a whole block, or null
    long length;

    public Digest(int size)
    {
        Size = size;
        block = new byte[size > 32 ? 128 : 64];
        Reset();
    }

    public static Digest Keyed(int size, ReadOnlySpan<byte> key)
    {
        var digest = new Digest(size);
        if (key.Length > digest.block.Length)
        {
            digest.Add(key);
            key = digest.Current();
        }
        digest.key = new byte[digest.block.Length];
        key.CopyTo(digest.key);
        digest.Reset();
        return digest;
    }

    public void Reset() => Start(InnerPad);

    public Digest Copy() => new(Size) { state = [.. state], block = [.. block], key = key, length = length };

    public void Add(ReadOnlySpan<byte> data)
    {
        while (!data.IsEmpty)
        {
            int filled = (int)(length % block.Length), taken = Math.Min(block.Length - filled, data.Length);
            data[..taken].CopyTo(block.AsSpan(filled));
            data = data[taken..];
            length += taken;
            if (filled + taken == block.Length)
                Rounds.Run(Size, state, block);
        }
    }

    public byte[] Current()
    {
        Digest copy = Copy();
        byte[] inner = copy.Finish();
        if (key == null)
            return inner;
        copy.Start(OuterPad);
        copy.Add(inner);
        return copy.Finish();
    }

    void Start(byte pad)
    {
        (state, length) = (Rounds.Start(Size), 0);
        foreach (byte b in key ?? [])
            Add([(byte)(b ^ pad)]);
    }

    byte[] Finish()
    {
        int wordSize = block.Length / 16;
        bool isMD5 = Size == 16;
        long bits = 8 * length;
        Add([0x80]);
        while ((length + 2 * wordSize) % block.Length != 0)
            Add([0]);
        var count = new byte[2 * wordSize];
        BinaryPrimitives.WriteInt64BigEndian(count.AsSpan(count.Length - 8), isMD5 ? BinaryPrimitives.ReverseEndianness(bits) : bits);
        Add(count);
        var result = new byte[Size];
        for (int i = 0; i < Size; i++)
            result[i] = (byte)(state[i / wordSize] >> 8 * (isMD5 ? i % wordSize : wordSize - 1 - i % wordSize));
        return result;
    }
}
