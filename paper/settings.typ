#import "data.typ": *
#import "tables.typ": counterpart, setting-table

= Which findings survive other settings <settings>

#figure(setting-table, scope: "parent", placement: bottom, caption: [
  The second run, on #count(setting("default").corpus.members) methods and the kernels.
  A setting's own effect is on #enc(baseline), against the row that differs from it in that alone.
  The spread is that of the five guard designs, and the last columns are against #enc(baseline) under the same setting.
]) <setting-table>

#let all = side-run.variants
#let own(name, over, metric) = signed(shift(counterpart(setting(name)), setting(name), over, metric, baseline))
#let guards-apart(name) = percent(spread(setting(name), "corpus", "code_size", guarded))

A finding might belong to our allocator or our cloning policy, and not to the encodings.
A second run changes one such choice at a time (@setting-table).
`whole-ranges` is an allocator that does not split live ranges.
`inexact-paths` turns off the analysis with which liveness ignores the paths through a finally that cannot run.
`in-memory` keeps a handler's locals wholly in the frame, and `recomputed` derives each block's region when a pass asks.

*What holds* under both allocators, each cloning policy, and with and without exact paths.
#claim(all.all(v => ("factored", "unwindedge").all(e => found(v, "corpus", "compile_time", e) == "worse")))[
  The finer edges are slower to compile: #enc("unwindedge") by #span(all.map(v => excess(v, "corpus", "compile_time", "unwindedge")), percent).]
#claim(all.all(v => excess(v, "corpus", "code_size", "unwindedge") > 0))[Its code is larger, by #span(all.map(v => excess(v, "corpus", "code_size", "unwindedge")), percent),]
#claim(all.all(v => (excess(v, "corpus", "hot_bytes", "unwindedge") < 0) == (v.name != "in-memory")))[and its hot code smaller, unless locals are forced into memory.]
#claim(all.all(v => least(v, "corpus", "code_size", guarded) == baseline or excess(v, "corpus", "code_size", least(v, "corpus", "code_size", guarded)) > -0.0001))[
  No guard design is appreciably smaller than #enc(baseline).]

*What does not.*
#claim(all.all(v => (excess(v, "corpus", "code_size", "factored") < 0) == clones(v)))[#enc("factored") is smaller than #enc(baseline) only with cloning.]
#claim(spread(setting("inexact-paths"), "corpus", "code_size", guarded) > 2 * spread(setting("no-cloning"), "corpus", "code_size", guarded))[
  And the finally's exit is cheap partly because we wrote the analysis of exact paths.]
Without it and without cloning, the guard designs are #guards-apart("inexact-paths") apart in size instead of #guards-apart("no-cloning"),
and #percent(spread(setting("inexact-paths"), "realistic", "instructions", guarded)) in the kernels' instructions.
#claim(shift(setting("no-cloning"), setting("inexact-paths"), "corpus", "code_size", baseline) == 0)[#enc(baseline) does not need that analysis.]

*What matters more.*
#claim(all.all(v => shift(setting("no-cloning"), setting("in-memory"), "corpus", "code_size", baseline) > spread(v, "corpus", "code_size", encodings)))[
  Writing locals through saves more code than any choice of encoding:]
keeping them in memory changes the size by #own("in-memory", "corpus", "code_size"), and the kernels' instructions by #own("in-memory", "realistic", "instructions").
#claim(shift(setting("no-cloning"), setting("whole-ranges"), "realistic", "instructions", baseline) < 0)[Our splitting of live ranges is no clear gain:]
without it the size changes by #own("whole-ranges", "corpus", "code_size"), but the instructions by #own("whole-ranges", "realistic", "instructions").
