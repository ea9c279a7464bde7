// Package throwedges holds what is common to the encodings that have throw edges and leave a finally
// by an exit block: how a region is removed and verified, and their effects for passes that know
// nothing of handlers.
//
// It uses only the API that a plug-in has.
package throwedges

import (
	"fmt"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/internal/exitblock"
)

// RemoveRegion lets what is thrown in r's try pass its cleanup by, and takes away the exit block.
func RemoveRegion(r *ir.Region) {
	eh.SkipCleanup(r)
	exitblock.Remove(r)
}

// Verify checks that f has no guard, that its throw edges are all of one kind, and its exit blocks.
// The IR's own verifier sees to it that each edge is where it must be.
func Verify(f *ir.Func, kind ir.EdgeKind) error {
	if len(f.Regions) > 0 && !f.HasThrowEdges() {
		return fmt.Errorf("region %d has a guard", f.Regions[0].ID)
	}
	for _, b := range f.Blocks {
		if b.Landing() == nil || b.ThrowEdge().Kind() == kind {
			continue
		}
		if kind == ir.EdgeVirtual {
			return fmt.Errorf("the throw edge of block %d is real", b.ID)
		}
		return fmt.Errorf("the throw edge of block %d is virtual", b.ID)
	}
	return exitblock.VerifyWithUnwinds(f)
}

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
