// FSharp.Core's sequences, lists, maps and sets; each sequence operator disposes of its source in a finally.
// eh-lab: needs FSharp/FSharp.Core.dll
using Microsoft.FSharp.Collections;
using Microsoft.FSharp.Core;

var next = FuncConvert.FromFunc((int n) => n * 7919 % 1009);
var isOdd = FuncConvert.FromFunc((int n) => n % 2 == 1);
var lastDigit = FuncConvert.FromFunc((int n) => n % 10);
var add = FuncConvert.FromFunc((int a, int b) => a + b);
var upTo = FuncConvert.FromFunc((int n) => SeqModule.Initialize(n % 4, next));
long sum = 0, failures = 0;
var errors = new SortedSet<string>(StringComparer.Ordinal);
for (int round = 0; round < 1500; round++)
{
    IEnumerable<int> numbers = SeqModule.Cache(SeqModule.Map(next, Operators.OperatorIntrinsics.RangeInt32(round, 1, round + 60)));
    IEnumerable<int> mixed = SeqModule.Append(SeqModule.Filter(isOdd, numbers), SeqModule.Collect<int, IEnumerable<int>, int>(upTo, numbers));
    sum += SeqModule.Fold(add, 0, SeqModule.Truncate(50, SeqModule.Scan(add, 0, SeqModule.Distinct(mixed))));
    sum += SeqModule.Length(SeqModule.Windowed(3, SeqModule.Skip(5, numbers))) + SeqModule.Length(SeqModule.Pairwise(mixed));

    FSharpMap<int, int> counts = MapModule.OfSeq(SeqModule.CountBy(lastDigit, mixed));
    FSharpSet<int> common = SetModule.Intersect(SetModule.OfSeq(numbers), SetModule.OfSeq(SeqModule.Map(next, numbers)));
    FSharpList<int> sorted = ListModule.SortBy(lastDigit, ListModule.OfSeq(numbers));
    sum += common.Count + sorted.Head;
    try
    {
        sum += MapModule.Find(round % 50 == 0 ? 10 : 1, counts);
        sum += SeqModule.Last(SeqModule.Take(round % 50 == 25 ? 1000 : 10, mixed));
    }
    catch (Exception e) when (e is KeyNotFoundException or InvalidOperationException)
    {
        failures++;
        errors.Add(e.GetType().Name);
    }
}
Console.WriteLine($"sum {sum}, {failures} failures: {string.Join(", ", errors)}");
