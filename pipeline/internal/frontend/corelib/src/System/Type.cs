namespace System.Reflection
{
    public abstract class MemberInfo
    {
        // Type is the only kind of member.
        public string Name => Unsafe.As<Type>(this).name;
    }

    public sealed class DefaultMemberAttribute(string memberName) : Attribute
    {
        public string MemberName => memberName;
    }

    public sealed class TargetInvocationException : ApplicationException
    {
        public TargetInvocationException(Exception inner) : this("Exception has been thrown by the target of an invocation.", inner) { }
        public TargetInvocationException(string message, Exception inner) : base(message, inner) => HResult = unchecked((int)0x80131604);
    }
}

namespace System
{
    public sealed unsafe partial class Type : Reflection.MemberInfo
    {
        // The importer fills these only if some code reads them.
        private readonly Reflection.Assembly assembly;
        private readonly Type definition;
        private readonly Type* arguments;
        private readonly int argumentCount;
        /// <summary>The classes of the type's attributes, and of those of an enum's members. A null ends each list.</summary>
        internal readonly Type* attributes, memberAttributes;

        private Type() { }

        public Reflection.Assembly Assembly => assembly;
        public bool IsGenericTypeDefinition => IsGenericType && definition == null;
        public Type[] GenericTypeArguments => new ReadOnlySpan<Type>(arguments, argumentCount).ToArray();

        public string FullName => fullName;
        public Type BaseType => baseType;
        public bool IsValueType => Has(TypeTraits.ValueType);
        public bool IsInterface => Has(TypeTraits.Interface);
        public bool IsClass => !Has(TypeTraits.ValueType | TypeTraits.Interface);
        public bool IsEnum => Has(TypeTraits.Enum);
        public bool IsAbstract => Has(TypeTraits.Abstract);
        public bool IsSealed => Has(TypeTraits.Sealed);
        public bool IsGenericType => Has(TypeTraits.Generic);
        public bool IsArray => rank != 0;
        public bool IsPrimitive => (IsScalar && !IsEnum) || this == typeof(nint) || this == typeof(nuint);
        public RuntimeTypeHandle TypeHandle => new() { type = this };

        public string Namespace
        {
            get
            {
                int end = fullName.IndexOfAny(['[', '+']);
                int dot = (end < 0 ? fullName : fullName.Substring(0, end)).LastIndexOf('.');
                return dot < 0 ? null : fullName.Substring(0, dot);
            }
        }

        internal bool IsScalar => code >= TypeCode.Boolean && code <= TypeCode.Double;
        /// <summary>The bytes that a variable or an array element of this type takes.</summary>
        internal int SlotSize => IsValueType ? size : sizeof(void*);

        /// <summary>The name in a cast's message, where .NET leaves out the enclosing types.</summary>
        internal string CastName
        {
            get
            {
                int start = 0;
                for (int i = 0; i < fullName.Length && fullName[i] != '['; i++)
                    if (fullName[i] == '+')
                        start = i + 1;
                return string.Of(fullName.Start + start, fullName.Length - start);
            }
        }

        /// <summary>The name in a TypeInitializationException, which has no type arguments either.</summary>
        internal string InitializerName
        {
            get
            {
                string text = CastName;
                int bracket = text.IndexOf('[');
                return bracket < 0 ? text : string.Of(text.Start, bracket);
            }
        }

        [MethodImpl(AggressiveInlining)]
        public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => handle.type;
        public static TypeCode GetTypeCode(Type type) => type == null ? TypeCode.Empty : type.code;
        public static bool operator ==(Type left, Type right) => (object)left == right;
        public static bool operator !=(Type left, Type right) => (object)left != right;

        public override string ToString() => fullName;
        public override bool Equals(object o) => (object)this == o;
        public bool Equals(Type o) => this == o;
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);
        public new Type GetType() => Intrinsics.TypeOf(this);
        public Type GetElementType() => IsArray ? element : null;
        public Type[] GetGenericArguments() => GenericTypeArguments;
        public Type GetGenericTypeDefinition() =>
            IsGenericType ? definition ?? this : throw new InvalidOperationException("This operation is only valid on generic types.");
        public int GetArrayRank() => IsArray ? rank : throw new ArgumentException("Must be an array type.");
        public bool IsAssignableFrom(Type c) => c != null && (Accepts(c) || (Has(TypeTraits.Nullable) && element == c));
        public bool IsAssignableTo(Type targetType) => targetType != null && targetType.IsAssignableFrom(this);
        public bool IsInstanceOfType(object o) => o != null && IsAssignableFrom(o.GetType());
        public bool IsSubclassOf(Type c) => this != Throw.IfNull(c, "type") && !c.IsInterface && c.Accepts(this);

        internal bool Has(TypeTraits any) => (traits & any) != 0;

        /// <summary>Whether an object whose exact type is source is an instance of this type.</summary>
        internal bool Accepts(Type source)
        {
            for (Type t = source; t != null; t = t.baseType)
                if (t == this)
                    return true;
            for (int i = 0; i < source.interfaceCount; i++)
                if (source.interfaces[i] == this)
                    return true;
            if (rank != 0 && rank == source.rank)
                return !source.element.IsValueType && element.Accepts(source.element);
            return this == typeof(object);
        }
    }

    public static class Activator
    {
        public static T CreateInstance<T>()
        {
            try { return Intrinsics.New<T>(); }
            catch (Exception e) { throw new Reflection.TargetInvocationException(e); }
        }
    }
}
