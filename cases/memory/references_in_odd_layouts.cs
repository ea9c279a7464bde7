// A reference stays alive whatever Pack, Size or offsets the type around it states.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { public byte Tag; public string Name; }
[StructLayout(LayoutKind.Sequential, Pack = 2)] struct Generic<T> { public short Tag; public T Value; }
[StructLayout(LayoutKind.Explicit, Size = 12)] struct Sized { [FieldOffset(0)] public string Name; [FieldOffset(8)] public int Id; }
[StructLayout(LayoutKind.Explicit, Pack = 1)] struct Tail { [FieldOffset(0)] public string Name; [FieldOffset(8)] public byte Id; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] class PackedClass { public byte Tag; public Tail Inner; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] class Odd { public byte Tag; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] class AfterOdd : Odd { public string Name; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] ref struct Window { public byte Tag; public Span<int> Items; }
[InlineArray(3)] struct Three { Sized first; }

static class Program
{
    const int Count = 300;

    static string Name(int i) => "name" + i.ToString();

    static void Litter()
    {
        for (int i = 0; i < 150_000; i++)
            Name(-i);
    }

    static void Check<T>(string kind, Func<string, T> make, Func<T, string> read)
    {
        var holders = new T[Count];
        for (int i = 0; i < Count; i++)
            holders[i] = make(Name(i));
        Litter();
        int wrong = 0;
        for (int i = 0; i < Count; i++)
            if (read(holders[i]) != Name(i))
                wrong++;
        Console.WriteLine(kind + ": " + wrong.ToString() + " wrong, " + Unsafe.SizeOf<T>().ToString() + " bytes");
    }

    static Three InThree(string name)
    {
        Three three = default;
        three[1].Name = name;
        return three;
    }

    static void Main()
    {
        Check("packed", name => new Packed { Name = name }, p => p.Name);
        Check("generic", name => new Generic<string> { Value = name }, p => p.Value);
        Check("sized", name => new Sized { Name = name }, p => p.Name);
        Check("tail", name => new Tail { Name = name }, p => p.Name);
        Check("class", name => new PackedClass { Inner = new Tail { Name = name } }, p => p.Inner.Name);
        Check("derived", name => new AfterOdd { Name = name }, p => p.Name);
        Check("inline array", InThree, p => p[1].Name);
        Check("nullable", name => (Packed?)new Packed { Name = name }, p => ((Packed)new[] { p }.GetValue(0)).Name);
        Check("boxed", name => (object)new Packed { Name = name }, p => ((Packed)p).Name);
        var window = new Window { Items = new int[] { 1, 2, 3 } };
        Litter();
        Console.WriteLine(window.Items[2]);
    }
}
