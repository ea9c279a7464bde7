// Drops 64 MB that only weak references, a table and the need to be finalized hold on to, and never calls GC.Collect.
using System.Runtime.CompilerServices;

var table = new ConditionalWeakTable<object, byte[]>();
for (int i = 0; i < 1000; i++)
{
    var dropped = new Buffered();
    table.Add(dropped, new byte[32 << 10]);
    _ = new WeakReference<Buffered>(dropped);
}
Console.WriteLine(Buffered.Finalized > 500);

class Buffered
{
    public static int Finalized;
    readonly byte[] buffer = new byte[32 << 10];

    ~Buffered() => Finalized += buffer.Length >> 15;
}
