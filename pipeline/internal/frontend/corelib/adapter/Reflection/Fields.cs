namespace Internal;

sealed unsafe class ProgramField(FieldRecord record, RuntimeType reflected) : FieldInfo
{
    public FieldRecord Record => record;

    public override string Name => record.name;
    public override int MetadataToken => record.token;
    public override Type DeclaringType => record.declaring;
    public override Type ReflectedType => reflected;
    public override Type FieldType => record.type;
    public override FieldAttributes Attributes => record.flags;
    public override RuntimeFieldHandle FieldHandle => throw Unsupported.Use("handles of members");

    public override string ToString() => Members.Format(FieldType) + " " + Name;
    public override object GetValue(object obj) => IsLiteral ? Custom.Copy(record.constant) : Raw.Box(record.type, Locate(obj));
    public override object GetRawConstantValue() => IsLiteral ? Custom.Underlying(record.constant) : throw new InvalidOperationException();

    public override void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, CultureInfo culture)
    {
        if (IsLiteral)
            throw new FieldAccessException(Messages.Get("Acc_ReadOnly"));
        byte* place = Locate(obj);
        if (IsStatic && IsInitOnly)
            throw new FieldAccessException(string.Format(Messages.Get("RFLCT_CannotSetInitonlyStaticField"), Name, DeclaringType));
        Values.Store(record.type, place, value);
    }

    byte* Locate(object obj)
    {
        if (record.type.Has(TypeTraits.Pointer | TypeTraits.ByRef) || (IsStatic ? record.locate == null : record.offset == 0))
            Runtime.Missing($"reflection on the value of {DeclaringType}.{Name}");
        if (IsStatic)
            try { return (byte*)record.locate(); }
            catch (TypeInitializationException e) { throw new TargetInvocationException(e); }
        if (obj == null)
            throw new TargetException(Messages.Get("RFLCT_Targ_StatFldReqTarg"));
        if (!DeclaringType.IsInstanceOfType(obj))
            throw new ArgumentException(string.Format(Messages.Get("Arg_FieldDeclTarget"), Name, DeclaringType, obj.GetType()));
        return Raw.Address(obj) + record.offset;
    }

    public override bool IsDefined(Type attributeType, bool inherit) => Custom.IsDefined([record.attributes], attributeType, Flagged());
    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
        Custom.Make([record.attributes], attributeType, Flagged());
    public override IList<CustomAttributeData> GetCustomAttributesData() => Custom.Describe(record.attributes, Flagged());

    Attribute[] Flagged()
    {
        if (record.flags.HasFlag(FieldAttributes.HasFieldMarshal))
            Custom.RefuseFlag(typeof(MarshalAsAttribute), typeof(object));
        Attribute[] all =
        [
            IsNotSerialized ? new NonSerializedAttribute() : null,
            DeclaringType.IsExplicitLayout && !IsStatic ? new FieldOffsetAttribute(record.offset - Raw.FieldsOffset) : null,
        ];
        return Array.FindAll(all, attribute => attribute != null);
    }
}

sealed class ProgramProperty(PropertyRecord record, RuntimeType reflected) : PropertyInfo
{
    MethodRecord Accessor => record.getter ?? record.setter;

    public override string Name => record.name;
    public override int MetadataToken => record.token;
    public override Type DeclaringType => Accessor.declaring;
    public override Type ReflectedType => reflected;
    public override Type PropertyType => TypeOf(record);
    public override PropertyAttributes Attributes => (PropertyAttributes)record.flags;
    public override bool CanRead => GetGetMethod(true) != null;
    public override bool CanWrite => GetSetMethod(true) != null;

    public static bool AreAlike(PropertyRecord a, PropertyRecord b) =>
        TypeOf(a) == TypeOf(b) && Indices(a).Select(p => p.type).SequenceEqual(Indices(b).Select(p => p.type));

    /// <summary>A private accessor of a base is not there at all.</summary>
    public static MethodInfo Visible(MethodRecord accessor, RuntimeType reflected, bool nonPublic)
    {
        int access = accessor == null ? 0 : (int)accessor.flags & Members.Access;
        bool exists = access > Members.Private || accessor?.declaring == reflected;
        return exists && (nonPublic || access == Members.Public) ? ProgramMethod.Of(accessor, reflected) : null;
    }

    static RuntimeType TypeOf(PropertyRecord p) => (p.getter?.result ?? p.setter.parameters[^1]).type;
    static ParameterRecord[] Indices(PropertyRecord p) => p.getter?.parameters ?? p.setter.parameters[..^1];

    public override MethodInfo GetGetMethod(bool nonPublic) => Visible(record.getter, reflected, nonPublic);
    public override MethodInfo GetSetMethod(bool nonPublic) => Visible(record.setter, reflected, nonPublic);
    public override MethodInfo[] GetAccessors(bool nonPublic) =>
        Array.FindAll([GetGetMethod(nonPublic), GetSetMethod(nonPublic)], m => m != null);
    public override ParameterInfo[] GetIndexParameters() => [.. Indices(record).Select((index, i) => new ProgramParameter(index, this, i))];

    public override string ToString() =>
        Members.Format(PropertyType) + " " + Name + (Indices(record).Length == 0 ? "" : " [" + Members.Format(GetIndexParameters()) + "]");

    public override object GetValue(object obj, BindingFlags invokeAttr, Binder binder, object[] index, CultureInfo culture) =>
        (GetMethod ?? throw new ArgumentException(Messages.Get("Arg_GetMethNotFnd"))).Invoke(obj, invokeAttr, binder, index, culture);

    public override void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, object[] index, CultureInfo culture) =>
        (SetMethod ?? throw new ArgumentException(Messages.Get("Arg_SetMethNotFnd")))
            .Invoke(obj, invokeAttr, binder, [.. index ?? [], value], culture);

    public override bool IsDefined(Type attributeType, bool inherit) => Custom.IsDefined([record.attributes], attributeType);
    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Custom.Make([record.attributes], attributeType);
    public override IList<CustomAttributeData> GetCustomAttributesData() => Custom.Describe(record.attributes);
}

sealed class ProgramEvent(PropertyRecord record, RuntimeType reflected) : EventInfo
{
    public override string Name => record.name;
    public override int MetadataToken => record.token;
    public override Type DeclaringType => record.getter.declaring;
    public override Type ReflectedType => reflected;
    public override EventAttributes Attributes => (EventAttributes)record.flags;

    public override MethodInfo GetAddMethod(bool nonPublic) => ProgramProperty.Visible(record.getter, reflected, nonPublic);
    public override MethodInfo GetRemoveMethod(bool nonPublic) => ProgramProperty.Visible(record.setter, reflected, nonPublic);
    public override MethodInfo GetRaiseMethod(bool nonPublic) => null;
    public override string ToString() => Members.Format(EventHandlerType) + " " + Name;

    public override bool IsDefined(Type attributeType, bool inherit) => Custom.IsDefined([record.attributes], attributeType);
    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Custom.Make([record.attributes], attributeType);
    public override IList<CustomAttributeData> GetCustomAttributesData() => Custom.Describe(record.attributes);
}
