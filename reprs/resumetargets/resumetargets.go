package resumetargets

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Encoding implements eh.Encoding.
type Encoding struct{}

// Name implements eh.Encoding.
func (Encoding) Name() string { return "resumetargets" }

// Safeguards implements eh.Encoding.
func (Encoding) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.HandlerLocals, eh.HandlerLiveness, eh.HandlerMemory, eh.HandlerLoops}
}

// Encode implements eh.Encoding.
func (Encoding) Encode(f *ir.Func) {
	for _, ends := range eh.FindEnds(f) {
		for _, leave := range ends.Leaves {
			leave.Redirect(0, ends.Region.FinallyBody())
			for _, resume := range ends.Resumes {
				resume.AddEdge(leave.Continuation)
			}
		}
	}
}

// RemoveRegion implements eh.Encoding.
func (Encoding) RemoveRegion(_ *ir.Func, r *ir.Region) {
	if !r.HasFinally() {
		return
	}
	for _, leave := range slices.Backward(slices.Clone(r.FinallyBody().Preds)) {
		if next := leave.Continuation; next != nil {
			next.In(0).Remove()
			leave.Redirect(0, next)
		}
	}
}

// Verify implements eh.Encoding.
func (Encoding) Verify(f *ir.Func) error {
	for _, ends := range eh.FindEnds(f) {
		for _, leave := range ends.Leaves {
			if leave.Succs[0] != ends.Region.FinallyBody() {
				return fmt.Errorf("the leave in block %d has no edge to its finally", leave.ID)
			}
			if len(ends.Resumes) > 0 && (leave.Continuation == nil || !slices.Equal(leave.Continuation.Preds, ends.Resumes)) {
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
