namespace Internal;

static class Methods
{
    /// <summary>It keeps null.</summary>
    public static MethodBase Wrap(MethodRecord record) =>
        record == null ? null : record.name is ".ctor" or ".cctor" ? ProgramConstructor.Of(record)
            : ProgramMethod.Of(record, record.declaring);

    public static ParameterInfo[] Parameters(MethodRecord record, MemberInfo member) =>
        [.. (record.parameters ?? throw Generic(record)).Select((parameter, i) => new ProgramParameter(parameter, member, i))];

    public static CallingConventions Convention(MethodBase method) =>
        CallingConventions.Standard | (method.IsStatic ? 0 : CallingConventions.HasThis);

    public static Exception Generic(MethodRecord record) =>
        Unsupported.Use($"reflection on type parameters ({record.declaring}.{record.name})");

    /// <summary>The method that record overrides, or null.</summary>
    public static MethodRecord Overridden(MethodRecord record)
    {
        for (RuntimeType type = record.declaring.baseType; type != null && record.slot != record; type = type.baseType)
            if (Array.Find(type.Declared.methods, other => other.slot == record.slot) is { } found)
                return found;
        return null;
    }
}

sealed class ProgramMethod(MethodRecord record, RuntimeType reflected) : MethodInfo
{
    ParameterInfo[] parameters;

    public static ProgramMethod Of(MethodRecord record, RuntimeType reflected) =>
        Members.Wrap(record, reflected, (r, type) => new ProgramMethod(r, type));

    public MethodRecord Record => record;

    public override string Name => record.name;
    public override int MetadataToken => record.token;
    public override Type DeclaringType => record.declaring;
    public override Type ReflectedType => reflected;
    public override MethodAttributes Attributes => record.flags;
    public override CallingConventions CallingConvention => Methods.Convention(this);
    public override Type ReturnType => ReturnParameter.ParameterType;
    public override ParameterInfo ReturnParameter =>
        field ??= new ProgramParameter(record.result ?? throw Methods.Generic(record), this, -1);
    public override ICustomAttributeProvider ReturnTypeCustomAttributes => ReturnParameter;
    public override RuntimeMethodHandle MethodHandle => throw Unsupported.Use("handles of members");
    public override bool IsGenericMethod => record.arity > 0;
    public override bool IsGenericMethodDefinition => IsGenericMethod;
    public override bool ContainsGenericParameters => IsGenericMethod;

    public override MethodImplAttributes GetMethodImplementationFlags() => record.implFlags;
    public override ParameterInfo[] GetParameters() => [.. parameters ??= Methods.Parameters(record, this)];
    public override MethodInfo GetBaseDefinition() => record.slot == record ? this : Of(record.slot, record.slot.declaring);
    public override Type[] GetGenericArguments() => IsGenericMethod ? throw Methods.Generic(record) : [];
    public override MethodInfo MakeGenericMethod(params Type[] typeArguments) => throw Unsupported.Use("creating methods at run time");
    public override MethodBody GetMethodBody() => throw Unsupported.Use("reading IL");
    public override Delegate CreateDelegate(Type delegateType) => CreateDelegate(delegateType, null);
    public override Delegate CreateDelegate(Type delegateType, object target) => throw Unsupported.Use("making delegates by reflection");
    public override string ToString() => $"{Members.Format(ReturnType)} {Name}({Members.Format(GetParameters())})";

    public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
    {
        if (!IsStatic && obj == null)
            throw new TargetException(Messages.Get("RFLCT_Targ_StatMethReqTarg"));
        if (!IsStatic && !DeclaringType.IsInstanceOfType(obj))
            throw new TargetException(string.Format(Messages.Get("RFLCT_Targ_ITargMismatch_WithType"), DeclaringType, obj.GetType()));
        return Calls.Invoke(record, obj, invokeAttr, parameters);
    }

    public override bool IsDefined(Type attributeType, bool inherit) => Custom.IsDefined(Levels(attributeType, inherit), attributeType);
    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
        Custom.Make(Levels(attributeType, inherit), attributeType);
    public override IList<CustomAttributeData> GetCustomAttributesData() => Custom.Describe(record.attributes);

