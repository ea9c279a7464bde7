#import "data.typ": *
#import "tables.typ": cost-table

= What the choices cost

#figure(cost-table, scope: "parent", caption: [
  #enc(baseline)'s totals, and each other encoding's change; lower is better.
  The corpus's figures are sums, and the others geometric means; compile times are of samples.
  A time has its 95% interval, and is grey where no difference was found; "=" is identical.
]) <costs>

#let corpus(metric, e) = excess(cloned, "corpus", metric, e)
#let by(metric, e) = percent(calc.abs(corpus(metric, e)))

== The exception's edge

The last three columns of @costs differ only in this choice.

*Finer edges cost compile time.*
#claim(("factored", "unwindedge").all(e => found(cloned, "corpus", "compile_time", e) == "worse"))[
  #enc("factored") takes #by("compile_time", "factored") longer than #enc(baseline), and #enc("unwindedge") #by("compile_time", "unwindedge") longer,]
with #times(1 + corpus("blocks", "unwindedge")) the blocks and #times(1 + corpus("phis", "unwindedge")) the phis.
#let pass-time(e, name) = cloned.efforts.at(e).passes.filter(p => p.name == name).map(p => p.ns).sum(default: 0)
#let slowed = cloned.efforts.unwindedge.passes.map(p => p.name).sorted(key: name => pass-time(baseline, name) - pass-time("unwindedge", name))
The passes that lose most time are #each(slowed.slice(0, 3), raw).
#let whole-trip(e) = race(run.races, "compile-throughput", e).ours_ns / race(run.races, "compile-throughput", baseline).ours_ns - 1
A second measurement includes the importer, which no encoding affects, and covers System.Private.Xml without inlining.
There the two take #signed(whole-trip("factored")) and #signed(whole-trip("unwindedge")).
But only methods with handlers pay.
#claim(("factored", "unwindedge").all(e => excess(cloned, "libraries", "compile_time", e) < corpus("compile_time", e) / 2))[
  On samples of all the functions that the libraries reach, the cost is much lower:]
#change(figures(cloned, "libraries", "compile_time").factored) and #change(figures(cloned, "libraries", "compile_time").unwindedge).
Our kernels, which are dense in handlers, lie between: #claim(excess(cloned, "realistic", "compile_time", "unwindedge") < corpus("compile_time", "unwindedge") and excess(cloned, "realistic", "compile_time", "unwindedge") > excess(cloned, "libraries", "compile_time", "unwindedge"), change(figures(cloned, "realistic", "compile_time").unwindedge)) under #enc("unwindedge").

*They buy little code.*
#claim(least(cloned, "corpus", "code_size", encodings) == "factored")[#enc("factored") gives the smallest code, #by("code_size", "factored") under #enc(baseline)'s.]
#claim(corpus("hot_bytes", "unwindedge") < 0 and corpus("cold_bytes", "unwindedge") > 0 and corpus("memory_locals", "unwindedge") < 0)[
  #enc("unwindedge") does what its advocates say, and moves work off the normal path:
  it leaves #by("memory_locals", "unwindedge") fewer locals in memory, and has #by("hot_bytes", "unwindedge") less hot code.]
#claim(("code_size", "table_bytes").all(metric => corpus(metric, "unwindedge") > 0))[
  But the copies on its edges add #by("cold_bytes", "unwindedge") to the cold code, its tables grow by #by("table_bytes", "unwindedge"), and the whole is #by("code_size", "unwindedge") larger.]
Totals hide gains and losses that cancel: #count(rival(cloned, "unwindedge").better) methods shrink and #count(rival(cloned, "unwindedge").worse) grow.
Its executed instructions change by #signed(excess(cloned, "libraries", "instructions", "unwindedge")) in the libraries,
#signed(excess(cloned, "realistic", "instructions", "unwindedge")) in the kernels and #signed(excess(cloned, "stress", "instructions", "unwindedge")) in the stress shapes.

== The finally's exit

#let alike(variant) = percent(calc.min(..guarded.slice(1).map(e => rival(variant, e).identical)) / variant.corpus.members)

