// What the importer knows of the program, as objects in static data. It fills a readonly field only if some code
// reads it, so a program pays for no more than it asks. The importer's link/reflection.go says which types have members.
namespace Internal.Records;

sealed class ProgramRecord
{
    public readonly AssemblyRecord main;
    /// <summary>The runtime configuration: a name, its value, and so on.</summary>
    public readonly string[] settings;
    /// <summary>Every type that has a record.</summary>
    public readonly RuntimeType[] types;
    public readonly FunctionRecord[] functions;
}

sealed class FunctionRecord
{
    /// <summary>FNV-1a of the function's name.</summary>
    public readonly ulong hash;
    public readonly AssemblyRecord assembly;
    /// <summary>Null outside the program's own assemblies.</summary>
    public readonly MethodRecord method;
}

sealed class AssemblyRecord
{
    public readonly string name, fullName, location;
    public readonly ResourceRecord[] resources;
    /// <summary>Null outside the program's own assemblies.</summary>
    public readonly RuntimeType[] types;
    public readonly MethodRecord entryPoint;
    public readonly AttributeRecord[] attributes;
    public Assembly wrapper;
}

sealed unsafe class ResourceRecord
{
    public readonly string name;
    public readonly byte* data;
    public readonly int size;
}

sealed class TypeRecord
{
    public readonly TypeAttributes flags;
    public readonly int token;
    public readonly string space;
    public readonly AssemblyRecord assembly;
    public readonly RuntimeType declaring, definition;
    public readonly RuntimeType[] arguments, interfaces;
    public readonly AttributeRecord[] attributes;
    /// <summary>What Marshal.SizeOf gives; 0 if the type has no native layout, and -1 if the importer cannot tell.</summary>
    public readonly int nativeSize;
    /// <summary>Whether its fields or its elements do.</summary>
    public readonly bool holdsReferences;
    /// <summary>T[], if the type is an attribute. Reading it makes the importer provide that class.</summary>
    public readonly RuntimeType attributeVector;

    // These are null unless the type is reflected.
    public readonly MembersRecord members;
    /// <summary>T[], and then T[*], T[,] and the next ranks. Reading either makes the importer provide those classes.</summary>
    public readonly RuntimeType vector;
    public readonly RuntimeType[] matrices;
}

/// <summary>What a type itself declares, in the order of the metadata.</summary>
sealed class MembersRecord
{
    public readonly FieldRecord[] fields;
    public readonly MethodRecord[] methods, constructors;
    public readonly PropertyRecord[] properties, events;
    public readonly RuntimeType[] nested;
    /// <summary>The constructor without parameters, apart, so that Activator does not make the program hold every method.</summary>
    public readonly Thunk create;
    public readonly bool createIsPublic;
}

/// <summary>Calls one method. It takes the address of each argument, and that of the result.</summary>
sealed unsafe class Thunk
{
    public readonly delegate*<void**, void*, void> code;
    /// <summary>`this` comes first, unless the method is a constructor, whose result is the new object.</summary>
    public readonly RuntimeType[] parameters;
    public readonly RuntimeType result;
}

sealed unsafe class FieldRecord
{
    public readonly string name;
    public readonly FieldAttributes flags;
    public readonly int token;
    public readonly RuntimeType declaring, type;
    public readonly AttributeRecord[] attributes;
    /// <summary>Within the object or the box; 0 if the lab's version of the type lacks the field.</summary>
    public readonly int offset;
    public readonly int nativeOffset;
    /// <summary>Runs the static constructor, and gives the address of a static field.</summary>
    public readonly delegate*<void*> locate;
    public readonly object constant;
}

sealed class MethodRecord
{
    public readonly string name;
    public readonly MethodAttributes flags;
    public readonly MethodImplAttributes implFlags;
    public readonly int token, arity;
    public readonly RuntimeType declaring;
    /// <summary>Null if the signature mentions the method's own type parameters.</summary>
    public readonly ParameterRecord[] parameters;
    public readonly ParameterRecord result;
    /// <summary>The method that first declared its virtual slot, or itself.</summary>
    public readonly MethodRecord slot;
    public readonly AttributeRecord[] attributes;
    /// <summary>Null if the program does not hold the method.</summary>
    public readonly Thunk invoke;
}

sealed class ParameterRecord
{
    public readonly string name;
    public readonly ParameterAttributes flags;
    public readonly RuntimeType type;
    public readonly object constant;
    public readonly AttributeRecord[] attributes;
}

/// <summary>An event is one too, with its add for getter and its remove for setter.</summary>
sealed class PropertyRecord
{
    public readonly string name;
    public readonly int flags, token;
    public readonly MethodRecord getter, setter;
    public readonly AttributeRecord[] attributes;
}

sealed class AttributeRecord
{
    public readonly RuntimeType type;
    /// <summary>Null if the program cannot make the attribute.</summary>
    public readonly Thunk construct;
    public readonly MethodRecord constructor;
    public readonly object[] arguments;
    public readonly NamedRecord[] named;
}

/// <summary>A property of an attribute, with its setter, or else a field.</summary>
sealed class NamedRecord
{
    public readonly string name;
    public readonly object value;
    public readonly Thunk setter;
    public readonly FieldRecord field;
}
