// As much reflection as the records of types allow. It says exactly when a type has no attribute of a
// class, which is what libraries mostly hear, but it cannot make an attribute or describe a member.
namespace Internal.Patches;

[Patch("System.Type")]
internal sealed unsafe class TypePatch
{
    private Type Self => Unsafe.As<Type>(this);

    public Type UnderlyingSystemType => Self;
    public bool IsActualEnum => Self.IsEnum;
    public bool IsActualValueType => Self.IsValueType;
    public bool IsGenericParameter => false;
    public bool ContainsGenericParameters => Self.IsGenericTypeDefinition;
    public bool IsConstructedGenericType => Self.IsGenericType && !Self.IsGenericTypeDefinition;
    public bool IsSZArray => Self.rank == 1;
    public bool IsPointer => Self.name.EndsWith('*');
    public bool IsByRef => Self.name.EndsWith('&');
    public bool IsNested => Self.fullName.Split('[')[0].Contains('+');
    public MemberTypes MemberType => IsNested ? MemberTypes.NestedType : MemberTypes.TypeInfo;
    public bool HasElementType => Self.IsArray || IsPointer || IsByRef;

    public Type GetEnumUnderlyingType() => Enum.GetUnderlyingType(Self);
    public string[] GetEnumNames() => Enum.GetNames(Self);
    public Array GetEnumValues() => Enum.GetValues(Self);
    public string GetEnumName(object value) => Enum.GetName(Self, value);
    public bool IsEnumDefined(object value) => Enum.IsDefined(Self, value);

    public FieldInfo GetField(string name, BindingFlags bindingAttr)
    {
        if (!Self.IsEnum || !Enum.IsDefined(Self, name))
            Runtime.Missing("reflection on the field " + Self.fullName + "." + name);
        return new EnumMember(Self, name);
    }

    public bool IsDefined(Type attributeType, bool inherit)
    {
        if (Attributes.Include(Self.attributes, attributeType))
            return true;
        if (inherit)
            Attributes.RequireNone(Self.baseType, attributeType, inherit);
        return false;
    }

    public object[] GetCustomAttributes(Type attributeType, bool inherit)
    {
        Attributes.RequireNone(Self, attributeType, inherit);
        return Attributes.None(attributeType);
    }

    /// <summary>It leaves out the attributes that compilers add.</summary>
    public IList<CustomAttributeData> GetCustomAttributesData()
    {
        for (Type* next = Self.attributes; next != null && *next != null; next++)
            if ((*next).Namespace != "System.Runtime.CompilerServices")
                Runtime.Missing("the attributes of " + Self.fullName);
        return new CustomAttributeData[0];
    }

    /// <summary>Decimal, DateTime and DBNull have codes of their own.</summary>
    public static TypeCode GetTypeCode(Type type) =>
        type == null ? TypeCode.Empty
        : type == typeof(decimal) ? TypeCode.Decimal
        : type == typeof(DateTime) ? TypeCode.DateTime
        : type == typeof(DBNull) ? TypeCode.DBNull
        : type.code;
}

[Patch("System.Reflection.MemberTypes")] internal enum MemberTypes { TypeInfo = 32, NestedType = 128 }
[Patch("System.Reflection.BindingFlags")] internal enum BindingFlags { }

[Patch("System.Reflection.MemberInfo")]
internal abstract class MemberInfo
{
    public virtual extern string Name { get; }
    public virtual extern object[] GetCustomAttributes(Type attributeType, bool inherit);
}

[Patch("System.Reflection.FieldInfo")]
internal abstract class FieldInfo : MemberInfo
{
    public abstract object GetValue(object obj);
}

/// <summary>The only members that the records of types describe.</summary>
internal sealed unsafe class EnumMember(Type type, string name) : FieldInfo
{
    public override string Name => name;

    public override object GetValue(object obj) => Enum.Parse(type, name);

    public override object[] GetCustomAttributes(Type attributeType, bool inherit)
    {
        if (Attributes.Include(type.memberAttributes, attributeType))
            Runtime.Missing("the attributes of " + type.fullName + "." + name);
        return Attributes.None(attributeType);
    }
}

[Patch("System.DBNull")] internal sealed class DBNull { }

[Patch("System.Reflection.AssemblyName")]
internal sealed class AssemblyName
{
    public extern string Name { set; }
}

[Patch("System.Reflection.Assembly")]
internal sealed class AssemblyPatch
{
    public AssemblyName GetName(bool copiedName) => new() { Name = Unsafe.As<System.Reflection.Assembly>(this).name };
}

internal static unsafe class Attributes
{
    public static bool Include(Type* classes, Type wanted)
    {
        for (; classes != null && *classes != null; classes++)
            if (wanted.IsAssignableFrom(*classes))
                return true;
        return false;
    }

    /// <summary>An empty array that may be cast to wanted[], if any code does so.</summary>
    public static object[] None(Type wanted)
    {
        int length = 0;
        return wanted.arrayType == null ? new Attribute[0] : Unsafe.As<object[]>(MultiArray.New(wanted.arrayType, &length));
    }

    public static void RequireNone(Type type, Type wanted, bool inherit)
    {
        for (; type != null; type = inherit ? type.baseType : null)
            if (Include(type.attributes, wanted))
                Runtime.Missing("the attributes of " + type.fullName);
    }
}

[Patch("System.Reflection.CustomAttributeData")] internal sealed class CustomAttributeData { }

/// <summary>What the methods of Type, MemberInfo and Assembly throw when only .NET's runtime overrides them.</summary>
[Patch("System.NotImplemented")]
internal static class NotImplementedPatch
{
    public static Exception ByDesign
    {
        get
        {
            Runtime.Missing("reflection on members, modules or assemblies");
            return null;
        }
    }
}
