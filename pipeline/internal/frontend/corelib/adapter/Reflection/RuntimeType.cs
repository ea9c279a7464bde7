namespace Internal;

[Patch("System.Reflection.CorElementType")]
enum CorElementType : byte { Void = 1, Pointer = 0x0F, ByRef, ValueType, Class, Array = 0x14, NativeInt = 0x18, NativeUInt, Vector = 0x1D }

/// <summary>
/// The class of every type's record. This part describes the type itself. A method of .NET's RuntimeType that is
/// neither here nor on the importer's list of those that can be borrowed is unsupported.
/// </summary>
[Patch("System.RuntimeType")]
abstract unsafe partial class RuntimeType : TypeInfo
{
    // The core library's Type has these.
    public string name, fullName;
    public RuntimeType baseType, element, arrayType;
    public string* enumNames;
    public long* enumValues;
    public int enumCount, size, rank;
    public TypeTraits traits;
    public TypeCode code;
    public TypeRecord details;
    public object cache;

    [MethodImpl(AggressiveInlining)]
    internal static RuntimeType Of(object value) => Unsafe.As<RuntimeType>(value.GetType());

    internal static RuntimeType From(Type type) =>
        type.UnderlyingSystemType as RuntimeType ?? throw new ArgumentException(Messages.Get("Arg_MustBeType"), nameof(type));

    [MethodImpl(AggressiveInlining)]
    internal bool Has(TypeTraits any) => (traits & any) != 0;
    internal bool Accepts(RuntimeType source) => Unsafe.As<TypePatch>(this).Accepts(source);
    internal bool IsScalar => code is >= TypeCode.Boolean and <= TypeCode.Double;
    internal int SlotSize => Has(TypeTraits.ValueType) ? size : sizeof(void*);
    internal int NullableOffset => size - element.size;

    /// <summary>An enum's is that of its integer.</summary>
    internal CorElementType CorElementType =>
        IsScalar ? (CorElementType)(code - 1)
        : this == typeof(nint) || (IsEnum && element == typeof(nint)) ? CorElementType.NativeInt
        : this == typeof(nuint) || (IsEnum && element == typeof(nuint)) ? CorElementType.NativeUInt
        : Has(TypeTraits.ValueType) ? CorElementType.ValueType
        : Has(TypeTraits.Pointer) ? CorElementType.Pointer
        : Has(TypeTraits.ByRef) ? CorElementType.ByRef
        : Has(TypeTraits.Vector) ? CorElementType.Vector
        : rank > 0 ? CorElementType.Array
        : CorElementType.Class;

    public override string Name => name;
    public override string Namespace => details.space;
    public override string AssemblyQualifiedName => FullName + ", " + details.assembly.fullName;
    public override Assembly Assembly => ProgramAssembly.Of(details.assembly);
    public override Module Module => Assembly.ManifestModule;
    public override int MetadataToken => details.token;
    public override Type DeclaringType => details.declaring;
    public override Type ReflectedType => details.declaring;
    public override MemberTypes MemberType => details.declaring == null ? MemberTypes.TypeInfo : MemberTypes.NestedType;
    public override Type UnderlyingSystemType => this;
    public override RuntimeTypeHandle TypeHandle => Unsafe.BitCast<Handle, RuntimeTypeHandle>(new Handle(this));

    public override Type BaseType =>
        baseType == null && Has(TypeTraits.Definition) && !IsInterface ? throw TypeParameters() : baseType;