    List<AttributeRecord[]> Levels(Type wanted, bool inherit)
    {
        if (record.flags.HasFlag(MethodAttributes.PinvokeImpl))
            Custom.RefuseFlag(typeof(DllImportAttribute), wanted);
        var levels = new List<AttributeRecord[]>();
        for (MethodRecord method = record; method != null; method = inherit ? Methods.Overridden(method) : null)
            levels.Add(method.attributes);
        return levels;
    }
}

sealed class ProgramConstructor(MethodRecord record) : ConstructorInfo
{
    ParameterInfo[] parameters;

    public static ProgramConstructor Of(MethodRecord record) => Members.Wrap(record, null, (r, _) => new ProgramConstructor(r));

    public override string Name => record.name;
    public override int MetadataToken => record.token;
    public override Type DeclaringType => record.declaring;
    public override Type ReflectedType => record.declaring;
    public override MethodAttributes Attributes => record.flags;
    public override CallingConventions CallingConvention => Methods.Convention(this);
    public override RuntimeMethodHandle MethodHandle => throw Unsupported.Use("handles of members");

    public override MethodImplAttributes GetMethodImplementationFlags() => record.implFlags;
    public override ParameterInfo[] GetParameters() => [.. parameters ??= Methods.Parameters(record, this)];
    public override string ToString() => $"Void {Name}({Members.Format(GetParameters())})";

    public override object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
    {
        if (DeclaringType.IsAbstract)
            throw new MemberAccessException(string.Format(Messages.Get("Acc_CreateAbstEx"), DeclaringType));
        if (IsStatic)
            throw new MemberAccessException(Messages.Get("Acc_NotClassInit"));
        return Calls.Invoke(record, null, invokeAttr, parameters);
    }

    public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture) =>
        throw Unsupported.Use("running a constructor again by reflection");

    public override bool IsDefined(Type attributeType, bool inherit) => Custom.IsDefined([record.attributes], attributeType);
    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Custom.Make([record.attributes], attributeType);
    public override IList<CustomAttributeData> GetCustomAttributesData() => Custom.Describe(record.attributes);
}

sealed class ProgramParameter(ParameterRecord record, MemberInfo member, int position) : ParameterInfo
{
    public override string Name => record.name;
    public override int Position => position;
    public override MemberInfo Member => member;
    public override Type ParameterType => record.type;
    public override ParameterAttributes Attributes => record.flags;
    public override bool HasDefaultValue => record.flags.HasFlag(ParameterAttributes.HasDefault) || Stated != null;
    public override object DefaultValue => Stated ?? (HasDefaultValue ? record.constant : IsOptional ? Type.Missing : DBNull.Value);
    public override object RawDefaultValue => Custom.Underlying(DefaultValue);

    /// <summary>A default that metadata has no constant for, and keeps in an attribute.</summary>
    object Stated => !IsOptional ? null
        : this.GetCustomAttribute<DecimalConstantAttribute>(false)?.Value ?? this.GetCustomAttribute<CustomConstantAttribute>(false)?.Value;

    public override string ToString() => Members.Format(ParameterType) + (Name == null ? "" : " " + Name);

    public override bool IsDefined(Type attributeType, bool inherit) => Custom.IsDefined([record.attributes], attributeType, Flagged());
    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
        Custom.Make([record.attributes], attributeType, Flagged());
    public override IList<CustomAttributeData> GetCustomAttributesData() => Custom.Describe(record.attributes, Flagged());

    Attribute[] Flagged()
    {
        if (record.flags.HasFlag(ParameterAttributes.HasFieldMarshal))
            Custom.RefuseFlag(typeof(MarshalAsAttribute), typeof(object));
        Attribute[] all = [IsIn ? new InAttribute() : null, IsOut ? new OutAttribute() : null, IsOptional ? new OptionalAttribute() : null];
        return Array.FindAll(all, attribute => attribute != null);
    }
}
