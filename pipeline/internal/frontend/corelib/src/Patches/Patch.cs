// A program that needs more than this library has is imported with .NET's own class library, and the two
// definitions of a type become one (see the importer's types/family.go). The classes in this folder then
// replace the methods of .NET's that rest on its runtime or on the system. No other program reaches them.
namespace Internal;

/// <summary>
/// Makes a class another name for one of .NET's, which is given as in Type.FullName. Its public methods replace those of the
/// same signature. Its extern methods and its instance fields only declare .NET's, and a constructor without parameters is ignored.
/// </summary>
internal sealed class PatchAttribute : Attribute
{
    public PatchAttribute(string fullName) { }
}

/// <summary>Marks a method that is used even where the rest of its class gives way to .NET's.</summary>
internal sealed class KeptAttribute : Attribute { }
