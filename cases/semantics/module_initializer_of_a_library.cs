// A library's module initializer runs even if only a field of the library is used.
Console.WriteLine(Settings.Name);
