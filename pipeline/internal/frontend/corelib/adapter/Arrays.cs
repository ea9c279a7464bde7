namespace Internal;

/// <summary>
/// Any array but a T[]. Its lengths and then its lower bounds lie just before its header, and a word of zeros before
/// them, so that the collector takes nothing there for a class. The importer calls New and Step for the methods of T[,].
/// </summary>
static unsafe class Matrix
{
    [MethodImpl(AggressiveInlining)]
    public static int* Bounds(Array array, int rank) => (int*)Raw.Address(array) - 2 * rank;

    /// <summary>Extends the row-major position of the earlier indices by one more.</summary>
    [MethodImpl(AggressiveInlining)]
    public static int Step(Array array, int rank, int dimension, int position, int index)
    {
        if (rank == 1 && RuntimeType.Of(array).Has(TypeTraits.Vector)) // a T[] is a T[*] too
        {
            Intrinsics.CheckBounds(index, array.Length);
            return index;
        }
        int length = Bounds(array, rank)[dimension];
        index -= Bounds(array, rank)[rank + dimension];
        Intrinsics.CheckBounds(index, length);
        return position * length + index;
    }

    /// <summary>It makes a T[] too. lowers may be null.</summary>
    public static Array New(RuntimeType type, int* lengths, int* lowers)
    {
        if (type.rank == 1 && !type.Has(TypeTraits.Vector) && (lowers == null || lowers[0] == 0))
            type = type.element.arrayType;
        int total = CountElements(type.rank, lengths, lowers);
        int before = type.Has(TypeTraits.Vector) ? 0 : (8 * type.rank + 8 + 15) & ~15;
        byte* address = Raw.Allocate(type, Raw.ElementsOffset + (long)total * type.element.SlotSize, before);
        *(int*)(address + Raw.FieldsOffset) = total;
        var array = Unsafe.As<Array>(Raw.ObjectAt(address));
        for (int d = 0; before > 0 && d < type.rank; d++)
        {
            Bounds(array, type.rank)[d] = lengths[d];
            Bounds(array, type.rank)[type.rank + d] = lowers == null ? 0 : lowers[d];
        }
        return array;
    }

    /// <summary>
    /// A product that outgrows 32 bits fails at once, and a dimension that is too long only after the others are checked.
    /// </summary>
    static int CountElements(int rank, int* lengths, int* lowers)
    {
        long total = 1;
        bool tooLong = false;
        for (int d = 0; d < rank; d++)
        {
            if (lengths[d] < 0)
                throw new OverflowException();
            if (lowers != null && lengths[d] > 0 && (long)lowers[d] + lengths[d] - 1 > int.MaxValue)
                throw new ArgumentOutOfRangeException(null,
                    "Higher indices will exceed Int32.MaxValue because of large lower bound and/or length.");
            tooLong |= lengths[d] > Array.MaxLength;
            total *= lengths[d];
            if (total > uint.MaxValue)
                throw TooLarge();
        }
        return tooLong || total > Array.MaxLength ? throw TooLarge() : (int)total;
    }

    static OutOfMemoryException TooLarge() => new("Array dimensions exceeded supported range.");
}

[Patch("System.Array")]
unsafe class ArrayPatch
{
    Array Self => Unsafe.As<Array>(this);

    public virtual extern void ConstructElements();

    public nuint NativeLength => (nuint)Self.Length;
    public int Rank => RuntimeType.Of(this).rank;

    public void Initialize() => ConstructElements();
    public CorElementType GetCorElementTypeOfElementType() => ElementOf(Self).CorElementType;
    public bool IsValueOfElementType(object value) => ElementOf(Self) == RuntimeType.Of(value);
    public nint GetFlattenedIndex(int rawIndex) => Matrix.Step(Self, 1, 0, 0, rawIndex);
    public object InternalGetValue(nint flattenedIndex) => Raw.Box(Boxable(Self), At(Self, flattenedIndex));

    public nint GetFlattenedIndex(ReadOnlySpan<int> indices)
    {
        int position = 0;
        for (int d = 0; d < indices.Length; d++)
            position = Matrix.Step(Self, indices.Length, d, position, indices[d]);
        return position;
    }

