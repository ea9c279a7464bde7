package dualedge

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// ExitEffects implements eh.Describer.
func (Encoding) ExitEffects(b *ir.Block) eh.Effects {
	switch {
	case b.IsGuard():
		return eh.Effects{Throws: true} // its edges stand for every throw in the try
	case b.LeavesThroughFinally():
		return eh.Opaque() // it calls the finally
	case b.Term().Op == ir.OpResume:
		return eh.Effects{Throws: true} // it may go on with an exception, which has no edge
	}
	return eh.Effects{}
}

// EntryEffects implements eh.Describer. The edge to a pad steps over the try and the filters.
func (Encoding) EntryEffects(b *ir.Block) eh.Effects {
	return eh.Effects{Reads: b.IsPad(), Writes: b.IsPad()}
}
