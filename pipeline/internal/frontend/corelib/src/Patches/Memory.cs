// Raw memory, which .NET reaches through its JIT or its method tables.
namespace Internal.Patches;

[Patch("System.Runtime.CompilerServices.Unsafe")]
internal static unsafe class UnsafePatch
{
    [MethodImpl(AggressiveInlining)] public static void* Add<T>(void* source, int elementOffset) => (T*)source + elementOffset;
    [MethodImpl(AggressiveInlining)] public static void* Subtract<T>(void* source, int elementOffset) => (T*)source - elementOffset;
    [MethodImpl(AggressiveInlining)]
    public static ref T Subtract<T>(ref T source, nint elementOffset) => ref Unsafe.Add(ref source, -elementOffset);
    [MethodImpl(AggressiveInlining)]
    public static ref T Subtract<T>(ref T source, nuint elementOffset) => ref Unsafe.Add(ref source, -(nint)elementOffset);
    [MethodImpl(AggressiveInlining)]
    public static ref T AddByteOffset<T>(ref T source, nuint byteOffset) => ref Unsafe.AddByteOffset(ref source, (nint)byteOffset);
    [MethodImpl(AggressiveInlining)]
    public static ref T SubtractByteOffset<T>(ref T source, nint byteOffset) => ref Unsafe.AddByteOffset(ref source, -byteOffset);
    [MethodImpl(AggressiveInlining)]
    public static ref T SubtractByteOffset<T>(ref T source, nuint byteOffset) => ref Unsafe.AddByteOffset(ref source, -(nint)byteOffset);
    public static bool IsAddressGreaterThan<T>(ref readonly T left, ref readonly T right) => Unsafe.IsAddressLessThan(in right, in left);
    public static void Copy<T>(void* destination, ref readonly T source) => Write(destination, source);
    public static void Copy<T>(ref T destination, void* source) => destination = Read<T>(source);
    public static void CopyBlock(void* destination, void* source, uint byteCount) => CopyBlockUnaligned(destination, source, byteCount);
    public static void InitBlock(void* startAddress, byte value, uint byteCount) => InitBlockUnaligned(startAddress, value, byteCount);

    public static void CopyBlock(ref byte destination, ref readonly byte source, uint byteCount) =>
        CopyBlockUnaligned(ref destination, in source, byteCount);
    public static void CopyBlockUnaligned(ref byte destination, ref readonly byte source, uint byteCount) =>
        CopyBlockUnaligned(Unsafe.AsPointer(in destination), Unsafe.AsPointer(in source), byteCount);
    public static void CopyBlockUnaligned(void* destination, void* source, uint byteCount) =>
        Host.Move(Checked(destination, byteCount), Checked(source, byteCount), byteCount);
    public static void InitBlock(ref byte startAddress, byte value, uint byteCount) =>
        InitBlockUnaligned(ref startAddress, value, byteCount);
    public static void InitBlockUnaligned(ref byte startAddress, byte value, uint byteCount) =>
        InitBlockUnaligned(Unsafe.AsPointer(in startAddress), value, byteCount);
    public static void InitBlockUnaligned(void* startAddress, byte value, uint byteCount) =>
        Raw.Fill(Checked(startAddress, byteCount), byteCount, value);

    public static T Read<T>(void* source) => *(T*)Checked(source, 1);
    public static T ReadUnaligned<T>(void* source) => Read<T>(source);
    public static void Write<T>(void* destination, T value) => *(T*)Checked(destination, 1) = value;
    public static void WriteUnaligned<T>(void* destination, T value) => Write(destination, value);

    [MethodImpl(AggressiveInlining)]
    private static byte* Checked(void* block, uint bytes) => Raw.Checked(ref *(byte*)block, bytes);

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
    public static void Memmove(ref byte dest, ref byte src, nuint len) =>
        Host.Move(Raw.Checked(ref dest, (long)len), Raw.Checked(ref src, (long)len), (long)len);
    public static void ClearWithoutReferences(ref byte dest, nuint len) => Raw.Zero(Raw.Checked(ref dest, (long)len), (long)len);
    public static void ClearWithReferences(ref nint dest, nuint words) => Raw.Fill(Raw.Checked(ref dest, (long)words), (long)words, 0);
    public static void Fill<T>(ref T dest, nuint count, T value) => Raw.Fill(Raw.Checked(ref dest, (long)count), (long)count, value);
}

[Patch("System.Buffer")]
internal static unsafe class BufferPatch
{
    [MethodImpl(AggressiveInlining)]
    public static void Memmove<T>(ref T destination, ref T source, nuint count) =>
        Host.Move(Raw.Checked(ref destination, (long)count), Raw.Checked(ref source, (long)count), (long)count * sizeof(T));
    public static void BulkMoveWithWriteBarrier(ref byte destination, ref byte source, nuint byteCount) =>
        Memmove(ref destination, ref source, byteCount);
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
