// Resources: messages, and code pages that are read from a stream.
// eh-lab: needs FSharp/FSharp.Core.dll
using System.Text;
using Microsoft.FSharp.Collections;

Encoding.RegisterProvider(CodePagesEncodingProvider.Instance);
Console.WriteLine(Convert.ToHexString(Encoding.GetEncoding("shift_jis").GetBytes("日本")) + Encoding.GetEncoding(1251).GetString([0xC0]));
try { SeqModule.Take(3, [1]).ToArray(); }
catch (InvalidOperationException e) { Console.WriteLine(e.Message); }