The first five columns differ only in this one.
With cloning they lie within #percent(spread(cloned, "corpus", "code_size", guarded)) in size, and each gives the very bytes of #enc(baseline) for at least #alike(cloned) of the methods.
Without cloning that share falls to #alike(uncloned), and they are #percent(spread(uncloned, "corpus", "code_size", guarded)) apart,
with #enc(least(uncloned, "corpus", "code_size", guarded)) the smallest and #enc(most(uncloned, "corpus", "code_size", guarded)) the largest.
#claim(("resumetargets", "explicitexit").all(e => excess(uncloned, "corpus", "phis", e) > 0))[
  Entering the finally joins every way in with every way out, which costs phis: #percent(excess(uncloned, "corpus", "phis", "explicitexit")) more under #enc("explicitexit").]
#claim(shift(cloned, uncloned, "realistic", "instructions", baseline) > spread(uncloned, "realistic", "instructions", guarded))[For the kernels, whether to clone matters more than how to leave.]
Without cloning, #enc(baseline)'s kernels execute #percent(shift(cloned, uncloned, "realistic", "instructions", baseline)) more instructions,
while the five designs are #percent(spread(uncloned, "realistic", "instructions", guarded)) apart; its corpus changes in size by #signed(shift(cloned, uncloned, "corpus", "code_size", baseline)).

== What the clock could have shown <power>

#let exposure(variant, name) = group(variant, name).exposure
#let planted = run.planted.scored
#let library-times = rivals.map(e => figures(cloned, "libraries", "run_time").at(e))

#claim(run.variants.all(v => v.groups.all(g => not g.figures.run_time.values().any(differs))))[No total of run time differs from #enc(baseline)'s.]
That says little unless a difference could have appeared.
Only #percent(exposure(cloned, "libraries").share) of the libraries' executed instructions lie in functions whose code differs between any two encodings, against #percent(exposure(cloned, "realistic").share) in the kernels;
these are upper bounds, since the difference may lie on a path that never runs.
The libraries pass through an uncloned finally #count(exposure(cloned, "libraries").uncloned_finallys) times with cloning, and #count(exposure(uncloned, "libraries").uncloned_finallys) times without.

Two controls are timed as if they were encodings.
The baseline against itself differs by #change(noise("run_time", "workloads").total) over all programs.
A slowdown of #percent(planted.slowdown), planted in the libraries, measures #change(planted.figure), and #claim(not planted.detected)[goes undetected].
The smallest slowdown of the libraries that this run detects is #span(library-times.map(f => f.ratio / f.lo - 1), percent), by encoding.
#claim(library-times.all(f => f.ratio / f.lo - 1 > 10 * spread(cloned, "libraries", "instructions", encodings)))[That is far above any difference in their instructions,]
so our finding on speed rests on the counts, which miss effects on caches and branch prediction.
Compile time is steadier: its control differs by #change(noise("compile_time", "corpus").total).

== Large functions

#let curve(variant, dimension, e) = run.scaling.find(s => s.variant == variant.name and s.dimension == dimension and s.encoding == e)
#let growth(..which) = curve(..which).time_growth
#let outgrows(variant, dimension, e) = claim(
  encodings.all(other => other == e or growth(variant, dimension, e) > 1.5 * growth(variant, dimension, other)),
  [#times(growth(variant, dimension, e)) against #enc(baseline)'s #times(growth(variant, dimension, baseline))],
)
#let many-throws(e) = curve(cloned, "throws in one try", e).points.last()

We also grow one generated function along #spelled(run.scaling.map(s => s.dimension).dedup().len()) dimensions.
#claim(run.scaling.all(s => s.dimension not in ("depth", "exits", "regions") or s.to == 10 * s.from))[At ten times the size,] #enc("backedge")'s compile time grows faster with the depth of uncloned finallys (#outgrows(uncloned, "depth", "backedge")),
and #enc("dualedge")'s with the exits of one try (#outgrows(cloned, "exits", "dualedge")).
No encoding is linear up to #count(curve(cloned, "regions", baseline).to) regions in sequence: #claim(run.scaling.all(s => s.dimension != "regions" or s.time_growth > 12), span(run.scaling.filter(s => s.dimension == "regions").map(s => s.time_growth), times)).
With #count(many-throws(baseline).size) throws in one try, #enc("unwindedge") takes #times(many-throws("unwindedge").ns / many-throws(baseline).ns) as long as #enc(baseline).
