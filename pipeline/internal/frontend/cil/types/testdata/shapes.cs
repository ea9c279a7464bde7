// Prints what .NET says of the types of the fields of Subjects, as types_test.go prints what the importer says.
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

FieldInfo[] fields = typeof(Subjects).GetFields();
foreach (FieldInfo field in fields)
{
    Type type = field.FieldType;
    Console.Write($"{type} takes {RuntimeHelpers.SizeOf(type.TypeHandle)}, is");
    foreach (FieldInfo other in fields.Where(other => other.FieldType.IsAssignableFrom(type)))
        Console.Write(" " + other.Name);
    if (type.IsClass && type.IsAssignableTo(typeof(ISource<object>)))
        Console.Write(", gets by " + type.GetInterfaceMap(type.GetInterfaces()[0]).TargetMethods[0].DeclaringType);
    Console.WriteLine();
}

class Subjects
{
    public object Object;
    public ValueType Value;
    public Array Array;
    public Padded Padded;
    public Packed Packed;
    public PackedWithText PackedWithText;
    public Sized Sized;
    public Overlaid Overlaid;
    public Reordered Reordered;
    public Row Row;
    public Pair<byte, long> Pair;
    public Pair<byte, Pair<short, byte>>.Inner Nested;
    public Colour Colour;
    public int[] Ints;
    public uint[] Uints;
    public Colour[] Colours;
    public int[,] Grid;
    public string[] Texts;
    public object[] Objects;
    public IEnumerable<object> Sequence;
    public ISource<object> ObjectSource;
    public ISource<string> TextSource;
    public ISource<int> IntSource;
    public ISink<object> ObjectSink;
    public ISink<string> TextSink;
    public Base Base;
    public Overriding Overriding;
    public Hiding Hiding;
    public Again Again;
}

struct Padded { public byte A; public long B; public byte C; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { public byte A; public long B; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct PackedWithText { public byte A; public string B; }
[StructLayout(LayoutKind.Sequential, Size = 13)] struct Sized { public int A; }
[StructLayout(LayoutKind.Explicit)] struct Overlaid { [FieldOffset(0)] public int A; [FieldOffset(3)] public short B; }
[StructLayout(LayoutKind.Auto)] struct Reordered { public byte A; public long B; public byte C; }
[InlineArray(3)] struct Row { Padded element; }
struct Pair<A, B> { public A First; public B Second; public struct Inner { public B Only; } }
enum Colour { Red }

interface ISource<out T> { T Get(); }
interface ISink<in T> { }
class Base : ISource<string> { public virtual string Get() => null; }
class Overriding : Base { public override string Get() => null; }
class Hiding : Overriding { public new virtual string Get() => null; }
class Again : Hiding, ISource<string> { public override string Get() => null; }
