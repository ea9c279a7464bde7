namespace System.Collections.Generic;

public unsafe class List<T> : IList<T>, IReadOnlyList<T>, IList
{
    private T[] items;
    private int count;
    private int version;

    public List() => items = Array.Empty<T>();

    public List(int capacity)
    {
        if (capacity < 0)
            Throw.Range("capacity", "Non-negative number required.");
        items = new T[capacity];
    }

    public List(IEnumerable<T> collection) : this(collection is ICollection<T> sized ? sized.Count : 0) => AddRange(collection);

    public int Count => count;
    bool ICollection<T>.IsReadOnly => false;
    internal Span<T> Items => Span<T>.Of(Raw.Elements(items), count);

    public int Capacity
    {
        get => items.Length;
        set
        {
            if (value < count)
                Throw.Range("value", "capacity was less than the current size.");
            if (value != items.Length)
                items = Raw.Resized(items, count, value);
        }
    }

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

    public void AddRange(IEnumerable<T> collection)
    {
        if (Throw.IfNull(collection, "collection") is ICollection<T> sized)
        {
            int more = sized.Count;
            EnsureCapacity(checked(count + more));
            sized.CopyTo(items, count);
            count += more;
            version += more > 0 ? 1 : 0;
            return;
        }
        foreach (T item in collection)
            Add(item);
    }

    public void Insert(int index, T item)
    {
        if ((uint)index > (uint)count)
            Throw.Range("index", "Index must be within the bounds of the List.");
        *OpenGap(index, 1) = item;
    }

