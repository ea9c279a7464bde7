// .NET's GC, handles and weak references, on the classes in the folder Collector.
namespace Internal.Patches;

[Patch("System.Runtime.ConstrainedExecution.CriticalFinalizerObject")] internal abstract class CriticalFinalizerObject { }

/// <summary>There are no generations, and every collection that a program sees is a full one.</summary>
[Patch("System.GC")]
internal static class GCPatch
{
    public static int GetMaxGeneration() => 2;
    [MethodImpl(AggressiveInlining)]
    public static void _Collect(int generation, int mode, bool lowMemoryPressure) => Collector.Collect();
    public static int _CollectionCount(int generation, int getSpecialGCCount) =>
        generation > GetMaxGeneration() ? 0 : Collector.Collections;

    public static void _WaitForPendingFinalizers()
    {
        if (Intrinsics.ObservesCollections())
            Finalizers.AwaitPending();
    }

    public static void SuppressFinalize(object obj)
    {
        Throw.IfNull(obj, "obj");
        if (Intrinsics.ObservesCollections())
            Finalizers.Suppress(obj);
    }

    public static void ReRegisterForFinalize(object obj) => Runtime.WillFinalize(Throw.IfNull(obj, "obj"));

    [MethodImpl(AggressiveInlining)]
    public static void KeepAlive(object obj)
    {
        if (Intrinsics.ObservesCollections())
            Host.KeepAlive(obj);
    }

    public static long GetTotalMemory() => Host.HeapBytes();
    public static long GetTotalAllocatedBytesApproximate() => Host.AllocatedBytes();
    public static long GetTotalAllocatedBytesPrecise() => Host.AllocatedBytes();
    public static long GetAllocatedBytesForCurrentThread() => ThreadMeter.AllocatedByCurrent();
    public static void _AddMemoryPressure(ulong bytesAllocated) { }
    public static void _RemoveMemoryPressure(ulong bytesAllocated) { }

    // Nothing moves, so every array is as good as pinned.
    public static T[] AllocateArray<T>(int length, bool pinned) => new T[length];
    public static T[] AllocateUninitializedArray<T>(int length, bool pinned) => new T[length];
}

[Patch("System.Runtime.InteropServices.GCHandleType")] internal enum GCHandleType { }

[Patch("System.Runtime.InteropServices.GCHandle")]
internal static class GCHandlePatch
{
    public static nint InternalAlloc(object value, GCHandleType type) => new Handle((HandleKind)type, value).Enlist();
    public static void InternalFree(nint handle) => Handle.At(handle).Free();
    public static void InternalSet(nint handle, object value) => Handle.At(handle).Target = value;

    /// <summary>A loop that allocates until a weak reference is cleared comes to an end.</summary>
    public static object InternalGet(nint handle)
    {
        if (Intrinsics.ObservesCollections())
            Collector.CollectIfDue();
        return Handle.At(handle).Target;
    }

    public static object InternalCompareExchange(nint handle, object value, object oldValue) =>
        InterlockedPatch.CompareExchangeObject(ref Handle.At(handle).Target, value, oldValue);
}

[Patch("System.Runtime.DependentHandle")]
internal static class DependentHandlePatch
{
    public static nint InternalAlloc(object target, object dependent) =>
        new Handle(HandleKind.Dependent, target, dependent).EnlistForOwner();
    public static bool InternalFree(nint handle) => Handle.At(handle).Free();
    public static object InternalGetDependent(nint handle) =>
        InternalGetTargetAndDependent(handle, out object dependent) == null ? null : dependent;
    public static void InternalSetDependent(nint handle, object dependent) => Handle.At(handle).Dependent = dependent;
    public static void InternalSetTargetToNull(nint handle) => Handle.At(handle).Target = null;

    public static object InternalGetTargetAndDependent(nint handle, out object dependent)
    {
        object target = Handle.At(handle).Target;
        dependent = target == null ? null : Handle.At(handle).Dependent;
        return target;
    }
}

/// <summary>A weak reference holds a handle whose lowest bit says that it tracks resurrection.</summary>
internal static class TaggedHandle
{
    public static nint Of(object target, bool tracks) =>
        new Handle(tracks ? HandleKind.WeakTrackingResurrection : HandleKind.Weak, target).EnlistForOwner() | (tracks ? 1 : 0);
}

[Patch("System.WeakReference")]
internal class WeakReferencePatch
{
    private nint _taggedHandle;

    public void Create(object target, bool trackResurrection) => _taggedHandle = TaggedHandle.Of(target, trackResurrection);
}

[Patch("System.WeakReference`1")]
internal sealed class WeakReferencePatch<T> where T : class
{
    private nint _taggedHandle;

    public void Create(T target, bool trackResurrection) => _taggedHandle = TaggedHandle.Of(target, trackResurrection);

    /// <summary>.NET leaves this to its collector.</summary>
    ~WeakReferencePatch()
    {
        if (_taggedHandle > 1)
            Handle.At(_taggedHandle & ~1).Free();
        _taggedHandle &= 1;
    }
}

[Patch("System.ComAwareWeakReference")]
internal sealed class ComAwareWeakReferencePatch
{
    public static bool PossiblyComObject(object target) => false;
}
