// XmlReader on documents with namespaces, entities and typed content, one in eight of them malformed.
using System.Text;
using System.Xml;

var random = new Random(2);
var documents = new List<byte[]>();
for (int d = 0; d < 32; d++)
{
    var text = new StringBuilder("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<!DOCTYPE orders [<!ENTITY shop \"Müller &amp; Söhne\">]>\n");
    text.Append("<orders xmlns=\"urn:shop\" xmlns:p=\"urn:price\">\n");
    for (int i = 0; i < 40; i++)
    {
        text.Append($"  <order id=\"{i}\" from=\"&shop;\"><count>{random.Next(100)}</count><p:price>{random.Next(9999) / 100m}</p:price>");
        text.Append($"<due>2024-0{1 + i % 9}-1{d % 10}T08:30:00Z</due><!-- checked --><note><![CDATA[a < b]]> &#x3b1; &lt;{i}&gt;<b>!</b></note></order>\n");
    }
    text.Append("</orders>");
    if (d % 8 == 7)
        text.Replace(d % 16 == 7 ? "</note>" : "<count>", d % 16 == 7 ? "</notes>" : "<count>x", text.Length / 2, text.Length / 2);
    documents.Add(Encoding.UTF8.GetBytes(text.ToString()));
}

var settings = new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse, XmlResolver = null };
long count = 0, days = 0, characters = 0;
decimal price = 0;
var errors = new SortedDictionary<string, int>(StringComparer.Ordinal);
for (int round = 0; round < 30; round++)
    foreach (byte[] document in documents)
    {
        try
        {
            using var reader = XmlReader.Create(new MemoryStream(document), settings);
            while (reader.ReadToFollowing("order", "urn:shop"))
            {
                characters += reader.GetAttribute("from").Length;
                using XmlReader order = reader.ReadSubtree();
                order.ReadToDescendant("count");
                count += order.ReadElementContentAsInt();
                price += order.ReadElementContentAsDecimal();
                days += order.ReadElementContentAsDateTime().Day;
                while (order.Read())
                    characters += order.Value.Length;
            }
        }
        catch (XmlException e)
        {
            errors[e.Message] = errors.GetValueOrDefault(e.Message) + 1;
        }
    }
Console.WriteLine($"{count} items, {price} in all, {days} days, {characters} characters");
foreach (var (message, times) in errors)
    Console.WriteLine($"{times} x {message}");
