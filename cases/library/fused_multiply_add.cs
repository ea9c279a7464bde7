// A fused multiply and add rounds once, also where the sum cancels, overflows or is subnormal.
var random = new Random(1);
double[] edges = [0, -0.0, 1, -1, 0.1, 10, double.Epsilon, -double.MaxValue, double.MaxValue, 1e-160, 3e-164, double.PositiveInfinity];
long hash = 0;
foreach (double x in edges)
    foreach (double y in edges)
        foreach (double z in edges)
            Add(x, y, z);
Console.WriteLine(hash);
foreach (int twos in new[] { 0, -70, -530, 511 })
{
    for (int i = 0; i < 200; i++)
    {
        double x = Math.ScaleB(random.NextDouble(), twos), y = Math.ScaleB(random.NextDouble() - 0.5, twos);
        Add(x, y, -x * y);
        Add(x, y, Math.ScaleB(random.NextDouble() - 0.5, 2 * twos + random.Next(-60, 60)));
    }
    Console.WriteLine(hash);
}

void Add(double x, double y, double z)
{
    Mix(Math.FusedMultiplyAdd(x, y, z));
    Mix(MathF.FusedMultiplyAdd((float)x, (float)y, (float)z));
}

void Mix(double result) => hash = hash * 31 + (double.IsNaN(result) ? 1 : BitConverter.DoubleToInt64Bits(result));
