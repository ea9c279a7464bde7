// What .NET builds on its own records of delegates, or makes by reflection.
namespace Internal.Patches;

[Patch("System.Collections.Generic.IArraySortHelper`1")] internal interface IArraySortHelper<T> { }
[Patch("System.Collections.Generic.IArraySortHelper`2")] internal interface IArraySortHelper<TKey, TValue> { }
[Patch("System.Collections.Generic.GenericArraySortHelper`1")] internal sealed class GenericArraySortHelper<T> : IArraySortHelper<T> { }
[Patch("System.Collections.Generic.GenericArraySortHelper`2")] internal sealed class GenericArraySortHelper<TKey, TValue>
    : IArraySortHelper<TKey, TValue> { }

[Patch("System.Collections.Generic.ArraySortHelper`1")]
internal sealed class ArraySortHelper<T> : IArraySortHelper<T>
{
    public static IArraySortHelper<T> CreateArraySortHelper() =>
        Intrinsics.Is<T, IComparable<T>>() ? new GenericArraySortHelper<T>() : new ArraySortHelper<T>();
}

[Patch("System.Collections.Generic.ArraySortHelper`2")]
internal sealed class ArraySortHelper<TKey, TValue> : IArraySortHelper<TKey, TValue>
{
    public static IArraySortHelper<TKey, TValue> CreateArraySortHelper() =>
        Intrinsics.Is<TKey, IComparable<TKey>>() ? new GenericArraySortHelper<TKey, TValue>() : new ArraySortHelper<TKey, TValue>();
}

[Patch("System.MulticastDelegate")]
internal sealed class MulticastDelegatePatch
{
    public object TryGetAt(int index)
    {
        var self = Unsafe.As<Delegate>(this);
        return self.list == null ? (index == 0 ? self : null) : (uint)index < (uint)self.list.Length ? self.list[index] : null;
    }
}

// The interfaces of arrays, and the types that only a program on .NET's class library needs.

[Patch("System.IComparable`1")] internal interface IComparable<in T> { }

[Patch("System.Collections.Generic.IReadOnlyCollection`1")]
internal interface IReadOnlyCollection<out T> : IEnumerable<T>
{
    int Count { get; }
}

[Patch("System.Collections.Generic.IReadOnlyList`1")]
internal interface IReadOnlyList<out T> : IReadOnlyCollection<T>
{
    T this[int index] { get; }
}

[Patch("System.Collections.Generic.ICollection`1")]
internal interface ICollection<T> : IEnumerable<T>
{
    int Count { get; }
    bool IsReadOnly { get; }
    void Add(T item);
    void Clear();
    bool Contains(T item);
    void CopyTo(T[] array, int arrayIndex);
    bool Remove(T item);
}

[Patch("System.Collections.Generic.IList`1")]
internal interface IList<T> : ICollection<T>
{
    T this[int index] { get; set; }
    int IndexOf(T item);
    void Insert(int index, T item);
    void RemoveAt(int index);
}

[Patch("System.TypeLoadException")]
internal sealed class TypeLoadException : Exception
{
    public extern TypeLoadException(string message);
}
