// The contract between this library and the importer. The host's routines are in Host.cs. The other
// extern methods are declared in this file, and so is what the importer calls or fills by name.
//
// Layout
//   object     an 8-byte class pointer, then the fields (or a boxed value) from offset 8
//   class      word 0 points to the type's info record, a System.Type object in static data
//   T[]        an int32 length at offset 8, elements from offset 16
//   string     as char[], with a zero after the last
//   T[,]       as T[], with the total length; the bounds lie before the header (see the adapter's Matrix)
//   primitive  its one field, m_value, is the value itself
//
// Redirections
//   newobj String::.ctor(args)     calls .NET's static String.Ctor(args), or else String.Create(args)
//   ldsfld String::Empty           may become the literal ""
//   T[]                            has the virtual methods and interfaces of Internal.ArrayOf<T>; as
//                                  IList<B> for a base B of T, it has those of ArrayOf<B>
//   T[,]                           has those of Internal.MatrixOf<T>
//
// The importer never checks generic constraints. For a value type T the library expects `box T` to cost
// nothing when the box is only tested against null.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Internal
{
    /// <summary>Operations that the importer expands in place.</summary>
    internal static unsafe partial class Intrinsics
    {
        /// <summary>Word 0 of the object's class. Null faults.</summary>
        public static extern Type TypeOf(object value);
        /// <summary>The bounds check: faults unless (uint)index is below (uint)length.</summary>
        public static extern void CheckBounds(int index, int length);
        /// <summary>
        /// A constant: whether T is U, derives from it or implements it. A branch on it should be
        /// decided at import, so that the other arm reaches nothing.
        /// </summary>
        public static extern bool Is<T, U>();
        /// <summary>`constrained. T callvirt IEquatable&lt;T&gt;.Equals`; false if T lacks the interface.</summary>
        public static extern bool EqualsTyped<T>(ref T self, T other);
        /// <summary>`newobj T::.ctor()`; default(T) if T has no such constructor.</summary>
        public static extern T New<T>();
        /// <summary>A constant: whether `new T()` is allowed.</summary>
        public static extern bool HasConstructor<T>();
        /// <summary>The adapter's ProgramRecord.</summary>
        public static extern T Record<T>();
        /// <summary>`call T::.ctor()` on the value; nothing unless T is a struct with such a constructor.</summary>
        public static extern void Construct<T>(ref T value);

        /// <summary>All the string literals of the program, and then a null.</summary>
        public static extern string* Literals();

        public static extern ulong PopCount(ulong x);
        public static extern ulong LeadingZeros(ulong x);
        public static extern double Sqrt(double x);
        public static extern double Abs(double x);
        public static extern double Floor(double x);
        public static extern double Ceiling(double x);
        public static extern double Truncate(double x);
        /// <summary>To the nearest integer, ties to even.</summary>
        public static extern double Round(double x);

        // Bit casts.
        public static extern long DoubleToBits(double x);
        public static extern double BitsToDouble(long x);
        public static extern int SingleToBits(float x);
        public static extern float BitsToSingle(int x);
    }

    /// <summary>One for each type with a static constructor, zeroed, in static data: 16 bytes.</summary>
    [StructLayout(LayoutKind.Explicit)]
    internal struct InitializerState
    {
        /// <summary>Not zero while the constructor runs, and once it has returned.</summary>
        [FieldOffset(0)] public long Started;
        [FieldOffset(8)] public TypeInitializationException Failure;
    }

    /// <summary>A function pointer's type is a pointer to one of these, with its parameters and result for type arguments.</summary>
    internal struct Function { }
    internal struct UnmanagedFunction { }

    /// <summary>A primitive or a reference inside a struct, at any depth, or a struct that overrides Equals: 16 bytes.</summary>
    [StructLayout(LayoutKind.Explicit)]
    internal struct Leaf
    {
        [FieldOffset(0)] public int Offset;
        /// <summary>Object for a reference; Int64 for a pointer; an enum's underlying code.</summary>
        [FieldOffset(4)] public TypeCode Code;
        /// <summary>Null unless it is such a struct.</summary>
        [FieldOffset(8)] public Type Struct;
    }

    [Flags]
    internal enum TypeTraits
    {
        ValueType = 1,
        Interface = 2,
        Enum = 4,
        /// <summary>An enum with FlagsAttribute.</summary>
        FlagsEnum = 8,
        Abstract = 16,
        Sealed = 32,
        /// <summary>A generic type, with or without its arguments.</summary>
        Generic = 64,
        Nullable = 128,
        /// <summary>T[], and not T[*].</summary>
        Vector = 256,
        Pointer = 512,
        ByRef = 1024,
        /// <summary>A generic type without its arguments.</summary>
        Definition = 2048,
        ByRefLike = 4096,
    }

    /// <summary>What imported code calls.</summary>
    internal static unsafe partial class Runtime
    {
        /// <summary>Throws for a failed check: 0 null, 1 bounds, 2 divide by zero, 3 overflow, 4 out of memory.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Fault(int kind)
        {
            switch (kind)
            {
                case 0: throw new NullReferenceException();
                case 1: throw new IndexOutOfRangeException();
                case 2: throw new DivideByZeroException();
                case 3: throw new OverflowException();
                default: throw new OutOfMemoryException();
            }
        }

        /// <summary>What travels when an object is thrown: always an Exception.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static object Wrap(object thrown) => thrown as Exception ?? new RuntimeWrappedException(thrown);

        /// <summary>What a handler sees in an assembly that does not ask for wrappers.</summary>
        public static object Unwrap(object exception) => (exception as RuntimeWrappedException)?.WrappedException ?? exception;

        /// <summary>These two surround a method that is marked Synchronized.</summary>
        public static void EnterSynchronized(object owner) => System.Threading.Monitor.Enter(owner);
        public static void ExitSynchronized(object owner) => System.Threading.Monitor.Exit(owner);

        /// <summary>
        /// The adapter sets these with the first handlers of AppDomain's events, so that other programs do not reach them.
        /// </summary>
        public static delegate*<object, void> atUnhandled;
        public static delegate*<void> atExit;

        /// <summary>Raises UnhandledException, once. It gives false, so that it can be a filter.</summary>
        public static bool Announce(object thrown)
        {
            delegate*<object, void> raise = atUnhandled;
            atUnhandled = null;
            if (raise != null)
                raise(thrown);
            return false;
        }

        /// <summary>Raises ProcessExit, once, and gives the exit status, which a handler may change.</summary>
        public static int Exiting(int status)
        {
            delegate*<void> raise = atExit;
            atExit = null;
            Environment.ExitCode = status;
            if (raise != null)
                raise();
            return Environment.ExitCode;
        }

        private static bool isEnding;

        /// <summary>The body of every stub.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Missing(string what)
        {
            StandardStream.Write(2, "Process terminated. The lab does not support ");
            StandardStream.Write(2, what);
            StandardStream.Write(2, ".\n");
            if (!isEnding) // or else writing the trace has met a stub too
            {
                isEnding = true;
                var carrier = new Exception();
                Host.TraceStack(carrier);
                StandardStream.Write(2, Traces.Format(Traces.Of(carrier)) + "\n");
            }
            Host.Exit(Environment.AbortStatus);
        }

        /// <summary>Ends a program that asks a stand-in for more than it can do exactly.</summary>
        public static void NeedsDotNet(string what) =>
            Missing(what + " without .NET's class library; install the .NET 10 SDK, and set DOTNET_ROOT to its folder");

        /// <summary>The body of a method that uses a type which cannot be loaded.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void CannotLoad(string why) => throw new Patches.TypeLoadException(why);

        /// <summary>Reports an exception that no handler takes. The host then exits with 134.</summary>
        public static void Unhandled(object thrown)
        {
            Announce(thrown);
            StandardStream.Write(2, "Unhandled exception. ");
            StandardStream.Write(2, thrown.ToString());
            StandardStream.Write(2, "\n");
        }

        /// <summary>The argument of Main.</summary>
        public static string[] Arguments()
        {
            var arguments = new string[Host.Argc()];
            for (int i = 0; i < arguments.Length; i++)
                arguments[i] = Utf8.DecodeTerminated(Host.Argv(i));
            return arguments;
        }

        /// <summary>The exit status after a Main that returns void.</summary>
        public static int ExitStatus() => Environment.ExitCode;

        /// <summary>Runs a static constructor. Call it when state.Started is zero.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void RunInitializer(ref InitializerState state, delegate*<void> constructor, Type type)
        {
            if (Intrinsics.HasThreads())
            {
                Initializers.Run((InitializerState*)Unsafe.AsPointer(in state), constructor, type);
                return;
            }
            if (state.Failure == null)
            {
                state.Started = 1;
                try
                {
                    constructor();
                    return;
                }
                catch (Exception e)
                {
                    state.Started = 0;
                    state.Failure = new TypeInitializationException(type.InitializerName, e);
                }
            }
            throw state.Failure;
        }

        /// <summary>Precedes a stelem of a reference, after the bounds check. Needless if the element type is sealed.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void CheckStore(object array, object value)
        {
            if (value != null && (object)Intrinsics.TypeOf(value) != Intrinsics.TypeOf(array).element)
                CheckStoreOfSubtype(array, value);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void CheckStoreOfSubtype(object array, object value)
        {
            if (!Intrinsics.TypeOf(array).element.Accepts(Intrinsics.TypeOf(value)))
                throw new ArrayTypeMismatchException();
        }

        /// <summary>Precedes an ldelema of a reference without `readonly.`. Needless if the element type is sealed.</summary>
        public static void CheckElementType(object array, Type element)
        {
            if ((object)Intrinsics.TypeOf(array).element != element)
                Throw.ArrayTypeMismatch();
        }

        /// <summary>Throws for a failed castclass.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void CastFailed(object value, Type target) =>
            throw new InvalidCastException(
                "Unable to cast object of type '" + Intrinsics.TypeOf(value).CastName + "' to type '" + target.CastName + "'.");

        /// <summary>
        /// Call it when unbox finds another class than the target's. It returns if one is an enum over
        /// the other, and otherwise throws, for null too.
        /// </summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void CheckUnbox(object value, Type target)
        {
            Type actual = Intrinsics.TypeOf(value);
            if ((object)actual != target && (actual.code != target.code || !target.IsScalar))
                CastFailed(value, target);
        }

        /// <summary>`box Nullable&lt;T&gt;`.</summary>
        public static object BoxNullable<T>(T? value) where T : struct => value.HasValue ? (object)value.GetValueOrDefault() : null;

        /// <summary>`unbox.any Nullable&lt;T&gt;`.</summary>
        public static T? UnboxNullable<T>(object value) where T : struct
        {
            if (value == null)
                return null;
            if ((object)Intrinsics.TypeOf(value) != typeof(T)) // unlike `unbox T`, which takes an enum for its integer
                CastFailed(value, typeof(T?));
            return (T)value;
        }

        /// <summary>Precedes the making of a delegate to an instance method.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void CheckTarget(object target)
        {
            if (target == null)
                ThrowNullTarget();
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void ThrowNullTarget() => throw new ArgumentException("Delegate to an instance method cannot have null 'this'.");

        /// <summary>`initblk`.</summary>
        public static void Fill(byte* at, int value, long bytes)
        {
            for (long i = 0; i < bytes; i++)
                at[i] = (byte)value;
        }

        /// <summary>`rem` on floats; exact for float32 through float64.</summary>
        public static double Remainder(double x, double y) => Floats.Remainder(x, y);

        /// <summary>`ckfinite`.</summary>
        public static double CheckFinite(double x)
        {
            if (x - x != 0)
                Fault(3);
            return x;
        }

        /// <summary>Precedes a `conv.ovf` from a float: faults unless x, truncated, lies in [lowest, limit).</summary>
        public static double CheckRange(double x, double lowest, double limit)
        {
            if (!(Intrinsics.Truncate(x) >= lowest && x < limit))
                Fault(3);
            return x;
        }
    }
}

namespace System
{
    /// <summary>
    /// The info record. The importer lays out one Type object in static data for each type that has a
    /// class or a token, and fills these fields; the library never makes one. A field left zero is empty.
    /// </summary>
    public abstract unsafe partial class Type
    {
        /// <summary>As Type.Name: "List`1", "Inner", "Int32[]".</summary>
        internal string name;
        /// <summary>As Type.ToString(): "System.Collections.Generic.List`1[System.Int32]", "Outer+Inner".</summary>
        internal string fullName;
        internal Type baseType;
        /// <summary>An array's or a pointer's element, an enum's underlying type, or a Nullable's argument.</summary>
        internal Type element;
        /// <summary>Every interface, inherited ones included, and every known type reached by variance.</summary>
        internal Type* interfaces;
        /// <summary>An enum's names and values in declaration order, extended with zeros.</summary>
        internal string* enumNames;
        internal long* enumValues;
        /// <summary>A struct's contents, for the default Equals and GetHashCode.</summary>
        internal Internal.Leaf* leaves;
        /// <summary>The class pointer of an instance or a box; zero if the program can make none.</summary>
        internal void* classPointer;
        /// <summary>T[], if the program knows that type.</summary>
        internal Type arrayType;
        internal int interfaceCount;
        internal int enumCount;
        internal int leafCount;
        /// <summary>The bytes of a value, or of an instance's fields without the class pointer.</summary>
        internal int size;
        /// <summary>0 unless an array; 1 for T[].</summary>
        internal int rank;
        internal Internal.TypeTraits traits;
        /// <summary>That of a primitive, of a string or of an enum's underlying type, and otherwise Object.</summary>
        internal TypeCode code;
        /// <summary>The adapter's TypeRecord. Like leaves, it is filled only if some code reads it.</summary>
        internal object details;
        /// <summary>The one field that the library writes.</summary>
        internal object cache;
    }

    /// <summary>What `ldtoken` of a type gives.</summary>
    public struct RuntimeTypeHandle
    {
        internal Type type;
    }

    /// <summary>What `ldtoken` of a field with initial data gives.</summary>
    public unsafe struct RuntimeFieldHandle
    {
        internal void* data;
        internal long size;
    }

    /// <summary>
    /// The importer writes each delegate type's constructor, which sets target and method, and its Invoke:
    /// with a list it invokes each member in turn and returns the last result; otherwise it calls
    /// method(target, args), or method(args) when target is null.
    /// </summary>
    public abstract partial class Delegate
    {
        internal object target;
        internal IntPtr method;
        /// <summary>Two or more delegates of this type that have no list themselves, or null.</summary>
        internal Delegate[] list;
    }
}

namespace System.Runtime.CompilerServices
{
    public static unsafe partial class Unsafe
    {
        // Each of these four returns its argument.
        public static extern T As<T>(object o) where T : class;
        public static extern ref TTo As<TFrom, TTo>(ref TFrom source);
        public static extern ref T AsRef<T>(scoped ref readonly T source);
        public static extern void* AsPointer<T>(ref readonly T value);

        /// <summary>source + byteOffset.</summary>
        public static extern ref T AddByteOffset<T>(ref T source, nint byteOffset);
    }
}
