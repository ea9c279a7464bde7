// Newtonsoft.Json's tokens: parsing, path queries through nested iterators, merging and writing, with bad input.
// eh-lab: needs Newtonsoft.Json.dll
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

var random = new Random(5);
var messages = new List<string>();
for (int m = 0; m < 100; m++)
{
    var books = Enumerable.Range(0, 8).Select(i => $$"""{"title":"Vol. {{i}} \u00e9","price":{{random.Next(3000) / 100.0}},"tags":["a","t{{random.Next(4)}}"]}""");
    string json = $$"""{"id":{{m}},"opened":"2023-11-{{10 + m % 19}}T09:00:00Z",/* stock */"store":{"books":[{{string.Join(",", books)}}],"bike":{"price":99} } }""";
    messages.Add(m % 25 == 24 ? json.Replace("\"bike\":", "\"bike\" ") : json);
}

JObject patch = JObject.Parse("""{"store":{"bike":{"colour":"red"},"books":[{"title":"New","price":1.5,"tags":[]}]}}""");
long found = 0, written = 0, failures = 0;
double price = 0;
string firstError = null, last = null;
for (int round = 0; round < 30; round++)
    foreach (string message in messages)
    {
        try
        {
            JObject root = JObject.Parse(message);
            JToken before = root.DeepClone();
            root.Merge(patch);
            found += ((DateTime)root["opened"]).Day + (JToken.DeepEquals(before, root) ? 0 : 1);
            found += root.SelectTokens("$.store.books[?(@.price < 15 && @.tags[1] == 't2')].title").Count();
            foreach (JToken token in root.SelectTokens("$..price"))
                price += (double)token;
            last = root.ToString(round % 2 == 0 ? Formatting.None : Formatting.Indented);
            written += last.Length;
        }
        catch (JsonReaderException e)
        {
            failures++;
            firstError ??= e.Message;
        }
    }
Console.WriteLine($"{found} found, {price:F2}, {written} characters written, {failures} failures");
Console.WriteLine(last[..120]);
Console.WriteLine(firstError);
