// String.Split first lists the places of the separators. .NET does that with its JIT's vector types.
namespace Internal;

[Patch("Internal.Vectors")]
static unsafe class Vectors
{
    public static extern long ListOf3<T>(T* at, long count, T a, T b, T c, int* indexes);
}

[Patch("System.Collections.Generic.ValueListBuilder`1")]
ref struct ValueListBuilder<T>
{
    public Span<T> _span;
    public int _pos;

    public extern void Append(T item);
    public extern void Grow(int additionalCapacityRequired);
}

[Patch("System.String")]
static unsafe class SplittingPatch
{
    /// <summary>With less room than this in the list, a turn would cover too little of the text.</summary>
    const int LeastRoom = 32;

    public static void MakeSeparatorListAny(ReadOnlySpan<char> source, ReadOnlySpan<char> separators, ref ValueListBuilder<int> places)
    {
        if (separators.IsEmpty)
            ListWhiteSpace(source, ref places);
        else if (separators.Length <= 3)
            ListFew(source, separators[0], separators[separators.Length / 2], separators[^1], ref places);
        else
            ListMany(source, separators, ref places);
    }

    static void ListWhiteSpace(ReadOnlySpan<char> source, ref ValueListBuilder<int> places)
    {
        for (int i = 0; i < source.Length; i++)
            if (char.IsWhiteSpace(source[i]))
                places.Append(i);
    }

    /// <summary>Each turn covers as many characters as the list has room for.</summary>
    static void ListFew(ReadOnlySpan<char> source, char a, char b, char c, ref ValueListBuilder<int> places)
    {
        char* text = Raw.Checked(ref MemoryMarshal.GetReference(source), source.Length);
        for (int done = 0, part; done < source.Length; done += part)
        {
            if (places._span.Length - places._pos < Math.Min(LeastRoom, source.Length - done))
                places.Grow(LeastRoom);
            part = Math.Min(places._span.Length - places._pos, source.Length - done);
            int* free = (int*)Unsafe.AsPointer(ref places._span[places._pos]);
            int found = (int)Vectors.ListOf3(text + done, part, a, b, c, free);
            for (int i = 0; done != 0 && i < found; i++)
                free[i] += done;
            places._pos += found;
        }
    }

    /// <summary>A table by the low byte rules most characters out.</summary>
    static void ListMany(ReadOnlySpan<char> source, ReadOnlySpan<char> separators, ref ValueListBuilder<int> places)
    {
        bool* endsOne = stackalloc bool[256];
        int allBits = 0;
        foreach (char separator in separators)
        {
            endsOne[(byte)separator] = true;
            allBits |= separator;
        }
        for (int i = 0; i < source.Length; i++)
        {
            char c = source[i];
            if (endsOne[(byte)c] && ((c | allBits) <= byte.MaxValue || separators.Contains(c)))
                places.Append(i);
        }
    }
}
