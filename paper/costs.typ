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

The last five columns of @costs differ only in this choice.

*Finer edges cost compile time.*
#claim(("factored", "unwindedge").all(e => found(cloned, "corpus", "compile_time", e) == "worse"))[
  #enc("factored") takes #by("compile_time", "factored") longer than #enc(baseline), and #enc("unwindedge") #by("compile_time", "unwindedge") longer,]
with #times(1 + corpus("blocks", "unwindedge")) the blocks and #times(1 + corpus("phis", "unwindedge")) the phis.
But only methods with handlers pay.
#claim(edged.all(e => excess(cloned, "libraries", "compile_time", e) < corpus("compile_time", e) / 2))[
  On samples of all the functions that the libraries reach, the cost is much lower:]
#change(figures(cloned, "libraries", "compile_time").factored) and #change(figures(cloned, "libraries", "compile_time").unwindedge).

*Neither way round escapes the trade.*
#claim(0 < corpus("compile_time", "lateunwind") and corpus("compile_time", "lateunwind") < corpus("compile_time", "unwindedge") / 2)[
  Drawing the edges late saves most of that time: #enc("lateunwind") takes #by("compile_time", "lateunwind") longer than #enc(baseline).]
But most passes then see guards, and it is nearly as fragile as they are (@fragility).
#claim(most(cloned, "corpus", "compile_time", encodings) == "calledge")[
  #enc("calledge") is the slowest of all, at #signed(corpus("compile_time", "calledge")):] it trades each check's edge for a branch and a second block.

*Finer edges buy little code.*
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

#claim((cloned, uncloned).all(v => rivals.all(e => not differs(figures(v, "libraries", "run_time").at(e)))))[
  On the libraries no total of run time differs from #enc(baseline)'s.]
That says little unless a difference could have appeared.
Only #percent(exposure(cloned, "libraries").share) of their executed instructions lie in functions whose code differs between any two encodings, against #percent(exposure(cloned, "realistic").share) in the kernels;
these are upper bounds, since the difference may lie on a path that never runs.

Two controls are timed as if they were encodings.
The baseline against itself differs by #change(noise("run_time", "workloads").total) over all programs, and in compile time by #change(noise("compile_time", "corpus").total).
A slowdown of #percent(planted.slowdown), planted in the libraries, measures #change(planted.figure), and #claim(planted.detected)[is detected].
The smallest slowdown of the libraries that this run detects is #span(library-times.map(f => f.ratio / f.lo - 1), percent), by encoding.
Builds that share a core also share its caches, so misses may weigh more than they do alone.
#claim(found(blind, "stress", "run_time", "unwindedge") == "better")[
  Where the counts predict a large difference the clock finds it, as it does in @blind.]

== Large functions

#let curve(dimension, e) = race-run.scaling.find(s => s.dimension == dimension and s.encoding == e)
#let many-throws(e) = curve("throws in one try", e).points.last()

The third run also grows one generated function along #spelled(race-run.scaling.map(s => s.dimension).dedup().len()) dimensions.
With #count(many-throws(baseline).size) throws in one try, #enc("unwindedge") takes #times(many-throws("unwindedge").ns / many-throws(baseline).ns) as long as #enc(baseline).
