namespace Internal;

/// <summary>Calls through the importer's thunks.</summary>
static unsafe class Calls
{
    /// <summary>
    /// target is null unless the thunk takes a `this`. As on .NET, wrapping is a catch, so the caller's filters see the
    /// wrapper, after the callee's finallys have run.
    /// </summary>
    public static object Run(Thunk thunk, object target, object[] arguments, bool wrap)
    {
        int first = thunk.parameters.Length - arguments.Length;
        void** places = stackalloc void*[thunk.parameters.Length];
        if (first > 0)
            places[0] = thunk.parameters[0].IsByRef && !thunk.parameters[0].element.Has(TypeTraits.Nullable)
                ? Raw.Fields(target) : Hold(thunk.parameters[0], target);
        for (int i = 0; i < arguments.Length; i++)
            places[first + i] = Hold(thunk.parameters[first + i], arguments[i]);
        byte* result = Hold(thunk.result, null);
        try { thunk.code(places, result); }
        catch (Exception e) when (wrap) { throw new TargetInvocationException(e); }
        for (int i = 0; i < arguments.Length; i++)
            if (thunk.parameters[first + i].IsByRef)
                arguments[i] = Raw.Box(thunk.parameters[first + i].element, places[first + i]);
        return thunk.result == typeof(void) ? null : Raw.Box(thunk.result, result);
    }

    public static object Invoke(MethodRecord method, object target, BindingFlags flags, object[] given)
    {
        if (method.arity > 0)
            throw new InvalidOperationException(Messages.Get("Arg_UnboundGenParam"));
        if (method.parameters.Length != (given?.Length ?? 0))
            throw new TargetParameterCountException(Messages.Get("Arg_ParmCnt"));
        Thunk thunk = method.invoke ?? throw Unsupported.Use(
            $"invoking a library's method whose name the program never mentions ({method.declaring}.{method.name})");
        object[] arguments = [.. given ?? []];
        for (int i = 0; i < arguments.Length; i++)
            if (arguments[i] is Missing)
                arguments[i] = method.parameters[i].flags.HasFlag(ParameterAttributes.HasDefault) ? method.parameters[i].constant
                    : throw new ArgumentException(Messages.Get("Arg_VarMissNull"), "parameters");
        object result = Run(thunk, target, arguments, !flags.HasFlag(BindingFlags.DoNotWrapExceptions));
        for (int i = 0; i < arguments.Length; i++)
            if (given[i] is Missing || method.parameters[i].type.IsByRef)
                given[i] = arguments[i];
        return result;
    }

    /// <summary>A new variable with a value. The collector finds what it refers to.</summary>
    static byte* Hold(RuntimeType type, object value)
    {
        type = type.IsByRef ? type.element : type;
        if (type.IsByRefLike)
            throw new NotSupportedException();
        if (type.Has(TypeTraits.Pointer))
            Runtime.Missing("pointers in reflection (" + type.fullName + ")");
        byte* place = Host.Alloc(Raw.FieldsOffset + type.SlotSize) + Raw.FieldsOffset;
        Values.Store(type, place, value);
        return place;
    }
}

/// <summary>What Activator asks of a type.</summary>
abstract unsafe partial class RuntimeType
{
    public object CreateInstanceDefaultCtor(bool publicOnly, bool wrapExceptions)
    {
        if (IsGenericTypeDefinition)
            throw new ArgumentException(string.Format(Messages.Get("Acc_CreateGenericEx"), this));
        if (IsAbstract || IsArray)
            throw NoInstance(IsInterface ? "Cannot create an instance of an interface." : IsArray ? NoConstructor
                : "Cannot create an abstract class.");
        if (IsByRefLike)
            throw new NotSupportedException(Messages.Get("NotSupported_ByRefLike"));
        if (IsValueType && (IsScalar || Has(TypeTraits.Nullable) || Declared.create == null))
            return Raw.Box(this, Host.Alloc(size));
        if (Declared.create == null)
            throw NoInstance(NoConstructor);
        if (publicOnly && !Declared.createIsPublic)
            throw new MissingMethodException(string.Format(Messages.Get("Arg_NoDefCTor"), this));
        return Calls.Run(Declared.create, null, [], wrapExceptions);
    }

    public object CreateInstanceImpl(BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture)
    {
        args ??= [];
        if (args.Length == 0 && bindingAttr.HasFlag(BindingFlags.Public | BindingFlags.Instance) && IsValueType)
            return CreateInstanceDefaultCtor(!bindingAttr.HasFlag(BindingFlags.NonPublic),
                !bindingAttr.HasFlag(BindingFlags.DoNotWrapExceptions));
        MethodBase[] candidates = GetConstructors(bindingAttr & ~BindingFlags.Static);
        MethodBase chosen = null;
        object state = null;
        binder ??= DefaultBinder;
        try { chosen = candidates.Length == 0 ? null
            : binder.BindToMethod(bindingAttr, candidates, ref args, null, culture, null, out state); }
        catch (MissingMethodException) { } // the message below names the type
        if (chosen == null)
            throw new MissingMethodException(string.Format(Messages.Get("MissingConstructor_Name"), FullName));
        object made = ((ConstructorInfo)chosen).Invoke(bindingAttr, binder, args, culture);
        if (state != null)
            binder.ReorderArgumentArray(ref args, state);
        return made;
    }

    internal const string NoConstructor = "No parameterless constructor defined.";

    internal MissingMethodException NoInstance(string reason) =>
        new(string.Format(Messages.Get("Activator_CannotCreateInstance"), fullName, reason));
}

[Patch("System.Activator")]
static class ActivatorPatch
{
    /// <summary>This is `new T()`, which needs no records.</summary>
    public static T CreateInstance<T>()
    {
        if (!Intrinsics.HasConstructor<T>())
            return (T)Activator.CreateInstance(typeof(T));
        try { return Intrinsics.New<T>(); }
        catch (Exception e) { throw new TargetInvocationException(e); }
    }
}
