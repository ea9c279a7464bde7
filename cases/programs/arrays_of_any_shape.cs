// Arrays may have lower bounds and any rank, and can be made from a type.
Array grid = Array.CreateInstance(typeof(int), [2, 3], [-1, 5]);
var typed = (int[,])grid;
for (int i = -1; i <= 0; i++)
    for (int j = 5; j <= 7; j++)
        typed[i, j] = 10 * i + j;
Console.WriteLine($"{grid.GetLowerBound(0)} {grid.GetUpperBound(1)} {grid.GetValue(0, 6)} {string.Join(' ', grid.Cast<int>())}");
Try(() => typed[1, 5] = 0);
Try(() => typed[0, 4] = 0);
Try(() => grid.SetValue("text", 0, 5));
Console.WriteLine(((int[,])grid.Clone())[-1, 7]);

Array shifted = Array.CreateInstance(typeof(string), [3], [10]);
for (int i = 10; i < 13; i++)
    shifted.SetValue(((char)('z' - i)).ToString(), i);
Array.Sort(shifted);
Console.WriteLine($"{shifted.GetType()} {shifted is string[]} {Array.IndexOf(shifted, "o")} {Array.IndexOf(shifted, "?")} {shifted.GetValue(10)}");
var copy = new string[3];
Array.Copy(shifted, 11, copy, 0, 2);
Console.WriteLine(string.Join(',', copy));
Console.WriteLine(Array.CreateInstance(typeof(long), [2], [0]).GetType());

var deep = new byte[1, 2, 1, 2, 1, 2, 3];
deep[0, 1, 0, 1, 0, 1, 2] = 9;
Console.WriteLine($"{deep.Rank} {deep.Length} {deep.GetValue(0, 1, 0, 1, 0, 1, 2)} {deep.GetType().Name}");
Try(() => deep[0, 0, 0, 0, 0, 2, 0]++);
Try(() => Array.CreateInstance(typeof(int), -1));
Try(() => Array.CreateInstance(typeof(int), [2], [int.MaxValue]));
Try(() => Array.CreateInstance(typeof(void), 1));

static void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine(e.GetType()); }
}
