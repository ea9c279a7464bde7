namespace Internal;

/// <summary>Lends T[] its virtual methods and interfaces. It is never instantiated: `this` is the array.</summary>
internal sealed class ArrayOf<T> : Array, Patches.IList<T>, Patches.IReadOnlyList<T>
{
    private T[] Items => Unsafe.As<T[]>(this);

    public T this[int index]
    {
        get => Items[Checked(index)];
        set => Items[Checked(index)] = value;
    }

    public int Count => Length;
    public bool IsReadOnly => true;

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => new ArrayEnumerator<T>(Items, Length);
    public int IndexOf(T item) => IndexOf(Items, item);
    public bool Contains(T item) => IndexOf(Items, item) >= 0;
    public void CopyTo(T[] array, int arrayIndex) => Copy(this, 0, array, arrayIndex, Length);

    public void Add(T item) => throw Throw.FixedSize();
    public void Insert(int index, T item) => throw Throw.FixedSize();
    public bool Remove(T item) => throw Throw.FixedSize();
    public void RemoveAt(int index) => throw Throw.FixedSize();
    public void Clear() => throw Throw.ReadOnly();

    internal override void ConstructElements() => Raw.ConstructElements<T>(this);

    private int Checked(int index)
    {
        if ((uint)index >= (uint)Length)
            Throw.Index();
        return index;
    }
}

/// <summary>Lends T[,] and the higher ranks their virtual methods, in the same way.</summary>
internal sealed class MatrixOf<T> : Array
{
    internal override void ConstructElements() => Raw.ConstructElements<T>(this);
}

internal sealed class ArrayEnumerator<T>(T[] items, int count) : IEnumerator<T>
{
    private int index = -1;

    public T Current
    {
        get
        {
            if ((uint)index >= (uint)count)
                Throw.InvalidOperation(index < 0 ? "Enumeration has not started. Call MoveNext." : "Enumeration already finished.");
            return items[index];
        }
    }

    object IEnumerator.Current => Current;
    public bool MoveNext() => index < count && ++index < count;
    public void Reset() => index = -1;
    public void Dispose() { }
}
