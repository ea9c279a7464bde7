// Regex's parser, interpreter and non-backtracking engine on a log, with some patterns that are invalid.
using System.Text;
using System.Text.RegularExpressions;

var random = new Random(3);
string[] levels = ["INFO", "warn", "Error"], names = ["anna", "Jürgen", "σοφία", "li.wei"];
var log = new StringBuilder();
for (int line = 0; line < 40; line++)
    log.Append($"2024-03-{10 + line % 19} {levels[random.Next(3)]} user={names[random.Next(4)]}@example.org ")
        .Append($"from 10.{random.Next(256)}.0.{random.Next(256)} took {random.Next(900)}ms (try (again) again)\n");
string text = log.ToString();

string[] patterns =
[
    @"^(?<date>\d{4}-\d\d-\d\d) (?<level>error|warn)\b", @"[\w.]+@\w+\.(?:org|com)", @"\b(?:\d{1,3}\.){3}\d{1,3}\b", @"(?<=took )\d+(?=ms)",
    @"\((?>[^()]+|\((?<open>)|\)(?<-open>))*\)", @"\b(\p{L}+)\) \1", @"user=(\p{IsGreek}+|j\w+?n)",
];
string[] invalid = ["(unclosed", "[z-a]", @"\k<nobody>", "a{3,1}"];
long matches = 0, length = 0;
var errors = new SortedSet<string>(StringComparer.Ordinal);
for (int round = 0; round < 100; round++)
{
    foreach (string pattern in patterns.Append(invalid[round % invalid.Length]))
    {
        try
        {
            var regex = new Regex(pattern, RegexOptions.Multiline | RegexOptions.IgnoreCase);
            foreach (Match match in regex.Matches(text))
            {
                matches++;
                length += match.Groups[^1].Length;
            }
            length += regex.Replace(text, "<$0>").Length;
        }
        catch (RegexParseException e)
        {
            errors.Add($"{e.Error}: {e.Message}");
        }
    }
    foreach (string line in Regex.Split(text, @"\n"))
        matches += Regex.IsMatch(line, @"took [1-4]\d\dms", RegexOptions.NonBacktracking) ? 1 : 0;
}
Console.WriteLine($"{matches} matches, {length} characters");
foreach (string error in errors)
    Console.WriteLine(error);