    public void InternalSetValue(object value, nint flattenedIndex)
    {
        RuntimeType to = Boxable(Self), from = value == null ? to : RuntimeType.Of(value);
        bool intoOtherEnum = to.Has(TypeTraits.Enum) && from != to;
        if (!intoOtherEnum && Values.TryStore(to, At(Self, flattenedIndex), value))
            return;
        if (to.IsPrimitive && (from.IsPrimitive || from.IsEnum))
            throw new ArgumentException(Messages.Get("Arg_PrimWiden"));
        throw new InvalidCastException(Messages.Get("InvalidCast_StoreArrayElement"));
    }

    public object Clone()
    {
        int length = Self.Length;
        int* bounds = Matrix.Bounds(Self, Rank);
        RuntimeType type = RuntimeType.Of(this);
        Array copy = type.Has(TypeTraits.Vector) ? Matrix.New(type, &length, null) : Matrix.New(type, bounds, bounds + Rank);
        Host.Move(At(copy, 0), At(Self, 0), (long)length * type.element.SlotSize);
        return copy;
    }

    /// <summary>It stands apart from InternalCreate, so that its users do not hold the classes of matrices.</summary>
    public static Array CreateInstance(Type elementType, int length)
    {
        ArgumentNullException.ThrowIfNull(elementType);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        return Matrix.New(Element(RuntimeType.From(elementType)).Vector, &length, null);
    }

    public static Array InternalCreate(RuntimeType elementType, int rank, int* pLengths, int* pLowerBounds)
    {
        Element(elementType);
        bool isVector = rank == 1 && (pLowerBounds == null || pLowerBounds[0] == 0);
        return Matrix.New(isVector ? elementType.Vector : elementType.MatrixOf(rank), pLengths, pLowerBounds);
    }

    static RuntimeType Element(RuntimeType type) =>
        type == typeof(void) ? throw new NotSupportedException(Messages.Get("NotSupported_VoidArray"))
        : type.IsByRef || type.IsByRefLike ? throw new NotSupportedException(Messages.Get("NotSupported_ByRefLikeArray"))
        : type.ContainsGenericParameters ? throw new NotSupportedException(Messages.Get("NotSupported_OpenType"))
        : type;

    public static Array InternalCreateFromArrayType(RuntimeType arrayType, int rank, int* pLengths, int* pLowerBounds) =>
        Matrix.New(arrayType, pLengths, pLowerBounds);

    public static void Clear(Array array)
    {
        ArgumentNullException.ThrowIfNull(array);
        Raw.Zero(At(array, 0), (long)array.Length * ElementOf(array).SlotSize);
    }

    public static void Clear(Array array, int index, int length)
    {
        ArgumentNullException.ThrowIfNull(array);
        long first = (long)index - Start(array);
        if (first < 0 || length < 0 || first + length > array.Length)
            throw new IndexOutOfRangeException();
        Raw.Zero(At(array, first), (long)length * ElementOf(array).SlotSize);
    }

    public static void Copy(Array sourceArray, Array destinationArray, int length)
    {
        ArgumentNullException.ThrowIfNull(sourceArray);
        ArgumentNullException.ThrowIfNull(destinationArray);
        Copy(sourceArray, Start(sourceArray), destinationArray, Start(destinationArray), length);
    }

