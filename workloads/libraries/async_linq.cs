// LINQ over async streams from a channel; its state machines catch, dispose and rethrow, and some streams fail.
using System.Threading.Channels;

long sum = 0, failures = 0, closed = 0;
string firstError = null;
for (int round = 0; round < 4000; round++)
{
    // Everything is written before it is read, so nothing waits and .NET too stays on one thread.
    var channel = Channel.CreateUnbounded<int>();
    for (int i = 0; i < 60; i++)
        await channel.Writer.WriteAsync((round + i) * 7919 % 1009);
    channel.Writer.Complete(round % 100 == 99 ? new TimeoutException("The sensor stopped answering.") : null);
    try
    {
        var readings = channel.Reader.ReadAllAsync().Where(n => n % 5 != 0).SelectMany(Calibrated).Distinct().Skip(2);
        await foreach (int[] chunk in readings.Zip(AsyncEnumerable.Range(0, 1000), (n, i) => n + i).Chunk(8))
            sum += await chunk.ToAsyncEnumerable().Select(n => n % 97).TakeWhile(n => n != 13).SumAsync();
    }
    catch (TimeoutException e)
    {
        failures++;
        firstError ??= e.Message;
    }
}
Console.WriteLine($"sum {sum}, {closed} streams closed, {failures} failures: {firstError}");

async IAsyncEnumerable<int> Calibrated(int reading)
{
    try
    {
        yield return reading;
        yield return await new ValueTask<int>(reading / 2);
    }
    finally
    {
        closed++;
    }
}