    public override string FullName =>
        HasElementType ? element.FullName + name[element.name.Length..]
        : Has(TypeTraits.Definition) ? fullName[..fullName.LastIndexOf('[')]
        : Has(TypeTraits.Generic) ? $"{details.definition.FullName}[[{string.Join("],[", Array.ConvertAll(details.arguments, Qualified))}]]"
        : fullName;

    public bool IsActualEnum => Has(TypeTraits.Enum);
    public bool IsActualInterface => Has(TypeTraits.Interface);
    public bool IsActualValueType => Has(TypeTraits.ValueType);
    public override bool IsEnum => Has(TypeTraits.Enum);
    public override bool IsSZArray => Has(TypeTraits.Vector);
    public override bool IsByRefLike => Has(TypeTraits.ByRefLike);
    public override bool IsGenericType => Has(TypeTraits.Generic);
    public override bool IsGenericTypeDefinition => Has(TypeTraits.Definition);
    public override bool IsConstructedGenericType => IsGenericType && !IsGenericTypeDefinition;
    public override bool IsGenericParameter => false;
    public override bool IsTypeDefinition => !HasElementType && !IsConstructedGenericType;
    public override bool ContainsGenericParameters => IsGenericTypeDefinition;
    public override bool IsCollectible => false;
    public override bool IsFunctionPointer => Has(TypeTraits.Pointer) && fullName.EndsWith(')');

    protected override TypeAttributes GetAttributeFlagsImpl() => details.flags;
    protected override bool IsValueTypeImpl() => Has(TypeTraits.ValueType);
    protected override bool IsArrayImpl() => rank != 0;
    protected override bool IsPointerImpl() => Has(TypeTraits.Pointer) && !IsFunctionPointer;
    protected override bool IsByRefImpl() => Has(TypeTraits.ByRef);
    protected override bool IsCOMObjectImpl() => false;
    protected override bool HasElementTypeImpl() => IsArray || IsPointer || IsByRef;
    protected override bool IsPrimitiveImpl() => (IsScalar && !IsEnum) || this == typeof(nint) || this == typeof(nuint);

    protected override TypeCode GetTypeCodeImpl() =>
        this == typeof(decimal) ? TypeCode.Decimal
        : this == typeof(DateTime) ? TypeCode.DateTime
        : this == typeof(DBNull) ? TypeCode.DBNull
        : code;

    public override string ToString() => fullName;
    public override bool Equals(object obj) => (object)this == obj;
    public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);
    public override Type GetElementType() => HasElementType ? element : null;
    public override int GetArrayRank() => IsArray ? rank : throw new ArgumentException(Messages.Get("Argument_HasToBeArrayClass"));
    public override Type[] GetGenericArguments() => IsGenericTypeDefinition ? throw TypeParameters() : [.. details.arguments];
    public override Type[] GetInterfaces() => [.. details.interfaces ?? throw TypeParameters()];
    public override bool IsEquivalentTo(Type other) => (object)this == other;
    public override bool IsInstanceOfType(object o) => o != null && IsAssignableFrom(o.GetType());
    public bool IsDelegate() => baseType == typeof(MulticastDelegate);
    public RuntimeType GetBaseType() => (RuntimeType)BaseType;

    public override Type GetGenericTypeDefinition() =>
        IsGenericType ? details.definition : throw new InvalidOperationException(Messages.Get("InvalidOperation_NotGenericType"));

    public override bool IsAssignableFrom(Type c) =>
        c?.UnderlyingSystemType is RuntimeType source && (Accepts(source) || (Has(TypeTraits.Nullable) && element == source));

    public override Type GetInterface(string name, bool ignoreCase)
    {
        StringComparison comparison = ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        bool Matches(Type i) => name.Equals(name.Contains('.') ? i.Namespace + "." + i.Name : i.Name, comparison);
        return Members.Only(Array.FindAll(GetInterfaces(), Matches));
    }

    public override Type MakeArrayType() => Vector;
    public override Type MakeArrayType(int rank) => rank < 1 ? throw new IndexOutOfRangeException() : MatrixOf(rank);
    public override Type MakeByRefType() => Known(t => t.IsByRef && t.element == this, fullName + "&");
    public override Type MakePointerType() => Known(t => t.IsPointer && t.element == this, fullName + "*");

    public override Type MakeGenericType(params Type[] typeArguments)
    {
        ArgumentNullException.ThrowIfNull(typeArguments);
        if (!IsGenericTypeDefinition)
            throw new InvalidOperationException(string.Format(Messages.Get("Arg_NotGenericTypeDefinition"), this));
        bool IsWanted(RuntimeType t) => t != this && t.details.definition == this && t.details.arguments.SequenceEqual(typeArguments);
        return Known(IsWanted, $"{FullName}[{string.Join<Type>(',', typeArguments)}]");
    }

    internal RuntimeType Vector => details.vector ?? arrayType ?? throw NewType(fullName + "[]");

    internal RuntimeType MatrixOf(int rank) => rank <= details.matrices?.Length ? details.matrices[rank - 1]
        : Known(t => t.rank == rank && t.element == this && !t.IsSZArray, $"an array of {fullName} of rank {rank}");

    static RuntimeType Known(Predicate<RuntimeType> wanted, string name) =>
        Array.Find(Intrinsics.Record<ProgramRecord>().types, wanted) ?? throw NewType(name);

    static string Qualified(RuntimeType type) => type.AssemblyQualifiedName;
    static Exception NewType(string name) => Unsupported.Use("creating types at run time (" + name + ")");
    Exception TypeParameters() => Unsupported.Use("reflection on type parameters (" + fullName + ")");

    readonly struct Handle(RuntimeType type)
    {
        readonly RuntimeType type = type;
    }
}

[Patch("System.Type")]
sealed class TypePatch
{
    public extern bool Accepts(Type source);

    public bool IsVisible => Unsafe.As<Type>(this) is var type && (
        type.HasElementType ? type.GetElementType().IsVisible
        : (type.IsNested ? type.IsNestedPublic && type.DeclaringType.IsVisible : type.IsPublic)
            && Array.TrueForAll(type.GenericTypeArguments, argument => argument.IsVisible));

    public static Type GetType(string typeName) => GetType(typeName, false, false);
    public static Type GetType(string typeName, bool throwOnError) => GetType(typeName, throwOnError, false);

    /// <summary>Only of the program's own assembly does the lab know every type, and so which ones there are not.</summary>
    public static Type GetType(string typeName, bool throwOnError, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(typeName);
        ProgramRecord program = Intrinsics.Record<ProgramRecord>();
        string[] parts = typeName.Split(',', StringSplitOptions.TrimEntries);
        string assembly = parts.Length > 1 ? parts[1] : null;
        if (!typeName.Contains('[') && (assembly == program.main.name || (assembly == null && !typeName.StartsWith("System."))))
            return ProgramAssembly.Of(program.main).GetType(parts[0], throwOnError, ignoreCase);
        bool IsWanted(RuntimeType t) =>
            typeName == t.fullName || typeName == t.AssemblyQualifiedName || (assembly != null && parts[0] == t.FullName);
        return Array.Find(program.types, IsWanted) ?? throw Unsupported.Use("loading types by name (" + typeName + ")");
    }
}

[Patch("System.RuntimeTypeHandle")]
unsafe struct RuntimeTypeHandlePatch
{
    RuntimeType m_type;

    public nint Value => m_type == null ? 0 : (nint)Raw.Address(m_type);
}

/// <summary>What the methods of Type, MemberInfo and Assembly throw when only .NET's runtime overrides them.</summary>
[Patch("System.NotImplemented")]
static class NotImplementedPatch
{
    public static Exception ByDesign => Unsupported.Use("this kind of reflection");
}
