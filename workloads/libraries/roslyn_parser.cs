// Roslyn's C# parser on source files, a quarter of them damaged, which it backtracks and recovers in.
// eh-lab: needs Roslyn/bincore/Microsoft.CodeAnalysis.dll
// eh-lab: needs Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

// Most of these are ambiguous at first, so the parser looks ahead and resets in a finally.
string[] statements =
[
    "var total# = items.Where(x => x.Price > # && (x.Tags?.Count ?? 0) < limit).Sum(x => (decimal)x.Price);",
    "Dictionary<string, List<(int, string)>> map# = new() { [\"a\"] = [(#, \"b\")] };",
    "if (shape is Circle { Radius: > # and < 100 } c || a < b && c > (d)) return (T)(object)c;",
    "try { using var file = Open($\"log{#,3:x}.txt\"); file.Write(a ? b : c); } catch (IOException e) when (e.HResult == #) { throw; }",
    "foreach (var (key, value) in pairs) { counts[key] += value switch { < 0 => -1, 0 => #, _ => F<int, long>(value) }; }",
    "for (int i = 0, j = #; i < j; i++, j--) (data[i], data[j]) = (data[j], data[i]);",
    "var query# = from o in orders where o.Id != # orderby o.Date descending select new { o.Id, Sum = o.A * o.B };",
    "static async Task<int> Local#(int? n, params int[] rest) => await Run(async () => n ?? rest[^1]);",
];
var random = new Random(1);
long tokens = 0, errors = 0, width = 0;
string firstError = null;
for (int file = 0; file < 120; file++)
{
    var text = new StringBuilder("using System;\nnamespace Shop.Orders;\n");
    text.Append($"/// <summary>Part <c>{file}</c>.</summary>\n[Serializable] public sealed class Part{file}<T> : Base<T> where T : class\n{{\n");
    for (int method = 0; method < 12; method++)
    {
        text.Append($"    public int Size{method} {{ get; private set; }} = {method}; // a property\n");
        text.Append($"    internal T Step{method}(IReadOnlyList<T> items, ref int limit)\n    {{\n");
        for (int i = 0; i < 6; i++)
            text.Append("        ").AppendLine(statements[random.Next(statements.Length)].Replace("#", random.Next(50).ToString()));
        text.Append("    }\n");
    }
    text.Append("}\n");
    for (int cuts = file % 4 == 3 ? 10 : 0; cuts > 0; cuts--)
        text.Remove(random.Next(text.Length - 3), 3);

    var unit = SyntaxFactory.ParseCompilationUnit(text.ToString());
    width += unit.FullSpan.Length;
    if (file % 8 == 7)
        tokens += unit.DescendantTokens().Count();
    foreach (Diagnostic diagnostic in unit.GetDiagnostics())
    {
        errors++;
        firstError ??= diagnostic.Id + ": " + diagnostic.GetMessage();
    }
}
Console.WriteLine($"{width} characters, {tokens} tokens walked, {errors} errors");
Console.WriteLine(firstError);
