namespace Internal
{
    /// <summary>The default equality, hash and order of a type, without boxing where it has the generic interface.</summary>
    internal static unsafe class Defaults
    {
        [MethodImpl(AggressiveInlining)]
        public static bool Equal<T>(T a, T b)
        {
            if (Intrinsics.Is<T, Enum>() && !Intrinsics.Is<Enum, T>())
                return Bits(a) == Bits(b);
            if (Intrinsics.Is<T, string>())
                return Unsafe.As<T, string>(ref a) == Unsafe.As<T, string>(ref b);
            if (a is null || b is null)
                return a is null && b is null;
            return Intrinsics.Is<T, IEquatable<T>>() ? Intrinsics.EqualsTyped(ref a, b) : a.Equals(b);
        }

        [MethodImpl(AggressiveInlining)]
        public static int Hash<T>(T value)
        {
            if (Intrinsics.Is<T, Enum>() && !Intrinsics.Is<Enum, T>())
                return sizeof(T) == 8 ? Bits(value).GetHashCode() : (int)Bits(value);
            return value is null ? 0 : value.GetHashCode();
        }

        [MethodImpl(AggressiveInlining)]
        public static int Compare<T>(T a, T b)
        {
            if (a is null || b is null)
                return a is not null ? 1 : b is not null ? -1 : 0;
            return Intrinsics.Is<T, IComparable<T>>() ? Intrinsics.CompareTyped(ref a, b) : CompareObjects(a, b);
        }

        [MethodImpl(AggressiveInlining)]
        public static bool Less<T>(T a, T b)
        {
            if (Intrinsics.Is<T, int>())
                return Unsafe.As<T, int>(ref a) < Unsafe.As<T, int>(ref b);
            if (Intrinsics.Is<T, long>())
                return Unsafe.As<T, long>(ref a) < Unsafe.As<T, long>(ref b);
            return Compare(a, b) < 0;
        }

        // A null comparer stands for the default one.
        [MethodImpl(AggressiveInlining)] public static bool Equal<T>(T a, T b, IEqualityComparer<T> comparer) => comparer == null ? Equal(a, b) : comparer.Equals(a, b);
        [MethodImpl(AggressiveInlining)] public static int Compare<T>(T a, T b, IComparer<T> comparer) => comparer == null ? Compare(a, b) : comparer.Compare(a, b);

        public static int CompareObjects(object a, object b)
        {
            if (a == b)
                return 0;
            if (a == null || b == null)
                return a == null ? -1 : 1;
            return a is IComparable left ? left.CompareTo(b)
                : b is IComparable right ? -right.CompareTo(a)
                : throw new ArgumentException("At least one object must implement IComparable.");
        }

        [MethodImpl(AggressiveInlining)]
        private static long Bits<T>(T value) =>
            sizeof(T) == 4 ? Unsafe.As<T, int>(ref value) : sizeof(T) == 1 ? Unsafe.As<T, byte>(ref value)
                : sizeof(T) == 2 ? Unsafe.As<T, ushort>(ref value) : Unsafe.As<T, long>(ref value);
    }
}

namespace System.Collections.Generic
{
    public abstract class EqualityComparer<T> : IEqualityComparer<T>, IEqualityComparer
    {
        private static Natural instance;

        public static EqualityComparer<T> Default { [MethodImpl(AggressiveInlining)] get => instance ??= new Natural(); }

        public static EqualityComparer<T> Create(Func<T, T, bool> equals, Func<T, int> getHashCode = null) => new Custom(Throw.IfNull(equals, "equals"), getHashCode);
        public abstract bool Equals(T x, T y);
        public abstract int GetHashCode(T obj);
        bool IEqualityComparer.Equals(object x, object y) => x == y || (x != null && y != null && Equals((T)x, (T)y));
        int IEqualityComparer.GetHashCode(object obj) => obj == null ? 0 : GetHashCode((T)obj);

        private sealed class Natural : EqualityComparer<T>
        {
            public override bool Equals(T x, T y) => Defaults.Equal(x, y);
            public override int GetHashCode(T obj) => Defaults.Hash(obj);
        }

        private sealed class Custom(Func<T, T, bool> equals, Func<T, int> hash) : EqualityComparer<T>
        {
            public override bool Equals(T x, T y) => equals(x, y);
            public override int GetHashCode(T obj) => hash != null ? hash(obj) : throw new NotSupportedException();
        }
    }

    public abstract class Comparer<T> : IComparer<T>, IComparer
    {
        private static Natural instance;

        public static Comparer<T> Default { [MethodImpl(AggressiveInlining)] get => instance ??= new Natural(); }

        public static Comparer<T> Create(Comparison<T> comparison) => new Custom(Throw.IfNull(comparison, "comparison"));
        public abstract int Compare(T x, T y);
        int IComparer.Compare(object x, object y) => x == null || y == null ? Defaults.CompareObjects(x, y) : Compare((T)x, (T)y);

        private sealed class Natural : Comparer<T>
        {
            public override int Compare(T x, T y) => Defaults.Compare(x, y);
        }

        private sealed class Custom(Comparison<T> comparison) : Comparer<T>
        {
            public override int Compare(T x, T y) => comparison(x, y);
        }
    }

    public sealed class ReferenceEqualityComparer : IEqualityComparer<object>
    {
        public static ReferenceEqualityComparer Instance => field ??= new();

        private ReferenceEqualityComparer() { }

        public new bool Equals(object x, object y) => x == y;
        public int GetHashCode(object obj) => RuntimeHelpers.GetHashCode(obj);
    }
}

namespace System
{
    public abstract class StringComparer : IComparer<string>, IEqualityComparer<string>
    {
        public static StringComparer Ordinal => field ??= new By(StringComparison.Ordinal);
        public static StringComparer OrdinalIgnoreCase => field ??= new By(StringComparison.OrdinalIgnoreCase);
        public static StringComparer InvariantCulture => field ??= new By(StringComparison.InvariantCulture);
        public static StringComparer InvariantCultureIgnoreCase => field ??= new By(StringComparison.InvariantCultureIgnoreCase);
        public static StringComparer CurrentCulture => InvariantCulture;
        public static StringComparer CurrentCultureIgnoreCase => InvariantCultureIgnoreCase;

        public abstract int Compare(string x, string y);
        public abstract bool Equals(string x, string y);
        public abstract int GetHashCode(string obj);

        private sealed class By(StringComparison comparison) : StringComparer
        {
            public override int Compare(string x, string y) => string.Compare(x, y, comparison);
            public override bool Equals(string x, string y) => string.Equals(x, y, comparison);
            public override int GetHashCode(string obj) => Throw.IfNull(obj, "obj").GetHashCode(comparison);
        }
    }
}
