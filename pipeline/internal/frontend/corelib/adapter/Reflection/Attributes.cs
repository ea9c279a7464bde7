namespace Internal;

/// <summary>
/// Custom attributes. The levels are those of a member, and then of each that it inherits from. Flagged attributes are
/// those that metadata keeps as flags, such as Serializable.
/// </summary>
static unsafe class Custom
{
    public static bool IsDefined(List<AttributeRecord[]> levels, Type wanted, Attribute[] flagged = null) =>
        Applying(levels, wanted).Count > 0 || (flagged != null && Array.Exists(flagged, wanted.IsInstanceOfType));

    public static object[] Make(List<AttributeRecord[]> levels, Type wanted, Attribute[] flagged = null)
    {
        List<object> made = Applying(levels, wanted).ConvertAll(Make);
        made.InsertRange(0, Array.FindAll(flagged ?? [], wanted.IsInstanceOfType));
        object[] array = wanted == typeof(object) ? new object[made.Count] : NewArray(wanted, made.Count);
        made.CopyTo(array);
        return array;
    }

    /// <summary>Callers cast it to an array or a sequence of the type that they asked for.</summary>
    public static Attribute[] NewArray(Type element, int length) => RuntimeType.From(element).details.attributeVector is { } vector
        ? (Attribute[])Matrix.New(vector, &length, null) : new Attribute[length];

    public static IList<CustomAttributeData> Describe(AttributeRecord[] records, Attribute[] flagged = null) => Array.AsReadOnly(
    [
        .. (flagged ?? []).Select(CustomAttributeData (attribute) => new FlagData(attribute.GetType())),
        .. records.Select(record => new AttributeData(record)),
    ]);

    public static void RefuseFlag(Type flag, Type wanted)
    {
        if (wanted.IsAssignableFrom(flag))
            Runtime.Missing("reflection on " + flag.Name);
    }

    /// <summary>Constants lie in static data, which a caller must not be able to change.</summary>
    public static object Copy(object constant) => constant is Array array ? array.Clone() : RuntimeHelpers.GetObjectValue(constant);

    public static object Underlying(object constant) =>
        constant is Enum ? Raw.Box(RuntimeType.Of(constant).element, Raw.Fields(constant)) : constant;

    static List<AttributeRecord> Applying(List<AttributeRecord[]> levels, Type wanted)
    {
        if (wanted == null)
            throw new ArgumentNullException("attributeType");
        var found = new List<AttributeRecord>();
        for (int level = 0; level < levels.Count; level++)
        {
            AttributeRecord[] nearer = [.. found];
            foreach (AttributeRecord record in levels[level])
                if (IsWanted(record.type, wanted) && (level == 0 || IsInherited(record.type, nearer)))
                    found.Add(record);
        }
        return found;
    }

    static bool IsWanted(RuntimeType type, Type wanted) =>
        wanted.IsAssignableFrom(type) || (wanted.IsGenericTypeDefinition && type.details.definition == wanted);

    static bool IsInherited(RuntimeType type, AttributeRecord[] nearer)
    {
        AttributeRecord usage = Array.Find(type.details.attributes, record => record.type == typeof(AttributeUsageAttribute));
        bool Says(string name, bool otherwise) => (bool?)Array.Find(usage?.named ?? [], named => named.name == name)?.value ?? otherwise;
        return Says("Inherited", true) && (Says("AllowMultiple", false) || !Array.Exists(nearer, record => record.type == type));
    }

    static object Make(AttributeRecord record)
    {
        object attribute = Calls.Run(record.construct ?? throw Unmade(record), null, Array.ConvertAll(record.arguments, Copy), false);
        foreach (NamedRecord named in record.named)
            if (named.setter != null)
                Calls.Run(named.setter, attribute, [Copy(named.value)], false);
            else
                Values.Store(named.field.type, Raw.Address(attribute) + named.field.offset, Copy(named.value));
        return attribute;
    }

