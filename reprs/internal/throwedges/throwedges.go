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

// EscapingLocals implements eh.Escaper. What a filter shares with other code stays in memory, as
// with LLVM's localescape.
func EscapingLocals(f *ir.Func) (escaping []*ir.Local) {
	firstUser := map[*ir.Local]*ir.Scope{}
	shared := make([]bool, f.NumLocals())
	for _, b := range f.Blocks {
		filter := b.Scope.Filter()
		for _, v := range b.Values {
			if v.Local == nil || shared[v.Local.ID] {
				continue
			}
			first, seen := firstUser[v.Local]
			if !seen {
				firstUser[v.Local] = filter
			} else if first != filter {
				shared[v.Local.ID] = true
				escaping = append(escaping, v.Local)
			}
		}
	}
	return escaping
}
