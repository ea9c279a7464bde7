namespace System.Collections.Generic;

public class Stack<T> : IEnumerable<T>
{
    private T[] items;
    private int count;

    public Stack() => items = Array.Empty<T>();

    public int Count => count;

    [MethodImpl(AggressiveInlining)]
    public T Peek()
    {
        if (count == 0)
            Throw.InvalidOperation("Stack empty.");
        return At(0);
    }

    public void Clear() => count = 0;

    extern IEnumerator<T> IEnumerable<T>.GetEnumerator();
    extern IEnumerator IEnumerable.GetEnumerator();

    [MethodImpl(AggressiveInlining)]
    public void Push(T item)
    {
        int at = count;
        T[] array = items;
        if ((uint)at >= (uint)array.Length)
            array = Grow();
        count = at + 1;
        Raw.Store(array, at, item);
    }

    [MethodImpl(AggressiveInlining)]
    public T Pop()
    {
        T item = Peek();
        count--;
        return item;
    }

    [MethodImpl(AggressiveInlining)]
    private T At(int depth) => items[count - 1 - depth];

    [MethodImpl(NoInlining)]
    private T[] Grow() => items = Raw.Resized(items, count, Math.Max(4, 2 * items.Length));
}

public unsafe class Queue<T> : IEnumerable<T>
{
    private int head;

    private T[] items;
    private int count;

    public Queue() => items = Array.Empty<T>();

    public int Count => count;

    extern IEnumerator<T> IEnumerable<T>.GetEnumerator();
    extern IEnumerator IEnumerable.GetEnumerator();

    [MethodImpl(AggressiveInlining)]
    public void Enqueue(T item)
    {
        if (count == items.Length)
            Grow();
        Raw.Store(items, Position(count++), item);
    }

    [MethodImpl(AggressiveInlining)]
    public T Dequeue()
    {
        if (count == 0)
            Throw.InvalidOperation("Queue empty.");
        T item = items[head];
        head = Position(1);
        count--;
        return item;
    }

    [MethodImpl(AggressiveInlining)]
    private int Position(int offset) => head + offset < items.Length ? head + offset : head + offset - items.Length;

    [MethodImpl(NoInlining)]
    private void Grow()
    {
        var larger = new T[Math.Max(4, 2 * items.Length)];
        Raw.Copy(Raw.Elements(larger), Raw.Elements(items) + head, items.Length - head);
        Raw.Copy(Raw.Elements(larger) + (items.Length - head), Raw.Elements(items), head);
        items = larger;
        head = 0;
    }
}
