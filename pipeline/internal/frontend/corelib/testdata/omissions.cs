// Prints what the core library's types lack, of what a program could miss without naming it: each override that .NET's type has,
// of a method that the library has, and each interface that .NET's type has, of those that the library has.
// To name anything else is to be refused.
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;

const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
MetadataReader reader = new PEReader(File.OpenRead(args[0])).GetMetadataReader();
Dictionary<string, TypeDefinition> ours = reader.TypeDefinitions.ToDictionary(handle => Name(handle), reader.GetTypeDefinition);

foreach (string name in ours.Keys)
{
    Type real = new[] { "System.Private.CoreLib", "System.Collections", "System.Console" }
        .Select(assembly => Type.GetType($"{name}, {assembly}")).FirstOrDefault(type => type?.IsVisible == true);
    if (real == null)
        continue;
    foreach (MethodInfo method in real.GetMethods(Declared))
        if (method.GetBaseDefinition() is var slot && slot != method && Declares(Open(slot.DeclaringType), slot) && !Declares(name, method))
            Console.WriteLine($"{name} does not override {method.Name}");
    foreach (string lacked in real.GetInterfaces().Select(Open).Where(ours.ContainsKey).Except(Supertypes(name)))
        Console.WriteLine($"{name} is no {lacked}");
}

static string Open(Type type) => (type.IsGenericType ? type.GetGenericTypeDefinition() : type).FullName;

bool Declares(string type, MethodInfo method) => ours.TryGetValue(type, out TypeDefinition definition) && definition.GetMethods()
    .Select(reader.GetMethodDefinition)
    .Any(m => reader.GetString(m.Name) == method.Name && m.Attributes.HasFlag(MethodAttributes.Virtual));

IEnumerable<string> Supertypes(string name) => ours[name].GetInterfaceImplementations()
    .Select(handle => reader.GetInterfaceImplementation(handle).Interface).Append(ours[name].BaseType)
    .Where(handle => !handle.IsNil).Select(Name).SelectMany(above => Supertypes(above).Append(above));

string Name(EntityHandle handle)
{
    if (handle.Kind == HandleKind.TypeSpecification)
    {
        BlobReader signature = reader.GetBlobReader(reader.GetTypeSpecification((TypeSpecificationHandle)handle).Signature);
        signature.Offset = 2; // past GENERICINST and CLASS
        return Name(signature.ReadTypeHandle());
    }
    TypeDefinition type = reader.GetTypeDefinition((TypeDefinitionHandle)handle);
    string outer = type.IsNested ? Name(type.GetDeclaringType()) + "+" : reader.GetString(type.Namespace) + ".";
    return outer + reader.GetString(type.Name);
}
