namespace Internal;

/// <summary>The default equality and hash of a type, without boxing where it has the generic interface.</summary>
internal static unsafe class Defaults
{
    [MethodImpl(AggressiveInlining)]
    public static bool Equal<T>(T a, T b)
    {
        if (Intrinsics.Is<T, Enum>() && !Intrinsics.Is<Enum, T>())
            return Bits(a) == Bits(b);
        if (Intrinsics.Is<T, string>())
            return Unsafe.As<T, string>(ref a) == Unsafe.As<T, string>(ref b);
        if (a is null || b is null)
            return a is null && b is null;
        return Intrinsics.Is<T, IEquatable<T>>() ? Intrinsics.EqualsTyped(ref a, b) : a.Equals(b);
    }

    [MethodImpl(AggressiveInlining)]
    public static int Hash<T>(T value)
    {
        if (Intrinsics.Is<T, Enum>() && !Intrinsics.Is<Enum, T>())
            return sizeof(T) == 8 ? Bits(value).GetHashCode() : (int)Bits(value);
        return value is null ? 0 : value.GetHashCode();
    }

    [MethodImpl(AggressiveInlining)]
    private static long Bits<T>(T value) =>
        sizeof(T) == 4 ? Unsafe.As<T, int>(ref value) : sizeof(T) == 1 ? Unsafe.As<T, byte>(ref value)
            : sizeof(T) == 2 ? Unsafe.As<T, ushort>(ref value) : Unsafe.As<T, long>(ref value);
}
