public static class Settings
{
    public static string Name;

    [System.Runtime.CompilerServices.ModuleInitializer]
    internal static void Init() => Name = "set by the initializer";
}
