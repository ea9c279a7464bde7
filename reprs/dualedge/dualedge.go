package dualedge

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Encoding implements eh.Encoding.
type Encoding struct{}

// Name implements eh.Encoding.
func (Encoding) Name() string { return "dualedge" }

// Safeguards implements eh.Encoding.
func (Encoding) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.HandlerLocals, eh.HandlerLiveness, eh.FinallyLiveness, eh.HandlerMemory, eh.HandlerLoops}
}

// Encode implements eh.Encoding.
func (Encoding) Encode(f *ir.Func) {
	for _, ends := range eh.FindEnds(f) {
		for _, leave := range ends.Leaves {
			for _, resume := range ends.Resumes {
				resume.AddEdge(leave.Continuation)
			}
		}
	}
}

// RemoveRegion implements eh.Encoding. What the finally passes on must now come by the leave's edge.
func (Encoding) RemoveRegion(_ *ir.Func, r *ir.Region) {
	resume := findResume(r)
	for resume != nil && len(resume.Succs) > 0 {
		e := resume.Out(len(resume.Succs) - 1)
		for _, phi := range e.To().Phis() {
			if arg := phi.Args[e.PredIndex()]; arg.Op != ir.OpUndef {
				phi.Args[1-e.PredIndex()] = arg
			}
		}
		e.Remove()
	}
}

// findResume searches r's finally, which no edge leaves but its resume's.
func findResume(r *ir.Region) *ir.Block {
	if !r.HasFinally() {
		return nil
	}
	seen := map[*ir.Block]bool{}
	for work := []*ir.Block{r.FinallyBody()}; len(work) > 0; work = work[1:] {
		b := work[0]
		if b.Scope == r.Handlers[0] && b.Term().Op == ir.OpResume {
			return b
		}
		if !seen[b] {
			seen[b] = true
			work = append(work, b.Succs...)
		}
	}
	return nil
}

// Verify implements eh.Encoding.
func (Encoding) Verify(f *ir.Func) error {
	for _, ends := range eh.FindEnds(f) {
		for _, leave := range ends.Leaves {
			if !leave.PassesFinallyUnseen() {
				return fmt.Errorf("the leave in block %d has no edge to its continuation", leave.ID)
			}
			if len(ends.Resumes) > 0 && !slices.Contains(leave.Continuation.Preds, ends.Resumes[0]) {
				return fmt.Errorf("the finally's resume does not list the continuation of the leave in block %d", leave.ID)
			}
		}
		for _, resume := range ends.Resumes {
			if len(resume.Succs) != len(ends.Leaves) {
				return fmt.Errorf("the resume in block %d has %d targets for %d leaves", resume.ID, len(resume.Succs), len(ends.Leaves))
			}
		}
	}
	return nil
}
