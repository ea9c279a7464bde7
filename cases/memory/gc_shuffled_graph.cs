// Objects of every size, from the least cell to many pages, are replaced at random, so that spans
// are left partly free and holes are split and joined. Each must keep its contents, and start as zeros.
using System;

sealed class Item
{
    public Item Friend;
    public int Seed;
    public byte[] Bytes;
    public object[] Slots;
}

static class Program
{
    static uint state = 7;

    static int Next(int limit) => (int)((state = state * 1664525 + 1013904223) >> 8) % limit;

    static Item Make(int seed, Item friend)
    {
        var item = new Item { Seed = seed, Friend = friend, Bytes = new byte[1 + Next(1 << Next(18))], Slots = new object[1 + Next(1 << Next(12))] };
        if (item.Bytes[0] != 0 || item.Bytes[^1] != 0 || item.Slots[0] != null || item.Slots[^1] != null)
            Console.WriteLine("not zero: " + seed);
        item.Bytes[0] = item.Bytes[^1] = (byte)(seed | 1);
        item.Slots[0] = item.Slots[^1] = (long)seed;
        return item;
    }

    static bool Intact(Item item) =>
        item.Bytes[0] == (byte)(item.Seed | 1) && item.Bytes[^1] == item.Bytes[0] && (long)item.Slots[^1] == item.Seed && item.Slots[0] == item.Slots[^1];

    static void Main()
    {
        var items = new Item[200];
        for (int i = 0; i < items.Length; i++)
            items[i] = Make(i, null);
        int damaged = 0;
        for (int seed = items.Length; seed < 12_000; seed++)
        {
            int victim = Next(items.Length);
            Item old = items[victim];
            if (!Intact(old) || old.Friend != null && !Intact(old.Friend))
                damaged++;
            old.Friend = null;
            items[victim] = Make(seed, items[Next(items.Length)]);
        }
        Console.WriteLine(damaged + " damaged");
    }
}
