package parts

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// ExitEffects implements eh.Describer. It states the least that is true: a terminator whose edges
// lead wherever it goes does nothing.
func (Of[S, E]) ExitEffects(b *ir.Block) eh.Effects {
	switch b.Term().Op {
	case ir.OpGuard:
		return eh.Effects{Throws: true} // its edges stand for every throw in the try
	case ir.OpUnwind, ir.OpPick:
		return eh.Effects{Throws: true} // the exception may go on to the caller
	case ir.OpLeave:
		if b.PassesFinallyUnseen() {
			return eh.Opaque() // it calls the finally
		}
	case ir.OpResume:
		return resumeEffects(b)
	}
	return eh.Effects{}
}

func resumeEffects(b *ir.Block) eh.Effects {
	targets := b.NormalSuccs()
	switch {
	case len(targets) == 0:
		return eh.Opaque() // no edge says what runs next
	case targets[0].Region == b.Scope.Region || b.Scope.Entry == nil:
		return eh.Effects{} // an exception goes on from a block of its own, if there is one
	}
	return eh.Effects{Throws: true}
}

// EntryEffects implements eh.Describer. The edge from a guard steps over the try. Filters, the callers'
// too, run between any throw and its landing.
func (Of[S, E]) EntryEffects(b *ir.Block) eh.Effects {
	if !eh.IsLanding(b) {
		return eh.Effects{}
	}
	interrupts := slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return pred.Landing() == b })
	return eh.Effects{Reads: true, Writes: true, Interrupts: interrupts}
}
