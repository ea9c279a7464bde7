namespace System.Collections
{
    public struct DictionaryEntry(object key, object value)
    {
        public object Key { get; set; } = key;
        public object Value { get; set; } = value;
    }

    public interface IDictionaryEnumerator : IEnumerator
    {
        DictionaryEntry Entry { get; }
        object Key { get; }
        object Value { get; }
    }

    public interface IDictionary : ICollection
    {
        object this[object key] { get; set; }
        ICollection Keys { get; }
        ICollection Values { get; }
        void Add(object key, object value);
        void Clear();
        bool Contains(object key);
        new IDictionaryEnumerator GetEnumerator();
        void Remove(object key);
    }

    /// <summary>Enumerates in insertion order, where .NET's order depends on the hashes.</summary>
    public class Hashtable(int capacity) : IDictionary
    {
        private readonly Dictionary<object, object> items = new(capacity);

        public Hashtable() : this(0) { }

        public virtual int Count => items.Count;
        public virtual ICollection Keys => new List<object>(items.Keys);
        public virtual ICollection Values => new List<object>(items.Values);
        public virtual object this[object key] { get => items.TryGetValue(key, out object value) ? value : null; set => items[key] = value; }

        public virtual void Add(object key, object value) => items.Add(key, value);
        public virtual void Remove(object key) => items.Remove(key);
        public virtual void Clear() => items.Clear();
        public virtual bool Contains(object key) => items.ContainsKey(key);
        public virtual bool ContainsKey(object key) => items.ContainsKey(key);
        public virtual bool ContainsValue(object value) => items.ContainsValue(value);
        public virtual IDictionaryEnumerator GetEnumerator() => new Enumerator(items);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public virtual void CopyTo(Array array, int arrayIndex)
        {
            for (IDictionaryEnumerator e = GetEnumerator(); e.MoveNext();)
                array.SetValue(e.Current, arrayIndex++);
        }

        private sealed class Enumerator(Dictionary<object, object> items) : IDictionaryEnumerator
        {
            private Dictionary<object, object>.Enumerator inner = items.GetEnumerator();

            public object Key => inner.Current.Key;
            public object Value => inner.Current.Value;
            public DictionaryEntry Entry => new(Key, Value);
            public object Current => Entry;
            public bool MoveNext() => inner.MoveNext();
            public void Reset() => inner = items.GetEnumerator();
        }
    }

    public class ArrayList(int capacity) : IList
    {
        private readonly List<object> items = new(capacity);

        public ArrayList() : this(0) { }
        public ArrayList(ICollection c) : this(0) => AddRange(c);

        public virtual int Count => items.Count;
        public virtual bool IsFixedSize => false;
        public virtual bool IsReadOnly => false;
        public virtual object this[int index] { get => items[index]; set => items[index] = value; }

        public virtual void Insert(int index, object value) => items.Insert(index, value);
        public virtual void Remove(object obj) => items.Remove(obj);
        public virtual void RemoveAt(int index) => items.RemoveAt(index);
        public virtual void Clear() => items.Clear();
        public virtual bool Contains(object item) => items.Contains(item);
        public virtual int IndexOf(object value) => items.IndexOf(value);
        public virtual void Reverse() => items.Reverse();
        public virtual void Sort() => items.Sort();
        public virtual void Sort(IComparer comparer) => items.Sort(comparer.Compare);
        public virtual object[] ToArray() => items.ToArray();
        public virtual void CopyTo(Array array, int arrayIndex) => ((ICollection)items).CopyTo(array, arrayIndex);
        public virtual IEnumerator GetEnumerator() => items.GetEnumerator();

        public virtual int Add(object value)
        {
            items.Add(value);
            return items.Count - 1;
        }

        public virtual void AddRange(ICollection c)
        {
            var added = new object[Throw.IfNull(c, "c").Count];
            c.CopyTo(added, 0);
            items.AddRange(added);
        }
    }

    public sealed class BitArray
    {
        private readonly uint[] words;

        public BitArray(int length) : this(length, false) { }

        public BitArray(int length, bool defaultValue)
        {
            Throw.IfNegative(length, "length");
            Length = length;
            words = new uint[(length + 31L) / 32];
            SetAll(defaultValue);
        }

        public int Length { get; }
        public int Count => Length;
        public bool this[int index] { get => Get(index); set => Set(index, value); }

        [MethodImpl(AggressiveInlining)] public bool Get(int index) => (Word(index) >> index & 1) != 0;
        [MethodImpl(AggressiveInlining)] public void Set(int index, bool value) => Word(index) = value ? Word(index) | 1u << index : Word(index) & ~(1u << index);
        public void SetAll(bool value) => new Span<uint>(words).Fill(value ? uint.MaxValue : 0);

        [MethodImpl(AggressiveInlining)]
        private ref uint Word(int index)
        {
            if ((uint)index >= (uint)Length)
                Throw.Index();
            return ref words[index >> 5];
        }
    }
}

