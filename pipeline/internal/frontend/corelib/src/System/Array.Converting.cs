namespace System;

/// <summary>Stores and copies whose value is not of the array's element type: they cast, box, unbox or widen.</summary>
public abstract unsafe partial class Array
{
    /// <summary>As SetValue, which takes null for zero.</summary>
    private void Store(int position, object value)
    {
        Type from = value?.GetType(), to = Element;
        if (value == null)
            Raw.Zero(At(position), to.SlotSize);
        else if (to.Has(TypeTraits.Nullable) && to.element == from)
        {
            *(bool*)At(position) = true;
            Host.Move(At(position + 1) - from.size, Raw.Fields(value), from.size);
        }
        else if (to.Accepts(from))
            Host.Move(At(position), to.IsValueType ? Raw.Fields(value) : &value, to.SlotSize);
        else if (!to.IsPrimitive || !(from.IsPrimitive || from.IsEnum))
            throw new InvalidCastException("Object cannot be stored in an array of this type.");
        else if (Widens(from, to))
            Widen(from, Raw.Fields(value), to, At(position));
        else
            Throw.Argument("Cannot widen from source type to target type either because the source type is a not a primitive type or the conversion cannot be accomplished.");
    }

    [MethodImpl(NoInlining)]
    private static void CopyConverting(Array source, int sourceIndex, Array destination, int destinationIndex, int length)
    {
        if (source.Rank != destination.Rank)
            throw new RankException("The specified arrays must have the same number of dimensions.");
        Type from = source.Element, to = destination.Element;
        if (DifferAtMostInSign(from, to))
            Host.Move(destination.At(destinationIndex), source.At(sourceIndex), (long)length * from.size);
        else if (Widens(from, to))
            for (int i = 0; i < length; i++)
                Widen(from, source.At(sourceIndex + i), to, destination.At(destinationIndex + i));
        else if (MayCast(from, to))
            for (int i = 0; i < length; i++)
                destination.StoreCasting(destinationIndex + i, source.Load(sourceIndex + i));
        else
            throw new ArrayTypeMismatchException("Source array type cannot be assigned to destination array type.");
    }

    private static bool MayCast(Type from, Type to) =>
        to.Accepts(from) || from.Accepts(to) || (!from.IsValueType && !to.IsValueType && (from.IsInterface || to.IsInterface));

    private void StoreCasting(int position, object value)
    {
        Type to = Element;
        if (value != null && !to.IsValueType && !to.Accepts(value.GetType()))
            Internal.Runtime.CastFailed(value, to);
        if (value == null ? to.IsValueType && !to.Has(TypeTraits.Nullable) : !to.IsInstanceOfType(value))
            throw new InvalidCastException("At least one element in the source array could not be cast down to the destination array type.");
        Store(position, value);
    }

    private static bool IsInteger(TypeCode code) => code >= TypeCode.SByte && code <= TypeCode.UInt64;
    private static bool IsSigned(TypeCode code) => code is TypeCode.SByte or TypeCode.Int16 or TypeCode.Int32 or TypeCode.Int64;
    private static bool IsNative(Type type) => type == typeof(nint) || type == typeof(nuint);

    private static bool DifferAtMostInSign(Type a, Type b) =>
        (IsInteger(a.code) && IsInteger(b.code) && a.size == b.size) || (IsNative(a) && IsNative(b));

    /// <summary>Whether to has a value for each of from's, if only a near one. An enum counts as its integer.</summary>
    private static bool Widens(Type from, Type to)
    {
        if (!from.IsScalar || !to.IsScalar || from.code == TypeCode.Boolean || to.code == TypeCode.Boolean)
            return from.IsScalar && from.code == to.code;
        if (to.code >= TypeCode.Single || from.code >= TypeCode.Single)
            return to.code >= from.code;
        if (IsSigned(from.code) == IsSigned(to.code))
            return to.size >= from.size;
        return IsSigned(to.code) && to.size > from.size;
    }

    private static void Widen(Type from, byte* value, Type to, byte* at)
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
}
