namespace Internal;

/// <summary>Stores whose value is an object and whose type is learnt at run time: they cast, unbox or widen.</summary>
static unsafe class Values
{
    /// <summary>It takes null for zero.</summary>
    public static bool TryStore(RuntimeType to, byte* at, object value)
    {
        RuntimeType from = value == null ? null : RuntimeType.Of(value);
        if (value == null)
            Raw.Zero(at, to.SlotSize);
        else if (to.Has(TypeTraits.Nullable) && to.element == from)
        {
            *(bool*)at = true;
            Host.Move(at + to.NullableOffset, Raw.Fields(value), from.size);
        }
        else if (to.Accepts(from))
            Host.Move(at, to.Has(TypeTraits.ValueType) ? Raw.Fields(value) : &value, to.SlotSize);
        else if (Widens(from, to))
            Widen(from, Raw.Fields(value), to, at);
        else
            return false;
        return true;
    }

    /// <summary>As reflection does for an argument or a field.</summary>
    public static void Store(RuntimeType to, byte* at, object value)
    {
        if (!TryStore(to, at, value))
            throw new ArgumentException($"Object of type '{value.GetType()}' cannot be converted to type '{to}'.");
    }

    public static bool DifferAtMostInSign(RuntimeType a, RuntimeType b) =>
        (IsInteger(a.code) && IsInteger(b.code) && a.size == b.size) || (IsNative(a) && IsNative(b));

    /// <summary>Whether to has a value for each of from's, if only a near one. An enum counts as its integer.</summary>
    public static bool Widens(RuntimeType from, RuntimeType to)
    {
        if (!from.IsScalar || !to.IsScalar || from.code == TypeCode.Boolean || to.code == TypeCode.Boolean)
            return from.IsScalar && from.code == to.code;
        if (to.code >= TypeCode.Single || from.code >= TypeCode.Single)
            return to.code >= from.code;
        if (IsSigned(from.code) == IsSigned(to.code))
            return to.size >= from.size;
        return IsSigned(to.code) && to.size > from.size;
    }

    public static void Widen(RuntimeType from, byte* value, RuntimeType to, byte* at)
    {
        if (from.code == to.code)
            Host.Move(at, value, to.size);
        else if (from.code == TypeCode.Single)
            *(double*)at = *(float*)value;
        else
        {
            long n = Raw.ReadInteger(from.code, value);
            if (to.code == TypeCode.Single)
                *(float*)at = IsSigned(from.code) ? (float)n : (float)(ulong)n;
            else if (to.code == TypeCode.Double)
                *(double*)at = IsSigned(from.code) ? (double)n : (double)(ulong)n;
            else
                Host.Move(at, &n, to.size);
        }
    }

    static bool IsInteger(TypeCode code) => code is >= TypeCode.SByte and <= TypeCode.UInt64;
    static bool IsSigned(TypeCode code) => code is TypeCode.SByte or TypeCode.Int16 or TypeCode.Int32 or TypeCode.Int64;
    static bool IsNative(Type type) => type == typeof(nint) || type == typeof(nuint);
}