namespace System.Collections.ObjectModel
{
    public class Collection<T>(IList<T> list) : IList<T>, IReadOnlyList<T>
    {
        public Collection() : this(new List<T>()) { }

        protected IList<T> Items { get; } = Throw.IfNull(list, "list");
        public int Count => Items.Count;
        public T this[int index] { get => Items[index]; set => SetItem(Below(index, Count), value); }
        bool ICollection<T>.IsReadOnly => Items.IsReadOnly;

        public void Add(T item) => InsertItem(Count, item);
        public void Insert(int index, T item) => InsertItem(Below(index, Count + 1), item);
        public void RemoveAt(int index) => RemoveItem(Below(index, Count));
        public void Clear() => ClearItems();
        public bool Contains(T item) => Items.Contains(item);
        public int IndexOf(T item) => Items.IndexOf(item);
        public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);
        public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public bool Remove(T item)
        {
            int index = IndexOf(item);
            if (index >= 0)
                RemoveItem(index);
            return index >= 0;
        }

        protected virtual void InsertItem(int index, T item) => Items.Insert(index, item);
        protected virtual void SetItem(int index, T item) => Items[index] = item;
        protected virtual void RemoveItem(int index) => Items.RemoveAt(index);
        protected virtual void ClearItems() => Items.Clear();

        private static int Below(int index, int limit)
        {
            if ((uint)index >= (uint)limit)
                Throw.Index();
            return index;
        }
    }

    public class ReadOnlyCollection<T>(IList<T> list) : IList<T>, IReadOnlyList<T>
    {
        private readonly IList<T> items = Throw.IfNull(list, "list");

        public int Count => items.Count;
        public T this[int index] => items[index];
        T IList<T>.this[int index] { get => items[index]; set => throw Throw.ReadOnly(); }
        bool ICollection<T>.IsReadOnly => true;

        public bool Contains(T value) => items.Contains(value);
        public int IndexOf(T value) => items.IndexOf(value);
        public void CopyTo(T[] array, int index) => items.CopyTo(array, index);
        public IEnumerator<T> GetEnumerator() => items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection<T>.Add(T value) => throw Throw.ReadOnly();
        bool ICollection<T>.Remove(T value) => throw Throw.ReadOnly();
        void ICollection<T>.Clear() => throw Throw.ReadOnly();
        void IList<T>.Insert(int index, T value) => throw Throw.ReadOnly();
        void IList<T>.RemoveAt(int index) => throw Throw.ReadOnly();
    }
}

namespace System.Buffers
{
    public delegate void SpanAction<T, in TArg>(Span<T> span, TArg arg);

    public abstract class ArrayPool<T>
    {
        public static ArrayPool<T> Shared => field ??= Create();

        public static ArrayPool<T> Create() => new BySize();
        public abstract T[] Rent(int minimumLength);
        public abstract void Return(T[] array, bool clearArray = false);

        /// <summary>Keeps a stack of free arrays for each power of two from 16.</summary>
        private sealed class BySize : ArrayPool<T>
        {
            private readonly Stack<T[]>[] free = new Stack<T[]>[32];

            public override T[] Rent(int minimumLength)
            {
                Throw.IfNegative(minimumLength, "minimumLength");
                int order = Order(minimumLength);
                return minimumLength == 0 ? Array.Empty<T>() : free[order]?.Count > 0 ? free[order].Pop() : new T[1 << order];
            }

            public override void Return(T[] array, bool clearArray = false)
            {
                if (Throw.IfNull(array, "array").Length == 0)
                    return;
                int order = Order(array.Length);
                if (array.Length != 1 << order)
                    Throw.Argument("The buffer is not associated with this pool and may not be returned to it.", "array");
                if (clearArray)
                    Array.Clear(array);
                (free[order] ??= new()).Push(array);
            }

            private static int Order(int length) => Numerics.BitOperations.Log2((uint)(length - 1) | 15) + 1;
        }
    }
}
