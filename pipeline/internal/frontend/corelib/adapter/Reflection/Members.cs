namespace Internal;

/// <summary>Finding members. .NET's default binder chooses among overloads.</summary>
abstract partial class RuntimeType
{
    internal MembersRecord Declared => details.members ?? throw (IsGenericTypeDefinition ? TypeParameters()
        : Unsupported.Use("reflection on the members of a library's type that the program does not name in a typeof (" + fullName + ")"));

    public override FieldInfo[] GetFields(BindingFlags bindingAttr) => [.. Fields(null, bindingAttr)];
    public override MethodInfo[] GetMethods(BindingFlags bindingAttr) => [.. Methods(null, bindingAttr)];
    public override PropertyInfo[] GetProperties(BindingFlags bindingAttr) => [.. Properties(null, bindingAttr)];
    public override EventInfo[] GetEvents(BindingFlags bindingAttr) => [.. Events(null, bindingAttr)];
    public override Type[] GetNestedTypes(BindingFlags bindingAttr) => [.. Nested(null, bindingAttr)];
    public override ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) => [.. Constructors(null, bindingAttr)];
    public override MemberInfo[] GetMembers(BindingFlags bindingAttr) => Find(null, MemberTypes.All, bindingAttr);

    public override FieldInfo GetField(string name, BindingFlags bindingAttr) => Fields(Named(name), bindingAttr).FirstOrDefault();
    public override EventInfo GetEvent(string name, BindingFlags bindingAttr) => Events(Named(name), bindingAttr).FirstOrDefault();
    public override Type GetNestedType(string name, BindingFlags bindingAttr) => Nested(Named(name), bindingAttr).FirstOrDefault();
    public override MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr) => Find(Named(name), type, bindingAttr);

    protected override MethodInfo GetMethodImpl(
        string name, BindingFlags flags, Binder binder, CallingConventions convention, Type[] types, ParameterModifier[] modifiers) =>
        GetMethodImpl(name, -1, flags, binder, convention, types, modifiers);

    protected override MethodInfo GetMethodImpl(
        string name, int arity, BindingFlags flags, Binder binder, CallingConventions convention, Type[] types,
            ParameterModifier[] modifiers)
    {
        List<ProgramMethod> found = Methods(name, flags).FindAll(m => arity < 0 || m.Record.arity == arity);
        if (types != null)
            return (MethodInfo)Select([.. found.Where(m => m.Record.parameters != null)], flags, binder, types, modifiers);
        return Members.Only(found.Where((m, i) => i == 0 || !Members.HaveSameParameters(m.Record, found[0].Record)).ToArray());
    }

    protected override ConstructorInfo GetConstructorImpl(
        BindingFlags flags, Binder binder, CallingConventions convention, Type[] types, ParameterModifier[] modifiers) =>
        (ConstructorInfo)Select(GetConstructors(flags), flags, binder, types, modifiers);

    protected override PropertyInfo GetPropertyImpl(
        string name, BindingFlags flags, Binder binder, Type returnType, Type[] types, ParameterModifier[] modifiers)
    {
        PropertyInfo[] found = [.. Properties(Named(name), flags).Where(p =>
            types == null || p.GetIndexParameters().Length == types.Length)];
        if (found.Length == 0 || (types == null && returnType == null))
            return Members.Only(found);
        if (found.Length == 1 && types is null or [])
            return returnType == null || returnType == found[0].PropertyType ? found[0] : null;
        return (binder ?? DefaultBinder).SelectProperty(flags, found, returnType, types, modifiers);
    }

    static MethodBase Select(MethodBase[] candidates, BindingFlags flags, Binder binder, Type[] types, ParameterModifier[] modifiers)
    {
        bool Fits(ParameterInfo p) => (flags & BindingFlags.ExactBinding) == 0 || p.ParameterType == types[p.Position];
        candidates = Array.FindAll(candidates, m => m.GetParameters().Length == types.Length && Array.TrueForAll(m.GetParameters(), Fits));
        if (candidates.Length == 0)
            return null;
        return candidates.Length == 1 && types.Length == 0 ? candidates[0]
            : (binder ?? DefaultBinder).SelectMethod(flags, candidates, types, modifiers);
    }

    static string Named(string name) => name ?? throw new ArgumentNullException(nameof(name));

    MemberInfo[] Find(string name, MemberTypes kinds, BindingFlags flags) =>
    [
        .. kinds.HasFlag(MemberTypes.Method) ? Methods(name, flags) : [],
        .. kinds.HasFlag(MemberTypes.Constructor) ? Constructors(name, flags) : [],
        .. kinds.HasFlag(MemberTypes.Property) ? Properties(name, flags) : [],
        .. kinds.HasFlag(MemberTypes.Event) ? Events(name, flags) : [],
        .. kinds.HasFlag(MemberTypes.Field) ? Fields(name, flags) : [],
        .. (kinds & (MemberTypes.NestedType | MemberTypes.TypeInfo)) != 0 ? Nested(name, flags) : [],
    ];

    /// <summary>This type, and the bases whose members count.</summary>
    IEnumerable<RuntimeType> Lineage(BindingFlags flags)
    {
        for (RuntimeType type = this; type != null; type = flags.HasFlag(BindingFlags.DeclaredOnly) ? null : type.baseType)
            yield return type;
    }

    List<ProgramField> Fields(string name, BindingFlags flags) =>
    [
        .. from type in Lineage(flags)
           from f in type.Declared.fields
           where Members.Match(name, f.name, flags) && Members.Admit(flags, (int)f.flags, type != this)
           select Members.Wrap(f, this, (record, reflected) => new ProgramField(record, reflected)),
    ];

    List<ProgramMethod> Methods(string name, BindingFlags flags)
    {
        var found = new List<ProgramMethod>();
        var slots = new HashSet<MethodRecord>();
        foreach (RuntimeType type in Lineage(flags))
            foreach (MethodRecord m in type.Declared.methods)
                if (Members.Match(name, m.name, flags) && slots.Add(m.slot) && Members.Admit(flags, (int)m.flags, type != this))
                    found.Add(ProgramMethod.Of(m, this));
        return found;
    }

    List<ProgramConstructor> Constructors(string name, BindingFlags flags) =>
    [
        .. from m in Declared.constructors
           where Members.Match(name, m.name, flags) && Members.Admit(flags, (int)m.flags, false)
           select ProgramConstructor.Of(m),
    ];

    List<ProgramProperty> Properties(string name, BindingFlags flags) => Accessed(name, flags, members => members.properties)
        .ConvertAll(p => Members.Wrap(p, this, (record, reflected) => new ProgramProperty(record, reflected)));

    List<ProgramEvent> Events(string name, BindingFlags flags) => Accessed(name, flags, members => members.events)
        .ConvertAll(e => Members.Wrap(e, this, (record, reflected) => new ProgramEvent(record, reflected)));

    /// <summary>
    /// A property is as visible as its most visible accessor, and hides those of the same name and signature in the bases.
    /// </summary>
    List<PropertyRecord> Accessed(string name, BindingFlags flags, Func<MembersRecord, PropertyRecord[]> declared)
    {
        List<PropertyRecord> seen = [], found = [];
        foreach (RuntimeType type in Lineage(flags))
            foreach (PropertyRecord p in declared(type.Declared))
            {
                if (!Members.Match(name, p.name, flags) || seen.Exists(other => other.name == p.name && ProgramProperty.AreAlike(other, p)))
                    continue;
                seen.Add(p);
                int getter = (int)(p.getter ?? p.setter).flags, setter = (int)(p.setter ?? p.getter).flags;
                if (Members.Admit(flags, (getter & Members.Access) > (setter & Members.Access) ? getter : setter, type != this))
                    found.Add(p);
            }
        return found;
    }

    List<RuntimeType> Nested(string name, BindingFlags flags) =>
    [
        .. from type in Declared.nested
           where Members.Match(name, type.name, flags) && flags.HasFlag(type.IsNestedPublic ? BindingFlags.Public : BindingFlags.NonPublic)
           select type,
    ];
}

