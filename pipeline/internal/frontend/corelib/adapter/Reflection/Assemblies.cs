namespace Internal;

sealed unsafe class ProgramAssembly(AssemblyRecord record) : Assembly
{
    /// <summary>The importer calls it in the place of GetExecutingAssembly too.</summary>
    public static Assembly Of(AssemblyRecord record) => record.wrapper ??= new ProgramAssembly(record);

    public override string FullName => record.fullName;
    public override string Location => record.location;
    public override bool IsDynamic => false;
    public override bool IsCollectible => false;
    public override bool ReflectionOnly => false;
    public override string ImageRuntimeVersion => "v4.0.30319";
    public override MethodInfo EntryPoint => (MethodInfo)Methods.Wrap(record.entryPoint);
    public override Module ManifestModule => field ??= new ProgramModule(this, record);

    public override AssemblyName GetName(bool copiedName) => new(record.fullName);
    public override Module[] GetModules(bool getResourceModules) => [ManifestModule];
    public override Type[] GetExportedTypes() => Array.FindAll(GetTypes(), type => type.IsVisible);
    public override Type[] GetTypes() => [.. record.types ?? throw Unsupported.Use("listing the types of a library (" + record.name + ")")];

    public override Type GetType(string name, bool throwOnError, bool ignoreCase)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        bool IsWanted(RuntimeType type) => type.details.assembly == record
            && name.Equals(type.FullName, ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal);
        Type found = Array.Find(record.types ?? [], IsWanted) ?? Array.Find(Intrinsics.Record<ProgramRecord>().types, IsWanted);
        if (found == null && (record.types == null || name.AsSpan().ContainsAny("[*&")))
            Runtime.Missing("loading types by name (" + name + ")");
        if (found == null && throwOnError)
            throw new TypeLoadException($"Could not resolve type '{name}' in assembly '{FullName}'.");
        return found;
    }

    public override string[] GetManifestResourceNames() => Array.ConvertAll(record.resources, resource => resource.name);

    public override Stream GetManifestResourceStream(Type type, string name) =>
        GetManifestResourceStream(type?.Namespace is { } space ? space + "." + name : name);

    public override Stream GetManifestResourceStream(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return Find(name) is { } resource ? new UnmanagedMemoryStream(resource.data, resource.size) : null;
    }

    public ResourceRecord Find(string name)
    {
        foreach (ResourceRecord resource in record.resources)
            if (resource.name == name)
                return resource;
        return null;
    }

    public override bool IsDefined(Type attributeType, bool inherit) => Custom.IsDefined([record.attributes], attributeType);
    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => Custom.Make([record.attributes], attributeType);
    public override IList<CustomAttributeData> GetCustomAttributesData() => Custom.Describe(record.attributes);
}

sealed class ProgramModule(Assembly assembly, AssemblyRecord record) : Module
{
    public override Assembly Assembly => assembly;
    public override string Name => record.location == "" ? ScopeName : Path.GetFileName(record.location);
    public override string ScopeName => record.name + ".dll";
    public override string FullyQualifiedName => record.location == "" ? "<Unknown>" : record.location;

    public override Type[] GetTypes() => assembly.GetTypes();
    public override Type GetType(string className, bool throwOnError, bool ignoreCase) =>
        assembly.GetType(className, throwOnError, ignoreCase);
}

[Patch("System.Reflection.Assembly")]
static class AssemblyPatch
{
    public static Assembly GetEntryAssembly() => ProgramAssembly.Of(Intrinsics.Record<ProgramRecord>().main);
}
