// Unicode data, cultures, encodings, SearchValues, dates and switches.
using System.Buffers;
using System.Globalization;
using System.Numerics;
using System.Runtime.Intrinsics;
using System.Text;

foreach (char c in "aŽ٣€\u0301\u2028ǅ")
    Console.WriteLine($"{CharUnicodeInfo.GetUnicodeCategory(c)} {char.IsLetter(c)} {(int)char.ToUpperInvariant(c):x} {char.GetNumericValue(c)}");
Console.WriteLine("Ԁաǆ straße".ToUpperInvariant() + " " + string.Equals("ԱԲ", "աբ", StringComparison.OrdinalIgnoreCase));
Console.WriteLine(new StringInfo("e\u0301👍🏽x").LengthInTextElements + " " + Rune.GetUnicodeCategory(new Rune(0x1F44D)));
Console.WriteLine(string.Format(new NumberFormatInfo { NumberDecimalSeparator = ",", NumberGroupSeparator = "." }, "{0:N2} {1,8:P1}", 1234567.891, 0.256m));
Console.WriteLine(Convert.ToHexString(Encoding.UTF32.GetBytes("é👍")) + Encoding.Latin1.GetString([0xE9]) + Convert.ToBase64String(Encoding.BigEndianUnicode.GetBytes("hi")));
Console.WriteLine("key=value; other".AsSpan().IndexOfAny(SearchValues.Create(";= ")) + " " + "a needle".AsSpan().IndexOfAny(SearchValues.Create(["NEEDLE", "pin"], StringComparison.OrdinalIgnoreCase)));

var when = DateTimeOffset.Parse("2024-02-29T23:30:00+02:00");
Console.WriteLine($"{when.AddYears(1):O} {when.UtcDateTime:dddd, d MMMM yyyy} {ISOWeek.GetWeekOfYear(when.Date)} {new DateOnly(2000, 1, 1).DayOfWeek} {TimeSpan.Parse("1.02:03:04.5"):g}");
Console.WriteLine($"{DateTime.Now.Year > 2020} {DateTime.UtcNow.Kind} {Guid.NewGuid() != Guid.NewGuid()} {Guid.Parse("00112233-4455-6677-8899-aabbccddeeff"):B}");

AppContext.SetSwitch("mine", true);
Console.WriteLine($"{AppContext.TryGetSwitch("mine", out bool on) && on} {AppContext.TryGetSwitch("other", out _)}");
Console.WriteLine($"{Vector128.Sum(Vector128.Create(1, 2, 3, 4) * 3)} {Vector3.Cross(Vector3.UnitX, Vector3.UnitY)} {Matrix4x4.CreateScale(2).GetDeterminant()}");
Console.WriteLine($"{(Half)1.5 * (Half)3} {Int128.MaxValue / 7} {BigInteger.ModPow(3, 1000, BigInteger.Pow(10, 30))} {Math.Round(2.675m, 2)} {double.Lerp(1, 3, .25)} {MathF.Round(2.5f)} {MathF.Truncate(-1.5f)}");
Console.WriteLine($"{Enum.Parse<FileAccess>("read, write".AsSpan(), true)} {Convert.ToInt64(DayOfWeek.Friday)} {Convert.ChangeType("12", typeof(short))} {(object)FileShare.Delete:x}");
Console.WriteLine(new Uri(new Uri("https://user@example.org:8080/a/b/c?q=1"), "../ü x#f").AbsoluteUri + " " + System.Net.WebUtility.HtmlEncode("<é>") + " " + System.Net.IPAddress.Parse("::ffff:1.2.3.4").MapToIPv4());
Console.WriteLine(string.Intern(new string('a', 2)) + Path.Combine("a", "b.txt") + Version.Parse("1.2.3").Minor + FormattableString.Invariant($"{1.5}") + "e\u0301".IsNormalized());
var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
commas.NumberFormat.NumberDecimalSeparator = ",";
Thread.CurrentThread.CurrentCulture = commas;
Console.WriteLine(1.5);
Console.WriteLine("{0} {1}", 2.5, new Lock().TryEnter(1));
Console.WriteLine((object)3.5);
try { _ = DateTime.ParseExact("31/02", "dd/MM", null); }
catch (FormatException e) { Console.WriteLine(e.Message); }
