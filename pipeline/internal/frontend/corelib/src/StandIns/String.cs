namespace System;

[Flags]
public enum StringSplitOptions { None = 0 }

public sealed unsafe partial class String
{
    public static string Concat(string str0, string str1)
    {
        if (IsNullOrEmpty(str0))
            return str1 ?? "";
        if (IsNullOrEmpty(str1))
            return str0;
        string text = Allocate(str0.Length + str1.Length);
        Put(Put(text.Start, str0), str1);
        return text;
    }

    public static string Concat(string str0, string str1, string str2) => Concat(str0, str1, str2, null);

    public static string Concat(string str0, string str1, string str2, string str3)
    {
        int length = checked((str0?.Length ?? 0) + (str1?.Length ?? 0) + (str2?.Length ?? 0) + (str3?.Length ?? 0));
        string text = Allocate(length);
        Put(Put(Put(Put(text.Start, str0), str1), str2), str3);
        return text;
    }

    public static string Concat(params string[] values)
    {
        int length = 0;
        foreach (string value in Throw.IfNull(values, "values"))
            length = checked(length + (value?.Length ?? 0));
        string text = Allocate(length);
        char* at = text.Start;
        foreach (string value in values)
            at = Put(at, value);
        return text;
    }

    public static string Format(string format, object arg0, object arg1) =>
        CompositeFormat.Append(StringBuilder.Rent(), Throw.IfNull(format, "format"), new[] { arg0, arg1 }).Return();

    private static char* Put(char* at, string text) => text is null ? at : Put(at, text.Start, text.Length);

    private static char* Put(char* at, char* chars, int count)
    {
        Copy(at, chars, count);
        return at + count;
    }

    public bool Contains(char value) => IndexOf(value) >= 0;
    public int IndexOf(char value) => (int)Vectors.FirstOf1(Start, Length, value);

    public int IndexOf(char value, int startIndex)
    {
        if ((uint)startIndex > (uint)Length)
            Throw.IndexPastEnd("startIndex");
        int found = (int)Vectors.FirstOf1(Start + startIndex, Length - startIndex, value);
        return found < 0 ? -1 : found + startIndex;
    }

    public string Substring(int startIndex, int length)
    {
        if ((ulong)(uint)startIndex + (uint)length > (uint)Length)
            RefuseSubstring(startIndex, length);
        return length == Length ? this : Of(Start + startIndex, length);
    }

    public string Replace(char oldChar, char newChar)
    {
        if (!Contains(oldChar))
            return this;
        string text = Allocate(Length);
        Vectors.Replace(Start, Length, oldChar, newChar, text.Start);
        return text;
    }

    public string[] Split(char separator, StringSplitOptions options = 0)
    {
        if (options != 0)
            Internal.Runtime.NeedsDotNet("the options of System.String.Split");
        var parts = new string[(int)Vectors.Count(Start, Length, separator) + 1];
        char* start = Start;
        for (int i = 0; i < parts.Length - 1; i++)
        {
            int length = 0;
            while (start[length] != separator)
                length++;
            parts[i] = Of(start, length);
            start += length + 1;
        }
        parts[parts.Length - 1] = Of(start, (int)(Start + Length - start));
        return parts;
    }

    [MethodImpl(NoInlining)]
    private void RefuseSubstring(int startIndex, int length)
    {
        Throw.IfNegative(startIndex, "startIndex");
        if (startIndex > Length)
            Throw.Range("startIndex", "startIndex cannot be larger than length of string.");
        Throw.IfNegative(length, "length");
        Throw.Range("length", "Index and length must refer to a location within the string.");
    }
}
