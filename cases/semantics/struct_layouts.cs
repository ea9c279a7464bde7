// Sizes and offsets of structs, under each kind of layout.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

Show<(int, int, int)>();
Show<(byte, byte, byte)>();
Show<(byte, long, short)>();
Show<Int128>();
Show<Loose>();
Show<Tight>();
Show<Mixed>();
Show<Stated>();
Mixed m = default;
Console.WriteLine($"{Offset(ref m, ref m.Small)} {Offset(ref m, ref m.Inner)} {Offset(ref m, ref m.Wide)} {Offset(ref m, ref m.Text)}");

static void Show<T>() => Console.WriteLine($"{typeof(T).Name}: {Unsafe.SizeOf<T>()}, after a byte {Unsafe.SizeOf<AfterByte<T>>()}");

static long Offset<T, F>(ref T holder, ref F field) =>
    Unsafe.ByteOffset(ref Unsafe.As<T, byte>(ref holder), ref Unsafe.As<F, byte>(ref field));

struct AfterByte<T> { public byte First; public T Value; }
[StructLayout(LayoutKind.Auto, Size = 40)] struct Loose { public byte A; public short B; public Tight C; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct Tight { public byte A; public int B; }
struct Mixed { public byte Small; public Tight Inner; public long Wide; public string Text; }
[StructLayout(LayoutKind.Sequential, Size = 17)] struct Stated { public byte A; public char B; }
