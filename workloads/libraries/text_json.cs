// System.Text.Json's documents, nodes and writer on small messages, one in forty of them cut short.
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

var random = new Random(4);
var messages = new List<string>();
for (int m = 0; m < 200; m++)
{
    var lines = Enumerable.Range(0, 6).Select(i => $$"""{"sku":"A-{{random.Next(999)}}","count":{{random.Next(9)}},"price":{{random.Next(9999) / 100.0}}}""");
    string json = $$"""{"id":{{m}},"note":"caf\u00e9 \"{{m}}\"\n","sent":"2024-05-{{10 + m % 19}}T12:00:00Z","paid":null,"lines":[{{string.Join(",", lines)}}]}""";
    messages.Add(m % 40 == 39 ? json[..^m] : json);
}

long count = 0, written = 0, failures = 0;
double price = 0;
string firstError = null, last = null;
var buffer = new MemoryStream();
for (int round = 0; round < 50; round++)
    foreach (string message in messages)
    {
        try
        {
            using JsonDocument document = JsonDocument.Parse(message);
            JsonElement root = document.RootElement;
            count += root.GetProperty("sent").GetDateTimeOffset().Day + root.GetProperty("note").GetString().Length;
            foreach (JsonElement line in root.GetProperty("lines").EnumerateArray())
                price += line.GetProperty("count").GetInt32() * line.GetProperty("price").GetDouble();

            JsonObject reply = JsonObject.Create(root);
            reply.Remove("paid");
            reply["lines"].AsArray().RemoveAt(round % 6);
            buffer.SetLength(0);
            using (var writer = new Utf8JsonWriter(buffer, new JsonWriterOptions { Indented = round % 2 == 1, NewLine = "\n" }))
                reply.WriteTo(writer);
            written += buffer.Length;
            last = Encoding.UTF8.GetString(buffer.GetBuffer(), 0, 90);
        }
        catch (JsonException e)
        {
            failures++;
            firstError ??= e.Message;
        }
    }
Console.WriteLine($"{count} {price:F2}, {written} bytes written, {failures} failures");
Console.WriteLine(last);
Console.WriteLine(firstError);
