// .NET's Enum formats and parses. These give it the names and values that it would read from metadata.
namespace Internal;

[Patch("System.Enum+EnumInfo`1")]
sealed class EnumInfo<TStorage>
{
    public extern EnumInfo(bool hasFlagsAttribute, TStorage[] values, string[] names);
}

[Patch("System.Enum")]
sealed unsafe class Enums
{
    public CorElementType InternalGetCorElementType() => RuntimeType.Of(this).CorElementType;
    public static CorElementType InternalGetCorElementType(RuntimeType rt) => rt.CorElementType;
    public static RuntimeType InternalGetUnderlyingType(RuntimeType enumType) => enumType.element;
    public static object InternalBoxEnum(RuntimeTypeHandle type, long value) => Raw.Box(Type.GetTypeFromHandle(type), &value);

    public static EnumInfo<TStorage> GetEnumInfo<TStorage>(RuntimeType enumType, bool getNames) =>
        enumType.cache as EnumInfo<TStorage> ?? Describe<TStorage>(enumType);

    [MethodImpl(AggressiveInlining)]
    internal static long Bits<T>(T value) =>
        sizeof(T) == 4 ? Unsafe.As<T, int>(ref value)
        : sizeof(T) == 1 ? Unsafe.As<T, byte>(ref value)
        : sizeof(T) == 2 ? Unsafe.As<T, ushort>(ref value)
        : Unsafe.As<T, long>(ref value);

    [MethodImpl(NoInlining)]
    static EnumInfo<TStorage> Describe<TStorage>(RuntimeType type)
    {
        var values = new TStorage[type.enumCount];
        var names = new string[type.enumCount];
        for (int i = 0; i < names.Length; i++)
        {
            values[i] = *(TStorage*)(type.enumValues + i);
            names[i] = type.enumNames[i];
        }
        var info = new EnumInfo<TStorage>(type.Has(TypeTraits.FlagsEnum), values, names);
        type.cache = info;
        return info;
    }
}
