namespace System;

/// <summary>The members that work on an array of any type and rank. Lower bounds are always zero.</summary>
public abstract unsafe partial class Array : ICloneable, IList
{
    internal Array() { }

    public static int MaxLength => 0x7FFFFFC7;
    public int Length { [MethodImpl(AggressiveInlining)] get => Unsafe.As<byte[]>(this).Length; }
    public long LongLength => Length;
    public int Rank => GetType().rank;
    public bool IsFixedSize => true;
    public bool IsReadOnly => false;
    public object SyncRoot => this;

    private Type Element => GetType().element;

    [MethodImpl(AggressiveInlining)]
    public int GetLength(int dimension)
    {
        if ((uint)dimension >= (uint)Rank)
            RefuseDimension();
        return Rank == 1 ? Length : MultiArray.Length(this, dimension);
    }

    public long GetLongLength(int dimension) => GetLength(dimension);
    public int GetUpperBound(int dimension) => GetLength(dimension) - 1;
    public int GetLowerBound(int dimension) => Math.Min(GetLength(dimension), 0);

    public object GetValue(int index) => Load(Position(&index, 1));
    public object GetValue(int index1, int index2) => GetValue(new[] { index1, index2 });
    public object GetValue(int index1, int index2, int index3) => GetValue(new[] { index1, index2, index3 });
    public object GetValue(params int[] indices) => Load(Position(Raw.Elements(indices), indices.Length));
    public void SetValue(object value, int index) => Store(Position(&index, 1), value);
    public void SetValue(object value, int index1, int index2) => SetValue(value, new[] { index1, index2 });
    public void SetValue(object value, int index1, int index2, int index3) => SetValue(value, new[] { index1, index2, index3 });
    public void SetValue(object value, params int[] indices) => Store(Position(Raw.Elements(indices), indices.Length), value);
    public IEnumerator GetEnumerator() => new Enumerator(this);
    public void CopyTo(Array array, int index) => Copy(this, 0, array, index, Length);

    public void Initialize() => ConstructElements();
    internal abstract void ConstructElements();

    public object Clone()
    {
        int* lengths = stackalloc int[32];
        for (int d = 0; d < Rank; d++)
            lengths[d] = GetLength(d);
        Array copy = MultiArray.New(GetType(), lengths);
        Host.Move(copy.At(0), At(0), (long)Length * Element.SlotSize);
        return copy;
    }

    public static void Clear(Array array) => Clear(array, 0, Throw.IfNull(array, "array").Length);

    public static void Clear(Array array, int index, int length)
    {
        if ((ulong)(uint)index + (uint)length > (uint)Throw.IfNull(array, "array").Length)
            Internal.Runtime.Fault(1);
        Raw.Zero(array.At(index), (long)length * array.Element.SlotSize);
    }

    public static void Copy(Array sourceArray, Array destinationArray, int length) => Copy(sourceArray, 0, destinationArray, 0, length);
    public static void Copy(Array sourceArray, Array destinationArray, long length) => Copy(sourceArray, destinationArray, checked((int)length));
    public static void Copy(Array sourceArray, long sourceIndex, Array destinationArray, long destinationIndex, long length) =>
        Copy(sourceArray, checked((int)sourceIndex), destinationArray, checked((int)destinationIndex), checked((int)length));

