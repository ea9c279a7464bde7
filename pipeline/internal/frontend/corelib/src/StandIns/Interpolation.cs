namespace System.Runtime.CompilerServices;

public ref struct DefaultInterpolatedStringHandler
{
    private StringBuilder text;

    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount) => text = StringBuilder.Rent();

    public void AppendLiteral(string value) => text.Append(value);
    public void AppendFormatted<T>(T value) => CompositeFormat.AppendValue(text, value);

    public override string ToString() => text?.ToString() ?? "";

    public string ToStringAndClear()
    {
        StringBuilder rented = text;
        text = null;
        return rented?.Return() ?? "";
    }
}
