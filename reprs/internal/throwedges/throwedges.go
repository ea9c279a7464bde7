// Package throwedges states, for passes that know nothing of handlers, the effects of the encodings
// that have throw edges and leave a finally by an exit block.
//
// It uses only the API that a plug-in has.
package throwedges

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// ExitEffects implements eh.Describer. A leave, a dispatch and a cleanup's resume are plain jumps:
// edges lead wherever they go.
func ExitEffects(b *ir.Block) eh.Effects {
	switch op := b.Term().Op; {
	case op == ir.OpUnwind || op == ir.OpPick:
		return eh.Effects{Throws: true} // the exception may go on to the caller
	case op == ir.OpResume && b.Scope.Kind == ir.ScopeFilter:
		return eh.Opaque() // it returns to the unwinder
	}
	return eh.Effects{}
}

// EntryEffects implements eh.Describer. Filters, the callers' too, run between a throw and its landing.
func EntryEffects(b *ir.Block) eh.Effects {
	lands := eh.IsLanding(b)
	return eh.Effects{Reads: lands, Writes: lands}
}

// EscapingLocals implements eh.Escaper. In LLVM a filter is a function of its own: what it shares
// escapes through localescape, and its other locals are not in the frame that a pass sees.
func EscapingLocals(f *ir.Func) (escaping []*ir.Local) {
	for _, b := range f.Blocks {
		if b.Scope.Filter() == nil {
			continue
		}
		for _, v := range b.Values {
			if v.Local != nil {
				escaping = append(escaping, v.Local)
			}
		}
	}
	return escaping
}
