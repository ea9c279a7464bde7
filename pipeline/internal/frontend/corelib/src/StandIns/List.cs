namespace System.Collections.Generic;

public class List<T> : IEnumerable<T>
{
    private T[] items;
    private int count;
    private int version;

    public List() => items = Array.Empty<T>();

    public int Count => count;

    public T this[int index]
    {
        [MethodImpl(AggressiveInlining)]
        get
        {
            if ((uint)index >= (uint)count)
                Throw.Index();
            return items[index];
        }

        [MethodImpl(AggressiveInlining)]
        set
        {
            if ((uint)index >= (uint)count)
                Throw.Index();
            Raw.Store(items, index, value);
            version++;
        }
    }

    [MethodImpl(AggressiveInlining)]
    public void Add(T item)
    {
        int at = count;
        T[] array = items;
        if ((uint)at >= (uint)array.Length)
            array = Grow(at + 1);
        version++;
        count = at + 1;
        Raw.Store(array, at, item);
    }

    [MethodImpl(AggressiveInlining)]
    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    [MethodImpl(NoInlining)]
    private T[] Grow(int needed) => items = Raw.Resized(items, count, Math.Max(needed, items.Length == 0 ? 4 : items.Length * 2));

    public struct Enumerator : IEnumerator<T>
    {
        private readonly List<T> list;
        private readonly int version;
        private int next;
        private T current;

        [MethodImpl(AggressiveInlining)]
        internal Enumerator(List<T> list)
        {
            this.list = list;
            version = list.version;
        }

        public T Current => current;
        extern object IEnumerator.Current { get; }
        public void Dispose() { }
        extern void IEnumerator.Reset();

        [MethodImpl(AggressiveInlining)]
        public bool MoveNext()
        {
            if (version != list.version)
                Throw.Modified();
            if (next >= list.count)
            {
                current = default;
                return false;
            }
            current = list.items[next++];
            return true;
        }
    }
}
