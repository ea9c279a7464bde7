namespace Internal;

/// <summary>
/// Introsort. It is not stable, so programs can see its choices: they are the ones that .NET documents,
/// insertion sort up to 16 elements, a median of three, and heapsort past twice the logarithm in depth.
/// </summary>
internal static unsafe class Sorting
{
    private const int InsertionLimit = 16;

    private interface IOrder<T>
    {
        int Compare(T a, T b);
        bool Less(T a, T b);
    }

    private struct Natural<T> : IOrder<T>
    {
        [MethodImpl(AggressiveInlining)] public int Compare(T a, T b) => Defaults.Compare(a, b);
        [MethodImpl(AggressiveInlining)] public bool Less(T a, T b) => Defaults.Less(a, b);
    }

    private struct ByComparer<T>(IComparer<T> comparer) : IOrder<T>
    {
        public int Compare(T a, T b) => comparer.Compare(a, b);
        public bool Less(T a, T b) => comparer.Compare(a, b) < 0;
    }

    private struct ByComparison<T>(Comparison<T> comparison) : IOrder<T>
    {
        public int Compare(T a, T b) => comparison(a, b);
        public bool Less(T a, T b) => comparison(a, b) < 0;
    }

    public static void Sort<T>(Span<T> items, Comparison<T> comparison) => Guarded(items, new ByComparison<T>(Throw.IfNull(comparison, "comparison")));

    public static void Sort<T>(Span<T> items, IComparer<T> comparer)
    {
        if (comparer == null)
            Guarded(items, new Natural<T>());
        else
            Guarded(items, new ByComparer<T>(comparer));
    }

    public static InvalidOperationException ComparisonFailed(Exception cause) => new("Failed to compare two elements in the array.", cause);

    private static void Guarded<T, O>(Span<T> items, O order) where O : struct, IOrder<T>
    {
        try { Quick(items.pointer, items.Length, 2 * (System.Numerics.BitOperations.Log2((uint)items.Length) + 1), order); }
        catch (Exception e) { throw ComparisonFailed(e); }
    }

    [MethodImpl(NoInlining)]
    private static void Quick<T, O>(T* items, int count, int depth, O order) where O : struct, IOrder<T>
    {
        while (count > InsertionLimit)
        {
            if (depth-- == 0)
            {
                Heap(items, count, order);
                return;
            }
            int pivot = Partition(items, count, order);
            Quick(items + pivot + 1, count - pivot - 1, depth, order);
            count = pivot;
        }
        if (count == 2)
            Arrange(items, items + 1, order);
        else if (count == 3)
            Arrange(items, items + 1, items + 2, order);
        else
            Insertion(items, count, order);
    }

    private static int Partition<T, O>(T* items, int count, O order) where O : struct, IOrder<T>
    {
        T* middle = items + (count - 1) / 2, parked = items + count - 2;
        Arrange(items, middle, parked + 1, order);
        T pivot = *middle;
        Swap(middle, parked);
        T* low = items, high = parked;
        while (true)
        {
            // The limits hold even if the order contradicts itself.
            while (low < parked && order.Less(*++low, pivot)) { }
            while (high > items && order.Less(pivot, *--high)) { }
            if (low >= high)
                break;
            Swap(low, high);
        }
        Swap(low, parked);
        return (int)(low - items);
    }

    private static void Insertion<T, O>(T* items, int count, O order) where O : struct, IOrder<T>
    {
        for (int i = 1; i < count; i++)
        {
            T item = items[i];
            T* hole = items + i;
            for (; hole > items && order.Less(item, hole[-1]); hole--)
                *hole = hole[-1];
            *hole = item;
        }
    }

    private static void Heap<T, O>(T* items, int count, O order) where O : struct, IOrder<T>
    {
        for (int i = count / 2 - 1; i >= 0; i--)
            Sink(items, i, count, order);
        while (--count > 0)
        {
            Swap(items, items + count);
            Sink(items, 0, count, order);
        }
    }

    private static void Sink<T, O>(T* items, int at, int count, O order) where O : struct, IOrder<T>
    {
        for (int child; at < count / 2; at = child)
        {
            child = 2 * at + 1;
            if (child + 1 < count && order.Less(items[child], items[child + 1]))
                child++;
            if (!order.Less(items[at], items[child]))
                return;
            Swap(items + at, items + child);
        }
    }

    private static void Arrange<T, O>(T* a, T* b, T* c, O order) where O : struct, IOrder<T>
    {
        Arrange(a, b, order);
        Arrange(a, c, order);
        Arrange(b, c, order);
    }

    private static void Arrange<T, O>(T* a, T* b, O order) where O : struct, IOrder<T>
    {
        if (order.Compare(*a, *b) > 0)
            Swap(a, b);
    }

    [MethodImpl(AggressiveInlining)]
    private static void Swap<T>(T* a, T* b)
    {
        T held = *a;
        *a = *b;
        *b = held;
    }
}

/// <summary>The searches that arrays, lists and strings share.</summary>
internal static unsafe class Searching
{
    /// <summary>Tests eight chars at a time, as two words: subtracting one sets the top bit of a lane that was zero.</summary>
    [MethodImpl(NoInlining)]
    public static int Char(char* text, int length, char sought)
    {
        const ulong Ones = 0x0001_0001_0001_0001, Tops = Ones << 15;
        ulong pattern = sought * Ones;
        char* at = text, end = text + length;
        for (; at + 8 <= end; at += 8)
        {
            ulong a = *(ulong*)at ^ pattern, b = *(ulong*)(at + 4) ^ pattern;
            if (((a - Ones & ~a | b - Ones & ~b) & Tops) != 0)
                break;
        }
        for (; at < end; at++)
            if (*at == sought)
                return (int)((byte*)at - (byte*)text >> 1);
        return -1;
    }

    /// <summary>Turns an index in a slice that begins at start into one in the whole; -1 stays.</summary>
    public static int Shift(int found, int start) => found < 0 ? -1 : found + start;

    public static void CheckWindow(int startIndex, int count, int length)
    {
        if ((uint)startIndex > (uint)length)
            Throw.IndexPastEnd("startIndex");
        if ((uint)count > (uint)(length - startIndex))
            Throw.Range("count", "Count must be positive and count must refer to a location within the string/array/collection.");
    }

    public static int Binary<T>(Span<T> items, int start, T value, IComparer<T> comparer)
    {
        try { return Bisect(items, start, value, comparer); }
        catch (Exception e) { throw Sorting.ComparisonFailed(e); }
    }

    private static int Bisect<T>(Span<T> items, int start, T value, IComparer<T> comparer)
    {
        int low = 0, high = items.Length - 1;
        while (low <= high)
        {
            int middle = low + (high - low >> 1), order = Defaults.Compare(items[middle], value, comparer);
            if (order == 0)
                return start + middle;
            if (order < 0)
                low = middle + 1;
            else
                high = middle - 1;
        }
        return ~(start + low);
    }

    public static int First<T>(Span<T> items, Predicate<T> match, bool wanted = true)
    {
        Throw.IfNull(match, "match");
        for (int i = 0; i < items.Length; i++)
            if (match(items[i]) == wanted)
                return i;
        return -1;
    }

    public static int Last<T>(Span<T> items, Predicate<T> match)
    {
        Throw.IfNull(match, "match");
        int i = items.Length - 1;
        while (i >= 0 && !match(items[i]))
            i--;
        return i;
    }

    public static List<T> All<T>(Span<T> items, Predicate<T> match)
    {
        Throw.IfNull(match, "match");
        var found = new List<T>();
        foreach (T item in items)
            if (match(item))
                found.Add(item);
        return found;
    }
}