    public void InsertRange(int index, IEnumerable<T> collection)
    {
        if ((uint)index > (uint)count)
            Throw.IndexPastEnd("index");
        var added = new List<T>(collection);
        Raw.Copy(OpenGap(index, added.count), Raw.Elements(added.items), added.count);
    }

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0)
            RemoveAt(index);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        if ((uint)index >= (uint)count)
            Throw.Index();
        version++;
        if (index < --count)
            Raw.Copy(Raw.Elements(items) + index, Raw.Elements(items) + index + 1, count - index);
    }

    public void RemoveRange(int index, int count)
    {
        T* gap = Part(index, count).pointer;
        this.count -= count;
        Raw.Copy(gap, gap + count, this.count - index);
        version += count > 0 ? 1 : 0;
    }

    public int RemoveAll(Predicate<T> match)
    {
        Throw.IfNull(match, "match");
        int kept = 0;
        for (int i = 0; i < count; i++)
            if (!match(items[i]))
                Raw.Store(items, kept++, items[i]);
        int removed = count - kept;
        RemoveRange(kept, removed);
        return removed;
    }

    public void Clear()
    {
        version++;
        count = 0;
    }

    public int EnsureCapacity(int capacity) => (capacity > items.Length ? Grow(capacity) : items).Length;
    public void TrimExcess() => Capacity = count < items.Length * 0.9 ? count : items.Length;
    public T[] ToArray() => Raw.Resized(items, count, count);
    public void CopyTo(T[] array) => CopyTo(array, 0);
    public void CopyTo(T[] array, int arrayIndex) => Array.Copy(items, 0, array, arrayIndex, count);
    public void CopyTo(int index, T[] array, int arrayIndex, int count) => Array.Copy(items, index, array, arrayIndex, Part(index, count).Length);
    void ICollection.CopyTo(Array array, int index) => Array.Copy(items, 0, array, index, count);
    public List<T> GetRange(int index, int count) => new(0) { items = Part(index, count).ToArray(), count = count };
    public List<T> Slice(int start, int length) => GetRange(start, length);
    public ObjectModel.ReadOnlyCollection<T> AsReadOnly() => new(this);

    public bool Contains(T item) => IndexOf(item) >= 0;
    public int IndexOf(T item) => Items.IndexOf(item);
    public int IndexOf(T item, int index) => Searching.Shift(From(index, count - index).IndexOf(item), index);
    public int LastIndexOf(T item) => MemoryExtensions.LastIndexOf<T>(Items, item);
    public int BinarySearch(T item) => Searching.Binary(Items, 0, item, null);
    public int BinarySearch(T item, IComparer<T> comparer) => Searching.Binary(Items, 0, item, comparer);
    public int BinarySearch(int index, int count, T item, IComparer<T> comparer) => Searching.Binary(Part(index, count), index, item, comparer);
    public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;
    public bool TrueForAll(Predicate<T> match) => Searching.First(Items, match, false) < 0;
    public int FindIndex(Predicate<T> match) => Searching.First(Items, match);
    public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, count - startIndex, match);
    public int FindIndex(int startIndex, int count, Predicate<T> match) => Searching.Shift(Searching.First(From(startIndex, count), match), startIndex);
    public int FindLastIndex(Predicate<T> match) => Searching.Last(Items, match);
    public T Find(Predicate<T> match) => FindIndex(match) is >= 0 and var i ? items[i] : default;
    public T FindLast(Predicate<T> match) => FindLastIndex(match) is >= 0 and var i ? items[i] : default;
    public List<T> FindAll(Predicate<T> match) => Searching.All(Items, match);

    public void Reverse() => Reverse(0, count);
    public void Sort() => Sort(0, count, null);
    public void Sort(IComparer<T> comparer) => Sort(0, count, comparer);

    public void Reverse(int index, int count)
    {
        Part(index, count).Reverse();
        version++;
    }

    public void Sort(int index, int count, IComparer<T> comparer)
    {
        Sorting.Sort(Part(index, count), comparer);
        version++;
    }

    public void Sort(Comparison<T> comparison)
    {
        Sorting.Sort(Items, comparison);
        version++;
    }

    public void ForEach(Action<T> action)
    {
        Throw.IfNull(action, "action");
        for (Enumerator e = GetEnumerator(); e.MoveNext();)
            action(e.Current);
    }

    public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter)
    {
        var converted = new List<TOutput>(count);
        for (int i = 0; i < count; i++)
            converted.Add(converter(items[i]));
        return converted;
    }

    [MethodImpl(AggressiveInlining)]
    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    bool IList.IsFixedSize => false;
    bool IList.IsReadOnly => false;
    object IList.this[int index] { get => this[index]; set => this[index] = Typed(value); }
    bool IList.Contains(object value) => Fits(value) && Contains((T)value);
    int IList.IndexOf(object value) => Fits(value) ? IndexOf((T)value) : -1;
    void IList.Insert(int index, object value) => Insert(index, Typed(value));
    void IList.Remove(object value) => _ = Fits(value) && Remove((T)value);

    int IList.Add(object value)
    {
        Add(Typed(value));
        return count - 1;
    }

    private static bool Fits(object value) => value is T || (value == null && default(T) is null);

    private static T Typed(object value) => Fits(value) ? (T)value : throw new ArgumentException(
        "The value \"" + Throw.IfNull(value, "item").ToString() + "\" is not of type \"" + typeof(T).fullName + "\" and cannot be used in this generic collection.", "value");

    internal void SetCount(int value)
    {
        Throw.IfNegative(value, "count");
        EnsureCapacity(value);
        count = value;
        version++;
    }

    [MethodImpl(NoInlining)]
    private T[] Grow(int needed) => items = Raw.Resized(items, count, Math.Max(needed, items.Length == 0 ? 4 : items.Length * 2));

    private T* OpenGap(int index, int width)
    {
        int moved = count - index;
        SetCount(count + width);
        T* gap = Raw.Elements(items) + index;
        Raw.Copy(gap + width, gap, moved);
        return gap;
    }

    private Span<T> Part(int index, int length)
    {
        Throw.IfOutside(index, length, count);
        return Span<T>.Of(Raw.Elements(items) + index, length);
    }

    private Span<T> From(int startIndex, int length)
    {
        Searching.CheckWindow(startIndex, length, count);
        return Span<T>.Of(Raw.Elements(items) + startIndex, length);
    }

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
        object IEnumerator.Current => current;
        public void Dispose() { }
        void IEnumerator.Reset() => next = 0;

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

public static class CollectionExtensions
{
    public static void AddRange<T>(this List<T> list, params ReadOnlySpan<T> source)
    {
        int start = list.Count;
        list.SetCount(start + source.Length);
        source.CopyTo(list.Items.Slice(start));
    }

    public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key) => GetValueOrDefault(dictionary, key, default);
    public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key, TValue defaultValue) =>
        Throw.IfNull(dictionary, "dictionary").TryGetValue(key, out TValue value) ? value : defaultValue;
    public static ObjectModel.ReadOnlyCollection<T> AsReadOnly<T>(this IList<T> list) => new(list);
    public static bool Remove<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, out TValue value) => dictionary.TryGetValue(key, out value) && dictionary.Remove(key);

    public static bool TryAdd<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, TValue value)
    {
        if (dictionary.ContainsKey(key))
            return false;
        dictionary.Add(key, value);
        return true;
    }

    /// <summary>ICollection.CopyTo for a collection that can only be enumerated.</summary>
    internal static void CopyInto<T>(this IReadOnlyCollection<T> source, T[] array, int index)
    {
        if ((uint)index > (uint)Throw.IfNull(array, "array").Length)
            Throw.IndexPastEnd("index");
        if (array.Length - index < source.Count)
            Throw.Argument("Destination array is not long enough to copy all the items in the collection. Check array index and length.");
        for (IEnumerator<T> e = source.GetEnumerator(); e.MoveNext();)
            array[index++] = e.Current;
    }
}
