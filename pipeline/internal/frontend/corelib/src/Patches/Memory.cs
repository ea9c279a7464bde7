// Raw memory, which .NET reaches through its JIT or its method tables.
namespace Internal.Patches;

[Patch("System.Runtime.CompilerServices.Unsafe")]
internal static unsafe class UnsafePatch
{
    [MethodImpl(AggressiveInlining)] public static void* Add<T>(void* source, int elementOffset) => (T*)source + elementOffset;
    [MethodImpl(AggressiveInlining)] public static void* Subtract<T>(void* source, int elementOffset) => (T*)source - elementOffset;
    [MethodImpl(AggressiveInlining)] public static ref T Subtract<T>(ref T source, nint elementOffset) => ref Unsafe.Add(ref source, -elementOffset);
    [MethodImpl(AggressiveInlining)] public static ref T Subtract<T>(ref T source, nuint elementOffset) => ref Unsafe.Add(ref source, -(nint)elementOffset);
    [MethodImpl(AggressiveInlining)] public static ref T AddByteOffset<T>(ref T source, nuint byteOffset) => ref Unsafe.AddByteOffset(ref source, (nint)byteOffset);
    [MethodImpl(AggressiveInlining)] public static ref T SubtractByteOffset<T>(ref T source, nint byteOffset) => ref Unsafe.AddByteOffset(ref source, -byteOffset);
    [MethodImpl(AggressiveInlining)] public static ref T SubtractByteOffset<T>(ref T source, nuint byteOffset) => ref Unsafe.AddByteOffset(ref source, -(nint)byteOffset);
    public static bool IsAddressGreaterThan<T>(ref readonly T left, ref readonly T right) => Unsafe.IsAddressLessThan(in right, in left);
    public static void Copy<T>(void* destination, ref readonly T source) => *(T*)destination = source;
    public static void Copy<T>(ref T destination, void* source) => destination = *(T*)source;
    public static void CopyBlock(ref byte destination, ref readonly byte source, uint byteCount) => CopyBlockUnaligned(ref destination, in source, byteCount);
    public static void CopyBlockUnaligned(void* destination, void* source, uint byteCount) => Host.Move(destination, source, byteCount);
    public static void CopyBlockUnaligned(ref byte destination, ref readonly byte source, uint byteCount) =>
        Host.Move(Unsafe.AsPointer(in destination), Unsafe.AsPointer(in source), byteCount);
    public static void InitBlock(ref byte startAddress, byte value, uint byteCount) => InitBlockUnaligned(ref startAddress, value, byteCount);
    public static void InitBlockUnaligned(void* startAddress, byte value, uint byteCount) => Raw.Fill((byte*)startAddress, byteCount, value);
    public static void InitBlockUnaligned(ref byte startAddress, byte value, uint byteCount) => Raw.Fill((byte*)Unsafe.AsPointer(in startAddress), byteCount, value);

    public static ref T Unbox<T>(object box)
    {
        Runtime.CheckUnbox(box, typeof(T));
        return ref *(T*)Raw.Fields(box);
    }
}

[Patch("System.Runtime.CompilerServices.RuntimeHelpers")]
internal static unsafe class RuntimeHelpersPatch
{
    public static bool ObjectHasComponentSize(object obj) => obj.GetType().rank != 0 || obj is string;
    public static ushort GetElementSize(Array array) => (ushort)array.GetType().element.SlotSize;
    public static int TryGetHashCode(object o) => RuntimeHelpers.GetHashCode(o);
    public static bool EnumEquals<T>(T x, T y) => Defaults.Equal(x, y);
    public static int EnumCompareTo<T>(T x, T y) => Defaults.Compare(x, y);
}

[Patch("System.Runtime.InteropServices.MemoryMarshal")]
internal static unsafe class MemoryMarshalPatch
{
    [MethodImpl(AggressiveInlining)] public static ref T GetArrayDataReference<T>(T[] array) => ref *Raw.Elements(array);
    public static ref byte GetArrayDataReference(Array array) => ref *Raw.Data(array);
}

[Patch("System.SpanHelpers")]
internal static unsafe class SpanHelpersPatch
{
    [MethodImpl(AggressiveInlining)]
    public static void Memmove(ref byte dest, ref byte src, nuint len) => Host.Move(Unsafe.AsPointer(in dest), Unsafe.AsPointer(in src), (long)len);
    public static void ClearWithoutReferences(ref byte dest, nuint len) => Raw.Zero((byte*)Unsafe.AsPointer(in dest), (long)len);
}

[Patch("System.Buffer")]
internal static unsafe class BufferPatch
{
    [MethodImpl(AggressiveInlining)]
    public static void Memmove<T>(ref T destination, ref T source, nuint elementCount) =>
        Host.Move(Unsafe.AsPointer(in destination), Unsafe.AsPointer(in source), (long)elementCount * sizeof(T));
    public static void BulkMoveWithWriteBarrier(ref byte destination, ref byte source, nuint byteCount) => Memmove(ref destination, ref source, byteCount);
}

[Patch("System.String")]
internal sealed unsafe class StringPatch
{
    private static Dictionary<string, string> interned;

    public static string FastAllocateString(nint length) => string.Allocate((int)length);
    public static string IsInterned(string str) => Interned.TryGetValue(Throw.IfNull(str, "str"), out string known) ? known : null;
    public static string Intern(string str) => IsInterned(str) ?? (interned[str] = str);

    private static Dictionary<string, string> Interned
    {
        get
        {
            if (interned != null)
                return interned;
            interned = new();
            for (string* literal = Intrinsics.Literals(); *literal != null; literal++)
                interned[*literal] = *literal;
            return interned;
        }
    }
}

