namespace System;

/// <summary>All that an enum can do as an object is left to .NET's class library.</summary>
public abstract class Enum : ValueType, IFormattable
{
    public override extern bool Equals(object obj);
    public override extern int GetHashCode();
    public override extern string ToString();
    public extern string ToString(string format, IFormatProvider provider);
}
