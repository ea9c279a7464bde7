// Libraries from beside the program, one of them named System.*.
// eh-lab: needs System.CommandLine.dll
// eh-lab: needs System.IO.Hashing.dll
// eh-lab: needs Microsoft.Extensions.FileSystemGlobbing.dll
// eh-lab: needs Microsoft.Extensions.Configuration.dll
// eh-lab: needs Microsoft.Extensions.Configuration.Abstractions.dll
// eh-lab: needs Microsoft.Extensions.Primitives.dll
using System.CommandLine;
using System.IO.Hashing;
using Microsoft.Extensions.Configuration;
using Microsoft.Extensions.FileSystemGlobbing;

Console.WriteLine($"{XxHash3.HashToUInt64(new byte[300]):x} {Crc32.HashToUInt32("abc"u8):x}");
var configuration = new ConfigurationBuilder().AddInMemoryCollection([new("a:b", "1"), new("a:c", "2")]).Build();
Console.WriteLine(string.Join(',', configuration.GetSection("A").GetChildren().Select(c => c.Path + "=" + c.Value)));
var count = new Option<int>("--count");
ParseResult parsed = new Command("tool") { count }.Parse("--count 3 extra");
Console.WriteLine(parsed.GetValue(count) + " " + parsed.Errors[0].Message);
var matcher = new Matcher();
matcher.AddInclude("**/*.cs").AddExclude("obj/**");
Console.WriteLine(string.Join(',', matcher.Match("/src", ["/src/a/b.cs", "/src/obj/c.cs", "/src/d.txt"]).Files.Select(f => f.Path)));