    public static void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)
    {
        if (sourceArray == null || destinationArray == null || RuntimeType.Of(sourceArray) != RuntimeType.Of(destinationArray)
            || !RuntimeType.Of(sourceArray).Has(TypeTraits.Vector) || (sourceIndex | destinationIndex | length) < 0
            || sourceArray.Length - sourceIndex < length || destinationArray.Length - destinationIndex < length)
            CopyImpl(sourceArray, sourceIndex, destinationArray, destinationIndex, length, false);
        else
            Host.Move(At(destinationArray, destinationIndex), At(sourceArray, sourceIndex), (long)length * ElementOf(sourceArray).SlotSize);
    }

    [MethodImpl(NoInlining)]
    public static void CopyImpl(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length, bool reliable)
    {
        ArgumentNullException.ThrowIfNull(sourceArray);
        ArgumentNullException.ThrowIfNull(destinationArray);
        if (sourceArray.Rank != destinationArray.Rank)
            throw new RankException(Messages.Get("Rank_MustMatch"));
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfLessThan(sourceIndex, Start(sourceArray));
        long first = (long)sourceIndex - Start(sourceArray), firstWritten = (long)destinationIndex - Start(destinationArray);
        if (first + length > sourceArray.Length)
            throw new ArgumentException(Messages.Get("Arg_LongerThanSrcArray"), nameof(sourceArray));
        ArgumentOutOfRangeException.ThrowIfLessThan(destinationIndex, Start(destinationArray));
        if (firstWritten + length > destinationArray.Length)
            throw new ArgumentException(Messages.Get("Arg_LongerThanDestArray"), nameof(destinationArray));

        RuntimeType from = ElementOf(sourceArray), to = ElementOf(destinationArray);
        bool fits = from == to || Values.DifferAtMostInSign(from, to) || (!from.Has(TypeTraits.ValueType) && to.Accepts(from));
        if (fits)
            Host.Move(At(destinationArray, firstWritten), At(sourceArray, first), (long)length * from.SlotSize);
        else if (reliable)
            throw new ArrayTypeMismatchException(Messages.Get("ArrayTypeMismatch_ConstrainedCopy"));
        else
            Convert(from, At(sourceArray, first), to, At(destinationArray, firstWritten), length);
    }

    static void Convert(RuntimeType from, byte* source, RuntimeType to, byte* destination, int length)
    {
        bool widens = Values.Widens(from, to);
        if (!widens && !MayCast(from, to))
            throw new ArrayTypeMismatchException(Messages.Get("ArrayTypeMismatch_CantAssignType"));
        for (int i = 0; i < length; i++, source += from.SlotSize, destination += to.SlotSize)
            if (widens)
                Values.Widen(from, source, to, destination);
            else
                StoreCasting(to, destination, Raw.Box(from, source));
    }

    static bool MayCast(RuntimeType from, RuntimeType to) =>
        to.Accepts(from) || from.Accepts(to) || (!from.IsValueType && !to.IsValueType && (from.IsInterface || to.IsInterface));

    static void StoreCasting(RuntimeType to, byte* at, object value)
    {
        if (value != null && !to.IsValueType && !to.IsInstanceOfType(value))
            Runtime.CastFailed(value, to);
        if (value == null ? to.IsValueType && !to.Has(TypeTraits.Nullable) : !to.IsInstanceOfType(value))
            throw new InvalidCastException(Messages.Get("InvalidCast_DownCastArrayElement"));
        Values.Store(to, at, value);
    }

    static RuntimeType ElementOf(Array array) => RuntimeType.Of(array).element;
    static byte* At(Array array, long position) => Raw.Data(array) + position * ElementOf(array).SlotSize;
    static int Start(Array array) => RuntimeType.Of(array).Has(TypeTraits.Vector) ? 0 : Matrix.Bounds(array, array.Rank)[array.Rank];

    static RuntimeType Boxable(Array array) =>
        ElementOf(array).Has(TypeTraits.Pointer) ? throw new NotSupportedException(Messages.Get("Arg_TypeNotSupported")) : ElementOf(array);
}

[Patch("System.Runtime.CompilerServices.RuntimeHelpers")]
static unsafe class RuntimeHelpersPatch
{
    public static int GetMultiDimensionalArrayRank(Array array) => RuntimeType.Of(array).Has(TypeTraits.Vector) ? 0 : array.Rank;
    public static ref int GetMultiDimensionalArrayBounds(Array array) => ref *Matrix.Bounds(array, array.Rank);
    public static bool EnumEquals<T>(T x, T y) => Enums.Bits(x) == Enums.Bits(y);
    public static int EnumCompareTo<T>(T x, T y) => ((IComparable)x).CompareTo(y);

    /// <summary>The part has the array's own type, and not just T[].</summary>
    public static T[] GetSubArray<T>(T[] array, Range range)
    {
        ArgumentNullException.ThrowIfNull(array);
        (int offset, int length) = range.GetOffsetAndLength(array.Length);
        T[] part = array.GetType() != typeof(T[]) ? Unsafe.As<T[]>(Matrix.New(RuntimeType.Of(array), &length, null))
            : length == 0 ? [] : new T[length];
        Host.Move(Raw.Data(part), Raw.Data(array) + (long)offset * sizeof(T), (long)length * sizeof(T));
        return part;
    }
}
