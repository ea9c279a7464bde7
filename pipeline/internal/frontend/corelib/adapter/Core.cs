// The adapter fits .NET's class library onto the lab's runtime. It is compiled against .NET, and only a program
// on .NET's class library has it. This file declares what it uses of the core library.
global using System.Reflection;
global using System.Runtime.CompilerServices;
global using System.Runtime.InteropServices;
global using System.Text;
global using Internal.Records;
global using static System.Runtime.CompilerServices.MethodImplOptions;
global using CultureInfo = System.Globalization.CultureInfo;

namespace Internal;

/// <summary>As the core library's Patches/Patch.cs describes it.</summary>
sealed class PatchAttribute : Attribute
{
    public PatchAttribute(string fullName) { }
}

[Patch("Internal.Host")]
static unsafe class Host
{
    public static extern void Write(int fd, byte* data, long length);
    public static extern int Read(int fd, byte* data, int length);
    public static extern long Now();
    public static extern long Calendar();
    public static extern byte* Alloc(long bytes);
    public static extern void Move(void* destination, void* source, long bytes);
    public static extern byte* FrameName(void* site);
    public static extern void TraceStack(Exception carrier);
    public static extern int WorkingFolder(byte* path, int length);
    public static extern bool IsLive();
    public static extern byte* Variable(int index);
    public static extern long Linux(long number, long a, long b, long c, long d);
}

[Patch("Internal.Raw")]
static unsafe class Raw
{
    public const int FieldsOffset = 8, ElementsOffset = 16;

    public static extern byte* Address(object o);
    public static extern byte* Fields(object o);
    public static extern byte* Data(object arrayOrString);
    public static extern object ObjectAt(byte* address);
    public static extern T* Checked<T>(ref T first, long count);
    public static extern void Zero(byte* at, long bytes);
    public static extern byte* Allocate(Type type, long bytes, int before);
    public static extern object Box(Type type, void* value);
    public static extern long ReadInteger(TypeCode code, byte* at);
}

[Patch("Internal.Intrinsics")]
static class Intrinsics
{
    public static extern void CheckBounds(int index, int length);
    public static extern bool Is<T, U>();
    public static extern double Abs(double x);
    public static extern double Sqrt(double x);
    public static extern double Floor(double x);
    public static extern double Ceiling(double x);
    public static extern double Truncate(double x);
    public static extern double Round(double x);
    public static extern long DoubleToBits(double x);
    public static extern double BitsToDouble(long x);
    public static extern int SingleToBits(float x);
    public static extern float BitsToSingle(int x);
    public static extern bool HasConstructor<T>();
    public static extern T New<T>();
    /// <summary>The one object of a class in Records.cs that stands for the whole program.</summary>
    public static extern T Record<T>();
}

[Patch("Internal.Runtime")]
static unsafe class Runtime
{
    public static delegate*<object, void> atUnhandled;
    public static delegate*<void> atExit;

    public static extern bool Announce(object thrown);
    public static extern int Exiting(int status);
    public static extern string[] Arguments();
    public static extern void CastFailed(object value, Type target);
    public static extern void Missing(string what);
}

[Patch("Internal.TraceFrame")]
sealed unsafe class TraceFrame
{
    public void* Site;
    public TraceFrame Callee;
}

[Patch("Internal.Traces")]
static unsafe class Traces
{
    public static extern TraceFrame Of(Exception e);
    public static extern Exception Restore(Exception e, TraceFrame captured);
    public static extern string Format(TraceFrame outermost);
    public static extern string Line(void* site);
}

[Patch("Internal.Utf8")]
static unsafe class Utf8
{
    public static extern string DecodeTerminated(byte* text);
    public static extern string Decode(byte* bytes, int count);
}

[Flags, Patch("Internal.TypeTraits")]
enum TypeTraits
{
    ValueType = 1, Interface = 2, Enum = 4, FlagsEnum = 8, Abstract = 16, Sealed = 32, Generic = 64, Nullable = 128,
    Vector = 256, Pointer = 512, ByRef = 1024, Definition = 2048, ByRefLike = 4096,
}

static class Unsupported
{
    /// <summary>Ends the program. It has a result so that it can stand after a `throw`.</summary>
    public static Exception Use(string what)
    {
        Runtime.Missing(what);
        return null;
    }
}
