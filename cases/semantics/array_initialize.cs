// Array.Initialize runs a struct's constructor on each element, at any rank, and leaves other arrays alone.
struct Counted { static int made; public int Number; public Counted() => Number = ++made; }
struct Plain { public int Number; }

class P
{
    static void Main()
    {
        var row = new Counted[2];
        var matrix = new Counted[2, 2];
        Plain[] plain = [new Plain { Number = 5 }];
        object[] objects = [null];
        foreach (Array array in new Array[] { row, matrix, plain, objects })
            array.Initialize();
        Console.WriteLine($"{row[1].Number} {matrix[0, 1].Number} {matrix[1, 1].Number} {plain[0].Number} {objects[0] == null}");
    }
}
