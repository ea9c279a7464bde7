// Prints some columns of an assembly's metadata, as .NET's own reader sees them.
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

var reader = new PEReader(File.OpenRead(args[0])).GetMetadataReader();
var lines = new List<string>();
foreach (var method in reader.MethodDefinitions.Select(reader.GetMethodDefinition))
    lines.Add($"{method.RelativeVirtualAddress} {reader.GetHeapOffset(method.Signature)}\n");
for (int row = 1; row <= reader.GetTableRowCount(TableIndex.MethodSpec); row++)
{
    var spec = reader.GetMethodSpecification(MetadataTokens.MethodSpecificationHandle(row));
    lines.Add($"{reader.GetToken(spec.Method)} {reader.GetHeapOffset(spec.Signature)}\n");
}
Console.Write(string.Concat(lines));
