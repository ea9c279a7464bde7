// At run time a function pointer's type is its parameters, its result, and whether it is managed.
unsafe class P
{
    static bool Is<T>(object o) => o is delegate*<T, void>[];

    static void Main()
    {
        object pointers = new delegate*<int, void>[1];
        Console.WriteLine(Is<int>(pointers) + " " + Is<long>(pointers));
        Console.WriteLine(pointers is void*[]);
        Console.WriteLine(pointers is delegate* unmanaged<int, void>[]);
        Console.WriteLine(typeof(delegate*<ref int, void>) == typeof(delegate*<in int, void>));
        Console.WriteLine(typeof(delegate* unmanaged[Cdecl]<int>) == typeof(delegate* unmanaged[Stdcall]<int>));
    }
}
