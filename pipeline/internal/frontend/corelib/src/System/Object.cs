namespace System;

public class Object
{
    public Object() { }

    ~Object() { }

    public virtual string ToString() => GetType().fullName;
    public virtual bool Equals(object obj) => this == obj;
    public virtual int GetHashCode() => RuntimeHelpers.GetHashCode(this);

    public Type GetType() => Intrinsics.TypeOf(this);

    public static bool Equals(object objA, object objB) => objA == objB || (objA != null && objB != null && objA.Equals(objB));
    public static bool ReferenceEquals(object objA, object objB) => objA == objB;

    protected internal unsafe object MemberwiseClone()
    {
        long bytes = Raw.FieldsOffset + GetType().size;
        byte* copy = Host.Alloc(bytes);
        Host.Move(copy, Raw.Address(this), bytes);
        if (Intrinsics.ObservesCollections() && Finalizers.HasFinalizer(this))
            Finalizers.Register(Raw.ObjectAt(copy));
        return Raw.ObjectAt(copy);
    }
}

public abstract unsafe class ValueType
{
    public override bool Equals(object obj)
    {
        Type type = GetType();
        if (obj == null || (object)obj.GetType() != type)
            return false;
        for (int i = 0; i < type.leafCount; i++)
        {
            Leaf leaf = type.leaves[i];
            if (!LeavesEqual(leaf, Raw.Fields(this) + leaf.Offset, Raw.Fields(obj) + leaf.Offset))
                return false;
        }
        return true;
    }

    public override int GetHashCode()
    {
        Type type = GetType();
        int hash = 0;
        for (int i = 0; i < type.leafCount; i++)
            hash = hash * 31 + LeafHash(type.leaves[i], Raw.Fields(this) + type.leaves[i].Offset);
        return hash;
    }

    private static bool LeavesEqual(Leaf leaf, byte* a, byte* b) => leaf.Code switch
    {
        _ when (object)leaf.Struct != null => Equals(Raw.Box(leaf.Struct, a), Raw.Box(leaf.Struct, b)),
        TypeCode.Object or TypeCode.String => Equals(*(object*)a, *(object*)b),
        TypeCode.Single => (*(float*)a).Equals(*(float*)b),
        TypeCode.Double => (*(double*)a).Equals(*(double*)b),
        _ => Raw.ReadInteger(leaf.Code, a) == Raw.ReadInteger(leaf.Code, b),
    };

    private static int LeafHash(Leaf leaf, byte* at) => leaf.Code switch
    {
        _ when (object)leaf.Struct != null => Raw.Box(leaf.Struct, at)?.GetHashCode() ?? 0,
        TypeCode.Object or TypeCode.String => (*(object*)at)?.GetHashCode() ?? 0,
        TypeCode.Single => (*(float*)at).GetHashCode(),
        TypeCode.Double => (*(double*)at).GetHashCode(),
        _ => Raw.ReadInteger(leaf.Code, at).GetHashCode(),
    };
}

public struct Void { }

public struct RuntimeMethodHandle { }

public enum TypeCode
{
    Empty, Object, DBNull, Boolean, Char, SByte, Byte, Int16, UInt16, Int32, UInt32, Int64, UInt64,
    Single, Double, Decimal, DateTime, String = 18,
}
