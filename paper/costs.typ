#import "data.typ": *
#import "tables.typ": cost-table

= What the choices cost

#figure(cost-table, scope: "parent", caption: [
  #enc(baseline)'s totals, and each other encoding's change; lower is better.
  The corpus's figures are sums, and the others geometric means; compile times are of samples.
  A time has half the width of its 95% interval, which covers the clock but not the choice of programs, and is grey where no difference was found; "=" is identical.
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
#claim(most(uncloned, "realistic", "instructions", guarded) == "backedge")[In the kernels #enc("backedge") executes most,] #signed(excess(uncloned, "realistic", "instructions", "backedge")) without cloning,
and #enc(least(uncloned, "realistic", "instructions", guarded)) least, #signed(excess(uncloned, "realistic", "instructions", least(uncloned, "realistic", "instructions", guarded))).
Giving up cloning changes #enc(baseline)'s own count by #signed(shift(cloned, uncloned, "realistic", "instructions", baseline)), and its corpus's size by #signed(shift(cloned, uncloned, "corpus", "code_size", baseline)).

== What the clock could have shown <power>

#let exposure(variant, name) = group(variant, name).exposure
#let planted = run.planted.scored
#let library-times = rivals.map(e => figures(cloned, "libraries", "run_time").at(e))

#let differing-totals = run.variants.map(v => v.groups.map(g => rivals.filter(e => differs(g.figures.run_time.at(e))).map(e => (v.name, g.name, e)))).join().join()

#claim(differing-totals.all(((variant, name, e)) => name == "stress"))[On the libraries and the kernels, no total of run time differs from #enc(baseline)'s.]
That says little unless a difference could have appeared.
Only #percent(exposure(cloned, "libraries").share) of the libraries' executed instructions lie in functions whose code differs between any two encodings, against #percent(exposure(cloned, "realistic").share) in the kernels;
these are upper bounds, since the difference may lie on a path that never runs.
The libraries pass through an uncloned finally #count(exposure(cloned, "libraries").uncloned_finallys) times with cloning, and #count(exposure(uncloned, "libraries").uncloned_finallys) times without.

Two controls are timed as if they were encodings.
The baseline against itself differs by #change(noise("run_time", "workloads").total) over all programs.
A slowdown of #percent(planted.slowdown), planted in the libraries, measures #change(planted.figure), and #claim(planted.detected)[is detected].
The smallest slowdown of the libraries that this run detects is #span(library-times.map(f => f.ratio / f.lo - 1), percent), by encoding.
That takes runs side by side; from the medians of the runs alone it is #span(rivals.map(e => figures(cloned, "libraries", "run_time_alone").at(e)).map(f => f.ratio / f.lo - 1), percent).
Builds that share a core also share its caches, so misses may weigh more than they do alone.
#let in-kernels = run.planted.groups.find(g => g.over == "realistic")
The kernels are too short to take many turns: there the planted slowdown measures #change(in-kernels.figure), and #claim(not in-kernels.detected)[goes undetected].
The control of compile time differs by #change(noise("compile_time", "corpus").total).

The clock does find a difference where the counts predict one.
#claim(differing-totals == (("no-cloning", "stress", "factored"), ("no-cloning", "stress", "unwindedge")) and excess(uncloned, "stress", "run_time", "unwindedge") < 0)[
  Without cloning, the stress shapes run faster under #enc("factored") and #enc("unwindedge"):]
#change(figures(uncloned, "stress", "run_time").factored) and #change(figures(uncloned, "stress", "run_time").unwindedge), with #percent(-excess(uncloned, "stress", "instructions", "unwindedge")) fewer instructions under the latter.
#claim(found(setting("whole-ranges"), "realistic", "run_time", "backedge") == "worse")[And under one setting of @settings, `whole-ranges`, the kernels are slower under #enc("backedge"):]
#change(figures(setting("whole-ranges"), "realistic", "run_time").backedge).
#let retry(e) = side-by-side("retry", "no-cloning", e) / side-by-side("retry", "no-cloning", baseline) - 1
#claim(retry("resumetargets") < -0.05)[Single kernels can go against #enc(baseline):] without cloning, that run times `retry` at #signed(retry("resumetargets")) under #enc("resumetargets").

== Large functions

#let curve(variant, dimension, e) = run.scaling.find(s => s.variant == variant.name and s.dimension == dimension and s.encoding == e)
#let against-baseline(variant, dimension, e, point) = curve(variant, dimension, e).points.at(point).ns / curve(variant, dimension, baseline).points.at(point).ns
#let deepest(e) = against-baseline(uncloned, "depth", e, -1)
#let many-throws(e) = curve(cloned, "throws in one try", e).points.last()

We also grow one generated function along #spelled(run.scaling.map(s => s.dimension).dedup().len()) dimensions.
#claim(encodings.all(e => e == "backedge" or deepest("backedge") > 1.5 * deepest(e)))[#enc("backedge") alone suffers from the depth of uncloned finallys:]
it takes #times(against-baseline(uncloned, "depth", "backedge", 1)) as long as #enc(baseline) at a depth of #curve(uncloned, "depth", baseline).points.at(1).size, and #times(deepest("backedge")) at #curve(uncloned, "depth", baseline).to.
No encoding is linear up to #count(curve(cloned, "regions", baseline).to) regions in sequence: the last tenfold step costs #claim(run.scaling.all(s => s.dimension != "regions" or s.time_growth > 12), span(run.scaling.filter(s => s.dimension == "regions").map(s => s.time_growth), times)).
With #count(many-throws(baseline).size) throws in one try, #enc("unwindedge") takes #times(many-throws("unwindedge").ns / many-throws(baseline).ns) as long as #enc(baseline).