[Patch("System.Reflection.CorElementType")] internal enum CorElementType : byte { Class = 0x12 }

[Patch("System.Array")]
internal sealed unsafe class ArrayPatch
{
    private Array Self => Unsafe.As<Array>(this);

    public nuint NativeLength => (nuint)Self.Length;

    /// <summary>.NET asks in order to take a short cut for primitives. This answer leads to the general way.</summary>
    public CorElementType GetCorElementTypeOfElementType() => CorElementType.Class;
    public object InternalGetValue(nint flattenedIndex) => Raw.Box(GetType().element, Raw.Data(this) + flattenedIndex * GetType().element.SlotSize);

    public static void ConstrainedCopy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)
    {
        if (sourceArray != null && destinationArray != null && !destinationArray.GetType().IsAssignableFrom(sourceArray.GetType()))
            throw new ArrayTypeMismatchException();
        Array.Copy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
    }

    public static Array CreateInstance(Type elementType, int length)
    {
        Throw.IfNegative(length, "length");
        if (Throw.IfNull(elementType, "elementType").arrayType == null)
            Runtime.Missing("the type " + elementType.fullName + "[], which no code names");
        return MultiArray.New(elementType.arrayType, &length);
    }
}

[Patch("System.WeakReference")]
internal sealed class WeakReferencePatch
{
    public WeakReferencePatch(object target, bool trackResurrection) => Unsafe.As<WeakReference>(this).Target = target;
}

[Patch("System.WeakReference`1")]
internal sealed class WeakReferencePatch<T> where T : class
{
    public WeakReferencePatch(T target, bool trackResurrection) => Unsafe.As<WeakReference<T>>(this).SetTarget(target);
}

[Patch("System.GC")]
internal static class GCPatch
{
    public static T[] AllocateArray<T>(int length, bool pinned) => new T[length];
    public static void AddMemoryPressure(long bytesAllocated) { }
    public static void RemoveMemoryPressure(long bytesAllocated) { }
}

/// <summary>Keeps a few arrays of each power of two from 16 up. .NET's pool is divided by thread and by processor.</summary>
[Patch("System.Buffers.SharedArrayPool`1")]
internal sealed class SharedArrayPoolPatch<T>
{
    private const int SmallestLength = 16, LargestLength = 1 << 30, Sizes = 32, KeptOfEachSize = 8;

    private static readonly T[][] kept = new T[Sizes * KeptOfEachSize][];
    private static readonly int[] counts = new int[Sizes];

    public T[] Rent(int minimumLength)
    {
        Throw.IfNegative(minimumLength, "minimumLength");
        if (minimumLength is 0 or > LargestLength)
            return new T[minimumLength];
        int size = SizeFor(minimumLength);
        return counts[size] == 0 ? new T[1 << size] : kept[size * KeptOfEachSize + --counts[size]];
    }

    public void Return(T[] array, bool clearArray)
    {
        if (Throw.IfNull(array, "array").Length is 0 or > LargestLength)
            return;
        if (clearArray)
            Array.Clear(array);
        int size = SizeFor(array.Length);
        if (array.Length != 1 << size)
            Throw.Argument("The buffer is not associated with this pool and may not be returned to it.", "array");
        if (counts[size] < KeptOfEachSize)
            Raw.Store(kept, size * KeptOfEachSize + counts[size]++, array);
    }

    private static int SizeFor(int length) => System.Numerics.BitOperations.Log2((uint)(length - 1) | SmallestLength - 1) + 1;
}

/// <summary>A handle is the address of Target. All are strong: a list holds them until they are freed.</summary>
internal sealed unsafe class Handle
{
    public object Target, Dependent;
    private Handle next, previous;

    private static Handle first;

    public static Handle At(nint handle) => Unsafe.As<Handle>(Raw.ObjectAt((byte*)handle - Raw.FieldsOffset));

    public static nint Allocate(object target, object dependent)
    {
        var added = new Handle { Target = target, Dependent = dependent, next = first };
        first?.previous = added;
        first = added;
        return (nint)Raw.Fields(added);
    }

    public bool Free()
    {
        next?.previous = previous;
        if (previous == null)
            first = next;
        else
            previous.next = next;
        return true;
    }
}

[Patch("System.Runtime.InteropServices.Marshal")]
internal static class MarshalPatch
{
    /// <summary>Nothing ever moves.</summary>
    public static bool IsPinnable(object obj) => true;
    public static int GetLastPInvokeError() => 0;
    public static void SetLastPInvokeError(int error) { }
}

[Patch("System.Runtime.InteropServices.GCHandleType")] internal enum GCHandleType { }

[Patch("System.Runtime.InteropServices.GCHandle")]
internal static class GCHandlePatch
{
    public static nint _InternalAlloc(object value, GCHandleType type) => Handle.Allocate(value, null);
    public static bool _InternalFree(nint handle) => Handle.At(handle).Free();
    public static void InternalSet(nint handle, object value) => Handle.At(handle).Target = value;
}

[Patch("System.Runtime.DependentHandle")]
internal static class DependentHandlePatch
{
    public static nint InternalAlloc(object target, object dependent) => Handle.Allocate(target, dependent);
    public static bool InternalFree(nint handle) => Handle.At(handle).Free();
    public static object InternalGetDependent(nint handle) => Handle.At(handle).Dependent;
    public static void InternalSetDependent(nint handle, object dependent) => Handle.At(handle).Dependent = dependent;
    public static void InternalSetTargetToNull(nint handle) => Handle.At(handle).Target = null;

    public static object InternalGetTargetAndDependent(nint handle, out object dependent)
    {
        dependent = Handle.At(handle).Dependent;
        return Handle.At(handle).Target;
    }
}
