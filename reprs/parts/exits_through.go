package parts

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// ResumeTargets gives each leave an edge into the finally, and the finally's resume one to each continuation.
type ResumeTargets struct{}

func (ResumeTargets) String() string { return "edges to where control goes on" }

// Safeguards implements Exit.
func (ResumeTargets) Safeguards() []eh.Safeguard { return nil }

// Connect implements Exit.
func (ResumeTargets) Connect(f *ir.Func, ends eh.Ends, unwinds bool) {
	enterFinally(ends)
	for _, resume := range ends.Resumes {
		if unwinds && resume.Scope.IsCleanup() {
			resume.AddEdge(newExit(f, ends.Region, ir.OpUnwind))
		}
		for _, leave := range ends.Leaves {
			resume.AddEdge(leave.Continuation)
		}
	}
}

// Disconnect implements Exit.
func (ResumeTargets) Disconnect(r *ir.Region) { stepOverFinally(r) }

// Verify implements Exit.
func (ResumeTargets) Verify(ends eh.Ends) error {
	if err := verifyEntered(ends); err != nil {
		return err
	}
	for _, resume := range ends.Resumes {
		unwinds := ends.Region.Guard == nil && resume.Scope.IsCleanup()
		if err := verifyTargets(resume, ends, unwinds); err != nil {
			return err
		}
	}
	return nil
}

// ExitBlock gives each leave an edge into the finally. That ends in the region's one exit block, which
// switches on the pending leave. Under a guard, a filter's resume leads to its catch and to the unwinding arm.
type ExitBlock struct{}

func (ExitBlock) String() string { return "one block that switches" }

// Safeguards implements Exit.
func (ExitBlock) Safeguards() []eh.Safeguard { return nil }

// Connect implements Exit.
func (ExitBlock) Connect(f *ir.Func, ends eh.Ends, unwinds bool) {
	enterFinally(ends)
	if len(ends.Resumes) == 0 {
		return
	}
	r := ends.Region
	switch kind := r.Handlers[0].Kind; {
	case kind == ir.ScopeFinally:
		unwind := newExit(f, r, ir.OpUnwind)
		dispatch := newExit(f, r, ir.OpDispatch)
		ends.Resumes[0].AddEdge(dispatch)
		dispatch.AddEdge(unwind)
		for _, leave := range ends.Leaves {
			dispatch.AddEdge(leave.Continuation)
		}
	case kind == ir.ScopeFault && unwinds:
		ends.Resumes[0].AddEdge(newExit(f, r, ir.OpUnwind))
	case kind != ir.ScopeFault && !unwinds:
		unwind := newExit(f, r, ir.OpUnwind)
		for _, resume := range ends.Resumes {
			resume.AddVirtualEdge(catchOf(resume.Scope))
			resume.AddVirtualEdge(unwind)
		}
	}
}

// AddUnwinds turns what Connect drew without unwinds into what it would have drawn with them.
func (exit ExitBlock) AddUnwinds(f *ir.Func) {
	for _, ends := range eh.FindEnds(f) {
		if ends.Region.HasFinally() {
			continue
		}
		for _, resume := range ends.Resumes {
			for len(resume.Succs) > 0 {
				resume.RemoveEdge(0)
			}
		}
		exit.Connect(f, ends, true)
	}
}

// Disconnect implements Exit.
func (ExitBlock) Disconnect(r *ir.Region) { stepOverFinally(r) }

// Verify implements Exit.
func (ExitBlock) Verify(ends eh.Ends) error {
	if err := verifyEntered(ends); err != nil {
		return err
	}
	for _, resume := range ends.Resumes {
		if !reachesExit(resume) {
			return fmt.Errorf("the resume in block %d does not lead to its region's exit", resume.ID)
		}
		if ends.Region.HasFinally() {
			return verifyTargets(resume.Succs[0], ends, true)
		}
	}
	return nil
}

func reachesExit(resume *ir.Block) bool {
	r := resume.Scope.Region
	targets := resume.NormalSuccs()
	switch kind := resume.Scope.Kind; {
	case kind == ir.ScopeFinally:
		return len(targets) == 1 && isExit(targets[0], r, ir.OpDispatch)
	case kind == ir.ScopeFault && r.Guard == nil:
		return len(targets) == 1 && isExit(targets[0], r, ir.OpUnwind)
	case kind == ir.ScopeFilter && r.Guard != nil:
		virtual := resume.VirtualSuccs()
		return len(virtual) == 2 && virtual[0] == catchOf(resume.Scope) && isExit(virtual[1], r, ir.OpUnwind)
	}
	return len(targets) == 0
}

func catchOf(filter *ir.Scope) *ir.Block {
	handlers := filter.Region.Handlers
	return handlers[slices.Index(handlers, filter)+1].Entry
}

func newExit(f *ir.Func, r *ir.Region, op ir.Op) *ir.Block {
	b := f.NewBlock(r.Outer)
	b.End(op, nil)
	b.Region = r
	return b
}

func isExit(b *ir.Block, r *ir.Region, op ir.Op) bool { return b.Region == r && b.Term().Op == op }

func enterFinally(ends eh.Ends) {
	for _, leave := range ends.Leaves {
		leave.Redirect(0, ends.Region.FinallyBody())
	}
}

func stepOverFinally(r *ir.Region) {
	if !r.HasFinally() {
		return
	}
	// From the last, so that no edge from the finally's end has to move up.
	for _, leave := range slices.Backward(slices.Clone(r.FinallyBody().Preds)) {
		if next := leave.Continuation; next != nil {
			next.In(0).Remove()
			leave.Redirect(0, next)
		}
	}
}

func verifyEntered(ends eh.Ends) error {
	for _, leave := range ends.Leaves {
		if leave.Succs[0] != ends.Region.FinallyBody() {
			return fmt.Errorf("the leave in block %d has no edge to its finally", leave.ID)
		}
	}
	return nil
}

// verifyTargets checks that the end of a handler leads to its unwinding arm, if it should, and then to the continuations.
func verifyTargets(end *ir.Block, ends eh.Ends, unwinds bool) error {
	targets := end.NormalSuccs()
	if unwinds {
		hasPad := ends.Region.Handlers[0].Entry != nil
		if len(targets) == 0 || hasPad && !isExit(targets[0], ends.Region, ir.OpUnwind) {
			return fmt.Errorf("block %d does not lead first to its region's unwind block", end.ID)
		}
		targets = targets[1:]
	}
	if len(targets) != len(ends.Leaves) {
		return fmt.Errorf("block %d has %d targets for %d leaves", end.ID, len(targets), len(ends.Leaves))
	}
	for _, leave := range ends.Leaves {
		if next := leave.Continuation; next == nil || len(next.Preds) != 1 || next.Preds[0] != end {
			return fmt.Errorf("block %d does not list the continuation of the leave in block %d", end.ID, leave.ID)
		}
	}
	return nil
}
