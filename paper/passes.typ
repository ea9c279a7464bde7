#import "data.typ": *
#import "tables.typ": probe-table, statement-table

= What a design asks of its passes

#figure(probe-table, scope: "parent", caption: [
  The probes: programs that went wrong in the way that the cell names, out of those that the probe changed; a silent cell may have loud failures too.
  The generator favours shapes that trip passes, so the rates do not predict real code.
  The last four rows count the silent probes when each graph is kept and its description changed (@restating).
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
So we ran the probes again with other descriptions (@matrix, last rows).

#claim(silent-if("none-escape", "unwindedge") == on-locals)[*With no escaping locals, #enc("unwindedge") fails the same two probes,*]
because no edge leads to a filter.
For slot sharing the list must hold even a filter's private locals, which LLVM's outlining of filters also puts out of reach.
#let filtered = named(rival(cloned, "unwindedge").by_kind, "with a filter")
Its advantage is that it needs the rule only in the #percent((filtered.better + filtered.worse + filtered.same) / cloned.corpus.members) of the corpus's methods that have a filter.

#claim(encodings.all(e => silent-if("inside-escape", e) == ()))[*With a longer list, no design fails silently.*]
It is enough to say that every local which a try or a handler touches escapes.
#let still-sharing = encodings.filter(e => silent-if("crossing-escape", e) != ())
#claim(still-sharing.all(e => silent-if("crossing-escape", e) == ("share-slots",)))[
  Listing only those that cross a region's border mends promotion everywhere, but not slot sharing under #each(still-sharing, enc).]
Some pass that does know handlers must then promote those locals, as ours does, or they stay in memory, which costs at least what `in-memory` does in @settings.

#let newly-silent(e) = silent-if("plain-exits", e).filter(p => p not in failing(e, "silent"))
#let exposed = guarded.filter(e => newly-silent(e) != ())

*The finally's exit matters to a pass that ignores effects.*
If a leave and a finally's resume are taken for plain jumps, #claim(exposed.all(e => "dead-stores" in newly-silent(e)))[dead-store elimination fails silently under #each(exposed, enc)\;]
#claim(("implicit", "backedge").all(e => same-set(newly-silent(e), ("dead-stores", "forward-stores", "sink"))))[under the first two, so do store forwarding and sinking.]
#claim(("explicitexit", "factored", "unwindedge").all(e => newly-silent(e) == ()) and exposed.len() == guarded.len() - 1)[
  Only the exit block, which draws the way on to the next handler too, needs no description of them.]

== A check that needs no labels

#figure(statement-table, placement: auto, caption: [
  Go statements that each encoding needs: its _own_, helpers included; the _shared_ compiler's that it runs and some other encoding never does; and the _steady_ part of those, which it runs on both of two corpora.
  All run another #count(statements.common).
]) <statements>

#let total(e) = needs(e).own + needs(e).steady

We chose the probes, and we named the safeguards.
As a check on both, we built the compiler with coverage, and compiled #each(statements.corpora, c => c.trim("dotnet:", at: start)) under each encoding (@statements).
#claim(("factored", "unwindedge").all(e => guarded.all(g => total(e) > total(g))))[
  This count favours the coarse designs: #enc(baseline) needs #total(baseline) statements, and #enc("unwindedge") #total("unwindedge").]
#claim(named(run.contestants, "unwindedge").safeguards.len() < named(run.contestants, baseline).safeguards.len())[Counting safeguards favours the fine ones.]
So fine edges do not make a compiler smaller.
They move the knowledge of exceptions out of the questions that each pass must remember to ask, and into code that keeps the edges.
The count is rough: it omits what all encodings run, such as the write-through that #enc("unwindedge") needs for filters alone, and a compiler built for one design would differ.
