// Shows its arguments, its standard input, and the files that the test writes.
using System;
using System.IO;
using System.Text;

static class Program
{
    static void Show(string title, Func<object> read)
    {
        try { Console.WriteLine(title + ": " + read()); }
        catch (Exception e) { Console.WriteLine(title + ": " + e.GetType().Name + ": " + e.Message); }
    }

    static string Digest(string text)
    {
        uint hash = 0;
        foreach (char c in text)
            hash = hash * 31 + c;
        return text.Length + " chars, hash " + hash;
    }

    static void Main(string[] args)
    {
        Console.WriteLine(string.Join("|", args));
        Console.WriteLine(Console.ReadLine() + "|" + (char)Console.Read() + "|" + Console.ReadLine());
        Console.WriteLine(Digest(Console.In.ReadToEnd()) + "|" + (Console.ReadLine() == null));

        foreach (string name in new[] { "utf8", "utf8 with mark", "utf16le", "utf16be", "cut short", "empty" })
        {
            Show(name, () => Digest(File.ReadAllText(name)));
            Show(name, () => Digest(string.Join("|", File.ReadAllLines(name))));
            Show(name, () => File.ReadAllBytes(name).Length);
        }
        foreach (string name in new[] { "absent", "absent/file", "empty/file", ".", "", "a\0b" })
        {
            Show("exists", () => File.Exists(name) + " " + Directory.Exists(name));
            Show("read", () => File.ReadLines(name));
        }

        var file = new FileStream("utf8", FileMode.Open, FileAccess.Read);
        Show("start", () => $"{file.ReadByte()} {file.Position} {file.Length} {file.CanSeek} {file.Name}");
        Show("seek", () => $"{file.Seek(4, SeekOrigin.Current)} {file.ReadByte()} {file.Seek(-2, SeekOrigin.End)} {file.Read(new byte[9], 1, 8)} {file.ReadByte()}");
        file.Dispose();
        Show("closed", () => file.ReadByte());
        Show("folder", () => Environment.CurrentDirectory);
    }
}
