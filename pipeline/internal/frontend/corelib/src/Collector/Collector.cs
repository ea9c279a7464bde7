namespace Internal;

/// <summary>
/// The collections that a program can observe, which clear weak references and queue finalizers.
///
/// An ordinary collection takes every handle for a strong one. It starts inside an allocation, at a moment that differs
/// from encoding to encoding, and so must leave no mark on the program. These start only where the library asks: in
/// GC.Collect, and once much has been allocated, at the next use of a weak handle or the end of a slice.
/// </summary>
internal sealed class Collector
{
    public static int Collections;

    /// <summary>Making one is what tells the importer that the program observes collections.</summary>
    private static Collector witness;

    [MethodImpl(AggressiveInlining)]
    public static void CollectIfDue()
    {
        if (Host.ObservationIsDue())
            Collect();
    }

    /// <summary>It is inlined so that no frame of its own shows the collector stale words.</summary>
    [MethodImpl(AggressiveInlining)]
    public static void Collect()
    {
        Prepare();
        Host.ScrubStack();
        Trace();
    }

    [MethodImpl(NoInlining)]
    private static void Prepare()
    {
        witness ??= new Collector();
        Finalizers.Prepare();
        DisguiseWeakHandles();
    }

    /// <summary>The steps are in .NET's order. Nothing is allocated until the collection is finished.</summary>
    [MethodImpl(NoInlining)]
    private static void Trace()
    {
        Host.MarkRoots();
        DisguiseWeakHandles();
        KeepDependents();
        ClearDead(HandleKind.Weak);
        Finalizers.QueueDead();
        KeepDependents();
        ClearDead(HandleKind.WeakTrackingResurrection);
        ClearDead(HandleKind.Dependent);
        Host.FinishCollection();
        Collections++;
        Finalizers.Start();
    }

    [MethodImpl(NoInlining)]
    private static void DisguiseWeakHandles()
    {
        for (Link<Handle> link = Handle.Weak.First; link != null; link = link.Next)
            link.Value.Disguise();
    }

    /// <summary>One dependent may be another's target, so this goes on until it finds nothing new.</summary>
    private static void KeepDependents()
    {
        for (bool found = true; found;)
        {
            found = false;
            for (Link<Handle> link = Handle.Weak.First; link != null; link = link.Next)
            {
                Handle handle = link.Value;
                if (handle.Target == null || Host.IsKept(handle.Dependent) || !Host.IsKept(handle.Target))
                    continue;
                Host.Keep(handle.Dependent);
                found = true;
            }
        }
    }

    private static void ClearDead(HandleKind kind)
    {
        for (Link<Handle> link = Handle.Weak.First; link != null; link = link.Next)
        {
            Handle handle = link.Value;
            if (handle.Kind == kind && (handle.Target == null || !Host.IsKept(handle.Target)))
                handle.Target = handle.Dependent = null;
        }
    }
}

/// <summary>Making one tells the importer that the scheduler must count each thread's allocations.</summary>
internal sealed class ThreadMeter
{
    private static ThreadMeter witness;

    public static long AllocatedByCurrent()
    {
        witness ??= new ThreadMeter();
        return Scheduler.AllocatedByCurrent();
    }
}