    static Exception Unmade(AttributeRecord record) =>
        Unsupported.Use("the attributes of a library's type that the program does not name in a typeof (" + record.type.fullName + ")");

    sealed class AttributeData(AttributeRecord record) : CustomAttributeData
    {
        public override Type AttributeType => record.type;
        public override ConstructorInfo Constructor => ProgramConstructor.Of(record.constructor ?? throw Unmade(record));

        public override IList<CustomAttributeTypedArgument> ConstructorArguments =>
            Array.AsReadOnly([.. Constructor.GetParameters().Select(p => Typed(p.ParameterType, record.arguments[p.Position]))]);

        public override IList<CustomAttributeNamedArgument> NamedArguments =>
            Array.AsReadOnly(Array.ConvertAll(record.named ?? throw Unmade(record), Named));

        CustomAttributeNamedArgument Named(NamedRecord named) => named.setter != null
            ? new(record.type.GetProperty(named.name), Typed(named.setter.parameters[1], named.value))
            : new(record.type.GetField(named.name), Typed(named.field.type, named.value));

        static CustomAttributeTypedArgument Typed(Type type, object value)
        {
            if (type == typeof(object))
                type = value is Type ? typeof(Type) : value?.GetType() ?? typeof(string);
            if (value is Array items)
                return new(type, Array.AsReadOnly([.. items.Cast<object>().Select(item => Typed(type.GetElementType(), item))]));
            return new(type, Underlying(value));
        }
    }

    sealed class FlagData(Type type) : CustomAttributeData
    {
        public override Type AttributeType => type;
        public override ConstructorInfo Constructor => type.GetConstructors()[0];
        public override IList<CustomAttributeNamedArgument> NamedArguments => [];

        public override IList<CustomAttributeTypedArgument> ConstructorArguments =>
            type == typeof(FieldOffsetAttribute) ? throw Unsupported.Use("reflection on the arguments of FieldOffset") : [];
    }
}

abstract partial class RuntimeType
{
    public override bool IsDefined(Type attributeType, bool inherit) => Custom.IsDefined(Levels(inherit), attributeType, Flagged());
    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
        Custom.Make(Levels(inherit), attributeType, Flagged());
    public override IList<CustomAttributeData> GetCustomAttributesData() => Custom.Describe(details.attributes, Flagged());

    Attribute[] Flagged() => (details.flags & TypeAttributes.Serializable) != 0 ? [new SerializableAttribute()] : [];

    /// <summary>.NET does not look at the attributes of object.</summary>
    List<AttributeRecord[]> Levels(bool inherit)
    {
        List<AttributeRecord[]> levels = [details.attributes];
        for (RuntimeType type = baseType; inherit && type != null && type != typeof(object); type = type.baseType)
            levels.Add(type.details.attributes);
        return levels;
    }
}

/// <summary>.NET's Attribute finds inherited attributes of properties, events and parameters through these.</summary>
[Patch("System.Attribute")]
static class AttributePatch
{
    const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    public static PropertyInfo GetParentDefinition(PropertyInfo property, Type[] propertyParameters) =>
        Overridden(property.GetMethod ?? property.SetMethod)?.DeclaringType
            .GetProperty(property.Name, Own, null, property.PropertyType, propertyParameters, null);

    public static EventInfo GetParentDefinition(EventInfo ev) => Overridden(ev.AddMethod)?.DeclaringType.GetEvent(ev.Name, Own);

    public static ParameterInfo GetParentDefinition(ParameterInfo param) => Overridden(param.Member) is not { } method ? null
        : param.Position < 0 ? method.ReturnParameter : method.GetParameters()[param.Position];

    public static Attribute[] CreateAttributeArrayHelper(Type elementType, int elementCount) => Custom.NewArray(elementType, elementCount);

    static MethodInfo Overridden(MemberInfo member) =>
        member is ProgramMethod method ? (MethodInfo)Methods.Wrap(Methods.Overridden(method.Record)) : null;
}
