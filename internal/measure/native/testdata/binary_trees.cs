// Builds and drops perfect binary trees of many depths, while one large tree stays alive.
using System;

sealed class Tree(Tree left, Tree right)
{
    public static Tree Of(int depth) => depth == 0 ? new Tree(null, null) : new Tree(Of(depth - 1), Of(depth - 1));

    public int Nodes() => left == null ? 1 : 1 + left.Nodes() + right.Nodes();
}

static class Program
{
    const int Shallowest = 4;

    static void Main(string[] args)
    {
        int deepest = int.Parse(args[0]);
        Console.WriteLine($"depth {deepest + 1}: {Tree.Of(deepest + 1).Nodes()}");
        Tree lasting = Tree.Of(deepest);
        for (int depth = Shallowest; depth <= deepest; depth += 2)
        {
            int trees = 1 << (deepest - depth + Shallowest), nodes = 0;
            for (int i = 0; i < trees; i++)
                nodes += Tree.Of(depth).Nodes();
            Console.WriteLine($"{trees} of depth {depth}: {nodes}");
        }
        Console.WriteLine($"lasting: {lasting.Nodes()}");
    }
}
