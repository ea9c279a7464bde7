namespace System.Runtime.CompilerServices;

public static unsafe class RuntimeHelpers
{
    private const int SufficientStack = 128 << 10;

    public static int OffsetToStringData => Raw.ElementsOffset;

    public static void InitializeArray(Array array, RuntimeFieldHandle fldHandle) =>
        Host.Move(Raw.Data(array), fldHandle.data, (long)array.Length * array.GetType().element.size);

    [MethodImpl(AggressiveInlining)]
    public static ReadOnlySpan<T> CreateSpan<T>(RuntimeFieldHandle fldHandle) =>
        ReadOnlySpan<T>.Of((T*)fldHandle.data, (int)(fldHandle.size / sizeof(T)));

    public static int GetHashCode(object o) => o == null ? 0 : (int)((ulong)Raw.Address(o) * 0x9E3779B97F4A7C15 >> 38);
    public static new bool Equals(object o1, object o2) => o1 == o2 || (o1 != null && o1.GetType().IsValue && o1.Equals(o2));
    public static object GetObjectValue(object obj) =>
        obj != null && obj.GetType().IsValue && !obj.GetType().IsScalar ? obj.MemberwiseClone() : obj;
    public static bool TryEnsureSufficientExecutionStack() => Host.StackLeft() > SufficientStack;
    public static void PrepareConstrainedRegions() { }

    public static void EnsureSufficientExecutionStack()
    {
        if (!TryEnsureSufficientExecutionStack())
            throw new InsufficientExecutionStackException();
    }
}

public static unsafe partial class Unsafe
{
    [MethodImpl(AggressiveInlining)] public static int SizeOf<T>() => sizeof(T);
    [MethodImpl(AggressiveInlining)] public static ref T AsRef<T>(void* source) => ref *(T*)source;
    [MethodImpl(AggressiveInlining)]
    public static ref T Add<T>(ref T source, int elementOffset) => ref AddByteOffset(ref source, (nint)elementOffset * sizeof(T));
    [MethodImpl(AggressiveInlining)]
    public static ref T Add<T>(ref T source, nint elementOffset) => ref AddByteOffset(ref source, elementOffset * sizeof(T));
    [MethodImpl(AggressiveInlining)]
    public static ref T Add<T>(ref T source, nuint elementOffset) => ref Add(ref source, (nint)elementOffset);
    [MethodImpl(AggressiveInlining)]
    public static ref T Subtract<T>(ref T source, int elementOffset) => ref Add(ref source, -(nint)elementOffset);
    public static ref T NullRef<T>() => ref *(T*)null;
    public static bool IsNullRef<T>(ref readonly T source) => AsPointer(in source) == null;
    public static bool AreSame<T>(ref readonly T left, ref readonly T right) => AsPointer(in left) == AsPointer(in right);
    public static bool IsAddressLessThan<T>(ref readonly T left, ref readonly T right) => AsPointer(in left) < AsPointer(in right);
    public static nint ByteOffset<T>(ref readonly T origin, ref readonly T target) =>
        (nint)AsPointer(in target) - (nint)AsPointer(in origin);
    public static void SkipInit<T>(out T value) => value = default;
    public static TTo BitCast<TFrom, TTo>(TFrom source) =>
        sizeof(TFrom) == sizeof(TTo) ? *(TTo*)&source : throw new NotSupportedException();
    public static T ReadUnaligned<T>(ref readonly byte source) => *(T*)AsPointer(in source);
    public static void WriteUnaligned<T>(ref byte destination, T value) => As<byte, T>(ref destination) = value;
}
