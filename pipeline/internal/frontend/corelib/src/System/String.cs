namespace System;

/// <summary>It gives .NET's string its layout, and what is internal or Kept.</summary>
public sealed unsafe partial class String : IEquatable<string>, IEnumerable<char>
{
    private const int MaxLength = 0x3FFFFFDF;

    // Only .NET's own code uses these. The padding puts the characters where an array's elements are.
    private readonly int _stringLength, padding;
    private readonly char _firstChar;

    private String() { }

    internal static string Create(char c, int count)
    {
        Throw.IfNegative(count, "count");
        if (count == 0)
            return "";
        string text = Allocate(count);
        Raw.Fill(text.Start, count, c);
        return text;
    }

    /// <summary>
    /// A string of zeros for the caller to fill, with one more that ends it for `fixed`. The optimizer takes
    /// a length for a constant, so the store that sets it must stay behind a call.
    /// </summary>
    [MethodImpl(NoInlining)]
    internal static string Allocate(int length)
    {
        if ((uint)length > MaxLength)
            Internal.Runtime.Fault(4);
        byte* text = Host.Alloc(Raw.ElementsOffset + 2 * (length + 1L));
        *(void**)text = typeof(string).classPointer;
        *(int*)(text + Raw.FieldsOffset) = length;
        return Unsafe.As<string>(Raw.ObjectAt(text));
    }

    internal static string Of(char* chars, int length)
    {
        if (length == 0)
            return "";
        string text = Allocate(length);
        Copy(text.Start, chars, length);
        return text;
    }

    /// <summary>Copies between ranges that do not overlap. Short runs, the usual case, need no call.</summary>
    [MethodImpl(AggressiveInlining)]
    internal static void Copy(char* destination, char* source, int count)
    {
        if (count > 8)
            Raw.Copy(destination, source, count);
        else if (count >= 4)
        {
            *(long*)destination = *(long*)source;
            *(long*)(destination + count - 4) = *(long*)(source + count - 4);
        }
        else if (count > 0)
        {
            destination[0] = source[0];
            destination[count >> 1] = source[count >> 1];
            destination[count - 1] = source[count - 1];
        }
    }

    public int Length { [Kept, MethodImpl(AggressiveInlining)] get => Unsafe.As<char[]>(this).Length; }

    [IndexerName("Chars")]
    public char this[int index] { [Kept, MethodImpl(AggressiveInlining)] get => Unsafe.As<char[]>(this)[index]; }

    internal char* Start { [MethodImpl(AggressiveInlining)] get => (char*)Raw.Data(this); }
    public override string ToString() => this;
    extern IEnumerator<char> IEnumerable<char>.GetEnumerator();
    extern IEnumerator IEnumerable.GetEnumerator();

    [MethodImpl(AggressiveInlining)] public static bool IsNullOrEmpty(string value) => value is null || value.Length == 0;

    [MethodImpl(AggressiveInlining)] public static bool operator ==(string a, string b) => Equals(a, b);
    [MethodImpl(AggressiveInlining)] public static bool operator !=(string a, string b) => !Equals(a, b);
    [Kept, MethodImpl(AggressiveInlining)]
    public static bool Equals(string a, string b) =>
        (object)a == b || (a is not null && b is not null && a.Length == b.Length && SameChars(a, b));
    public bool Equals(string value) => Equals(this, value);
    public override bool Equals(object obj) => Equals(this, obj as string);

    [MethodImpl(AggressiveInlining)]
    private static bool SameChars(string a, string b) => Vectors.AreSame((byte*)a.Start, (byte*)b.Start, 2L * a.Length);

    public override int GetHashCode()
    {
        const ulong Multiplier = 0x9E3779B97F4A7C15;
        char* at = Start, end = at + Length;
        ulong hash = (ulong)Length;
        for (; at + 4 <= end; at += 4)
            hash = (hash ^ hash >> 32 ^ *(ulong*)at) * Multiplier;
        ulong tail = 0;
        for (; at < end; at++)
            tail = tail << 16 | *at;
        return (int)((hash ^ hash >> 32 ^ tail) * Multiplier >> 32);
    }
}
