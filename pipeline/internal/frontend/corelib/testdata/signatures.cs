// Prints each visible type and member of an assembly that no assembly in a folder has with the same
// name and signature, or has with another base class, virtual slot or constant value.
using System.Collections.Immutable;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;

// Programs cannot derive from the types of the runtime itself, so these need not match in what is virtual.
string[] closed = [" System.Type::", " System.Reflection.MemberInfo::", " System.Delegate::"];
var real = Directory.GetFiles(args[1], "*.dll").SelectMany(Surface).ToHashSet();
foreach (string entry in Surface(args[0]).Where(entry => !real.Contains(entry) && !(closed.Any(entry.Contains) && real.Contains("virtual " + entry))))
    Console.WriteLine(entry);

static IEnumerable<string> Surface(string file)
{
    var image = new PEReader(File.OpenRead(file));
    if (!image.HasMetadata)
        yield break;
    MetadataReader reader = image.GetMetadataReader();
    var names = new Names();
    foreach (TypeDefinitionHandle handle in reader.TypeDefinitions)
    {
        TypeDefinition type = reader.GetTypeDefinition(handle);
        if (!IsVisible(reader, type))
            continue;
        string owner = names.GetTypeFromDefinition(reader, handle, 0);
        yield return owner.EndsWith("Exception") ? $"{owner} : {names.Of(reader, type.BaseType)}" : owner;
        bool open = !type.Attributes.HasFlag(TypeAttributes.Sealed);
        foreach (MethodDefinition method in type.GetMethods().Select(reader.GetMethodDefinition))
        {
            MethodAttributes flags = method.Attributes;
            bool overrides = flags.HasFlag(MethodAttributes.Virtual) && !flags.HasFlag(MethodAttributes.NewSlot);
            if (overrides || (flags & MethodAttributes.MemberAccessMask) < MethodAttributes.Family)
                continue;
            MethodSignature<string> s = method.DecodeSignature(names, null);
            string kind = !s.Header.IsInstance ? "static " : open && flags.HasFlag(MethodAttributes.Virtual) && !flags.HasFlag(MethodAttributes.Final) ? "virtual " : "";
            yield return $"{kind}{s.ReturnType} {owner}::{reader.GetString(method.Name)}`{s.GenericParameterCount}({string.Join(", ", s.ParameterTypes)})";
        }
        foreach (FieldDefinition field in type.GetFields().Select(reader.GetFieldDefinition))
        {
            if ((field.Attributes & FieldAttributes.FieldAccessMask) < FieldAttributes.Family)
                continue;
            string value = field.GetDefaultValue().IsNil ? "" : " = " + Convert.ToHexString(reader.GetBlobBytes(reader.GetConstant(field.GetDefaultValue()).Value));
            yield return $"{field.DecodeSignature(names, null)} {owner}::{reader.GetString(field.Name)}{value}";
        }
    }
}

static bool IsVisible(MetadataReader reader, TypeDefinition type) => (type.Attributes & TypeAttributes.VisibilityMask) switch
{
    TypeAttributes.Public => true,
    TypeAttributes.NestedPublic => IsVisible(reader, reader.GetTypeDefinition(type.GetDeclaringType())),
    _ => false,
};

class Names : ISignatureTypeProvider<string, object>
{
    public string Of(MetadataReader reader, EntityHandle type) =>
        type.Kind == HandleKind.TypeDefinition ? GetTypeFromDefinition(reader, (TypeDefinitionHandle)type, 0) : GetTypeFromReference(reader, (TypeReferenceHandle)type, 0);

    public string GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte kind)
    {
        TypeDefinition type = reader.GetTypeDefinition(handle);
        return (type.IsNested ? Of(reader, type.GetDeclaringType()) : reader.GetString(type.Namespace)) + "." + reader.GetString(type.Name);
    }

    public string GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte kind)
    {
        TypeReference type = reader.GetTypeReference(handle);
        bool nested = type.ResolutionScope.Kind == HandleKind.TypeReference;
        return (nested ? Of(reader, type.ResolutionScope) : reader.GetString(type.Namespace)) + "." + reader.GetString(type.Name);
    }

    public string GetTypeFromSpecification(MetadataReader reader, object context, TypeSpecificationHandle handle, byte kind) =>
        reader.GetTypeSpecification(handle).DecodeSignature(this, context);

    public string GetPrimitiveType(PrimitiveTypeCode code) => code.ToString();
    public string GetSZArrayType(string element) => element + "[]";
    public string GetArrayType(string element, ArrayShape shape) => $"{element}[{shape.Rank}]";
    public string GetByReferenceType(string element) => element + "&";
    public string GetPointerType(string element) => element + "*";
    public string GetPinnedType(string element) => element;
    public string GetFunctionPointerType(MethodSignature<string> signature) => "method";
    public string GetGenericInstantiation(string type, ImmutableArray<string> arguments) => $"{type}<{string.Join(", ", arguments)}>";
    public string GetGenericMethodParameter(object context, int index) => "!!" + index;
    public string GetGenericTypeParameter(object context, int index) => "!" + index;
    public string GetModifiedType(string modifier, string type, bool required) => $"{type} mod({modifier})";
}
