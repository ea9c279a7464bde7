// With one thread these are the plain collections, enumerated from a snapshot so that they may change meanwhile.
namespace System.Collections.Concurrent;

/// <summary>Enumerates in insertion order, where .NET's order depends on the hashes.</summary>
public class ConcurrentDictionary<TKey, TValue> : IReadOnlyCollection<KeyValuePair<TKey, TValue>>
{
    private readonly Dictionary<TKey, TValue> items = new();

    public int Count => items.Count;
    public bool IsEmpty => Count == 0;
    public ICollection<TKey> Keys => new List<TKey>(items.Keys).AsReadOnly();
    public ICollection<TValue> Values => new List<TValue>(items.Values).AsReadOnly();
    public TValue this[TKey key] { get => items[key]; set => items[key] = value; }

    public bool ContainsKey(TKey key) => items.ContainsKey(key);
    public bool TryAdd(TKey key, TValue value) => items.TryAdd(key, value);
    public bool TryGetValue(TKey key, out TValue value) => items.TryGetValue(key, out value);
    public bool TryRemove(TKey key, out TValue value) => items.Remove(key, out value);
    public void Clear() => items.Clear();
    public TValue GetOrAdd(TKey key, TValue value) => TryAdd(key, value) ? value : items[key];
    public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory) => TryGetValue(key, out TValue value) ? value : GetOrAdd(key, valueFactory(key));
    public TValue AddOrUpdate(TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory) => AddOrUpdate(key, _ => addValue, updateValueFactory);
    public TValue AddOrUpdate(TKey key, Func<TKey, TValue> addValueFactory, Func<TKey, TValue, TValue> updateValueFactory) =>
        items[key] = TryGetValue(key, out TValue value) ? updateValueFactory(key, value) : addValueFactory(key);
    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => new List<KeyValuePair<TKey, TValue>>(items).GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

public class ConcurrentQueue<T> : IReadOnlyCollection<T>
{
    private readonly Queue<T> items = new();

    public int Count => items.Count;
    public bool IsEmpty => Count == 0;

    public void Enqueue(T item) => items.Enqueue(item);
    public bool TryDequeue(out T result) => items.TryDequeue(out result);
    public bool TryPeek(out T result) => items.TryPeek(out result);
    public T[] ToArray() => items.ToArray();
    public IEnumerator<T> GetEnumerator() => new ArrayEnumerator<T>(ToArray(), Count);
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

public class ConcurrentBag<T> : IReadOnlyCollection<T>
{
    private readonly Stack<T> items = new();

    public int Count => items.Count;
    public bool IsEmpty => Count == 0;

    public void Add(T item) => items.Push(item);
    public bool TryTake(out T result) => items.TryPop(out result);
    public T[] ToArray() => items.ToArray();
    public IEnumerator<T> GetEnumerator() => new ArrayEnumerator<T>(ToArray(), Count);
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
