// Every search, comparison and copy that ends in the vector routines, for each size of element and at lengths around the widths.
using System.Buffers;
using System.Numerics;
using System.Runtime.CompilerServices;

Searches<byte>(); Searches<short>(); Searches<char>(); Searches<int>(); Searches<ulong>();
Fills((byte)7); Fills('x'); Fills(1.5f); Fills(-2.5); Fills("s"); Fills((1, 2, 3)); Fills(((byte)1, (byte)2)); Fills(1.5m);
Texts();
Nulls();

static void Searches<T>() where T : unmanaged, IBinaryInteger<T>
{
    var random = new Random(Unsafe.SizeOf<T>());
    var hash = new Hash();
    T Any(int kinds) => T.CreateTruncating((random.Next(kinds) - 2) * 0x0101_0101_0101_0101L);
    for (int trial = 0; trial < 1500; trial++)
    {
        int length = trial % 150, kinds = random.Next(1, 60);
        T[] array = new T[length + 8];
        for (int i = 0; i < array.Length; i++)
            array[i] = Any(kinds);
        Span<T> span = array.AsSpan(random.Next(9), length), copy = span.ToArray();
        T a = Any(kinds), b = Any(kinds), c = Any(kinds);
        ReadOnlySpan<T> four = [a, b, c, Any(kinds)], five = [.. four, Any(kinds)];
        hash.Add(span.IndexOf(a), span.IndexOfAny(a, b), span.IndexOfAny(a, b, c), span.IndexOfAny(four), span.IndexOfAny(five));
        hash.Add(span.LastIndexOf(a), span.LastIndexOfAny(a, b), span.LastIndexOfAny(a, b, c), span.LastIndexOfAny(four), span.LastIndexOfAny(five));
        hash.Add(span.IndexOfAnyExcept(a), span.IndexOfAnyExcept(a, b), span.IndexOfAnyExcept(a, b, c));
        hash.Add(span.LastIndexOfAnyExcept(a), span.LastIndexOfAnyExcept(a, b), span.LastIndexOfAnyExcept(a, b, c));
        hash.Add(span.IndexOfAnyExcept(four), span.IndexOfAnyExcept(five), span.LastIndexOfAnyExcept(four), span.LastIndexOfAnyExcept(five));
        hash.Add(span.IndexOfAnyInRange(T.Min(a, b), T.Max(a, b)), span.IndexOfAnyExceptInRange(T.Min(a, b), T.Max(a, b)));
        hash.Add(span.LastIndexOfAnyInRange(T.Min(a, b), T.Max(a, b)), span.LastIndexOfAnyExceptInRange(T.Min(a, b), T.Max(a, b)));
        hash.Add(span.Count(a), span.Contains(b) ? 1 : 0, Array.IndexOf(array, c), Array.LastIndexOf(array, c));

        int from = random.Next(array.Length);
        ReadOnlySpan<T> part = array.AsSpan(from, random.Next(Math.Min(array.Length - from, 20) + 1));
        hash.Add(span.IndexOf(part), span.LastIndexOf(part), span.Count(part), span.StartsWith(part) ? 1 : 0, span.SequenceCompareTo(part));
        if (length > 0 && trial % 5 != 0)
            copy[random.Next(length)] = a;
        hash.Add(span.SequenceEqual(copy) ? 1 : 0, span.CommonPrefixLength(copy), span.SequenceCompareTo(copy));

        span.Replace(a, b);
        ((ReadOnlySpan<T>)span).Replace(copy, b, c);
        span.CopyTo(array.AsSpan(random.Next(9)));
        foreach (T x in (T[])[.. array, .. copy])
            hash.Add(int.CreateTruncating(x));
    }
    Console.WriteLine($"{typeof(T).Name} {hash.Value}");
}

static void Fills<T>(T value)
{
    var hash = new Hash();
    for (int length = 0; length < 300; length += 1 + length / 70)
    {
        var array = new T[length + 8];
        Array.Fill(array, value, length % 5, length);
        Array.Clear(array, length / 3, length / 2);
        foreach (T x in array)
            hash.Add(EqualityComparer<T>.Default.Equals(x, value) ? 1 : EqualityComparer<T>.Default.Equals(x, default) ? 2 : 3);
    }
    Console.WriteLine($"{value} {hash.Value}");
}

static void Texts()
{
    const string Alphabet = "ab, ;\n\u012c\u2003\u2c00cdefghijklmnopqrstuvwxyz";
    var random = new Random(9);
    var hash = new Hash();
    SearchValues<char> few = SearchValues.Create("b;"), range = SearchValues.Create("cdefg");
    for (int trial = 0; trial < 800; trial++)
    {
        string text = new(random.GetItems(Alphabet.AsSpan(0, random.Next(1, Alphabet.Length)), trial));
        string part = new(random.GetItems(Alphabet.AsSpan(0, 4), random.Next(1, 4)));
        hash.Add(text.IndexOf(part), text.LastIndexOf(part), text.IndexOf(part.ToUpperInvariant(), StringComparison.OrdinalIgnoreCase));
        hash.Add(text.AsSpan().IndexOfAny(few), text.AsSpan().LastIndexOfAnyExcept(range), text == text.Replace('c', 'd') ? 1 : 0);
        hash.Add([text.Replace(part, "<>"), text.Replace(',', '.'), text.Replace(",", ""), .. text.Split(part)]);
        hash.Add(text.Split(Alphabet.ToCharArray(2, trial % 8), (StringSplitOptions)(trial / 8 % 4)));
        hash.Add(text.Split(',', 1 + trial % 7));
    }
    Console.WriteLine($"texts {hash.Value}");
}

static unsafe void Nulls()
{
    foreach (int length in (int[])[0, 1, 3, 9, 40, 200])
    {
        Span<int> Null() => new(null, length);
        Span<char> NullText() => new(null, length);
        int[] real = new int[length];
        Action[] uses =
        [
            () => Null().Fill(1), () => Null().Clear(), () => Null().CopyTo(real), () => real.CopyTo(Null()), () => Null().CopyTo(Null()),
            () => Null().IndexOf(1), () => Null().LastIndexOf(1), () => Null().Count(1), () => Null().Replace(1, 2),
            () => Null().SequenceEqual(real), () => Null().SequenceEqual(Null()), () => Null().CommonPrefixLength(real),
            () => NullText().IndexOf("ab"), () => NullText().SequenceCompareTo("ab"), () => NullText().SequenceCompareTo(NullText()),
            () => Buffer.MemoryCopy(null, (void*)8, length, length), () => Unsafe.InitBlock(null, 1, (uint)length),
        ];
        Console.Write(length + ": ");
        foreach (Action use in uses)
            try { use(); Console.Write('.'); } catch (NullReferenceException) { Console.Write('N'); }
        Console.WriteLine();
    }
}

class Hash
{
    public long Value;

    public void Add(params ReadOnlySpan<int> numbers)
    {
        foreach (int n in numbers)
            Value = Value * 1_000_003 + n;
    }

    public void Add(string[] texts)
    {
        foreach (string text in texts)
        {
            Add(text.Length);
            foreach (char c in text)
                Add(c);
        }
    }
}
