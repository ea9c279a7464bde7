namespace System.Linq;

public interface IGrouping<out TKey, out TElement> : IEnumerable<TElement>
{
    TKey Key { get; }
}

public interface ILookup<TKey, TElement> : IEnumerable<IGrouping<TKey, TElement>>
{
    int Count { get; }
    IEnumerable<TElement> this[TKey key] { get; }
    bool Contains(TKey key);
}

/// <summary>ThenBy works on the library's own orderings only.</summary>
public interface IOrderedEnumerable<out TElement> : IEnumerable<TElement> { }

/// <summary>The operators that sort, group and join.</summary>
public static partial class Enumerable
{
    public static IOrderedEnumerable<T> Order<T>(this IEnumerable<T> source) => source.OrderBy(item => item);
    public static IOrderedEnumerable<T> Order<T>(this IEnumerable<T> source, IComparer<T> comparer) => source.OrderBy(item => item, comparer);
    public static IOrderedEnumerable<T> OrderDescending<T>(this IEnumerable<T> source) => source.OrderByDescending(item => item);
    public static IOrderedEnumerable<T> OrderBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => source.OrderBy(keySelector, null);
    public static IOrderedEnumerable<T> OrderByDescending<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => source.OrderByDescending(keySelector, null);
    public static IOrderedEnumerable<T> ThenBy<T, TKey>(this IOrderedEnumerable<T> source, Func<T, TKey> keySelector) => source.ThenBy(keySelector, null);
    public static IOrderedEnumerable<T> ThenByDescending<T, TKey>(this IOrderedEnumerable<T> source, Func<T, TKey> keySelector) => source.ThenByDescending(keySelector, null);
    public static IOrderedEnumerable<T> OrderBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector, IComparer<TKey> comparer) =>
        new Ordering<T, TKey>(Source(source), null, keySelector, comparer, false);
    public static IOrderedEnumerable<T> OrderByDescending<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector, IComparer<TKey> comparer) =>
        new Ordering<T, TKey>(Source(source), null, keySelector, comparer, true);
    public static IOrderedEnumerable<T> ThenBy<T, TKey>(this IOrderedEnumerable<T> source, Func<T, TKey> keySelector, IComparer<TKey> comparer) =>
        new Ordering<T, TKey>(null, (Ordering<T>)Source(source), keySelector, comparer, false);
    public static IOrderedEnumerable<T> ThenByDescending<T, TKey>(this IOrderedEnumerable<T> source, Func<T, TKey> keySelector, IComparer<TKey> comparer) =>
        new Ordering<T, TKey>(null, (Ordering<T>)Source(source), keySelector, comparer, true);

    public static ILookup<TKey, T> ToLookup<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => source.ToLookup(keySelector, item => item);
    public static ILookup<TKey, TElement> ToLookup<T, TKey, TElement>(this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
        Groups<TKey, TElement>.Of(source.Needs(keySelector).Needs(elementSelector), keySelector, elementSelector, null);
    public static IEnumerable<IGrouping<TKey, T>> GroupBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => source.GroupBy(keySelector, item => item);
    public static IEnumerable<IGrouping<TKey, T>> GroupBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
        Deferred(source.Needs(keySelector), all => Groups<TKey, T>.Of(all, keySelector, item => item, comparer));
    public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<T, TKey, TElement>(this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
        Deferred(source.Needs(keySelector).Needs(elementSelector), all => all.ToLookup(keySelector, elementSelector));
    public static IEnumerable<TResult> GroupBy<T, TKey, TResult>(this IEnumerable<T> source, Func<T, TKey> keySelector, Func<TKey, IEnumerable<T>, TResult> resultSelector) =>
        source.GroupBy(keySelector).Needs(resultSelector).Select(group => resultSelector(group.Key, group));
    public static IEnumerable<KeyValuePair<TKey, int>> CountBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> keyComparer = null) =>
        source.GroupBy(keySelector, keyComparer).Select(group => KeyValuePair.Create(group.Key, group.Count()));

    public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer, IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector) =>
        Flatten(outer.GroupJoin(inner, outerKeySelector, innerKeySelector, (item, matches) => matches.Select(match => resultSelector(item, match))).Needs(resultSelector));

    public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer, IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector, Func<TOuter, IEnumerable<TInner>, TResult> resultSelector) =>
        Deferred(Throw.IfNull(outer, "outer").Needs(inner).Needs(outerKeySelector).Needs(innerKeySelector).Needs(resultSelector), all =>
        {
            ILookup<TKey, TInner> groups = inner.ToLookup(innerKeySelector);
            return all.Select(item => resultSelector(item, outerKeySelector(item) is { } key ? groups[key] : Empty<TInner>()));
        });

    private abstract class Ordering<T>(IEnumerable<T> source) : IOrderedEnumerable<T>
    {
        public IEnumerable<T> Unordered => source;

        /// <summary>Compares two items by their indices. Every key is computed once.</summary>
        public abstract Comparison<int> Prepare(T[] items);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public IEnumerator<T> GetEnumerator()
        {
            T[] items = source.ToArray();
            Comparison<int> byKeys = Prepare(items);
            var order = new int[items.Length];
            for (int i = 0; i < order.Length; i++)
                order[i] = i;
            Array.Sort(order, (a, b) => a != b && byKeys(a, b) is not 0 and var sign ? sign : a - b);
            foreach (int index in order)
                yield return items[index];
        }
    }

    private sealed class Ordering<T, TKey>(IEnumerable<T> source, Ordering<T> earlier, Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending)
        : Ordering<T>(source ?? earlier.Unordered)
    {
        private readonly Func<T, TKey> keyOf = Throw.IfNull(keySelector, "keySelector");

        public override Comparison<int> Prepare(T[] items)
        {
            Comparison<int> first = earlier?.Prepare(items);
            var keys = new TKey[items.Length];
            for (int i = 0; i < keys.Length; i++)
                Raw.Store(keys, i, keyOf(items[i]));
            return (a, b) => first?.Invoke(a, b) is int sign and not 0 ? sign : Defaults.Compare(keys[descending ? b : a], keys[descending ? a : b], comparer);
        }
    }

    private sealed class Group<TKey, TElement>(TKey key) : List<TElement>, IGrouping<TKey, TElement>
    {
        public TKey Key => key;
    }

    private sealed class Groups<TKey, TElement>(IEqualityComparer<TKey> comparer) : ILookup<TKey, TElement>
    {
        private HashTable<TKey, Group<TKey, TElement>> table = new(0, comparer);

        public static Groups<TKey, TElement> Of<T>(IEnumerable<T> source, Func<T, TKey> keyOf, Func<T, TElement> elementOf, IEqualityComparer<TKey> comparer)
        {
            var groups = new Groups<TKey, TElement>(comparer);
            foreach (T item in source)
            {
                TKey key = keyOf(item);
                int index = groups.table.FindOrAdd(key, out _);
                (groups.table.Entries[index].Value ??= new(key)).Add(elementOf(item));
            }
            return groups;
        }

        public int Count => table.Count;
        public IEnumerable<TElement> this[TKey key] => table.Find(key) is >= 0 and var index ? table.Entries[index].Value : Empty<TElement>();
        public bool Contains(TKey key) => table.Find(key) >= 0;
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public IEnumerator<IGrouping<TKey, TElement>> GetEnumerator()
        {
            for (int i = 0; i < table.Count; i++)
                yield return table.Entries[i].Value;
        }
    }
}
