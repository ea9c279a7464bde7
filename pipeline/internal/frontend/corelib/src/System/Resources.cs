namespace System.Reflection
{
    /// <summary>The importer lays out one in static data for each assembly that is asked about, and fills these fields.</summary>
    public abstract unsafe class Assembly
    {
        internal string name;
        internal string* resourceNames;
        internal byte** resources;
        internal int* resourceSizes;
        internal int resourceCount;

        /// <summary>The importer expands it in place.</summary>
        public static extern Assembly GetExecutingAssembly();

        /// <summary>The simple name alone.</summary>
        public virtual string FullName => name;
        public virtual string Location => "";

        public override string ToString() => name;
        public virtual string[] GetManifestResourceNames() => new ReadOnlySpan<string>(resourceNames, resourceCount).ToArray();

        public virtual IO.Stream GetManifestResourceStream(string name) =>
            Find(name) is >= 0 and var i ? new IO.MemoryStream(new ReadOnlySpan<byte>(resources[i], resourceSizes[i]).ToArray()) : null;

        internal int Find(string resource) => Array.IndexOf(GetManifestResourceNames(), Throw.IfNull(resource, "name"));
    }
}

namespace System.Resources
{
    /// <summary>
    /// Reads the strings of an embedded .resources file, which has: a header; the number of entries; the names of
    /// types; at a multiple of 8, the hashes of the entries' names and then their offsets; the offset of the values;
    /// each name, with the offset of its value; and the values. There are no translations.
    /// </summary>
    public unsafe class ResourceManager(string baseName, Reflection.Assembly assembly)
    {
        private const int StringCode = 1;

        private readonly Dictionary<string, string> known = new();

        public ResourceManager(Type resourceSource) : this(resourceSource.FullName, resourceSource.Assembly) { }

        public virtual string BaseName => baseName;

        public virtual string GetString(string name) => GetString(name, null);

        public virtual string GetString(string name, CultureInfo culture)
        {
            if (!known.TryGetValue(Throw.IfNull(name, "name"), out string text))
                known[name] = text = Read(name);
            return text;
        }

        private string Read(string name)
        {
            int index = assembly.Find(baseName + ".resources");
            if (index < 0)
                throw new MissingManifestResourceException("The assembly " + assembly.name + " has no resource " + baseName + ".resources.");
            byte* file = assembly.resources[index];
            int* counts = (int*)(file + 12 + ((int*)file)[2]) + 1;
            int entries = counts[0];
            byte* at = (byte*)(counts + 2);
            for (int types = counts[1]; types > 0; types--)
            {
                int length = ReadNumber(ref at);
                at += length;
            }
            int* offsets = (int*)(file + (at - file + 7 & ~7)) + entries;
            byte* values = file + offsets[entries], names = (byte*)(offsets + entries + 1);
            for (int i = 0; i < entries; i++)
            {
                at = names + offsets[i];
                int bytes = ReadNumber(ref at);
                if (new ReadOnlySpan<char>(at, bytes / 2).SequenceEqual(name.AsSpan()))
                    return ReadString(values + *(int*)(at + bytes), name);
            }
            return null;
        }

        private static string ReadString(byte* at, string name)
        {
            if (ReadNumber(ref at) != StringCode)
                Throw.InvalidOperation("The resource '" + name + "' is not a string.");
            int length = ReadNumber(ref at);
            return Utf8.Decode(at, length);
        }

        /// <summary>Seven bits a byte, the lowest first.</summary>
        private static int ReadNumber(ref byte* at)
        {
            int number = 0;
            for (int shift = 0; ; shift += 7)
            {
                number |= (*at & 0x7F) << shift;
                if (*at++ < 0x80)
                    return number;
            }
        }
    }

    public class MissingManifestResourceException(string message) : SystemException(message);
}
