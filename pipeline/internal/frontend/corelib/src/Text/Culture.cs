namespace System.Globalization
{
    /// <summary>There is only the invariant culture, and every format provider is taken for it.</summary>
    public class CultureInfo : IFormatProvider
    {
        private CultureInfo() { }

        public static CultureInfo InvariantCulture => field ??= new CultureInfo();
        public static CultureInfo CurrentCulture { get => InvariantCulture; set { } }
        public static CultureInfo DefaultThreadCurrentCulture { get; set; }
        public virtual NumberFormatInfo NumberFormat => NumberFormatInfo.InvariantInfo;
        public virtual string Name => "";
        public virtual object GetFormat(Type formatType) => null;
        public override string ToString() => Name;
    }

    public sealed class NumberFormatInfo : IFormatProvider
    {
        private NumberFormatInfo() { }

        public static NumberFormatInfo InvariantInfo => field ??= new NumberFormatInfo();
        public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;
    }

    [Flags]
    public enum NumberStyles
    {
        None = 0,
        AllowLeadingWhite = 1,
        AllowTrailingWhite = 2,
        AllowLeadingSign = 4,
        AllowDecimalPoint = 32,
        AllowThousands = 64,
        AllowExponent = 128,
        AllowHexSpecifier = 512,
        AllowBinarySpecifier = 1024,
        Integer = 7,
        Number = 111,
        Float = 167,
        HexNumber = 515,
    }
}

namespace System.Text
{
    public abstract unsafe class Encoding
    {
        public static Encoding UTF8 => field ??= new UTF8Encoding();
        public static Encoding ASCII => field ??= new ASCIIEncoding();
        public static Encoding Unicode => field ??= new UnicodeEncoding();
        public static Encoding Default => UTF8;

        public virtual byte[] GetBytes(string s) => Encode(Throw.IfNull(s, "s"));
        public virtual byte[] GetBytes(char[] chars) => Encode(Throw.IfNull(chars, "chars"));
        public virtual int GetByteCount(string s) => GetBytes(s).Length;
        public virtual string GetString(byte[] bytes) => Decode(Throw.IfNull(bytes, "bytes"));
        public virtual string GetString(byte[] bytes, int index, int count) => Decode(new ReadOnlySpan<byte>(bytes, index, count));
        public string GetString(ReadOnlySpan<byte> bytes) => Decode(bytes);

        internal abstract byte[] Encode(ReadOnlySpan<char> text);
        internal abstract string Decode(ReadOnlySpan<byte> bytes);
    }

    public unsafe class UTF8Encoding : Encoding
    {
        public UTF8Encoding() { }
        public UTF8Encoding(bool encoderShouldEmitUTF8Identifier) { }

        internal override string Decode(ReadOnlySpan<byte> bytes) => Utf8.Decode(bytes.pointer, bytes.Length);

        internal override byte[] Encode(ReadOnlySpan<char> text)
        {
            var bytes = new byte[checked(text.Length * Utf8.MaxBytesPerChar)];
            int count = Utf8.Encode(text.pointer, text.Length, Raw.Elements(bytes));
            return Raw.Resized(bytes, count, count);
        }
    }

    public unsafe class ASCIIEncoding : Encoding
    {
        internal override byte[] Encode(ReadOnlySpan<char> text)
        {
            var bytes = new byte[text.Length];
            for (int i = 0; i < bytes.Length; i++)
                bytes[i] = (byte)(text[i] < 0x80 ? text[i] : '?');
            return bytes;
        }

        internal override string Decode(ReadOnlySpan<byte> bytes)
        {
            string text = string.Allocate(bytes.Length);
            for (int i = 0; i < bytes.Length; i++)
                text.Start[i] = bytes[i] < 0x80 ? (char)bytes[i] : '?';
            return text;
        }
    }

    public unsafe class UnicodeEncoding : Encoding
    {
        internal override byte[] Encode(ReadOnlySpan<char> text) => new ReadOnlySpan<byte>(text.pointer, text.Length * 2).ToArray();
        internal override string Decode(ReadOnlySpan<byte> bytes) => string.Of((char*)bytes.pointer, bytes.Length / 2);
    }
}
