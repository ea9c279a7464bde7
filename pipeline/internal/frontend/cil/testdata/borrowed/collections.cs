// Collections, handles and streams that the core library lacks.
using System.Buffers;
using System.Collections;
using System.Collections.Frozen;
using System.Collections.ObjectModel;
using System.Collections.Specialized;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

var frozen = Enumerable.Range(0, 50).ToFrozenDictionary(i => "key" + i, i => i, StringComparer.OrdinalIgnoreCase);
var observed = new ObservableCollection<int>();
observed.CollectionChanged += (_, e) => Console.WriteLine(e.Action + " " + e.NewItems?[0]);
observed.Add(frozen["KEY7"]);
var table = new ConditionalWeakTable<object, string> { { observed, "attached" } };
Console.WriteLine($"{table.GetValue(observed, _ => "new")} {new NameValueCollection { { "a", "1" }, { "A", "2" } }["a"]} {new OrderedDictionary<int, int> { [3] = 4 }.GetAt(0)}");
Console.WriteLine(new HashSet<string>(["span"], StringComparer.Ordinal).GetAlternateLookup<ReadOnlySpan<char>>().Contains("span") + " " + (string.GetHashCode("abc") == "abc".GetHashCode()));

int[] keys = [3, 1, 2];
string[] items = ["c", "a", "b"];
keys.AsSpan().Sort(items.AsSpan());
Array.Sort(keys, items, 0, 2, Comparer<int>.Create((a, b) => b - a));
Console.WriteLine($"{string.Concat(items)} {StructuralComparisons.StructuralEqualityComparer.Equals(keys, keys.Clone())} {Array.LastIndexOf(keys, 2, 1)} {Array.BinarySearch((Array)new[] { 1, 5 }, 5)}");
Array made = Array.CreateInstance(typeof(string), 2);
Array.ConstrainedCopy(items, 1, made, 0, 2);
Console.WriteLine($"{made.GetValue(1)} {Buffer.GetByte(keys, 0)} {typeof(List<int>).GetGenericTypeDefinition() == typeof(List<>)} {typeof(List<>).Name} {typeof(Uri).Assembly.GetName().Name}");

GCHandle pinned = GCHandle.Alloc(keys, GCHandleType.Pinned);
Console.WriteLine(Marshal.ReadInt32(pinned.AddrOfPinnedObject(), 4) + " " + new WeakReference(keys, true).IsAlive);
pinned.Free();

var stream = new MemoryStream();
using (var writer = new BinaryWriter(new BufferedStream(stream)))
{
    writer.Write("größe");
    writer.Write(1.25m);
}
var reader = new BinaryReader(new MemoryStream(stream.ToArray()));
Console.WriteLine(reader.ReadString() + reader.ReadDecimal());
var pipe = new System.IO.Pipelines.Pipe();
await pipe.Writer.WriteAsync("one,two"u8.ToArray());
Console.WriteLine((await pipe.Reader.ReadAsync()).Buffer.PositionOf((byte)',').Value.GetInteger());
Console.WriteLine($"{typeof(Marked).IsDefined(typeof(ObsoleteAttribute), false)} {typeof(Marked).IsDefined(typeof(FlagsAttribute), true)} {Attribute.GetCustomAttribute(typeof(Marked), typeof(CLSCompliantAttribute)) is null}");
Action both = () => Console.Write("x");
foreach (Action each in Delegate.EnumerateInvocationList(both + both))
    each();
Console.WriteLine(string.Join(' ', "a b a".Split(' ').CountBy(w => w).Index()));

[Obsolete] class Marked;
