namespace Internal;

/// <summary>A doubly linked list. Its links belong to their values, so joining and leaving allocate nothing.</summary>
internal sealed class Chain<T> where T : class
{
    public Link<T> First, Last;

    public bool IsEmpty => First == null;

    public void Append(Link<T> link) => InsertAfter(Last, link);

    /// <summary>Takes a link from any chain that it is in, and puts it after another; after null is first.</summary>
    public void InsertAfter(Link<T> previous, Link<T> link)
    {
        link.Leave();
        link.Chain = this;
        link.Previous = previous;
        link.Next = previous == null ? First : previous.Next;
        (previous == null ? ref First : ref previous.Next) = link;
        (link.Next == null ? ref Last : ref link.Next.Previous) = link;
    }
}

internal sealed class Link<T>(T value) where T : class
{
    public readonly T Value = value;
    /// <summary>Null while it is in none.</summary>
    public Chain<T> Chain;
    public Link<T> Next, Previous;

    public void Leave()
    {
        if (Chain == null)
            return;
        (Previous == null ? ref Chain.First : ref Previous.Next) = Next;
        (Next == null ? ref Chain.Last : ref Next.Previous) = Previous;
        Chain = null;
        Next = Previous = null;
    }
}
