#import "data.typ": *
#import "tables.typ": blind-table

= If the passes stay blind <blind>

#figure(blind-table, placement: auto, caption: [
  What the blind build adds to each design's own figures, and its cost there against the cheapest.
]) <blind-table>

#let growth(e) = shift(cloned, blind, "corpus", "code_size", e)
#let blind-verdict = verdict(blind)

A team may prefer to keep all knowledge of handlers in one place.
In the _blind build_ no pass asks a safeguard, and each encoding has the cheapest defences that we could find:
it describes its instructions as one would a call, lets some locals escape, and rewrites the function before allocation.
#claim(list-of(blind.failures) == ())[Every program is then right under every design, and no probe is silent.]

#claim(guarded.all(e => edged.all(finer => growth(e) > growth(finer))))[Now the graph shows in the code] (@blind-table).
With a guard, every local that is live into a handler stays in memory, and the corpus grows by #span(guarded.map(growth), percent).
#claim(least(blind, "corpus", "code_size", encodings) == "calledge")[#enc("calledge") loses least, #percent(growth("calledge")).]
#claim(("lateunwind", "unwindedge", "calledge").all(e => found(blind, "realistic", "run_time", e) == "better"))[
  The kernels run faster with real edges:] against #enc(baseline),
#change(figures(blind, "realistic", "run_time").lateunwind) under #enc("lateunwind") and #change(figures(blind, "realistic", "run_time").calledge) under #enc("calledge").
But the libraries spend little time in such code: there #enc("calledge") measures #change(figures(blind, "libraries", "run_time").calledge).
Nobody is fragile here, so cost alone decides, and compile time still counts.
The rule takes #enc(blind-verdict.choice)#if list-of(blind-verdict.equally_good) != () [, and finds #each(blind-verdict.equally_good, enc) equally good].
