namespace System;

/// <summary>The extern members are left to .NET's class library.</summary>
public abstract unsafe class Array : IEnumerable
{
    internal Array() { }

    public int Length { [Kept, MethodImpl(AggressiveInlining)] get => Unsafe.As<byte[]>(this).Length; }

    public static T[] Empty<T>() => None<T>.Value ??= new T[0];

    public extern IEnumerator GetEnumerator();
    public static extern void Clear(Array array);
    public static extern int IndexOf<T>(T[] array, T value);
    public static extern void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length);

    /// <summary>As Array.Initialize.</summary>
    internal abstract void ConstructElements();

    private static class None<T>
    {
        public static T[] Value;
    }
}
