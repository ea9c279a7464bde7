#import "data.typ": *
#import "tables.typ": probe-table

= Fragility <fragility>

#figure(probe-table, scope: "parent", caption: [
  Of #count(run.probe_matrix.programs) programs, how many each probe silently miscompiles, and in brackets on how many it fails loudly.
  Fragility is the share that at least one probe silently miscompiles.
  The programs are made to trip passes, so it ranks the designs and does not predict a rate in real code.
]) <matrix>

Our own passes survive every encoding, because we made them.
To see what that takes, we add _probes_: #count(probes.len()) textbook passes for a plain graph.
A probe sees the bare graph: blocks, edges (all alike), dominators, loops, liveness and each instruction's effects.
It knows that an instruction may throw, but not where control then goes, and it must be right on functions without handlers.
Each is tried alone, with and without cloning, on programs that were chosen because a handler runs in them.
A failure is _loud_ if the IR's verifier or a crash reports it, and _silent_ if the program passes the verifier and then misbehaves.
Fragility is a union over the probes, so two with one cause count once.

== What fails where

#let frail(e, ..view) = whole-percent(fragility(e, ..view))
#let entering = ("resumetargets", "explicitexit")
#let stepping-over = ("implicit", "backedge", "dualedge")

*Enter the finally.*
#claim(entering.all(e => stepping-over.all(other => fragility(e) < fragility(other))))[
  The three designs in which a leave steps over the finally are the most fragile] (@matrix).
#claim(fragility(baseline) - fragility("dualedge") < 0.05)[Adding the resume's edges beside that one, as #enc("dualedge") does, hardly helps.]
#claim(cell("dead-stores", "resumetargets").outcome == "silent" and cell("dead-stores", "explicitexit").outcome == "right")[
  #enc("resumetargets") has no edge for a finally that goes on unwinding.]
So a store in the finally seems dead if every continuation overwrites it, though an outer catch reads it.
The exit block of #enc("explicitexit") has that edge.

*Start the edge at the throw.*
A handler sees the locals as they were at the throw, and a guard's edge starts somewhere else.
In @witness the catch must find the local set; promotion gives it the value from before the try.
The result is valid SSA, so no verifier objects.
#claim(fragility(choice) - fragility("lateunwind") < 0.05 and cell("allocate", "lateunwind").outcome == "right")[
  Drawing the edges late protects the allocator and little else.]
#claim(cell("value-numbering", "unwindedge").outcome == "silent" and guarded.all(e => cell("value-numbering", e).outcome == "right"))[
  Edges from throws bring a hole of their own:] a check that failed dominates its catch, where value numbering takes it to have passed.
#claim(cell("value-numbering", "calledge").outcome == "right")[As a branch it does not.]

*No edge models a filter,* which runs before any is taken.
#claim(fragility("calledge", view: "without_filters") == 0)[Without filters no probe is silent under #enc("calledge"),]
and #enc("unwindedge") falls to #frail("unwindedge", view: "without_filters"), but #enc(choice) only to #frail(choice, view: "without_filters").

#let witness = cell("ssa-promote", choice).witness
#let program = read(folder + "/witnesses/ssa-promote." + choice + ".ehir").split("\n").filter(line => not line.starts-with(";"))

#figure(placement: auto, kind: image, box(align(left, text(size: 7pt, raw(block: true, program.join("\n").trim())))), caption: [
  The run's reduced witness for `ssa-promote` under #enc(choice), in the neutral form.
  Expected: #witness.expected. With the probe: #witness.actual.
]) <witness>

== What it can and cannot say

#let lead-without(probe) = fragility-without(probe, "resumetargets") - fragility-without(probe, choice)
#let cloned-shares = guarded.map(e => fragility(e, view: "with_cloning"))

Fragility cannot be lowered by describing a graph cautiously, since the probes ignore descriptions, nor by being wrong on the hard programs, which count as failed.
It does depend on the probes.
Twelve were fixed before any result was known; `allocate` and `value-numbering` were added for known failures, one with guards and one without.
#claim(probes.all(p => guarded.all(e => fragility-without(p, choice) <= fragility-without(p, e))))[
  With any one left out, #enc(choice) is still the least fragile guard design.]
#claim(probes.all(p => (lead-without(p) < 0.02) == (p == "dead-stores")))[But its lead over #enc("resumetargets") rests on `dead-stores`:]
without that it is #fixed(100 * lead-without("dead-stores"), 0) point.
#claim(calc.max(..cloned-shares) - calc.min(..cloned-shares) < 0.1)[
  And the finally's exit matters only where a finally survives. With cloning always on, the guard designs lie at #span(cloned-shares, whole-percent).]
Loud failures do not count, since a verifier finds them, but they are work all the same:
#enc(choice) has them on #frail(choice, view: "loud") of the programs, #enc(baseline) on #frail(baseline, view: "loud") and #enc("calledge") on #frail("calledge", view: "loud").
