namespace System.Linq;

/// <summary>The operators that give a sequence. Each does its work when enumerated.</summary>
public static partial class Enumerable
{
    public static IEnumerable<T> Empty<T>() => Array.Empty<T>();
    public static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> source) => source;

    public static IEnumerable<int> Range(int start, int count)
    {
        if (count < 0 || (long)start + count - 1 > int.MaxValue)
            Throw.Range("count");
        return Run(start, count);
        static IEnumerable<int> Run(int start, int count)
        {
            for (int i = 0; i < count; i++)
                yield return start + i;
        }
    }

    public static IEnumerable<T> Repeat<T>(T element, int count) => Range(0, count).Select(_ => element);

    public static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, bool> predicate)
    {
        return Run(Source(source), Throw.IfNull(predicate, "predicate"));
        static IEnumerable<T> Run(IEnumerable<T> source, Func<T, bool> predicate)
        {
            foreach (T item in source)
                if (predicate(item))
                    yield return item;
        }
    }

    public static IEnumerable<TResult> Select<T, TResult>(this IEnumerable<T> source, Func<T, TResult> selector)
    {
        return Run(Source(source), Throw.IfNull(selector, "selector"));
        static IEnumerable<TResult> Run(IEnumerable<T> source, Func<T, TResult> selector)
        {
            foreach (T item in source)
                yield return selector(item);
        }
    }

    public static IEnumerable<(int Index, T Item)> Index<T>(this IEnumerable<T> source)
    {
        return Run(Source(source));
        static IEnumerable<(int, T)> Run(IEnumerable<T> source)
        {
            int index = 0;
            foreach (T item in source)
                yield return (index++, item);
        }
    }

    public static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) => source.Needs(predicate).Index().Where(p => predicate(p.Item, p.Index)).Select(p => p.Item);
    public static IEnumerable<TResult> Select<T, TResult>(this IEnumerable<T> source, Func<T, int, TResult> selector) => source.Needs(selector).Index().Select(p => selector(p.Item, p.Index));
    public static IEnumerable<TResult> SelectMany<T, TResult>(this IEnumerable<T> source, Func<T, IEnumerable<TResult>> selector) => Flatten(source.Select(selector));
    public static IEnumerable<TResult> SelectMany<T, TResult>(this IEnumerable<T> source, Func<T, int, IEnumerable<TResult>> selector) => Flatten(source.Select(selector));
    public static IEnumerable<TResult> SelectMany<T, TPart, TResult>(this IEnumerable<T> source, Func<T, IEnumerable<TPart>> collectionSelector, Func<T, TPart, TResult> resultSelector) =>
        source.Needs(collectionSelector).Needs(resultSelector).SelectMany(item => collectionSelector(item).Select(part => resultSelector(item, part)));
    public static IEnumerable<T> Concat<T>(this IEnumerable<T> first, IEnumerable<T> second) => Flatten(new[] { Throw.IfNull(first, "first"), Throw.IfNull(second, "second") });
    public static IEnumerable<T> Append<T>(this IEnumerable<T> source, T element) => Source(source).Concat(new[] { element });
    public static IEnumerable<T> Prepend<T>(this IEnumerable<T> source, T element) => new[] { element }.Concat(Source(source));

    public static IEnumerable<T> Take<T>(this IEnumerable<T> source, int count)
    {
        return Run(Source(source), count);
        static IEnumerable<T> Run(IEnumerable<T> source, int count)
        {
            if (count <= 0)
                yield break;
            foreach (T item in source)
            {
                yield return item;
                if (--count == 0)
                    break;
            }
        }
    }

    public static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate)
    {
        return Run(Source(source), Throw.IfNull(predicate, "predicate"));
        static IEnumerable<T> Run(IEnumerable<T> source, Func<T, bool> predicate)
        {
            foreach (T item in source)
            {
                if (!predicate(item))
                    break;
                yield return item;
            }
        }
    }

    public static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate) => Deferred(source.Needs(predicate), all =>
    {
        bool skipping = true;
        return all.Where(item => !(skipping = skipping && predicate(item)));
    });

    public static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) => source.Needs(predicate).Index().TakeWhile(p => predicate(p.Item, p.Index)).Select(p => p.Item);
    public static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) => source.Needs(predicate).Index().SkipWhile(p => predicate(p.Item, p.Index)).Select(p => p.Item);
    public static IEnumerable<T> Skip<T>(this IEnumerable<T> source, int count) => source.Where((_, index) => index >= count);
    public static IEnumerable<T> TakeLast<T>(this IEnumerable<T> source, int count) => Buffered(source, list => list.Skip(list.Count - Math.Max(count, 0)));
    public static IEnumerable<T> SkipLast<T>(this IEnumerable<T> source, int count) => Buffered(source, list => list.Take(list.Count - Math.Max(count, 0)));
    public static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source) => source.DefaultIfEmpty(default);
    public static IEnumerable<T> Reverse<T>(this T[] source) => Reverse((IEnumerable<T>)source);

    public static IEnumerable<T> Reverse<T>(this IEnumerable<T> source) => Buffered<T, T>(source, list =>
    {
        list.Reverse();
        return list;
    });

    public static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source, T defaultValue)
    {
        return Run(Source(source), defaultValue);
        static IEnumerable<T> Run(IEnumerable<T> source, T defaultValue)
        {
            bool empty = true;
            foreach (T item in source)
            {
                empty = false;
                yield return item;
            }
            if (empty)
                yield return defaultValue;
        }
    }

    public static IEnumerable<T[]> Chunk<T>(this IEnumerable<T> source, int size)
    {
        Source(source);
        if (size < 1)
            Throw.Range("size");
        return Run(source, size);
        static IEnumerable<T[]> Run(IEnumerable<T> source, int size)
        {
            var chunk = new List<T>();
            foreach (T item in source)
            {
                chunk.Add(item);
                if (chunk.Count < size)
                    continue;
                yield return chunk.ToArray();
                chunk.Clear();
            }
            if (chunk.Count > 0)
                yield return chunk.ToArray();
        }
    }

    public static IEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>(this IEnumerable<TFirst> first, IEnumerable<TSecond> second) => first.Zip(second, (a, b) => (a, b));

    public static IEnumerable<TResult> Zip<TFirst, TSecond, TResult>(this IEnumerable<TFirst> first, IEnumerable<TSecond> second, Func<TFirst, TSecond, TResult> resultSelector)
    {
        return Run(Throw.IfNull(first, "first"), Throw.IfNull(second, "second"), Throw.IfNull(resultSelector, "resultSelector"));
        static IEnumerable<TResult> Run(IEnumerable<TFirst> first, IEnumerable<TSecond> second, Func<TFirst, TSecond, TResult> combine)
        {
            using IEnumerator<TFirst> a = first.GetEnumerator();
            using IEnumerator<TSecond> b = second.GetEnumerator();
            while (a.MoveNext() && b.MoveNext())
                yield return combine(a.Current, b.Current);
        }
    }

    public static IEnumerable<TResult> Cast<TResult>(this IEnumerable source) => source as IEnumerable<TResult> ?? Objects(Throw.IfNull(source, "source")).Select(item => (TResult)item);
    public static IEnumerable<TResult> OfType<TResult>(this IEnumerable source) => Objects(Throw.IfNull(source, "source")).Where(item => item is TResult).Select(item => (TResult)item);

    public static IEnumerable<T> Distinct<T>(this IEnumerable<T> source) => source.Distinct(null);
    public static IEnumerable<T> Distinct<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer) => Deferred(source, all => all.Where(new HashSet<T>(comparer).Add));
    public static IEnumerable<T> Union<T>(this IEnumerable<T> first, IEnumerable<T> second) => first.Concat(second).Distinct();
    public static IEnumerable<T> Intersect<T>(this IEnumerable<T> first, IEnumerable<T> second) => Deferred(Throw.IfNull(first, "first").Needs(second), all => all.Where(new HashSet<T>(second).Remove));
    public static IEnumerable<T> Except<T>(this IEnumerable<T> first, IEnumerable<T> second) => Deferred(Throw.IfNull(first, "first").Needs(second), all => all.Where(new HashSet<T>(second).Add));

    public static IEnumerable<T> DistinctBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => Deferred(source.Needs(keySelector), all =>
    {
        var seen = new HashSet<TKey>();
        return all.Where(item => seen.Add(keySelector(item)));
    });

    private static IEnumerable<T> Source<T>(IEnumerable<T> source) => Throw.IfNull(source, "source");

    /// <summary>Refuses a null source, then a null argument, while the query is built and not when it runs.</summary>
    private static IEnumerable<T> Needs<T>(this IEnumerable<T> source, object argument, [CallerArgumentExpression("argument")] string name = null)
    {
        Source(source);
        Throw.IfNull(argument, name);
        return source;
    }

    /// <summary>Builds a query anew for each enumeration, so that it may hold state.</summary>
    private static IEnumerable<TResult> Deferred<T, TResult>(IEnumerable<T> source, Func<IEnumerable<T>, IEnumerable<TResult>> query) => new Query<T, TResult>(Source(source), query);
    private static IEnumerable<TResult> Buffered<T, TResult>(IEnumerable<T> source, Func<List<T>, IEnumerable<TResult>> query) => Deferred(source, all => query(new List<T>(all)));

    private sealed class Query<T, TResult>(IEnumerable<T> source, Func<IEnumerable<T>, IEnumerable<TResult>> build) : IEnumerable<TResult>
    {
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public IEnumerator<TResult> GetEnumerator()
        {
            foreach (TResult item in build(source))
                yield return item;
        }
    }

    private static IEnumerable<T> Flatten<T>(IEnumerable<IEnumerable<T>> parts)
    {
        foreach (IEnumerable<T> part in parts)
            foreach (T item in part)
                yield return item;
    }

    private static IEnumerable<object> Objects(IEnumerable source)
    {
        foreach (object item in source)
            yield return item;
    }
}
