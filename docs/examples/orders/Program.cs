// The project of docs/tutorial.md: it fills as many orders as its argument says, and a few of them fail.
int count = args.Length > 0 ? int.Parse(args[0]) : 1000;
var store = new Store();
long total = 0;
int refused = 0;
for (int order = 0; order < count; order++)
{
    try { total += store.Fill(order); }
    catch (InvalidOperationException) { refused++; }
}
Console.WriteLine($"{refused} of {count} refused, {total} earned, {store.Closed} closed");

sealed class Store
{
    readonly List<int> prices = [3, 5, 8, 13, 21, 34, 55, 89];

    public int Closed { get; private set; }

    public int Fill(int order)
    {
        try
        {
            if (order % 1000 == 999) throw new InvalidOperationException("out of stock");
            int sum = 0;
            foreach (int price in prices) sum = checked(sum + price * (order % price));
            return sum;
        }
        finally { Closed++; }
    }
}
