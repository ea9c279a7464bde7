// .NET's readers and writers on the lab's files and console.
using System.Text;
using System.Xml.Linq;

string path = args[0];
using (var reader = new StreamReader(path, Encoding.Latin1))
    Console.WriteLine(reader.ReadLine());
Console.WriteLine($"{File.ReadLines(path).Count()} {File.ReadAllText(path, Encoding.UTF8).Length} {(await File.ReadAllTextAsync(path)).Length} {File.ReadAllBytes(path).Length}");
using (var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.Read, 4096, useAsync: false))
    await file.CopyToAsync(Stream.Null);
try { XDocument.Load("/no/such/file.xml"); }
catch (IOException e) { Console.WriteLine(e.Message); }
Console.WriteLine(Console.In.ReadToEnd().Length);
await Console.Out.WriteLineAsync(new XElement("done").ToString());
