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

    public readonly T GetValueOrDefault() => value;
    public static implicit operator T?(T value) => new T?(value);
    public override bool Equals(object other) => hasValue ? other != null && value.Equals(other) : other == null;
    public override int GetHashCode() => hasValue ? value.GetHashCode() : 0;
    public override string ToString() => hasValue ? value.ToString() : "";
}
