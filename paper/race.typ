#import "data.typ": *
#import "tables.typ": peer-table

= Is the compiler good enough to judge? <race>

#figure(peer-table, placement: auto, caption: [
  Our run time under #enc(baseline) as a multiple of .NET's on the same assemblies, in geometric means with 95% intervals.
  .NET is warmed up, and its JIT's time is left out. Tiering is timed only on programs that can be called again.
]) <peers>

Under a weak optimizer every encoding might look alike, so we raced .NET (@peers).
The control, which has no handler, is the fairest measure of plain code quality.
We also gave both compilers the #count(race("code-size").methods) methods with handlers of #spelled(race("code-size").assemblies) assemblies on which ours was not tuned.
Without inlining we compile #times(1 / race("compile-throughput").mean) as fast as RyuJIT, to #times(race("code-size").mean) the bytes,
or #times(race("code-size").near_mean) if its addresses were as short as ours.
With each side's own inlining the size is #times(race("code-size-inlined").mean).

The race is not even, and shows only that the code is of a serious kind.
We compile a closed world, so a method with one implementation is called directly, and generic code is specialized.
Our collector is conservative and moves nothing, so the code has no write barriers, safe points or stack maps.
.NET in turn uses more vector instructions, and profiles when it is tiered.

#let bytes(name, side) = race-run.size_races.filter(r => r.name == name and r.encoding == baseline).map(r => r.at(side)).sum()
#let growth(side) = bytes("code-size-in-memory", side) / bytes("code-size", side) - 1

*One check against a real compiler.*
RyuJIT can be told not to write a handler's locals through, with `DOTNET_EnableEHWriteThru=0`.
Its code for those methods then grows by #percent(growth("peer_bytes")), and ours, with the same locals in memory, by #percent(growth("ours_bytes")).
#claim(0 < growth("peer_bytes") and growth("peer_bytes") < growth("ours_bytes"))[The sign agrees, and we have more to lose.]
A likely cause is that RyuJIT writes through only locals with one definition @ryujit-single-def, and we write through all; we did not isolate it.
So the lab may overstate what memory costs a compiler like that one.
