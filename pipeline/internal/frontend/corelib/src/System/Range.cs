namespace System;

public readonly struct Index : IEquatable<Index>
{
    /// <summary>Complemented when it counts from the end.</summary>
    private readonly int value;

    [MethodImpl(AggressiveInlining)]
    public Index(int value, bool fromEnd = false)
    {
        if (value < 0)
            Throw.Range("value", "Non-negative number required.");
        this.value = fromEnd ? ~value : value;
    }

    public static Index Start => new(0);
    public static Index End => new(0, true);
    public int Value => value < 0 ? ~value : value;
    public bool IsFromEnd => value < 0;

    public static Index FromStart(int value) => new(value);
    public static Index FromEnd(int value) => new(value, true);
    public static implicit operator Index(int value) => new(value);
    public int GetOffset(int length) => value < 0 ? length - ~value : value;
    public bool Equals(Index other) => value == other.value;
    public override bool Equals(object value) => value is Index other && Equals(other);
    public override int GetHashCode() => value;
    public override string ToString() => (IsFromEnd ? "^" : "") + Value.ToString();
}

public readonly struct Range(Index start, Index end) : IEquatable<Range>
{
    public static Range All => new(Index.Start, Index.End);
    public Index Start => start;
    public Index End => end;

    public static Range StartAt(Index start) => new(start, Index.End);
    public static Range EndAt(Index end) => new(Index.Start, end);
    public bool Equals(Range other) => start.Equals(other.Start) && end.Equals(other.End);
    public override bool Equals(object value) => value is Range other && Equals(other);
    public override int GetHashCode() => HashCode.Mix(start.GetHashCode() << 16, end.GetHashCode());
    public override string ToString() => start.ToString() + ".." + end.ToString();

    public (int Offset, int Length) GetOffsetAndLength(int length)
    {
        int from = start.GetOffset(length), to = end.GetOffset(length);
        if ((uint)to > (uint)length || (uint)from > (uint)to)
            Throw.Range("length");
        return (from, to - from);
    }
}

public readonly struct ArraySegment<T> : IReadOnlyList<T>
{
    public ArraySegment(T[] array) : this(array, 0, Throw.IfNull(array, "array").Length) { }

    public ArraySegment(T[] array, int offset, int count)
    {
        Throw.IfOutside(offset, count, Throw.IfNull(array, "array").Length);
        Array = array;
        Offset = offset;
        Count = count;
    }

    public T[] Array { get; }
    public int Offset { get; }
    public int Count { get; }

    public T this[int index]
    {
        get => Array[Position(index)];
        set => Array[Position(index)] = value;
    }

    public static implicit operator ArraySegment<T>(T[] array) => array == null ? default : new(array);
    public ArraySegment<T> Slice(int index) => Slice(index, Count - index);
    public T[] ToArray() => new ReadOnlySpan<T>(Array, Offset, Count).ToArray();
    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public ArraySegment<T> Slice(int index, int count)
    {
        if ((ulong)(uint)index + (uint)count > (uint)Count)
            Throw.IndexPastEnd("index");
        return new(Array, Offset + index, count);
    }

    private int Position(int index)
    {
        if ((uint)index >= (uint)Count)
            Throw.Index();
        return Offset + index;
    }

    public struct Enumerator : IEnumerator<T>
    {
        private readonly ArraySegment<T> segment;
        private int next;

        internal Enumerator(ArraySegment<T> segment) => this.segment = segment;

        public T Current => segment[next - 1];
        object IEnumerator.Current => Current;
        public bool MoveNext() => next++ < segment.Count;
        void IEnumerator.Reset() => next = 0;
        public void Dispose() { }
    }
}
