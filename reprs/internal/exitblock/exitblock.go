// Package exitblock is one way to leave a finally, which several encodings share. Each leave has an
// edge into the finally, and that ends in the region's one exit block, which switches on the pending leave.
//
// It uses only the API that a plug-in has.
package exitblock

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Add routes the leaves of a region with a finally through it, and on through a new exit block.
func Add(f *ir.Func, ends eh.Ends) {
	r := ends.Region
	for _, leave := range ends.Leaves {
		leave.Redirect(0, r.FinallyBody())
	}
	for _, resume := range ends.Resumes {
		unwind := NewUnwind(f, r)
		dispatch := newExit(f, r, ir.OpDispatch)
		resume.AddEdge(dispatch)
		dispatch.AddEdge(unwind)
		for _, leave := range ends.Leaves {
			dispatch.AddEdge(leave.Continuation)
		}
	}
}

// AddWithUnwinds does that for every finally of f, and also leads each fault to an unwind block. Those
// are the places from which throw edges take an exception on.
func AddWithUnwinds(f *ir.Func) {
	for _, ends := range eh.FindEnds(f) {
		switch ends.Region.Handlers[0].Kind {
		case ir.ScopeFinally:
			Add(f, ends)
		case ir.ScopeFault:
			for _, resume := range ends.Resumes {
				resume.AddEdge(NewUnwind(f, ends.Region))
			}
		}
	}
}

// NewUnwind makes a block that goes on with the exception in flight in r.
func NewUnwind(f *ir.Func, r *ir.Region) *ir.Block { return newExit(f, r, ir.OpUnwind) }

func newExit(f *ir.Func, r *ir.Region, op ir.Op) *ir.Block {
	b := f.NewBlock(r.Outer)
	b.End(op, nil)
	b.Region = r
	return b
}

// Remove gives each leave of r its edge to its continuation back.
func Remove(r *ir.Region) {
	if !r.HasFinally() {
		return
	}
	// From the last, so that no edge of the exit block has to move up.
	for _, leave := range slices.Backward(slices.Clone(r.FinallyBody().Preds)) {
		if next := leave.Continuation; next != nil {
			next.In(0).Remove()
			leave.Redirect(0, next)
		}
	}
}

// Verify checks what Add made of a region with a finally.
func Verify(ends eh.Ends) error {
	for _, leave := range ends.Leaves {
		if leave.Succs[0] != ends.Region.FinallyBody() {
			return fmt.Errorf("the leave in block %d has no edge to its finally", leave.ID)
		}
	}
	for _, resume := range ends.Resumes {
		if !reachesExit(resume, ends) {
			return fmt.Errorf("the resume in block %d does not lead to its region's exit", resume.ID)
		}
	}
	return nil
}

// VerifyWithUnwinds checks what AddWithUnwinds made.
func VerifyWithUnwinds(f *ir.Func) error {
	for _, ends := range eh.FindEnds(f) {
		switch ends.Region.Handlers[0].Kind {
		case ir.ScopeFinally:
			if err := Verify(ends); err != nil {
				return err
			}
		case ir.ScopeFault:
			for _, resume := range ends.Resumes {
				if next := resume.NormalSuccs(); len(next) != 1 || !IsUnwind(next[0], ends.Region) {
					return fmt.Errorf("the fault's resume in block %d does not lead to an unwind block", resume.ID)
				}
			}
		}
	}
	return nil
}

// IsUnwind reports whether b goes on with the exception in flight in r.
func IsUnwind(b *ir.Block, r *ir.Region) bool { return b.Region == r && b.Term().Op == ir.OpUnwind }

func reachesExit(resume *ir.Block, ends eh.Ends) bool {
	if len(resume.NormalSuccs()) != 1 {
		return false
	}
	r := ends.Region
	exit := resume.Succs[0]
	if exit.Region != r || exit.Term().Op != ir.OpDispatch || len(exit.NormalSuccs()) != 1+len(ends.Leaves) {
		return false
	}
	strays := func(leave *ir.Block) bool {
		return leave.Continuation == nil || len(leave.Continuation.Preds) != 1 || leave.Continuation.Preds[0] != exit
	}
	hasPad := r.Handlers[0].Entry != nil
	return (!hasPad || IsUnwind(exit.Succs[0], r)) && !slices.ContainsFunc(ends.Leaves, strays)
}
