namespace Microsoft.VisualBasic.CompilerServices;

/// <summary>Every Catch that vbc compiles calls these, for an Err object that this library does not have.</summary>
public sealed class ProjectData
{
    private ProjectData() { }

    public static void SetProjectError(Exception ex) { }
    public static void SetProjectError(Exception ex, int lErl) { }
    public static void ClearProjectError() { }
}

public sealed class Conversions
{
    private Conversions() { }

    public static double ToDouble(string Value) => Value == null ? 0 : double.TryParse(Value, out double number) ? number
        : throw new InvalidCastException("Conversion from string \"" + Value + "\" to a number is not valid.");
    public static int ToInteger(string Value) => checked((int)Math.Round(ToDouble(Value)));
    public static string ToString(bool Value) => Value.ToString();
    public static string ToString(char Value) => Value.ToString();
    public static string ToString(int Value) => Value.ToString();
    public static string ToString(long Value) => Value.ToString();
    public static string ToString(double Value) => Value.ToString();
}

public sealed class Operators
{
    private Operators() { }

    public static int CompareString(string Left, string Right, bool TextCompare) => Math.Sign(string.Compare(Left ?? "", Right ?? "", TextCompare));
}
