namespace System.Threading;

/// <summary>What the accessors of an event need without .NET. With it, its own version is used.</summary>
public static unsafe class Interlocked
{
    public static T CompareExchange<T>(ref T location1, T value, T comparand)
    {
        T old = location1;
        if (Intrinsics.Is<T, ValueType>() ? HaveSameBits(old, comparand) : (object)old == (object)comparand)
            location1 = value;
        return old;
    }

    private static bool HaveSameBits<T>(T x, T y)
    {
        if (!typeof(T).IsScalar)
            throw new NotSupportedException("The specified type must be a reference type, a primitive type, or an enum type.");
        for (int i = 0; i < sizeof(T); i++)
            if (((byte*)&x)[i] != ((byte*)&y)[i])
                return false;
        return true;
    }
}
