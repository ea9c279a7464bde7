#import "data.typ": *
#import "tables.typ": peer-table

= Is the compiler good enough to judge?

#let untiered = named(run.peers, "dotnet").workloads.len() - named(run.peers, "dotnet-tiered").workloads.len()

#figure(peer-table, placement: auto, caption: [
  Our run time under #enc(baseline) as a multiple of .NET's on the same assemblies, in geometric means with 95% intervals.
  .NET is warmed up, and its JIT's time is left out. Tiering needs a program that can be called again, which leaves out #spelled(untiered).
]) <peers>

#let size-race(name) = race(run.size_races, name, baseline)

Under a weak optimizer every encoding might look alike, so we raced .NET (@peers).
The control, which has no handler, is the fairest measure of plain code quality, and #claim(not differs(against-peer("dotnet", "control")))[shows no difference] within its wide interval.
#claim(against-peer("dotnet", "libraries").finding == "better" and not differs(against-peer("dotnet-tiered", "libraries")))[
  The libraries run faster here than when .NET optimizes each method once, but not detectably faster than when it has a profile.]
On System.Private.Xml's methods with handlers we compile #times(race(run.races, "compile-throughput", baseline).speedup.ratio) as fast as RyuJIT.
#claim(size-race("code-size").ratio > 1)[Our code is larger:] #times(size-race("code-size").ratio) without inlining, and #times(size-race("code-size-inlined").ratio) with each side's own.
A throw through ten frames is #times(race(run.races, "throw", baseline).speedup.ratio) as quick.

The race is not even, and shows only that the code is of a serious kind.
We compile a closed world, so a method with one implementation is called directly, and generic code is specialized.
The raced programs use one processor, and a throw records a stack trace only if the program could read it.
Our collector is conservative and moves nothing, so the code has no write barriers, safe points or stack maps.
.NET in turn has vectorized libraries, and profiles when it is tiered.
