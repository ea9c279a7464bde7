// The rest of System.Xml: LINQ, the DOM, XPath and schemas.
using System.Xml;
using System.Xml.Linq;
using System.Xml.Schema;
using System.Xml.XPath;

var document = XDocument.Parse("<r><n v='3'>a</n><n v='x'>b</n></r>");
document.Root.Add(new XElement("n", new XAttribute("v", 4.5), new DateTime(2020, 1, 2)));
Console.WriteLine(document.ToString(SaveOptions.DisableFormatting) + document.XPathEvaluate("sum(//n[@v > 0]/@v)"));
var dom = new XmlDocument();
dom.LoadXml(document.ToString());
dom.Schemas.Add("", XmlReader.Create(new StringReader("""
    <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence><element name="n" maxOccurs="2">
    <complexType mixed="true"><attribute name="v" type="int"/></complexType></element></sequence></complexType></element></schema>
    """)));
dom.Validate((_, e) => Console.WriteLine(e.Message));
