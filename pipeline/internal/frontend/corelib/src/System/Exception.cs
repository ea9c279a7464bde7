namespace System
{
    public class Exception
    {
        private readonly string message;
        private readonly Exception inner;
        private IDictionary data;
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
        public virtual string Source { get; set; }
        public virtual string HelpLink { get; set; }
        public virtual IDictionary Data => data ??= new Hashtable();

        public virtual string StackTrace => Traces.Format(Traces.Of(this));

        public new Type GetType() => Intrinsics.TypeOf(this);

        public virtual Exception GetBaseException()
        {
            Exception root = this;
            while (root.inner != null)
                root = root.inner;
            return root;
        }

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

        public virtual string ParamName => paramName;
        public override string Message => string.IsNullOrEmpty(paramName) ? base.Message : base.Message + " (Parameter '" + paramName + "')";

        public static void ThrowIfNullOrEmpty(string argument, string paramName = null)
        {
            if (Throw.IfNull(argument, paramName).Length == 0)
                Throw.Argument("The value cannot be an empty string.", paramName);
        }

        public static void ThrowIfNullOrWhiteSpace(string argument, string paramName = null)
        {
            if (string.IsNullOrWhiteSpace(Throw.IfNull(argument, paramName)))
                Throw.Argument("The value cannot be an empty string or composed entirely of whitespace.", paramName);
        }
    }

    public class ArgumentNullException : ArgumentException
    {
        public ArgumentNullException() : this(null, null, null) { }
        public ArgumentNullException(string paramName) : this(null, paramName, null) { }
        public ArgumentNullException(string paramName, string message) : this(message, paramName, null) { }
        public ArgumentNullException(string message, Exception innerException) : this(message, null, innerException) { }

        private ArgumentNullException(string message, string paramName, Exception inner)
            : base(message ?? "Value cannot be null.", paramName, inner) => HResult = unchecked((int)0x80004003);

        public static void ThrowIfNull(object argument, string paramName = null) => Throw.IfNull(argument, paramName);
    }

    public class ArgumentOutOfRangeException : ArgumentException
    {
        private readonly object actualValue;

        public ArgumentOutOfRangeException() : this(null, null, null, null) { }
        public ArgumentOutOfRangeException(string paramName) : this(paramName, null, null, null) { }
        public ArgumentOutOfRangeException(string paramName, string message) : this(paramName, null, message, null) { }
        public ArgumentOutOfRangeException(string message, Exception innerException) : this(null, null, message, innerException) { }
        public ArgumentOutOfRangeException(string paramName, object actualValue, string message) : this(paramName, actualValue, message, null) { }

        private ArgumentOutOfRangeException(string paramName, object actualValue, string message, Exception inner)
            : base(message ?? "Specified argument was out of the range of valid values.", paramName, inner)
        {
            this.actualValue = actualValue;
            HResult = unchecked((int)0x80131502);
        }

        public virtual object ActualValue => actualValue;
        public override string Message => actualValue == null ? base.Message : base.Message + "\nActual value was " + actualValue.ToString() + ".";

        public static void ThrowIfZero<T>(T value, string paramName = null) { if (Sign(value) == 0) Fail(value, paramName, "be a non-zero value"); }
        public static void ThrowIfNegative<T>(T value, string paramName = null) { if (Sign(value) < 0) Fail(value, paramName, "be a non-negative value"); }
        public static void ThrowIfNegativeOrZero<T>(T value, string paramName = null) { if (Sign(value) <= 0) Fail(value, paramName, "be a non-negative and non-zero value"); }
        public static void ThrowIfEqual<T>(T value, T other, string paramName = null) { if (Defaults.Equal(value, other)) Fail(value, paramName, "not be equal to", other); }
        public static void ThrowIfNotEqual<T>(T value, T other, string paramName = null) { if (!Defaults.Equal(value, other)) Fail(value, paramName, "be equal to", other); }
        public static void ThrowIfGreaterThan<T>(T value, T other, string paramName = null) { if (Defaults.Compare(value, other) > 0) Fail(value, paramName, "be less than or equal to", other); }
        public static void ThrowIfGreaterThanOrEqual<T>(T value, T other, string paramName = null) { if (Defaults.Compare(value, other) >= 0) Fail(value, paramName, "be less than", other); }
        public static void ThrowIfLessThan<T>(T value, T other, string paramName = null) { if (Defaults.Compare(value, other) < 0) Fail(value, paramName, "be greater than or equal to", other); }
        public static void ThrowIfLessThanOrEqual<T>(T value, T other, string paramName = null) { if (Defaults.Compare(value, other) <= 0) Fail(value, paramName, "be greater than", other); }

        private static int Sign<T>(T value) => Defaults.Compare(value, default);

        [MethodImpl(NoInlining)]
        private static void Fail<T>(T value, string name, string rule, T other) => Fail(value, name, rule + " '" + other?.ToString() + "'");

        [MethodImpl(NoInlining)]
        private static void Fail<T>(T value, string name, string rule) =>
            throw new ArgumentOutOfRangeException(name, value, name + " ('" + value?.ToString() + "') must " + rule + ".");
    }

    public class ObjectDisposedException : InvalidOperationException
    {
        public ObjectDisposedException(string objectName) : this(objectName, (string)null) { }
        public ObjectDisposedException(string objectName, string message) : this(message, (Exception)null) => ObjectName = objectName ?? "";

        public ObjectDisposedException(string message, Exception innerException)
            : base(message ?? "Cannot access a disposed object.", innerException) => HResult = unchecked((int)0x80131622);

        public string ObjectName { get; } = "";
        public override string Message => ObjectName.Length == 0 ? base.Message : base.Message + "\nObject name: '" + ObjectName + "'.";

        public static void ThrowIf(bool condition, object instance) { if (condition) Fail(instance?.GetType()); }
        public static void ThrowIf(bool condition, Type type) { if (condition) Fail(type); }

        [MethodImpl(NoInlining)]
        private static void Fail(Type type) => throw new ObjectDisposedException(type?.fullName);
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

    public class AggregateException : Exception
    {
        private readonly Exception[] all;

        public AggregateException() : this((string)null) { }
        public AggregateException(string message) : this(message, new Exception[0]) { }
        public AggregateException(string message, Exception innerException) : this(message, new[] { Throw.IfNull(innerException, "innerException") }) { }
        public AggregateException(params Exception[] innerExceptions) : this(null, innerExceptions) { }
        public AggregateException(IEnumerable<Exception> innerExceptions) : this(null, innerExceptions) { }
        public AggregateException(string message, IEnumerable<Exception> innerExceptions) : this(message, new List<Exception>(innerExceptions).ToArray()) { }

        public AggregateException(string message, params Exception[] innerExceptions)
            : base(message ?? "One or more errors occurred.", Throw.IfNull(innerExceptions, "innerExceptions").Length > 0 ? innerExceptions[0] : null)
        {
            all = Raw.Resized(innerExceptions, innerExceptions.Length, innerExceptions.Length);
            foreach (Exception e in all)
                if (e == null)
                    Throw.Argument("An element of innerExceptions was null.");
        }

        public Collections.ObjectModel.ReadOnlyCollection<Exception> InnerExceptions => new(all);

        public override string Message
        {
            get
            {
                string text = base.Message;
                foreach (Exception e in all)
                    text = text + " (" + e.Message + ")";
                return text;
            }
        }

        public override Exception GetBaseException() =>
            all.Length != 1 ? this : all[0] is AggregateException nested ? nested.GetBaseException() : all[0];

        public AggregateException Flatten()
        {
            var leaves = new List<Exception>();
            var pending = new List<AggregateException> { this };
            for (int i = 0; i < pending.Count; i++)
                foreach (Exception e in pending[i].all)
                    if (e is AggregateException nested)
                        pending.Add(nested);
                    else
                        leaves.Add(e);
            return new AggregateException(base.Message, leaves.ToArray());
        }

        public void Handle(Func<Exception, bool> predicate)
        {
            var left = new List<Exception>();
            foreach (Exception e in all)
                if (!predicate(e))
                    left.Add(e);
            if (left.Count > 0)
                throw new AggregateException(Message, left.ToArray());
        }

        public override string ToString()
        {
            string text = base.ToString();
            for (int i = 1; i < all.Length; i++)
                text += "\n ---> (Inner Exception #" + i.ToString() + ") " + all[i].ToString() + "<---\n";
            return text;
        }
    }
}

namespace System.Runtime.CompilerServices
{
    public sealed class SwitchExpressionException : InvalidOperationException
    {
        public SwitchExpressionException() : this((string)null) { }
        public SwitchExpressionException(object unmatchedValue) : this() => UnmatchedValue = unmatchedValue;
        public SwitchExpressionException(string message) : base(message ?? "Non-exhaustive switch expression failed to match its input.") { }

        public object UnmatchedValue { get; }
        public override string Message => UnmatchedValue == null ? base.Message : base.Message + "\nUnmatched value was " + UnmatchedValue.ToString() + ".";
    }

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

namespace System.Runtime.ExceptionServices
{
    public sealed class ExceptionDispatchInfo
    {
        private readonly TraceFrame captured;

        private ExceptionDispatchInfo(Exception source)
        {
            SourceException = source;
            captured = Traces.Of(source);
        }

        public Exception SourceException { get; }

        public static ExceptionDispatchInfo Capture(Exception source) => new(Internal.Throw.IfNull(source, "source"));
        public static Exception SetCurrentStackTrace(Exception source) => Internal.Throw.IfNull(source, "source");
        public static void Throw(Exception source) => Capture(source).Throw();
        public void Throw() => throw Traces.Restore(SourceException, captured);
    }
}
