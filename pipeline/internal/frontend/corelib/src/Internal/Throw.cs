namespace Internal;

/// <summary>Throws, kept out of line so that their callers stay small, and the checks that lead to them.</summary>
internal static class Throw
{
    [MethodImpl(NoInlining)] public static void Null(string name) => throw new ArgumentNullException(name);
    [MethodImpl(NoInlining)] public static void Argument(string message, string name = null) => throw new ArgumentException(message, name);
    [MethodImpl(NoInlining)] public static void Range(string name = null) => throw new ArgumentOutOfRangeException(name);
    [MethodImpl(NoInlining)] public static void Range(string name, string message) => throw new ArgumentOutOfRangeException(name, message);
    [MethodImpl(NoInlining)] public static void InvalidOperation(string message) => throw new InvalidOperationException(message);
    [MethodImpl(NoInlining)] public static void Overflow(string message) => throw new OverflowException(message);
    [MethodImpl(NoInlining)] public static void ArrayTypeMismatch() => throw new ArrayTypeMismatchException();

    [MethodImpl(NoInlining)]
    public static void Index() => Range("index", "Index was out of range. Must be non-negative and less than the size of the collection.");
    [MethodImpl(NoInlining)]
    public static void IndexPastEnd(string name) =>
        Range(name, "Index was out of range. Must be non-negative and less than or equal to the size of the collection.");
    [MethodImpl(NoInlining)]
    public static void Modified() => InvalidOperation("Collection was modified; enumeration operation may not execute.");
    [MethodImpl(NoInlining)]
    public static void DestinationTooShort() => Argument("Destination is too short.", "destination");
    [MethodImpl(NoInlining)]
    public static void KeyNotFound<T>(T key) =>
        throw new KeyNotFoundException("The given key '" + key.ToString() + "' was not present in the dictionary.");
    [MethodImpl(NoInlining)]
    public static void Negative(string name, int value) =>
        throw new ArgumentOutOfRangeException(name, value, name + " ('" + value.ToString() + "') must be a non-negative value.");

    [MethodImpl(AggressiveInlining)]
    public static T IfNull<T>(T value, string name) where T : class
    {
        if (value == null)
            Null(name);
        return value;
    }

    [MethodImpl(AggressiveInlining)]
    public static void IfNegative(int value, string name)
    {
        if (value < 0)
            Negative(name, value);
    }

    public static NotSupportedException ReadOnly() => new("Collection is read-only.");
    public static NotSupportedException FixedSize() => new("Collection was of a fixed size.");
}
