namespace Internal;

/// <summary>
/// The table inside Dictionary. Entries lie in insertion order and are chained by bucket. A new
/// entry takes the place of the one removed last, which gives the order of enumeration that programs see on .NET.
/// </summary>
internal struct HashTable<TKey, TValue>
{
    private const int End = -1;
    /// <summary>A free entry's Next is this minus the next free index, so it is always below End.</summary>
    private const int FreeMark = -3;

    public struct Entry
    {
        public int Hash;
        public int Next;
        public TKey Key;
        public TValue Value;
    }

    /// <summary>One more than the index of each chain's first entry. The length is a power of two.</summary>
    private int[] buckets;
    public Entry[] Entries;
    private int used, firstFree;
    public int Count;
    /// <summary>Changes when an entry is added; removing does not disturb an enumeration.</summary>
    public int Version;

    public HashTable() => firstFree = End;

    /// <summary>The index of a key's entry, or a negative number.</summary>
    [MethodImpl(NoInlining)]
    public readonly int Find(TKey key) => Find(key, Defaults.Hash(key));

    [MethodImpl(AggressiveInlining)]
    public int FindOrAdd(TKey key, out bool found)
    {
        int index = Locate(key);
        found = index >= 0;
        return found ? index : ~index;
    }

    /// <summary>The index of the freed entry, whose value is still there, or a negative number.</summary>
    [MethodImpl(NoInlining)]
    public int Remove(TKey key)
    {
        int index = Find(key);
        if (index < 0)
            return index;
        Entry[] entries = Entries;
        int bucket = BucketOf(entries[index].Hash), previous = buckets[bucket] - 1;
        if (previous == index)
            buckets[bucket] = entries[index].Next + 1;
        else
        {
            while (entries[previous].Next != index)
                previous = entries[previous].Next;
            entries[previous].Next = entries[index].Next;
        }
        entries[index].Next = FreeMark - firstFree;
        firstFree = index;
        Count--;
        return index;
    }

    /// <summary>Steps an enumeration: next moves to just after the following live entry.</summary>
    [MethodImpl(AggressiveInlining)]
    public readonly bool Advance(ref int next, int version)
    {
        if (version != Version)
            Throw.Modified();
        while (next < used)
            if (Entries[next++].Next >= End)
                return true;
        return false;
    }

    [MethodImpl(NoInlining)]
    public int Reserve(int capacity)
    {
        if (capacity <= (Entries?.Length ?? 0))
            return Entries?.Length ?? 0;
        int size = checked((int)System.Numerics.BitOperations.RoundUpToPowerOf2((uint)Math.Max(capacity, 4)));
        Entry[] entries = Entries = Entries == null ? new Entry[size] : Raw.Resized(Entries, used, size);
        buckets = new int[checked(2 * size)];
        for (int i = 0; i < used; i++)
            if (entries[i].Next >= End)
                Link(ref entries[i], i);
        return size;
    }

    /// <summary>
    /// Consecutive hashes stay in consecutive buckets, which the cache likes. The bits above the table's
    /// size shift them pseudo-randomly, so hashes with a stride still spread.
    /// </summary>
    [MethodImpl(AggressiveInlining)]
    private readonly int BucketOf(int hash) =>
        hash + (int)((ulong)(uint)(hash & -buckets.Length) * 0x9E3779B9 >> 32) & buckets.Length - 1;

    /// <summary>The index of a key's entry, complemented if it had to be added.</summary>
    [MethodImpl(NoInlining)]
    private int Locate(TKey key)
    {
        int hash = Defaults.Hash(key), index = Find(key, hash);
        return index >= 0 ? index : ~Add(key, hash);
    }

    [MethodImpl(AggressiveInlining)]
    private readonly int Find(TKey key, int hash)
    {
        Entry[] entries = Entries;
        if (entries == null)
            return End;
        for (int index = buckets[BucketOf(hash)] - 1; (uint)index < (uint)entries.Length;)
        {
            ref Entry entry = ref entries[index];
            if (entry.Hash == hash && Defaults.Equal(entry.Key, key))
                return index;
            index = entry.Next;
        }
        return End;
    }

    [MethodImpl(NoInlining)]
    private int Add(TKey key, int hash)
    {
        int index = firstFree;
        if (index != End)
            firstFree = FreeMark - Entries[index].Next;
        else
        {
            if (Entries == null || used == Entries.Length)
                Reserve(used + 1);
            index = used++;
        }
        ref Entry entry = ref Entries[index];
        entry.Hash = hash;
        entry.Key = key;
        entry.Value = default;
        Link(ref entry, index);
        Count++;
        Version++;
        return index;
    }

    [MethodImpl(AggressiveInlining)]
    private readonly void Link(ref Entry entry, int index)
    {
        ref int head = ref buckets[BucketOf(entry.Hash)];
        entry.Next = head - 1;
        head = index + 1;
    }
}
