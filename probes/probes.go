// Package probes holds fourteen passes as textbooks give them for a plain graph. They measure what an
// encoding asks of its passes: each is right on functions that throw but hold no handler, and
// `eh-lab probe` sees what becomes of it on those that do.
//
// A probe is written against package pass, like a user's. It knows that an instruction may throw,
// and that memory must then be up to date, but not where control goes. A test rejects a probe that
// names anything of exception handling.
//
// Each runs at the first point where its input exists, before the pipeline's own passes have done
// its work: on the encoded graph if it needs locals, and otherwise on the first SSA form. Those that
// change the graph wait until straight lines of blocks have been merged, since they look at one block.
// An encoding that changes its graph midway has each run again on the new one. The allocator comes last, as any does.
package probes

import (
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// Probe is a pass, and the kind of thing that it does.
type Probe struct {
	pass.Pass
	Kind string
}

// All lists the probes.
func All() []Probe {
	const (
		forwards  = "forwards"
		backwards = "backwards"
		moves     = "moves code"
		reshapes  = "changes the graph"
	)
	// firstAfter makes the probes that follow the first turn of one of the pipeline's passes.
	firstAfter := func(after string) func(kind, name, summary string, run func(*pass.Context, *ir.Func)) Probe {
		return func(kind, name, summary string, run func(*pass.Context, *ir.Func)) Probe {
			return Probe{pass.Pass{Name: name, Summary: summary, After: after, Early: true, EachStage: true, Bare: true, Run: run}, kind}
		}
	}
	onLocals, onSSA, onLines, last := firstAfter("encode"), firstAfter("promote"), firstAfter("simplify"), firstAfter("re-encode")
	return []Probe{
		onLocals(forwards, "ssa-promote", "promotes locals to SSA values", promoteLocals),
		onSSA(forwards, "sccp", "propagates sparse conditional constants", propagateConstants),
		onSSA(forwards, "forward-stores", "forwards stores to loads across blocks", forwardStores),
		onSSA(backwards, "adce", "removes dead code by control dependence", removeDeadCode),
		onSSA(backwards, "dead-stores", "removes dead stores across blocks", removeDeadStores),
		onLocals(backwards, "share-slots", "shares stack slots by liveness", shareSlots),
		onSSA(moves, "scalar-promote", "hoists out of loops, and keeps their memory in values", hoistAndPromote),
		onSSA(moves, "sink", "sinks instructions towards their uses", sink),
		onLines(reshapes, "split-edges", "splits critical edges", splitCriticalEdges),
		onLines(reshapes, "jump-threading", "threads edges past branches that they decide", threadJumps),
		onLines(reshapes, "merge-tails", "merges equal tails of blocks", mergeTails),
		onLines(reshapes, "unroll", "unrolls each innermost loop once", unrollLoops),
		onSSA(forwards, "value-numbering", "removes what repeats a dominating instruction or check", numberValues),
		last(backwards, "allocate", "colours values with shared locals by liveness", allocate),
	}
}
