namespace System
{
    public class Exception
    {
        private readonly string message;
        private readonly Exception inner;
        /// <summary>The outermost frame so far. Read it only through Traces.Of.</summary>
        internal TraceFrame trace;

        public Exception() { }
        public Exception(string message) => this.message = message;

        public Exception(string message, Exception innerException)
        {
            this.message = message;
            inner = innerException;
        }

        public int HResult { get; set; } = unchecked((int)0x80131500);
        public Exception InnerException => inner;
        public virtual string Message => message ?? "Exception of type '" + GetType().fullName + "' was thrown.";

        public virtual string StackTrace => Traces.Format(Traces.Of(this));

        public new Type GetType() => Intrinsics.TypeOf(this);

        public override string ToString()
        {
            string text = GetType().fullName, detail = Message;
            if (!string.IsNullOrEmpty(detail))
                text = text + ": " + detail;
            if (inner != null)
                text = text + "\n ---> " + inner.ToString() + "\n   --- End of inner exception stack trace ---";
            string frames = StackTrace;
            return frames == null ? text : text + "\n" + frames;
        }
    }

    public class ArgumentException : SystemException
    {
        private readonly string paramName;

        public ArgumentException() : this(null, null, null) { }
        public ArgumentException(string message) : this(message, null, null) { }
        public ArgumentException(string message, Exception innerException) : this(message, null, innerException) { }
        public ArgumentException(string message, string paramName) : this(message, paramName, null) { }

        public ArgumentException(string message, string paramName, Exception innerException)
            : base(message ?? "Value does not fall within the expected range.", innerException)
        {
            this.paramName = paramName;
            HResult = unchecked((int)0x80070057);
        }

        public override string Message =>
            string.IsNullOrEmpty(paramName) ? base.Message : base.Message + " (Parameter '" + paramName + "')";
    }

    public class ArgumentNullException : ArgumentException
    {
        public ArgumentNullException(string paramName) : this(null, paramName, null) { }

        private ArgumentNullException(string message, string paramName, Exception inner)
            : base(message ?? "Value cannot be null.", paramName, inner) => HResult = unchecked((int)0x80004003);
    }

    public class ArgumentOutOfRangeException : ArgumentException
    {
        private readonly object actualValue;

        public ArgumentOutOfRangeException(string paramName) : this(paramName, null, null, null) { }
        public ArgumentOutOfRangeException(string paramName, string message) : this(paramName, null, message, null) { }
        public ArgumentOutOfRangeException(string paramName, object actualValue, string message)
            : this(paramName, actualValue, message, null) { }

        private ArgumentOutOfRangeException(string paramName, object actualValue, string message, Exception inner)
            : base(message ?? "Specified argument was out of the range of valid values.", paramName, inner)
        {
            this.actualValue = actualValue;
            HResult = unchecked((int)0x80131502);
        }

        public override string Message =>
            actualValue == null ? base.Message : base.Message + "\nActual value was " + actualValue.ToString() + ".";
    }

    public sealed class TypeInitializationException : SystemException
    {
        public TypeInitializationException(string fullTypeName, Exception innerException)
            : base("The type initializer for '" + fullTypeName + "' threw an exception.", innerException)
        {
            TypeName = fullTypeName ?? "";
            HResult = unchecked((int)0x80131534);
        }

        public string TypeName { get; }
    }
}

namespace System.Runtime.CompilerServices
{
    public sealed class RuntimeWrappedException : Exception
    {
        public RuntimeWrappedException(object thrownObject)
            : base("An object that does not derive from System.Exception has been wrapped in a RuntimeWrappedException.")
        {
            WrappedException = thrownObject;
            HResult = unchecked((int)0x8013153E);
        }

        public object WrappedException { get; }
    }
}