static class Members
{
    // The flags of fields and of methods agree in these.
    public const int Access = 7, Private = 1, Public = 6, Static = 0x10;

    static Dictionary<(object, RuntimeType), object> wrappers;

    /// <summary>The one object for a member as seen from a type, so that they compare by identity.</summary>
    public static TInfo Wrap<TRecord, TInfo>(TRecord record, RuntimeType reflected, Func<TRecord, RuntimeType, TInfo> make)
    {
        wrappers ??= [];
        if (!wrappers.TryGetValue((record, reflected), out object wrapper))
            wrappers[(record, reflected)] = wrapper = make(record, reflected);
        return (TInfo)wrapper;
    }

    public static bool Match(string wanted, string name, BindingFlags flags)
    {
        StringComparison comparison = flags.HasFlag(BindingFlags.IgnoreCase) ? StringComparison.OrdinalIgnoreCase
            : StringComparison.Ordinal;
        return wanted == null || name.Equals(wanted, comparison) || (wanted.EndsWith('*') && name.StartsWith(wanted[..^1], comparison));
    }

    public static bool Admit(BindingFlags wanted, int flags, bool inherited)
    {
        bool isStatic = (flags & Static) != 0;
        if (inherited && ((flags & Access) <= Private || (isStatic && !wanted.HasFlag(BindingFlags.FlattenHierarchy))))
            return false;
        return wanted.HasFlag((flags & Access) == Public ? BindingFlags.Public : BindingFlags.NonPublic)
            && wanted.HasFlag(isStatic ? BindingFlags.Static : BindingFlags.Instance);
    }

    public static bool HaveSameParameters(MethodRecord a, MethodRecord b) => a.arity == b.arity && a.parameters != null
        && b.parameters != null && a.parameters.Select(p => p.type).SequenceEqual(b.parameters.Select(p => p.type));

    public static T Only<T>(T[] found) where T : MemberInfo => found.Length <= 1 ? found.FirstOrDefault()
        : throw new AmbiguousMatchException($"Ambiguous match found for '{found[0].DeclaringType} {found[0]}'.");

    /// <summary>A type as .NET writes it in a member's signature.</summary>
    public static string Format(Type type)
    {
        Type root = type;
        while (root.HasElementType)
            root = root.GetElementType();
        return root.IsPrimitive || root.IsNested || root == typeof(void) ? type.Name : type.ToString();
    }

    public static string Format(ParameterInfo[] parameters) => string.Join(", ", parameters.Select(p => p.ParameterType)
        .Select(type => type.IsByRef ? Format(type.GetElementType()) + " ByRef" : Format(type)));
}
