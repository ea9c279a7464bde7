package explicitexit

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// ExitEffects implements eh.Describer. A leave, a dispatch and a finally's resume are plain jumps:
// edges lead wherever they go.
func (Encoding) ExitEffects(b *ir.Block) eh.Effects {
	switch op := b.Term().Op; {
	case op == ir.OpGuard:
		return eh.Effects{Throws: true} // its edges stand for every throw in the try
	case op == ir.OpUnwind || op == ir.OpResume && b.Scope.Kind == ir.ScopeFault:
		return eh.Effects{Throws: true}
	case op == ir.OpResume && b.Scope.Kind == ir.ScopeFilter:
		return eh.Opaque() // the finallys below run before its catch
	}
	return eh.Effects{}
}

// EntryEffects implements eh.Describer. The edge to a pad steps over the try and the filters.
func (Encoding) EntryEffects(b *ir.Block) eh.Effects {
	return eh.Effects{Reads: b.IsPad(), Writes: b.IsPad()}
}
