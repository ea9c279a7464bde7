#import "data.typ": *
#import "tables.typ": probe-table

= What a design asks of its passes

#figure(probe-table, scope: "parent", caption: [
  The probes: programs that went wrong in the way that the cell names, out of those that the probe changed; a silent cell may have loud failures too.
  The generator favours shapes that trip passes, so the rates do not predict real code.
]) <matrix>

Our own passes survive every encoding, because we made them.
To see what that takes, we add _probes_: #spelled(probes.len()) textbook passes for a plain graph, chosen before any was run.
A probe sees blocks, edges (all alike), dominators, loops, liveness and each instruction's effects.
It knows that an instruction may throw, but not where control then goes, and it must be right on functions without handlers.
Each is tried alone on #count(run.probe_matrix.programs) programs, with and without cloning.
A failure is _loud_ if the IR's verifier or a crash always reports it, and _silent_ if a program at least once passes the verifier and then misbehaves.

An encoding also _describes_ itself, in the words that any compiler has for a call.
A leave that steps over a finally is said to read and write memory and to throw.
#enc("factored") and #enc("unwindedge") say that the locals which a filter touches _escape_, as if their addresses were taken.

== Which passes fail

#let always-right = probes.filter(p => encodings.all(e => cell(p, e).outcome == "right"))
#let reshaping = run.probe_matrix.passes.filter(p => p.kind == "changes the graph").map(p => p.name)

@matrix has the outcome.
Of the #spelled(probes.len()) probes, #spelled(always-right.len()) are right everywhere.
#claim(encodings.all(e => failing(e, "silent") == if e == "unwindedge" { () } else { on-locals }))[
  The two that work on locals, promotion to SSA and the sharing of stack slots, fail silently under every design but #enc("unwindedge"), and no other probe does under any.]
They have one main cause: a handler sees the locals as they were at the throw, and the edge starts somewhere else.
#claim(on-locals.all(p => guarded.all(e => cell(p, "factored").silent < cell(p, e).silent)))[#enc("factored") fails silently on fewer programs, which only makes its bugs harder to find.]

#claim(encodings.all(e => failing(e, "loud").all(p => p in reshaping)))[The loud failures all come from passes that change the graph.]
They split an edge that no jump follows, merge blocks of different regions, copy half a region, or give one way into a finally a copy of its own.
#claim(guarded.all(e => failing(e, "loud").len() >= failing(baseline, "loud").len()))[
  Drawing more of a finally's edges removes none of them:] #enc(baseline) has #spelled(failing(baseline, "loud").len()), and #enc("explicitexit") #spelled(failing("explicitexit", "loud").len()).
#claim(failing("unwindedge", "loud") == ("jump-threading",))[The one failure of #enc("unwindedge")] comes from our rule that all leaves enter one finally, which LLVM does not have.

== A worked example

#let witness = cell("ssa-promote", "factored").witness
#let program = read(folder + "/witnesses/ssa-promote.factored.ehir").split("\n").filter(line => not line.starts-with(";"))

#figure(placement: auto, kind: image, box(align(left, text(size: 7pt, raw(block: true, program.join("\n").trim())))), caption: [
  The run's reduced witness for `ssa-promote` under #enc("factored"), in the neutral form.
  Expected: #witness.expected. With the probe: #witness.actual.
]) <witness>

#claim(program.join().match(regex("check bounds \\d+\\s+set \\S+, 1\\s+leave .* = get ")) != none and witness.expected.starts-with("prints nothing"))[
  In @witness the check throws before the local is set, so the catch must find it zero and print nothing.]
Under #enc("factored") the catch's one predecessor is the whole block of the try.
Promotion takes the value at that block's end, which is 1, and the program prints.
The result is valid SSA, so no verifier objects.
A guard design errs the other way: it gives the catch the value from before the try, which happens to be right here, and is wrong once the two lines change places.
Under #enc("unwindedge") the check ends its block, and the textbook algorithm is right in either order.

== How far this rests on the descriptions <restating>

The descriptions are ours, and unlike the probes they were not fixed in advance.
So @matrix measures a graph together with what we said of it, and cannot rank the graphs alone.
#enc("unwindedge") hides the locals of filters from the probes, and the guard designs say that a leave over a finally is a call; nothing charges either for that.
The lab can also run the probes on the bare graph, with no description, but these two runs did not.
