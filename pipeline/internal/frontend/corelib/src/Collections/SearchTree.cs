namespace Internal;

/// <summary>The tree inside SortedDictionary and SortedSet: a treap, whose nodes are also listed in order.</summary>
internal sealed class SearchTree<TKey, TValue>(IComparer<TKey> comparer)
{
    public sealed class Node
    {
        public TKey Key;
        public TValue Value;
        public Node Left, Right, Previous, Next;
        /// <summary>No child's is greater. Being pseudo-random, it keeps the tree shallow.</summary>
        public uint Priority;
    }

    public struct Cursor(SearchTree<TKey, TValue> tree)
    {
        private readonly int version = tree.version;
        private Node next = tree.First;
        public Node Node;

        public bool MoveNext()
        {
            if (version != tree.version)
                Throw.ModifiedAfterEnumerator();
            Node = next;
            next = next?.Next;
            return Node != null;
        }
    }

    private Node root;
    private int version;
    private ulong seed;
    public Node First, Last;
    public int Count;

    public IComparer<TKey> Comparer => comparer;

    public Node Find(TKey key) => LinkTo(key);

    /// <summary>Adds a key that is not in the tree.</summary>
    public Node Add(TKey key)
    {
        seed = seed * 6364136223846793005 + 1442695040888963407;
        var node = new Node { Key = key, Priority = (uint)(seed >> 32) };
        Insert(ref root, node);
        After(node.Previous) = node;
        Before(node.Next) = node;
        Count++;
        version++;
        return node;
    }

    public bool Remove(TKey key)
    {
        ref Node link = ref LinkTo(key);
        Node node = link;
        if (node == null)
            return false;
        link = Merge(node.Left, node.Right);
        After(node.Previous) = node.Next;
        Before(node.Next) = node.Previous;
        Count--;
        version++;
        return true;
    }

    public void Clear()
    {
        root = First = Last = null;
        Count = 0;
        version++;
    }

    private ref Node After(Node node) => ref node == null ? ref First : ref node.Next;
    private ref Node Before(Node node) => ref node == null ? ref Last : ref node.Previous;

    private ref Node LinkTo(TKey key)
    {
        ref Node link = ref root;
        for (int order; link != null && (order = Defaults.Compare(key, link.Key, comparer)) != 0;)
            link = ref order < 0 ? ref link.Left : ref link.Right;
        return ref link;
    }

    /// <summary>Every comparison comes before any change, so a comparer that throws leaves the tree whole.</summary>
    private void Insert(ref Node link, Node node)
    {
        Node parent = link;
        if (parent == null)
            link = node;
        else if (Defaults.Compare(node.Key, parent.Key, comparer) < 0)
        {
            node.Next = parent;
            Insert(ref parent.Left, node);
            if (node.Priority > parent.Priority)
                (parent.Left, node.Right, link) = (node.Right, parent, node);
        }
        else
        {
            node.Previous = parent;
            Insert(ref parent.Right, node);
            if (node.Priority > parent.Priority)
                (parent.Right, node.Left, link) = (node.Left, parent, node);
        }
    }

    private static Node Merge(Node low, Node high)
    {
        if (low == null || high == null)
            return low ?? high;
        if (low.Priority >= high.Priority)
        {
            low.Right = Merge(low.Right, high);
            return low;
        }
        high.Left = Merge(low, high.Left);
        return high;
    }
}
