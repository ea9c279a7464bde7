// Immutable collections as the versions of a ledger; their enumerators return pooled stacks in finallys.
using System.Collections.Immutable;

var random = new Random(6);
var balances = ImmutableDictionary<string, int>.Empty;
var flagged = ImmutableSortedSet<int>.Empty;
var seen = ImmutableHashSet<int>.Empty;
var journal = ImmutableList<int>.Empty;
string[] accounts = [.. Enumerable.Range(0, 60).Select(i => "account " + i)];
long sum = 0, conflicts = 0;
string firstError = null;
for (int step = 0; step < 6000; step++)
{
    int[] batch = [.. Enumerable.Range(0, 8).Select(_ => random.Next(120))];
    var before = balances;
    balances = balances.SetItems(batch.Select(n => KeyValuePair.Create(accounts[n / 2], n + step)));
    balances = balances.RemoveRange(batch.Take(2).Select(n => accounts[n % 60]));
    flagged = flagged.SymmetricExcept(batch).Except(journal.Take(3));
    seen = step % 16 == 0 ? seen.Intersect(flagged) : seen.Union(batch);
    journal = journal.AddRange(batch).RemoveAll(n => n % 8 == step % 8);
    sum += journal.IndexOf(batch[0]) + (seen.IsSupersetOf(batch.Skip(4)) ? 1 : 0) + (flagged.Overlaps(journal) ? flagged.Max : 0);
    foreach (var (_, balance) in balances)
        sum += balance;
    try
    {
        if (step % 40 == 0)
            balances = balances.AddRange(before);
    }
    catch (ArgumentException e)
    {
        conflicts++;
        firstError ??= e.Message[..50];
    }
}
Console.WriteLine($"sum {sum}, {balances.Count} accounts, {flagged.Count} flagged, {journal.Count} entries, {conflicts} conflicts");
Console.WriteLine(firstError);
