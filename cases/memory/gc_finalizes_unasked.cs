// Without GC.Collect, finalizers still run and weak references are cleared.
using System.Runtime.CompilerServices;

var table = new ConditionalWeakTable<object, byte[]>();
for (int i = 0; i < 150; i++)
    table.Add(new Buffered(), new byte[1 << 20]);
Console.WriteLine("some were finalized: " + (Volatile.Read(ref Buffered.Finalized) > 0));

WeakReference weak = Drop();
while (weak.IsAlive)
    Buffered.Last = new byte[1 << 16];
Console.WriteLine("cleared");

[MethodImpl(MethodImplOptions.NoInlining)]
static WeakReference Drop() => new(new object());

class Buffered
{
    public static int Finalized;
    public static byte[] Last;
    readonly byte[] buffer = new byte[1 << 20];

    ~Buffered() => Interlocked.Add(ref Finalized, buffer.Length >> 20);
}
