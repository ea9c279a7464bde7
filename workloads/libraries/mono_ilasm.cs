// Mono's whole IL assembler, from a source file to an executable; the last two sources have a mistake.
// eh-lab: needs /usr/lib/mono/4.5/ilasm.exe
// eh-lab: needs /usr/lib/mono/4.5/PEAPI.dll
// eh-lab: needs /usr/lib/mono/4.5/Mono.Security.dll
// eh-lab: needs /usr/lib/mono/4.5/Mono.CompilerServices.SymbolWriter.dll
using System.Text;

string folder = Directory.CreateTempSubdirectory().FullName;
string source = Path.Combine(folder, "sums.il"), output = Path.Combine(folder, "sums.exe");
TextWriter console = Console.Out;
Console.SetOut(TextWriter.Null);
Console.SetError(TextWriter.Null);
long bytes = 0, failures = 0;
try
{
    for (int round = 0; round < 8; round++)
    {
        File.WriteAllText(source, Source(60 + round, round >= 6 ? "br nowhere" : "nop"));
        if (Mono.ILASM.Driver.Main(["/exe", "/output:" + output, source]) == 0)
            bytes += new FileInfo(output).Length;
        else
            failures++;
    }
}
finally
{
    Directory.Delete(folder, recursive: true);
}
console.WriteLine($"{bytes} bytes, {failures} failures");

static string Source(int classes, string last)
{
    var text = new StringBuilder(".assembly extern mscorlib {}\n.assembly sums {}\n");
    for (int i = 0; i < classes; i++)
        text.Append($$"""
            .class public C{{i}} extends [mscorlib]System.Object {
              .field static int32 total
              .method public static int32 Sum(int32 n) {
                .locals init (int32 i)
                .try {
                  loop: ldsfld int32 C{{i}}::total ldloc.0 add.ovf stsfld int32 C{{i}}::total
                  ldloc.0 ldc.i4.1 add dup stloc.0 ldarg.0 blt loop leave done
                } catch [mscorlib]System.OverflowException { pop leave done }
                done: ldstr "class {{i}}" call void [mscorlib]System.Console::WriteLine(string)
                ldsfld int32 C{{i}}::total ret
              }
            }

            """);
    return text + $".method static void Main() {{ .entrypoint ldc.i4.3 call int32 C0::Sum(int32) pop {last} ret }}\n";
}
