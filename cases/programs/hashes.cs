// The hashes and their HMACs, at the lengths where padding changes, at once and piece by piece.
using System.Security.Cryptography;

byte[] data = [.. Enumerable.Range(0, 300).Select(i => (byte)(i * 7))];
foreach (string name in new[] { "MD5", "SHA1", "SHA256", "SHA384", "SHA512" })
{
    var algorithm = new HashAlgorithmName(name);
    using var all = IncrementalHash.CreateHash(algorithm);
    using var keyed = IncrementalHash.CreateHMAC(algorithm, data[..9]);
    foreach (int length in new[] { 0, 1, 55, 56, 64, 111, 112, 128, 129, 300 })
    {
        all.AppendData(CryptographicOperations.HashData(algorithm, data[..length]));
        all.AppendData(CryptographicOperations.HmacData(algorithm, data[..length], data));
        keyed.AppendData(all.GetCurrentHash());
    }
    Console.WriteLine($"{name} {Convert.ToHexString(all.Clone().GetHashAndReset())[..32]} {Convert.ToHexString(keyed.GetHashAndReset())[..32]}");
    Console.WriteLine(Convert.ToHexString(keyed.GetHashAndReset()));
}
Console.WriteLine(Convert.ToHexString(SHA1.Create().ComputeHash(new MemoryStream(data))));
Console.WriteLine(RandomNumberGenerator.GetInt32(5, 6) + " " + RandomNumberGenerator.GetBytes(32).Any(b => b != 0));
