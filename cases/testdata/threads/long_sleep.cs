// Sleeps for two hours, and prints in hours what each clock then shows.
using System.Diagnostics;

var (watch, ticks, date) = (Stopwatch.StartNew(), Environment.TickCount64, DateTime.UtcNow);
using var timer = new Timer(_ => Console.WriteLine("timer at " + Hours(watch.Elapsed)), null, TimeSpan.FromHours(1), Timeout.InfiniteTimeSpan);
Thread.Sleep(TimeSpan.FromHours(2));
TimeSpan ticked = TimeSpan.FromMilliseconds(Environment.TickCount64 - ticks);
Console.WriteLine($"stopwatch {Hours(watch.Elapsed)}, ticks {Hours(ticked)}, calendar {Hours(DateTime.UtcNow - date)}");

static int Hours(TimeSpan span) => (int)Math.Round(span.TotalHours);
