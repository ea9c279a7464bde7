namespace Internal;

internal enum HandleKind
{
    // The first four are numbered as GCHandleType is.
    Weak, WeakTrackingResurrection, Strong, Pinned,
    /// <summary>Weak, and keeps Dependent alive for as long as Target is.</summary>
    Dependent,
    /// <summary>Its target is to be finalized when it dies.</summary>
    Finalizable,
}

/// <summary>A reference that the collector treats specially. .NET knows one by the address of Target.</summary>
internal sealed unsafe class Handle
{
    public object Target, Dependent;
    public readonly HandleKind Kind;
    public readonly Link<Handle> Link;
    /// <summary>The next in a bucket of Finalizers' table.</summary>
    public Handle SameBucket;

    public Handle(HandleKind kind, object target, object dependent = null)
    {
        Kind = kind;
        Target = target;
        Dependent = dependent;
        Link = new(this);
    }

    // These keep their handles, however the program hides the addresses.
    private static Chain<Handle> Strong => field ??= new();
    public static Chain<Handle> Weak => field ??= new();

    public static Handle At(nint address) => Unsafe.As<Handle>(Raw.ObjectAt((byte*)address - Raw.FieldsOffset));

    /// <summary>The handle lives until it is freed.</summary>
    public nint Enlist()
    {
        if (Intrinsics.ObservesCollections())
            Collector.CollectIfDue();
        (Kind is HandleKind.Strong or HandleKind.Pinned ? Strong : Weak).Append(Link);
        return (nint)Raw.Fields(this);
    }

    /// <summary>
    /// For a handle that only its owner's finalizer frees. Where none can run, it dies with the owner's copy of its address.
    /// </summary>
    public nint EnlistForOwner() => Intrinsics.ObservesCollections() ? Enlist() : (nint)Raw.Fields(this);

    public bool Free()
    {
        Link.Leave();
        Target = Dependent = null;
        return true;
    }

    /// <summary>Complements both references, so that the collector takes them for none. Doing it again restores them.</summary>
    public void Disguise()
    {
        long* words = (long*)Raw.Fields(this);
        words[0] = ~words[0];
        words[1] = ~words[1];
    }
}
