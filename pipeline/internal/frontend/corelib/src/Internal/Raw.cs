namespace Internal;

/// <summary>Objects as memory. Nothing ever moves, and a pointer into an object keeps it alive.</summary>
internal static unsafe class Raw
{
    public const int FieldsOffset = 8;
    public const int ElementsOffset = 16;
    private const int FirstPage = 4096;

    private sealed class Fielded
    {
        public byte First;
    }

    [MethodImpl(AggressiveInlining)]
    public static byte* Fields(object o) => (byte*)Unsafe.AsPointer(ref Unsafe.As<Fielded>(o).First);
    [MethodImpl(AggressiveInlining)]
    public static byte* Address(object o) => Fields(o) - FieldsOffset;
    [MethodImpl(AggressiveInlining)]
    public static byte* Data(object arrayOrString) => Fields(arrayOrString) + (ElementsOffset - FieldsOffset);
    [MethodImpl(AggressiveInlining)]
    public static T* Elements<T>(T[] array) => (T*)Data(array);

    [MethodImpl(AggressiveInlining)]
    public static object ObjectAt(byte* address) => *(object*)&address;

    /// <summary>Stores into an array that is known to be exactly a T[], without the type check.</summary>
    [MethodImpl(AggressiveInlining)]
    public static void Store<T>(T[] array, int index, T value)
    {
        if (Intrinsics.Is<T, ValueType>())
            array[index] = value;
        else
        {
            Intrinsics.CheckBounds(index, array.Length);
            Elements(array)[index] = value;
        }
    }

    [MethodImpl(AggressiveInlining)]
    public static void Copy<T>(T* destination, T* source, int count) => Host.Move(destination, source, (long)count * sizeof(T));

    /// <summary>A new array of the given length that starts with the first count elements of source.</summary>
    public static T[] Resized<T>(T[] source, int count, int length)
    {
        var array = new T[length];
        Copy(Elements(array), Elements(source), count);
        return array;
    }

    /// <summary>
    /// The address of a block that the program has named, and that must not lie in the first page unless it is empty.
    /// The host's routines do not check, and the importer takes this library's pointers for good.
    /// </summary>
    [MethodImpl(AggressiveInlining)]
    public static T* Checked<T>(ref T first, long count)
    {
        var block = (T*)Unsafe.AsPointer(in first);
        if ((ulong)block < FirstPage && count != 0)
            Runtime.Fault(0);
        return block;
    }

    [MethodImpl(AggressiveInlining)]
    public static void Zero(byte* at, long bytes) => Host.Fill(at, bytes, 0);

    [MethodImpl(AggressiveInlining)]
    public static void Fill<T>(T* at, long count, T value)
    {
        if (sizeof(T) == 1)
            Host.Fill(at, count, *(byte*)&value * 0x0101_0101_0101_0101L);
        else if (sizeof(T) == 2)
            Host.Fill(at, count * 2, *(ushort*)&value * 0x0001_0001_0001_0001L);
        else if (sizeof(T) == 4)
            Host.Fill(at, count * 4, *(uint*)&value * 0x0000_0001_0000_0001L);
        else if (sizeof(T) == 8)
            Host.Fill(at, count * 8, *(long*)&value);
        else
            FillByCopying(at, count, value);
    }

    /// <summary>Stores a few elements, and copies ever more of them onto the rest, from a part that stays in the cache.</summary>
    private static void FillByCopying<T>(T* at, long count, T value)
    {
        long done = count <= 48 ? count : 16;
        for (long i = 0; i < done; i++)
            at[i] = value;
        for (long part; done < count; done += part)
        {
            part = Math.Min(Math.Min(done, 1024), count - done);
            Host.Move(at + done, at, part * sizeof(T));
        }
    }

    /// <summary>Allocates an instance of a type known only at run time, with spare bytes before its header.</summary>
    public static byte* Allocate(Type type, long bytes, int before = 0)
    {
        if (type.classPointer == null)
            Runtime.Missing("making an object of a class that no code makes (" + type.fullName + ")");
        byte* address = Host.Alloc(before + bytes) + before;
        *(void**)address = type.classPointer;
        return address;
    }

    public static void ConstructElements<T>(Array array)
    {
        for (int i = 0; i < array.Length; i++)
            Intrinsics.Construct(ref ((T*)Data(array))[i]);
    }

    /// <summary>The value of the given type at an address, as an object.</summary>
    public static object Box(Type type, void* value)
    {
        if (!type.IsValue)
            return *(object*)value;
        if (type.Has(TypeTraits.Nullable))
            return *(bool*)value ? Box(type.element, (byte*)value + (type.size - type.element.size)) : null;
        byte* box = Allocate(type, FieldsOffset + type.size);
        Host.Move(box + FieldsOffset, value, type.size);
        return ObjectAt(box);
    }

    public static long ReadInteger(TypeCode code, byte* at) => code switch
    {
        TypeCode.SByte => *(sbyte*)at,
        TypeCode.Byte or TypeCode.Boolean => *at,
        TypeCode.Int16 => *(short*)at,
        TypeCode.UInt16 or TypeCode.Char => *(ushort*)at,
        TypeCode.Int32 => *(int*)at,
        TypeCode.UInt32 => *(uint*)at,
        _ => *(long*)at,
    };
}
