using System.Resources;

namespace Internal;

[Patch("System.SR")]
static class Messages
{
    public static extern ResourceManager ResourceManager { get; }

    /// <summary>.NET's version guards against failures in its own ResourceManager.</summary>
    public static string InternalGetResourceString(string key) => Get(key);

    /// <summary>One of the messages of .NET's own library.</summary>
    internal static string Get(string key) => ResourceManager.GetString(key) ?? key;
}

/// <summary>
/// Every program looks up messages, so strings are read in place, and only other resources go through .NET's ResourceSet.
/// With the invariant culture alone there are no translations.
/// </summary>
[Patch("System.Resources.ResourceManager")]
sealed unsafe class ResourceManagerPatch
{
    const int StringCode = 1;

    string BaseNameField;
    Assembly MainAssembly;
    Dictionary<string, ResourceSet> _resourceSets;
    bool _ignoreCase;

    public ResourceManagerPatch(string baseName, Assembly assembly)
    {
        ArgumentNullException.ThrowIfNull(baseName);
        ArgumentNullException.ThrowIfNull(assembly);
        BaseNameField = baseName;
        MainAssembly = assembly;
    }

    public ResourceManagerPatch(Type resourceSource) : this(resourceSource.ToString(), resourceSource.Assembly) { }

    public void ReleaseAllResources() => _resourceSets = null;
    public ResourceSet GetFirstResourceSet(CultureInfo culture) => InternalGetResourceSet(culture, true, true);
    public ResourceSet GetResourceSet(CultureInfo culture, bool createIfNotExists, bool tryParents) => GetFirstResourceSet(culture);

    public ResourceSet InternalGetResourceSet(CultureInfo culture, bool createIfNotExists, bool tryParents)
    {
        _resourceSets ??= [];
        if (!_resourceSets.TryGetValue("", out ResourceSet set))
            _resourceSets[""] = set = new ResourceSet(new UnmanagedMemoryStream(File.data, File.size));
        return set;
    }

    /// <summary>
    /// The file has: a header; the number of entries; the names of types; at a multiple of 8, the hashes of the entries'
    /// names and then their offsets; the offset of the values; each name, with the offset of its value; and the values.
    /// </summary>
    public string GetString(string name, CultureInfo culture)
    {
        ArgumentNullException.ThrowIfNull(name);
        byte* file = File.data;
        int* counts = (int*)(file + 12 + ((int*)file)[2]) + 1;
        int entries = counts[0];
        byte* at = (byte*)(counts + 2);
        for (int types = counts[1]; types > 0; types--)
        {
            int length = ReadNumber(ref at);
            at += length;
        }
        int* hashes = (int*)(file + (at - file + 7 & ~7)), offsets = hashes + entries;
        byte* values = file + offsets[entries], names = (byte*)(offsets + entries + 1);
        int hash = Hash(name);
        for (int i = 0; i < entries; i++)
        {
            if (hashes[i] != hash && !_ignoreCase)
                continue;
            at = names + offsets[i];
            int bytes = ReadNumber(ref at);
            var entry = new ReadOnlySpan<char>(at, bytes / 2);
            if (entry.Equals(name, _ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal))
                return ReadString(values + *(int*)(at + bytes), name);
        }
        return null;
    }

    ResourceRecord File => ((ProgramAssembly)MainAssembly).Find(BaseNameField + ".resources")
        ?? throw new MissingManifestResourceException("Could not find the resource \"" + BaseNameField + ".resources\".");

    static int Hash(string name)
    {
        int hash = 5381;
        foreach (char c in name)
            hash = hash * 33 ^ c;
        return hash;
    }

    static string ReadString(byte* at, string name)
    {
        int code = ReadNumber(ref at);
        if (code == 0)
            return null;
        if (code != StringCode)
            throw new InvalidOperationException("Resource '" + name + "' was not a String - call GetObject instead.");
        int length = ReadNumber(ref at);
        return Utf8.Decode(at, length);
    }

    /// <summary>Seven bits a byte, the lowest first.</summary>
    static int ReadNumber(ref byte* at)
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
