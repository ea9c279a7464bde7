// Two nested finallys that are left by fall-through, continue, break, goto and return.
using System.Runtime.CompilerServices;

static class Program
{
    static int inner, outer;

    // In Main the bounds checks could be proved, and the regions would go with them.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Scan(int[] data, int start)
    {
        long sum = start;
        int i = start;
    restart:
        for (; i < data.Length; i++)
        {
            int bonus;
            try
            {
                try
                {
                    switch (data[i])
                    {
                        case 0: continue;
                        case 1: bonus = i * 3; goto small;
                        case 2: bonus = i ^ 85; goto large;
                        case 3: i += 2; goto restart;
                        case 4 when i - start > 40: return sum;
                        case 5 when i - start > 60: return -sum;
                    }
                    bonus = data[i];
                }
                finally
                {
                    inner += i;
                }
                if (bonus == 6 && i - start > 50) break;
            }
            finally
            {
                outer ^= inner;
            }
            sum += bonus;
            continue;
        small:
            sum = sum * 3 + bonus;
            continue;
        large:
            sum = sum * 5 - bonus;
        }
        return sum + 1;
    }

    static void Main()
    {
        var data = new int[256];
        for (int i = 0; i < data.Length; i++) data[i] = (i * i + i / 3) % 11;
        long checksum = 0;
        for (int i = 0; i < 60_000; i++) checksum = checksum * 31 + Scan(data, i % 200);
        Console.WriteLine(checksum);
        Console.WriteLine(outer);
    }
}
