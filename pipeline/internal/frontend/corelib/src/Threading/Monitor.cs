namespace System.Threading;

/// <summary>The importer decides HasThreads, so a program holds the code of only one kind of lock: Gate or Uncontended.</summary>
public static class Monitor
{
    [MethodImpl(AggressiveInlining)]
    public static void Enter(object obj)
    {
        if (Intrinsics.HasThreads())
            Gate.Enter(obj, Scheduler.Forever);
        else
            Uncontended.Enter(obj);
    }

    [MethodImpl(AggressiveInlining)]
    public static void Enter(object obj, ref bool lockTaken)
    {
        if (lockTaken)
            Throw.Argument("Argument must be initialized to false", "lockTaken");
        Enter(obj);
        lockTaken = true;
    }

    [MethodImpl(AggressiveInlining)]
    public static void Exit(object obj)
    {
        if (Intrinsics.HasThreads())
            Gate.Held(obj).Exit();
        else
            Uncontended.Exit(obj);
    }
}
