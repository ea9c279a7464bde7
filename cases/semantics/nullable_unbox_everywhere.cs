// Which boxes each kind of cast takes, for values, Nullables and type parameters.
enum E { A, B }
enum F { A, B }

class P
{
    static string Cast<T>(object o)
    {
        try { return (o is T) + "/" + (T)o; }
        catch (InvalidCastException e) { return e.Message; }
        catch (NullReferenceException) { return "null"; }
    }

    static void Main()
    {
        foreach (object o in new object[] { 1, 1u, E.B, F.B, (E?)E.A, null })
            Console.WriteLine(string.Join("\n", Cast<int>(o), Cast<int?>(o), Cast<uint?>(o), Cast<E>(o), Cast<E?>(o), o as E?));
    }
}
