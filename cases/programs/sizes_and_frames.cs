// Marshal.SizeOf gives native sizes, and the StackTrace class names the methods that are not inlined.
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

class Program
{
    struct Mixed { public bool Flag; public char Letter; public double Value; }
    [StructLayout(LayoutKind.Sequential, Pack = 1, CharSet = CharSet.Unicode)]
    struct Packed { public byte Tag; public char Letter; [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public int[] Items; }
    [StructLayout(LayoutKind.Auto)]
    struct Automatic { public int Value; }

    static void Main()
    {
        Console.WriteLine($"{Marshal.SizeOf<Mixed>()} {Marshal.SizeOf(typeof(Packed))} {Marshal.SizeOf(true)} {Marshal.OffsetOf<Mixed>("Letter")}");
        Console.WriteLine($"{Unsafe.SizeOf<(int, int, int)>()} {Unsafe.SizeOf<(byte, long, byte)>()} {Unsafe.SizeOf<KeyValuePair<byte, string>>()}");
        try { Marshal.SizeOf<Automatic>(); }
        catch (ArgumentException e) { Console.WriteLine(e.Message); }

        Console.WriteLine(Outer().Length > 0);
        try { Throw(); }
        catch (Exception e)
        {
            Console.WriteLine(string.Join(" < ", new StackTrace(e).GetFrames().Select(frame => frame.GetMethod().Name)));
            Console.WriteLine(e.TargetSite.Name);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Outer() => Inner() + "!";

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Inner()
    {
        Console.WriteLine(string.Join(" < ", new StackTrace().GetFrames().Select(frame => frame.GetMethod().Name)));
        Console.WriteLine(new StackFrame(1).GetMethod().Name);
        return Environment.StackTrace.Contains("Program.Outer()") ? "found" : "";
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Throw() => throw new InvalidOperationException();
}
