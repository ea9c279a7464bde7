// What .NET builds on its own records of enums, delegates and exceptions, or makes by reflection.
namespace Internal.Patches;

[Patch("System.Enum")]
internal sealed unsafe class EnumPatch : ISpanFormattable
{
    public extern string ToString(string format, IFormatProvider provider);

    bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        TryFormatUnconstrained(this, destination, out charsWritten, format);

    public object GetValue() => Raw.Box(GetType().element, Raw.Fields(this));

    public static object ToObject(Type enumType, sbyte value) => Enum.ToObject(enumType, (long)value);
    public static object ToObject(Type enumType, byte value) => Enum.ToObject(enumType, (long)value);
    public static object ToObject(Type enumType, short value) => Enum.ToObject(enumType, (long)value);
    public static object ToObject(Type enumType, ushort value) => Enum.ToObject(enumType, (long)value);
    public static object ToObject(Type enumType, uint value) => Enum.ToObject(enumType, (long)value);
    public static object ToObject(Type enumType, ulong value) => Enum.ToObject(enumType, (long)value);

    public static bool TryFormat<T>(T value, Span<char> destination, out int charsWritten, ReadOnlySpan<char> format) =>
        TryFormatUnconstrained(value, destination, out charsWritten, format);
    public static bool TryFormatUnconstrained<T>(T value, Span<char> destination, out int charsWritten, ReadOnlySpan<char> format) =>
        Unsafe.As<Enum>(value).ToString(format.ToString()).TryCopyTo(destination, out charsWritten);

    // .NET's other overloads of Parse and TryParse lead to these two.
    public static bool TryParse<T>(ReadOnlySpan<char> value, bool ignoreCase, bool throwOnFailure, out T result)
    {
        bool parsed = TryParse(typeof(T), value, ignoreCase, throwOnFailure, out object box);
        result = parsed ? (T)box : default;
        return parsed;
    }

    public static bool TryParse(Type enumType, ReadOnlySpan<char> value, bool ignoreCase, bool throwOnFailure, out object result)
    {
        string text = value.ToString();
        bool parsed = Enum.TryParseBits(enumType, text, ignoreCase, out long bits);
        result = parsed ? Enum.ToObject(enumType, bits) : throwOnFailure ? Enum.Parse(enumType, text, ignoreCase) : null;
        return parsed;
    }
}

[Patch("System.Collections.Generic.IArraySortHelper`1")] internal interface IArraySortHelper<T> { }
[Patch("System.Collections.Generic.IArraySortHelper`2")] internal interface IArraySortHelper<TKey, TValue> { }
[Patch("System.Collections.Generic.GenericArraySortHelper`1")] internal sealed class GenericArraySortHelper<T> : IArraySortHelper<T> { }
[Patch("System.Collections.Generic.GenericArraySortHelper`2")] internal sealed class GenericArraySortHelper<TKey, TValue> : IArraySortHelper<TKey, TValue> { }

[Patch("System.Collections.Generic.ArraySortHelper`1")]
internal sealed class ArraySortHelper<T> : IArraySortHelper<T>
{
    public static IArraySortHelper<T> CreateArraySortHelper() =>
        Intrinsics.Is<T, IComparable<T>>() ? new GenericArraySortHelper<T>() : new ArraySortHelper<T>();
}

[Patch("System.Collections.Generic.ArraySortHelper`2")]
internal sealed class ArraySortHelper<TKey, TValue> : IArraySortHelper<TKey, TValue>
{
    public static IArraySortHelper<TKey, TValue> CreateArraySortHelper() =>
        Intrinsics.Is<TKey, IComparable<TKey>>() ? new GenericArraySortHelper<TKey, TValue>() : new ArraySortHelper<TKey, TValue>();
}

[Patch("System.SR")]
internal static class SRPatch
{
    public static extern System.Resources.ResourceManager ResourceManager { get; }

    /// <summary>.NET's guards against failures in its own ResourceManager.</summary>
    public static string InternalGetResourceString(string key) => ResourceManager.GetString(key) ?? key;
}

[Patch("System.MulticastDelegate")]
internal sealed class MulticastDelegatePatch
{
    public object TryGetAt(int index)
    {
        var self = Unsafe.As<Delegate>(this);
        return self.list == null ? (index == 0 ? self : null) : (uint)index < (uint)self.list.Length ? self.list[index] : null;
    }
}

[Patch("System.Exception+ExceptionMessageKind")] internal enum ExceptionMessageKind { ThreadAbort = 1, ThreadInterrupted, OutOfMemory }

[Patch("System.Exception")]
internal sealed class ExceptionPatch
{
    public void SetCurrentStackTrace() { }

    public static string GetMessageFromNativeResources(ExceptionMessageKind kind) => kind switch
    {
        ExceptionMessageKind.OutOfMemory => "Insufficient memory to continue the execution of the program.",
        ExceptionMessageKind.ThreadInterrupted => "Thread was interrupted from a waiting state.",
        _ => "Thread was being aborted.",
    };
}

/// <summary>A stream's asynchronous methods fall back on Read and Write, even if it overrides BeginRead or BeginWrite.</summary>
[Patch("System.IO.Stream")]
internal sealed class StreamPatch
{
    public bool HasOverriddenBeginEndRead() => false;
    public bool HasOverriddenBeginEndWrite() => false;
}
