namespace System;

public abstract unsafe class Enum : ValueType, IComparable, IFormattable
{
    internal long Bits => Raw.ReadInteger(GetType().code, Raw.Fields(this));

    public override bool Equals(object obj) => obj != null && obj.GetType() == GetType() && Unsafe.As<Enum>(obj).Bits == Bits;
    public override int GetHashCode() => GetType().size == 8 ? Bits.GetHashCode() : (int)Bits;
    public TypeCode GetTypeCode() => GetType().code;

    public int CompareTo(object target)
    {
        if (target == null)
            return 1;
        if (target.GetType() != GetType())
            Throw.Argument("Object must be the same type as the enum. The type passed in was '" + target.GetType().fullName + "'; the enum type was '" + GetType().fullName + "'.");
        long other = Unsafe.As<Enum>(target).Bits;
        return GetType().code == TypeCode.UInt64 ? ((ulong)Bits).CompareTo((ulong)other) : Bits.CompareTo(other);
    }

    public bool HasFlag(Enum flag)
    {
        if (Throw.IfNull(flag, "flag").GetType() != GetType())
            Throw.Argument("The argument type, '" + flag.GetType().fullName + "', is not the same as the enum type '" + GetType().fullName + "'.");
        return (Bits & flag.Bits) == flag.Bits;
    }

    public override string ToString() => Text(GetType().Has(TypeTraits.FlagsEnum));
    public string ToString(string format, IFormatProvider provider) => ToString(format);

    public string ToString(string format) => format switch
    {
        null or "" or "G" or "g" => ToString(),
        "F" or "f" => Text(true),
        "D" or "d" => Number(),
        "X" or "x" => IntegerText.FormatBits((ulong)Bits & ulong.MaxValue >> 64 - 8 * GetType().size, 4, 2 * GetType().size, 'A'),
        _ => throw new FormatException("Format string can be only \"G\", \"g\", \"X\", \"x\", \"F\", \"f\", \"D\" or \"d\"."),
    };

    public static Type GetUnderlyingType(Type enumType) => Checked(enumType).element;
    public static string GetName(Type enumType, object value) => NameOf(Checked(enumType), BitsOf(Throw.IfNull(value, "value")));
    public static string GetName<TEnum>(TEnum value) => NameOf(typeof(TEnum), Raw.ReadInteger(typeof(TEnum).code, (byte*)&value));
    public static bool IsDefined<TEnum>(TEnum value) => GetName(value) != null;
    public static bool IsDefined(Type enumType, object value) => value is string name ? Find(Checked(enumType), name, false) >= 0 : GetName(enumType, value) != null;
    public static string[] GetNames<TEnum>() => GetNames(typeof(TEnum));
    public static object ToObject(Type enumType, int value) => ToObject(enumType, (long)value);
    public static object ToObject(Type enumType, long value) => Raw.Box(Checked(enumType), &value);
    public static object ToObject(Type enumType, object value) => ToObject(enumType, BitsOf(value));

    public static string[] GetNames(Type enumType)
    {
        int[] order = Order(Checked(enumType));
        var names = new string[order.Length];
        for (int i = 0; i < names.Length; i++)
            names[i] = enumType.enumNames[order[i]];
        return names;
    }

    public static TEnum[] GetValues<TEnum>()
    {
        int[] order = Order(typeof(TEnum));
        var values = new TEnum[order.Length];
        for (int i = 0; i < values.Length; i++)
            values[i] = *(TEnum*)(typeof(TEnum).enumValues + order[i]);
        return values;
    }

    /// <summary>A program that never names the enum's array type gets an object[].</summary>
    public static Array GetValues(Type enumType)
    {
        int[] order = Order(Checked(enumType));
        int count = order.Length;
        Array values = enumType.arrayType == null ? new object[count] : MultiArray.New(enumType.arrayType, &count);
        for (int i = 0; i < count; i++)
            values.SetValue(Raw.Box(enumType, enumType.enumValues + order[i]), i);
        return values;
    }

    public static object Parse(Type enumType, string value) => Parse(enumType, value, false);
    public static object Parse(Type enumType, string value, bool ignoreCase) => ToObject(enumType, ParseBits(Checked(enumType), value, ignoreCase));
    public static TEnum Parse<TEnum>(string value) => Parse<TEnum>(value, false);
    public static bool TryParse<TEnum>(string value, out TEnum result) => TryParse(value, false, out result);

    public static TEnum Parse<TEnum>(string value, bool ignoreCase)
    {
        long bits = ParseBits(typeof(TEnum), value, ignoreCase);
        return *(TEnum*)&bits;
    }

    public static bool TryParse<TEnum>(string value, bool ignoreCase, out TEnum result)
    {
        long bits = 0;
        bool parsed = value != null && TryParseBits(typeof(TEnum), value, ignoreCase, out bits);
        result = parsed ? *(TEnum*)&bits : default;
        return parsed;
    }

    private string Number() => GetType().code == TypeCode.UInt64 ? IntegerText.Format((ulong)Bits) : IntegerText.Format(Bits);
    private string Text(bool flags) => NameOf(GetType(), Bits) ?? (flags ? FlagNames(GetType(), Bits) : null) ?? Number();

    /// <summary>Takes the greatest flag that fits until none is left; null if some bits have no name.</summary>
    private static string FlagNames(Type type, long bits)
    {
        string text = null;
        while (bits != 0)
        {
            long best = 0;
            for (int i = 0; i < type.enumCount; i++)
                if ((type.enumValues[i] & ~bits) == 0 && (ulong)type.enumValues[i] > (ulong)best)
                    best = type.enumValues[i];
            if (best == 0)
                return null;
            text = text == null ? NameOf(type, best) : NameOf(type, best) + ", " + text;
            bits &= ~best;
        }
        return text;
    }

    private static string NameOf(Type type, long bits)
    {
        for (int i = 0; i < type.enumCount; i++)
            if (type.enumValues[i] == bits)
                return type.enumNames[i];
        return null;
    }

    /// <summary>The members' indices, by unsigned value.</summary>
    private static int[] Order(Type type)
    {
        var order = new int[type.enumCount];
        for (int i = 0; i < order.Length; i++)
        {
            int at = i;
            for (; at > 0 && (ulong)type.enumValues[order[at - 1]] > (ulong)type.enumValues[i]; at--)
                order[at] = order[at - 1];
            order[at] = i;
        }
        return order;
    }

    private static int Find(Type type, string name, bool ignoreCase)
    {
        for (int i = 0; i < type.enumCount; i++)
            if (name.Equals(type.enumNames[i], ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal))
                return i;
        return -1;
    }

    private static long ParseBits(Type type, string value, bool ignoreCase) =>
        TryParseBits(type, Throw.IfNull(value, "value"), ignoreCase, out long bits) ? bits : throw new ArgumentException("Requested value '" + value + "' was not found.");

    internal static bool TryParseBits(Type type, string text, bool ignoreCase, out long bits)
    {
        if (long.TryParse(text, out long number))
        {
            bits = Raw.ReadInteger(type.code, (byte*)&number);
            return bits == number;
        }
        bits = 0;
        foreach (string name in text.Split(',', StringSplitOptions.TrimEntries))
        {
            int index = Find(type, name, ignoreCase);
            if (index < 0)
                return false;
            bits |= type.enumValues[index];
        }
        return true;
    }

    private static long BitsOf(object value) => Raw.ReadInteger(value.GetType().code, Raw.Fields(value));
    private static Type Checked(Type type) => Throw.IfNull(type, "enumType").IsEnum ? type : throw new ArgumentException("Type provided must be an Enum.", "enumType");
}
