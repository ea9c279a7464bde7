namespace System.Collections.Generic;

public sealed class LinkedListNode<T>(T value)
{
    internal LinkedListNode<T> previous, next;
    private T item = value;

    public LinkedList<T> List { get; internal set; }
    public LinkedListNode<T> Previous => previous;
    public LinkedListNode<T> Next => next;
    public T Value { get => item; set => item = value; }
    public ref T ValueRef => ref item;
}

public class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T>
{
    private LinkedListNode<T> first, last;
    private int version;

    public LinkedList() { }

    public LinkedList(IEnumerable<T> collection)
    {
        foreach (T item in Throw.IfNull(collection, "collection"))
            AddLast(item);
    }

    public int Count { get; private set; }
    public LinkedListNode<T> First => first;
    public LinkedListNode<T> Last => last;
    bool ICollection<T>.IsReadOnly => false;

    public LinkedListNode<T> AddFirst(T value) => Link(null, new(value), first);
    public LinkedListNode<T> AddLast(T value) => Link(last, new(value), null);
    public LinkedListNode<T> AddBefore(LinkedListNode<T> node, T value) => Link(Own(node).previous, new(value), node);
    public LinkedListNode<T> AddAfter(LinkedListNode<T> node, T value) => Link(Own(node), new(value), node.next);
    public void AddFirst(LinkedListNode<T> node) => Link(null, node, first);
    public void AddLast(LinkedListNode<T> node) => Link(last, node, null);
    public void AddBefore(LinkedListNode<T> node, LinkedListNode<T> newNode) => Link(Own(node).previous, newNode, node);
    public void AddAfter(LinkedListNode<T> node, LinkedListNode<T> newNode) => Link(Own(node), newNode, node.next);
    void ICollection<T>.Add(T value) => AddLast(value);
    public void RemoveFirst() => Remove(first ?? throw Empty());
    public void RemoveLast() => Remove(last ?? throw Empty());
    public bool Contains(T value) => Find(value) != null;
    public void CopyTo(T[] array, int index) => this.CopyInto(array, index);

    public LinkedListNode<T> Find(T value)
    {
        LinkedListNode<T> node = first;
        while (node != null && !Defaults.Equal(node.Value, value))
            node = node.next;
        return node;
    }

    public bool Remove(T value)
    {
        LinkedListNode<T> node = Find(value);
        if (node != null)
            Remove(node);
        return node != null;
    }

    public void Remove(LinkedListNode<T> node)
    {
        After(Own(node).previous) = node.next;
        Before(node.next) = node.previous;
        node.previous = node.next = null;
        node.List = null;
        Count--;
        version++;
    }

    public void Clear()
    {
        while (first != null)
            Remove(first);
    }

    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private ref LinkedListNode<T> After(LinkedListNode<T> node) => ref node == null ? ref first : ref node.next;
    private ref LinkedListNode<T> Before(LinkedListNode<T> node) => ref node == null ? ref last : ref node.previous;
    private static InvalidOperationException Empty() => new("The LinkedList is empty.");

    private LinkedListNode<T> Own(LinkedListNode<T> node)
    {
        if (Throw.IfNull(node, "node").List != this)
            Throw.InvalidOperation("The LinkedList node does not belong to current LinkedList.");
        return node;
    }

    private LinkedListNode<T> Link(LinkedListNode<T> previous, LinkedListNode<T> node, LinkedListNode<T> next)
    {
        if (Throw.IfNull(node, "node").List != null)
            Throw.InvalidOperation("The LinkedList node already belongs to a LinkedList.");
        node.List = this;
        node.previous = previous;
        node.next = next;
        After(previous) = Before(next) = node;
        Count++;
        version++;
        return node;
    }

    public struct Enumerator : IEnumerator<T>
    {
        private readonly LinkedList<T> list;
        private readonly int version;
        private LinkedListNode<T> next;
        private T current;

        internal Enumerator(LinkedList<T> list)
        {
            this.list = list;
            version = list.version;
            next = list.first;
        }

        public T Current => current;
        object IEnumerator.Current => current;
        public void Dispose() { }
        void IEnumerator.Reset() => next = list.first;

        public bool MoveNext()
        {
            if (version != list.version)
                Throw.ModifiedAfterEnumerator();
            if (next == null)
                return false;
            current = next.Value;
            next = next.next;
            return true;
        }
    }
}