    public static void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)
    {
        if (sourceArray == null || destinationArray == null || (sourceIndex | destinationIndex | length) < 0
            || sourceArray.Length - sourceIndex < length || destinationArray.Length - destinationIndex < length)
            RefuseCopy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
        if (sourceArray.GetType() == destinationArray.GetType())
            Host.Move(destinationArray.At(destinationIndex), sourceArray.At(sourceIndex), (long)length * sourceArray.Element.SlotSize);
        else
            CopyConverting(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
    }

    int ICollection.Count => Length;
    object IList.this[int index] { get => GetValue(index); set => SetValue(value, index); }
    bool IList.Contains(object value) => IndexOf(this, value) >= 0;
    int IList.IndexOf(object value) => IndexOf(this, value);
    void IList.Clear() => Clear(this);
    int IList.Add(object value) => throw Throw.FixedSize();
    void IList.Insert(int index, object value) => throw Throw.FixedSize();
    void IList.Remove(object value) => throw Throw.FixedSize();
    void IList.RemoveAt(int index) => throw Throw.FixedSize();

    public static int IndexOf(Array array, object value)
    {
        for (int i = 0; i < Throw.IfNull(array, "array").Length; i++)
            if (Equals(array.Load(i), value))
                return i;
        return -1;
    }

    public static void Sort(Array array) => Sort(array, (IComparer)null);

    public static void Sort(Array array, IComparer comparer)
    {
        var items = new object[Throw.IfNull(array, "array").Length];
        array.CopyTo(items, 0);
        Sort(items, comparer == null ? Defaults.CompareObjects : comparer.Compare);
        items.CopyTo(array, 0);
    }

    // Compilers that target mscorlib choose these overloads for every array.
    public static void Reverse(Array array) => Reverse(array, 0, Throw.IfNull(array, "array").Length);

    public static void Reverse(Array array, int index, int length)
    {
        Throw.IfOutside(index, length, Throw.IfNull(array, "array").Length, "length");
        for (int low = index, high = index + length - 1; low < high; low++, high--)
        {
            byte* a = array.At(low), b = array.At(high);
            for (int i = 0; i < array.Element.SlotSize; i++)
                (a[i], b[i]) = (b[i], a[i]);
        }
    }

    private byte* At(int position) => Raw.Data(this) + (long)position * Element.SlotSize;
    private object Load(int position) => Raw.Box(Element, At(position));

    private int Position(int* indices, int count)
    {
        if (count != Rank)
            Throw.Argument("Indices length does not match the array rank.");
        int position = 0;
        for (int d = 0; d < count; d++)
        {
            Intrinsics.CheckBounds(indices[d], GetLength(d));
            position = position * GetLength(d) + indices[d];
        }
        return position;
    }

    [MethodImpl(NoInlining)]
    private static void RefuseDimension() => throw new IndexOutOfRangeException("Array does not have that many dimensions.");

    [MethodImpl(NoInlining)]
    private static void RefuseCopy(Array source, int sourceIndex, Array destination, int destinationIndex, int length)
    {
        Throw.IfNull(source, "sourceArray");
        Throw.IfNull(destination, "destinationArray");
        Throw.IfNegative(length, "length");
        Throw.IfNegative(sourceIndex, "sourceIndex");
        Throw.IfNegative(destinationIndex, "destinationIndex");
        if (source.Length - sourceIndex < length)
            Throw.Argument("Source array was not long enough. Check the source index, length, and the array's lower bounds.", "sourceArray");
        Throw.Argument("Destination array was not long enough. Check the destination index, length, and the array's lower bounds.", "destinationArray");
    }

    private sealed class Enumerator(Array array) : IEnumerator
    {
        private int index = -1;

        public object Current => (uint)index < (uint)array.Length ? array.Load(index)
            : throw new InvalidOperationException(index < 0 ? "Enumeration has not started. Call MoveNext." : "Enumeration already finished.");

        public bool MoveNext() => index < array.Length && ++index < array.Length;
        public void Reset() => index = -1;
    }
}

/// <summary>The generic members, on one-dimensional arrays.</summary>
public abstract unsafe partial class Array
{
    private static class None<T>
    {
        public static T[] Value;
    }

    public static T[] Empty<T>() => None<T>.Value ??= new T[0];
    public static Collections.ObjectModel.ReadOnlyCollection<T> AsReadOnly<T>(T[] array) => new(Throw.IfNull(array, "array"));

    public static void Resize<T>(ref T[] array, int newSize)
    {
        if (newSize < 0)
            Throw.Range("newSize", "Non-negative number required.");
        if (array == null)
            array = new T[newSize];
        else if (array.Length != newSize)
            array = Raw.Resized(array, Math.Min(array.Length, newSize), newSize);
    }

    /// <summary>A copy of a part, which has the array's own type and not just T[].</summary>
    internal static T[] SubArray<T>(T[] array, int offset, int length)
    {
        T[] part = Intrinsics.Is<T, ValueType>() ? new T[length] : Unsafe.As<T[]>(MultiArray.New(array.GetType(), &length));
        Raw.Copy(Raw.Elements(part), Raw.Elements(array) + offset, length);
        return part;
    }

    public static void Fill<T>(T[] array, T value) => Fill(array, value, 0, All(array).Length);

    public static void Fill<T>(T[] array, T value, int startIndex, int count)
    {
        Span<T> part = From(array, startIndex, count);
        if (!Intrinsics.Is<T, ValueType>() && count > 0)
            Internal.Runtime.CheckStore(array, value);
        part.Fill(value);
    }

    public static int IndexOf<T>(T[] array, T value) => All(array).IndexOf(value);
    public static int IndexOf<T>(T[] array, T value, int startIndex) => IndexOf(array, value, startIndex, All(array).Length - startIndex);
    public static int IndexOf<T>(T[] array, T value, int startIndex, int count) => Searching.Shift(From(array, startIndex, count).IndexOf(value), startIndex);
    public static int LastIndexOf<T>(T[] array, T value) => MemoryExtensions.LastIndexOf<T>(All(array), value);
    public static void Reverse<T>(T[] array) => All(array).Reverse();
    public static void Reverse<T>(T[] array, int index, int length) => Part(array, index, length).Reverse();

