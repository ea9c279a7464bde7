#import "data.typ": *
#import "tables.typ": cost, counterpart, setting-table

= Which findings survive other settings <settings>

#figure(setting-table, scope: "parent", placement: bottom, caption: [
  The second run, on #count(setting("default").corpus.members) methods and the kernels.
  A setting's own effect is on #enc(baseline), against the row that differs from it in that alone.
  The spread is that of the five guard designs, and the last columns are against #enc(baseline) under the same setting.
]) <setting-table>

#let all = side-run.variants
#let own-share(name, over, metric, e) = shift(counterpart(setting(name)), setting(name), over, metric, e)
#let own(name, over, metric) = signed(own-share(name, over, metric, baseline))
#let guards-apart(name) = percent(spread(setting(name), "corpus", "code_size", guarded))
#let choice-cost(name) = row(setting(name), choice, of: side-run).cost

A finding might belong to our runtime, allocator or cloning policy, and not to the encodings.
A second run changes one such choice at a time (@setting-table).
Under `clobber` no register survives into a pad.
`in-memory` keeps a handler's locals wholly in the frame, and `recomputed` derives each block's region when a pass asks.
`whole-ranges` is an allocator that does not split live ranges.
`inexact-paths` turns off the analysis with which liveness ignores the paths through a finally that cannot run.

#claim(side-run.verdicts.all(v => v.choice == choice))[*The choice holds* under all #spelled(all.len()).]
#claim(all.all(v => edged.all(e => found(v, "corpus", "compile_time", e) == "worse")))[
  The finer edges are always slower to compile: #enc("unwindedge") by #span(all.map(v => excess(v, "corpus", "compile_time", "unwindedge")), percent).]

*A clobbering unwinder.*
Ours restores the callee-saved registers; Cranelift's, as introduced, does not @cranelift.
Clobbering them adds #span(encodings.map(e => own-share("clobber", "corpus", "code_size", e)), percent) to each design's code.
#claim(excess(setting("clobber"), "corpus", "code_size", "unwindedge") > excess(setting("default"), "corpus", "code_size", "unwindedge"))[
  It does not help the real edges, whose lag in size grows.]
#claim(most(setting("clobber-no-cloning"), "corpus", "code_size", guarded) == "backedge")[
  Without cloning it singles out #enc("backedge"), at #signed(excess(setting("clobber-no-cloning"), "corpus", "code_size", "backedge")).]

*The nearest call.*
#claim(all.all(v => choice-cost(v.name).ratio <= choice-cost("inexact-paths").ratio))[
  The exit block is cheap partly because we clone finallys and wrote the analysis of exact paths.]
With neither, the guard designs are #guards-apart("inexact-paths") apart in size, and #enc(choice) costs #cost(choice-cost("inexact-paths")):
#claim(choice-cost("inexact-paths").ratio > 1 + side-run.margin / 100)[it is cheap only by its interval.]

*What matters more.*
#claim(all.all(v => own-share("in-memory", "corpus", "code_size", baseline) > spread(v, "corpus", "code_size", encodings)))[
  Writing locals through saves more code than any choice of encoding:]
keeping them in memory changes the size by #own("in-memory", "corpus", "code_size"), and the kernels' instructions by #own("in-memory", "realistic", "instructions").
