using System.Runtime.CompilerServices;

namespace Shelf;

public class Store<T>
{
    int count;

    public int Exits(int n)
    {
        while (true)
        {
            try
            {
                if (n == 1) return 7;
                if (n == 2) break;
            }
            finally { count = Small(count) + Kept(n); }
            n--;
        }
        return count;
    }

    public long Read(string text)
    {
        (int, DayOfWeek) pair = (1, DayOfWeek.Friday);
        try { return TimeSpan.Parse(text).Ticks + (int)pair.Item2; }
        catch (FormatException) { return text.AsSpan()[0]; }
        catch (Exception e) when (e.Data[pair] is DayOfWeek.Monday) { return -1; }
    }

    public string Read<U>(U value) where U : struct
    {
        try { return value.ToString(); }
        catch { return null; }
    }

    static int Small(int n) => n + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Kept(int n) => n;
}