    public static void Sort<T>(T[] array) => Sorting.Sort(All(array), (IComparer<T>)null);
    public static void Sort<T>(T[] array, IComparer<T> comparer) => Sorting.Sort(All(array), comparer);
    public static void Sort<T>(T[] array, Comparison<T> comparison) => Sorting.Sort(All(array), comparison);
    public static void Sort<T>(T[] array, int index, int length) => Sorting.Sort(Part(array, index, length), (IComparer<T>)null);
    public static void Sort<T>(T[] array, int index, int length, IComparer<T> comparer) => Sorting.Sort(Part(array, index, length), comparer);
    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items) => Sort(keys, items, null);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey> comparer)
    {
        var pairs = new (TKey Key, TValue Item)[Throw.IfNull(keys, "keys").Length];
        items ??= new TValue[pairs.Length];
        Throw.IfOutside(0, pairs.Length, items.Length);
        for (int i = 0; i < pairs.Length; i++)
            pairs[i] = (keys[i], items[i]);
        Sort(pairs, (a, b) => Defaults.Compare(a.Key, b.Key, comparer));
        for (int i = 0; i < pairs.Length; i++)
            (keys[i], items[i]) = pairs[i];
    }

    public static int BinarySearch<T>(T[] array, T value) => Searching.Binary(All(array), 0, value, null);
    public static int BinarySearch<T>(T[] array, T value, IComparer<T> comparer) => Searching.Binary(All(array), 0, value, comparer);
    public static int BinarySearch<T>(T[] array, int index, int length, T value) => Searching.Binary(Part(array, index, length), index, value, null);
    public static int BinarySearch<T>(T[] array, int index, int length, T value, IComparer<T> comparer) => Searching.Binary(Part(array, index, length), index, value, comparer);

    public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;
    public static bool TrueForAll<T>(T[] array, Predicate<T> match) => Searching.First(All(array), match, false) < 0;
    public static int FindIndex<T>(T[] array, Predicate<T> match) => Searching.First(All(array), match);
    public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) => Searching.Shift(Searching.First(From(array, startIndex, All(array).Length - startIndex), match), startIndex);
    public static int FindLastIndex<T>(T[] array, Predicate<T> match) => Searching.Last(All(array), match);
    public static T Find<T>(T[] array, Predicate<T> match) => FindIndex(array, match) is >= 0 and var i ? array[i] : default;
    public static T FindLast<T>(T[] array, Predicate<T> match) => FindLastIndex(array, match) is >= 0 and var i ? array[i] : default;
    public static T[] FindAll<T>(T[] array, Predicate<T> match) => Searching.All(All(array), match).ToArray();

    public static void ForEach<T>(T[] array, Action<T> action)
    {
        foreach (T item in All(array))
            action(item);
    }

    public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
    {
        var converted = new TOutput[All(array).Length];
        for (int i = 0; i < converted.Length; i++)
            converted[i] = converter(array[i]);
        return converted;
    }

    // These spans skip the check of the element type: their users read, permute, or check for themselves.
    private static Span<T> All<T>(T[] array) => Span<T>.Of(Raw.Elements(Throw.IfNull(array, "array")), array.Length);

    private static Span<T> Part<T>(T[] array, int index, int length)
    {
        Throw.IfOutside(index, length, All(array).Length, "length");
        return Span<T>.Of(Raw.Elements(array) + index, length);
    }

    private static Span<T> From<T>(T[] array, int startIndex, int count)
    {
        Searching.CheckWindow(startIndex, count, All(array).Length);
        return Span<T>.Of(Raw.Elements(array) + startIndex, count);
    }
}

public static unsafe class Buffer
{
    public static int ByteLength(Array array) =>
        Throw.IfNull(array, "array").GetType().element.IsScalar ? checked(array.Length * array.GetType().element.size)
            : throw new ArgumentException("Object must be an array of primitives.", "array");

    public static void BlockCopy(Array src, int srcOffset, Array dst, int dstOffset, int count)
    {
        Throw.IfOutside(srcOffset, count, ByteLength(src));
        Throw.IfOutside(dstOffset, count, ByteLength(dst));
        Host.Move(Raw.Data(dst) + dstOffset, Raw.Data(src) + srcOffset, count);
    }

    public static void MemoryCopy(void* source, void* destination, long destinationSizeInBytes, long sourceBytesToCopy)
    {
        if (sourceBytesToCopy > destinationSizeInBytes)
            Throw.Range("sourceBytesToCopy");
        Host.Move(destination, source, sourceBytesToCopy);
    }
}
