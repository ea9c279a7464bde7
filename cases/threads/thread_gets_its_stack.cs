// A thread gets the stack that it asks for.
var deep = new Thread(() => Console.WriteLine(Descend(2_000_000)), 256 << 20);
deep.Start();
deep.Join();

static int Descend(int n) => n == 0 ? 0 : Descend(n - 1) * 3 + 1;
