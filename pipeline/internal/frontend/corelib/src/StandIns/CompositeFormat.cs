namespace Internal;

/// <summary>Format strings with items of the form {index[,alignment][:format]}.</summary>
internal static class CompositeFormat
{
    public static StringBuilder Append(StringBuilder text, string format, object[] args)
    {
        for (int at = 0; at < format.Length;)
        {
            char c = format[at++];
            if (c is not ('{' or '}'))
                text.Append(c);
            else if (Peek(format, at) == c)
                text.Append(format[at++]);
            else if (c == '}')
                throw Malformed(at, "Unexpected closing brace without a corresponding opening brace.");
            else
                at = AppendItem(text, format, at, args);
        }
        return text;
    }

    [MethodImpl(AggressiveInlining)]
    public static void AppendValue<T>(StringBuilder text, T value)
    {
        // The library's own values read the same with no format.
        if (Intrinsics.Is<T, IPlainText>())
            text.AppendText(value);
        else
            AppendValue(text, value, null);
    }

    public static void AppendValue<T>(StringBuilder text, T value, string format)
    {
        if (value is IFormattable formattable)
            text.Append(formattable.ToString(format, null));
        else
            text.AppendText(value);
    }

    private static int AppendItem(StringBuilder text, string format, int at, object[] args)
    {
        int index = ReadNumber(format, ref at), width = 0;
        if (Peek(format, at) == ',')
        {
            while (Peek(format, ++at) == ' ') { }
            bool left = Peek(format, at) == '-';
            at += left ? 1 : 0;
            width = ReadNumber(format, ref at) * (left ? -1 : 1);
        }
        string itemFormat = null;
        if (Peek(format, at) == ':')
        {
            int first = ++at;
            while (Peek(format, at) is not ('{' or '}' or -1))
                at++;
            itemFormat = at > first ? format.Substring(first, at - first) : null;
        }
        if (Peek(format, at) != '}')
            throw Unfinished(at);
        if (index >= args.Length)
            throw new FormatException(
                "Index (zero based) must be greater than or equal to zero and less than the size of the argument list.");
        int start = text.Length;
        AppendValue(text, args[index], itemFormat);
        text.Align(start, width);
        return at + 1;
    }

    /// <summary>Reads digits and the spaces after them.</summary>
    private static int ReadNumber(string format, ref int at)
    {
        if (at == format.Length)
            throw Unfinished(at);
        if (!char.IsAsciiDigit(format[at]))
            throw Malformed(at, "Expected an ASCII digit.");
        int number = 0;
        while (Peek(format, at) is >= '0' and <= '9' && number < 1_000_000)
            number = number * 10 + (format[at++] - '0');
        while (Peek(format, at) == ' ')
            at++;
        return number;
    }

    private static int Peek(string format, int at) => at < format.Length ? format[at] : -1;
    private static FormatException Unfinished(int at) => Malformed(at, "Format item ends prematurely.");
    private static FormatException Malformed(int at, string cause) =>
        new("Input string was not in a correct format. Failure to parse near offset " + at.ToString() + ". " + cause);
}

/// <summary>Marks a value whose ToString() is its text under a null format.</summary>
internal interface IPlainText { }
