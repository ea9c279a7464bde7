namespace Internal;

/// <summary>The monitors of a program with one thread. They only remember that they are held.</summary>
internal static class Uncontended
{
    /// <summary>An entry for each Enter that has had no Exit. The usual Exit matches the last.</summary>
    private static object[] held;
    private static int depth;

    public static void Enter(object obj)
    {
        if (obj == null || held == null || depth == held.Length)
            MakeRoom(obj);
        Raw.Store(held, depth++, obj);
    }

    public static void Exit(object obj)
    {
        if (depth == 0 || held[depth - 1] != obj)
            Raw.Store(held, Held(obj), held[depth - 1]);
        depth--;
    }

    public static bool IsEntered(object obj) => Find(obj) >= 0;

    /// <summary>The entry of a lock, which throws unless it is held.</summary>
    [MethodImpl(NoInlining)]
    public static int Held(object obj) =>
        Find(obj) is >= 0 and var index ? index : throw new System.Threading.SynchronizationLockException();

    [MethodImpl(NoInlining)]
    private static void MakeRoom(object obj)
    {
        Throw.IfNull(obj, null);
        held = held == null ? new object[16] : Raw.Resized(held, depth, 2 * depth);
    }

    private static int Find(object obj)
    {
        Throw.IfNull(obj, "obj");
        int index = depth - 1;
        while (index >= 0 && held[index] != obj)
            index--;
        return index;
    }
}
