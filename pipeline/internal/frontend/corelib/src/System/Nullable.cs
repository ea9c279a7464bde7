namespace System;

public struct Nullable<T> where T : struct
{
    private readonly bool hasValue;
    private T value;

    public Nullable(T value)
    {
        this.value = value;
        hasValue = true;
    }

    public readonly bool HasValue => hasValue;

    public readonly T Value
    {
        [MethodImpl(AggressiveInlining)]
        get
        {
            if (!hasValue)
                Throw.InvalidOperation("Nullable object must have a value.");
            return value;
        }
    }

    public readonly T GetValueOrDefault() => value;
    public readonly T GetValueOrDefault(T defaultValue) => hasValue ? value : defaultValue;
    public override bool Equals(object other) => hasValue ? other != null && value.Equals(other) : other == null;
    public override int GetHashCode() => hasValue ? value.GetHashCode() : 0;
    public override string ToString() => hasValue ? value.ToString() : "";
    public static implicit operator T?(T value) => new T?(value);
    public static explicit operator T(T? value) => value.Value;
}

public static class Nullable
{
    public static Type GetUnderlyingType(Type nullableType) => nullableType.Has(TypeTraits.Nullable) ? nullableType.element : null;
    public static bool Equals<T>(T? n1, T? n2) where T : struct => n1.HasValue == n2.HasValue && (!n1.HasValue || Defaults.Equal(n1.Value, n2.Value));
    public static int Compare<T>(T? n1, T? n2) where T : struct => n1.HasValue && n2.HasValue ? Defaults.Compare(n1.Value, n2.Value) : n1.HasValue.CompareTo(n2.HasValue);
}

/// <summary>A factory that throws is not run again: its exception is the value. T's own constructor is retried.</summary>
public class Lazy<T>
{
    private readonly bool retries;
    private Func<T> factory;
    private T value;
    private Exception failure;

    public Lazy() : this(Activator.CreateInstance<T>) => retries = true;
    public Lazy(Func<T> valueFactory) => factory = Throw.IfNull(valueFactory, "valueFactory");
    public Lazy(Func<T> valueFactory, bool isThreadSafe) : this(valueFactory) { }

    public Lazy(T value)
    {
        this.value = value;
        IsValueCreated = true;
    }

    public bool IsValueCreated { get; private set; }
    public T Value => IsValueCreated ? value : Create();

    public override string ToString() => IsValueCreated ? value.ToString() : "Value is not created.";

    private T Create()
    {
        Func<T> run = factory ?? throw failure ?? new InvalidOperationException("ValueFactory attempted to access the Value property of this instance.");
        factory = retries ? run : null;
        try { value = run(); }
        catch (Exception e)
        {
            failure = e;
            throw;
        }
        IsValueCreated = true;
        return value;
    }
}
