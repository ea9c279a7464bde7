package explicitexit

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/internal/exitblock"
)

// Encoding implements eh.Encoding.
type Encoding struct{}

// Name implements eh.Encoding.
func (Encoding) Name() string { return "explicitexit" }

// Safeguards implements eh.Encoding.
func (Encoding) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.HandlerLocals, eh.HandlerLiveness, eh.HandlerMemory, eh.HandlerLoops}
}

// Encode implements eh.Encoding.
func (Encoding) Encode(f *ir.Func) {
	for _, ends := range eh.FindEnds(f) {
		r := ends.Region
		if r.HasFinally() {
			exitblock.Add(f, ends)
			continue
		}
		if len(ends.Resumes) == 0 || r.Handlers[0].Kind == ir.ScopeFault {
			continue
		}
		unwind := exitblock.NewUnwind(f, r)
		for _, resume := range ends.Resumes {
			resume.AddVirtualEdge(catchOf(resume.Scope))
			resume.AddVirtualEdge(unwind)
		}
	}
}

func catchOf(filter *ir.Scope) *ir.Block {
	handlers := filter.Region.Handlers
	return handlers[slices.Index(handlers, filter)+1].Entry
}

// RemoveRegion implements eh.Encoding.
func (Encoding) RemoveRegion(_ *ir.Func, r *ir.Region) { exitblock.Remove(r) }

// Verify implements eh.Encoding.
func (Encoding) Verify(f *ir.Func) error {
	for _, ends := range eh.FindEnds(f) {
		if ends.Region.HasFinally() {
			if err := exitblock.Verify(ends); err != nil {
				return err
			}
			continue
		}
		for _, resume := range ends.Resumes {
			if !hasItsEdges(resume) {
				return fmt.Errorf("the resume in block %d does not lead to its region's exit", resume.ID)
			}
		}
	}
	return nil
}

// hasItsEdges takes the resume of a fault or a filter.
func hasItsEdges(resume *ir.Block) bool {
	if resume.Scope.Kind == ir.ScopeFault {
		return len(resume.Succs) == 0
	}
	succs := resume.VirtualSuccs()
	return len(succs) == 2 && succs[0] == catchOf(resume.Scope) && exitblock.IsUnwind(succs[1], resume.Scope.Region)
}
