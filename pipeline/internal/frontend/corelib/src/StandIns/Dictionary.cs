namespace System.Collections.Generic;

public readonly struct KeyValuePair<TKey, TValue>(TKey key, TValue value)
{
    public TKey Key => key;
    public TValue Value => value;
    public override string ToString() => "[" + key?.ToString() + ", " + value?.ToString() + "]";
}

public class Dictionary<TKey, TValue> : IEnumerable<KeyValuePair<TKey, TValue>>
{
    private HashTable<TKey, TValue> table;

    public Dictionary() => table = new();

    public int Count => table.Count;

    public TValue this[TKey key]
    {
        get
        {
            int index = table.Find(Checked(key));
            if (index < 0)
                Throw.KeyNotFound(key);
            return table.Entries[index].Value;
        }
        set => Slot(key, out _) = value;
    }

    public bool TryGetValue(TKey key, out TValue value) => ValueAt(table.Find(Checked(key)), out value);
    public bool Remove(TKey key) => table.Remove(Checked(key)) >= 0;

    [MethodImpl(AggressiveInlining)]
    internal ref TValue Slot(TKey key, out bool found)
    {
        int index = table.FindOrAdd(Checked(key), out found);
        return ref table.Entries[index].Value;
    }

    [MethodImpl(AggressiveInlining)]
    private bool ValueAt(int index, out TValue value)
    {
        value = index < 0 ? default : table.Entries[index].Value;
        return index >= 0;
    }

    [MethodImpl(AggressiveInlining)]
    private static TKey Checked(TKey key)
    {
        if (key is null)
            Throw.Null("key");
        return key;
    }

    [MethodImpl(AggressiveInlining)]
    public Enumerator GetEnumerator() => new(this);
    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        private readonly Dictionary<TKey, TValue> owner;
        private readonly int version;
        private int next;
        private KeyValuePair<TKey, TValue> current;

        [MethodImpl(AggressiveInlining)]
        internal Enumerator(Dictionary<TKey, TValue> owner)
        {
            this.owner = owner;
            version = owner.table.Version;
        }

        public KeyValuePair<TKey, TValue> Current => current;
        extern object IEnumerator.Current { get; }
        public void Dispose() { }
        extern void IEnumerator.Reset();

        [MethodImpl(AggressiveInlining)]
        public bool MoveNext()
        {
            if (!owner.table.Advance(ref next, version))
            {
                current = default;
                return false;
            }
            ref var entry = ref owner.table.Entries[next - 1];
            current = new(entry.Key, entry.Value);
            return true;
        }
    }
}
