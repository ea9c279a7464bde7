// XmlWriter, whose every call is a try with a catch, on documents that now and then break its rules.
using System.Xml;

var settings = new XmlWriterSettings { Indent = true, NewLineChars = "\n" };
var errors = new SortedDictionary<string, int>(StringComparer.Ordinal);
byte[] picture = [.. Enumerable.Range(0, 24).Select(i => (byte)(i * 11))];
uint hash = 0;
var output = new MemoryStream();
for (int document = 0; document < 3000; document++)
{
    output.SetLength(0);
    try
    {
        using var writer = XmlWriter.Create(output, settings);
        writer.WriteStartDocument();
        writer.WriteStartElement("catalog", "urn:shop");
        writer.WriteAttributeString("xmlns", "m", null, "urn:media");
        for (int item = 0; item < 40; item++)
            WriteItem(writer, document, item);
        writer.WriteEndDocument();
    }
    catch (Exception e) when (e is ArgumentException or XmlException or InvalidOperationException)
    {
        errors[e.Message] = errors.GetValueOrDefault(e.Message) + 1;
    }
    hash = hash * 31 + (uint)output.Length + output.GetBuffer()[output.Length / 2];
}
Console.WriteLine($"hash {hash}");
foreach (var (message, times) in errors)
    Console.WriteLine($"{times} x {message}");

void WriteItem(XmlWriter writer, int document, int item)
{
    int mistake = item == 30 ? document % 48 : -1;
    writer.WriteStartElement("item");
    writer.WriteAttributeString("name", "Tom & \"Jerry\"");
    writer.WriteStartAttribute(mistake == 0 ? "name" : "number");
    writer.WriteValue(document * 40 + item);
    writer.WriteEndAttribute();
    writer.WriteElementString(mistake == 16 ? "sub title" : "title", "Größe < 5 € > nothing");
    writer.WriteStartElement("picture", "urn:media");
    writer.WriteBase64(picture, 0, picture.Length);
    if (mistake == 32)
        writer.WriteAttributeString("late", "yes");
    writer.WriteEndElement();
    writer.WriteComment("in stock");
    writer.WriteStartElement("sold");
    writer.WriteValue(item % 3 == 0);
    writer.WriteFullEndElement();
    writer.WriteEndElement();
}
