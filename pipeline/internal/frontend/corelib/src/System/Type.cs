namespace System.Reflection
{
    public abstract class MemberInfo
    {
        public abstract string Name { get; }
    }

    public sealed class DefaultMemberAttribute(string memberName) : Attribute
    {
        public string MemberName => memberName;
    }
}

namespace System
{
    /// <summary>On .NET's class library only the internal members count, so the core library uses no others.</summary>
    public abstract unsafe partial class Type : Reflection.MemberInfo
    {
        internal bool IsValue => Has(TypeTraits.ValueType);
        internal bool IsScalar => code >= TypeCode.Boolean && code <= TypeCode.Double;
        /// <summary>The bytes that a variable or an array element of this type takes.</summary>
        internal int SlotSize => IsValue ? size : sizeof(void*);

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
        public static bool operator ==(Type left, Type right) => (object)left == right;
        public static bool operator !=(Type left, Type right) => (object)left != right;

        public override string ToString() => fullName;
        public override bool Equals(object o) => (object)this == o;
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);

        internal bool Has(TypeTraits any) => (traits & any) != 0;

        /// <summary>Whether an object whose exact type is source is an instance of this type.</summary>
        internal bool Accepts(Type source)
        {
            for (Type t = source; (object)t != null; t = t.baseType)
                if ((object)t == this)
                    return true;
            for (int i = 0; i < source.interfaceCount; i++)
                if ((object)source.interfaces[i] == this)
                    return true;
            if (rank != 0 && rank == source.rank && (source.Has(TypeTraits.Vector) || !Has(TypeTraits.Vector)))
                return !source.element.IsValue && element.Accepts(source.element);
            return this == typeof(object) && !source.Has(TypeTraits.Pointer | TypeTraits.ByRef);
        }
    }

    /// <summary>The class of the records, without .NET's class library.</summary>
    internal sealed class RuntimeType : Type
    {
        public override string Name => name;
    }
}
