// Operations on arrays and on the text of the file args[0]. It prints their names, and then for each line
// "NAME TIMES" of its input does one so often, and prints a sum of the results.
string text = File.ReadAllText(args[0]);
text = text[..Math.Min(text.Length, 20_000)];
string[] lines = text.Split('\n');
string[] words = [.. text.Split(' ', '\n', ',').Where(w => w.Length >= 3).GroupBy(w => w).OrderByDescending(g => g.Count()).Select(g => g.Key)];
string common = words[0], rare = words[^1], absent = rare + "\u00a7";

Dictionary<string, Func<long>> operations = new()
{
    ["text/IndexOf(absent-char)"] = () => text.IndexOf('\u0001'),
    ["text/IndexOf(each-newline)"] = () => CountChar(text, '\n'),
    ["text/IndexOf(each-space)"] = () => CountChar(text, ' '),
    ["text/IndexOf(absent-word)"] = () => text.IndexOf(absent, StringComparison.Ordinal),
    ["text/IndexOf(rare-word)"] = () => CountWord(text, rare),
    ["text/IndexOf(common-word)"] = () => CountWord(text, common),
    ["text/Replace(char)"] = () => text.Replace(' ', '_').Length,
    ["text/Replace(rare-word)"] = () => text.Replace(rare, "<>").Length,
    ["text/Replace(common-word)"] = () => text.Replace(common, "<>").Length,
    ["text/Split(newline)"] = () => text.Split('\n').Length,
    ["text/Split(space)"] = () => text.Split(' ').Length,
    ["text/Split(word)"] = () => text.Split(common).Length,
    ["lines/IndexOf(char)"] = () => Sum(lines, line => line.IndexOf(',')),
    ["lines/IndexOf(word)"] = () => Sum(lines, line => line.IndexOf(common)),
    ["lines/Replace(char)"] = () => Sum(lines, line => line.Replace(' ', '_').Length),
    ["lines/Replace(word)"] = () => Sum(lines, line => line.Replace(common, "<>").Length),
    ["lines/Split(chars)"] = () => Sum(lines, line => line.Split(' ', ',').Length),
};
AddArrays("int", 1, 2);
AddArrays<byte>("byte", 1, 2);
AddArrays("char", 'a', 'b');
AddArrays("long", 1L, 2L);

Console.WriteLine(string.Join(' ', operations.Keys));
while (Console.ReadLine()?.Split(' ') is [string name, string times])
{
    Func<long> operation = operations[name];
    long sum = 0;
    for (int left = int.Parse(times); left > 0; left--)
        sum += operation();
    Console.WriteLine(sum);
}

void AddArrays<T>(string type, T usual, T sought) where T : struct, IEquatable<T>
{
    const int Length = 4096;
    T[] source = [.. Enumerable.Repeat(usual, Length - 1), sought], twin = [.. source], target = new T[Length];
    operations[type + "/Fill"] = () => { Array.Fill(target, sought); return target[^1].GetHashCode(); };
    operations[type + "/Copy"] = () => { Array.Copy(source, target, Length); return target[0].GetHashCode(); };
    operations[type + "/IndexOf"] = () => Array.IndexOf(source, sought);
    operations[type + "/LastIndexOf"] = () => Array.LastIndexOf(source, sought, Length - 2);
    operations[type + "/SequenceEqual"] = () => source.AsSpan().SequenceEqual(twin) ? 1 : 0;
}

static long CountChar(string text, char sought)
{
    int count = 0;
    for (int at = text.IndexOf(sought); at >= 0; at = text.IndexOf(sought, at + 1))
        count++;
    return count;
}

static long CountWord(string text, string sought)
{
    int count = 0;
    for (int at = -1; (at = text.IndexOf(sought, at + 1, StringComparison.Ordinal)) >= 0;)
        count++;
    return count;
}

static long Sum(string[] lines, Func<string, int> measure)
{
    long sum = 0;
    foreach (string line in lines)
        sum += measure(line);
    return sum;
}
