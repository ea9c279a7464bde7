package parts

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// This file holds the exits whose leaves step over the finally. Those that enter it are in exits_through.go.

// NoEdge leaves the prepared graph as it is: no edge leaves a finally, fault or filter.
type NoEdge struct{}

func (NoEdge) String() string { return "no edge" }

// Safeguards implements Exit.
func (NoEdge) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.FinallyWrites, eh.FinallyLiveness}
}

// Connect implements Exit.
func (NoEdge) Connect(*ir.Func, eh.Ends, bool) {}

// Disconnect implements Exit.
func (NoEdge) Disconnect(*ir.Region) {}

// Verify implements Exit.
func (NoEdge) Verify(ends eh.Ends) error {
	for _, resume := range ends.Resumes {
		if len(resume.Succs) > 0 {
			return fmt.Errorf("the resume in block %d has an edge", resume.ID)
		}
	}
	return verifyStepOver(ends)
}

func verifyStepOver(ends eh.Ends) error {
	for _, leave := range ends.Leaves {
		if !leave.PassesFinallyUnseen() {
			return fmt.Errorf("the leave in block %d has no edge to its continuation", leave.ID)
		}
	}
	return nil
}

// BackEdge ends a finally or a filter in a virtual edge to its guard. A fault gets none.
type BackEdge struct{}

func (BackEdge) String() string { return "an edge back to the start of the try" }

// Safeguards implements Exit.
func (BackEdge) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.FinallyWrites, eh.FinallyLiveness, eh.FalseLoops}
}

// Connect implements Exit.
func (BackEdge) Connect(_ *ir.Func, ends eh.Ends, _ bool) {
	for _, resume := range ends.Resumes {
		if resume.Scope.Kind != ir.ScopeFault {
			resume.AddVirtualEdge(ends.Region.Guard)
		}
	}
}

// Disconnect implements Exit.
func (BackEdge) Disconnect(r *ir.Region) {
	for _, pred := range slices.Clone(r.Guard.Preds) {
		if pred.IsVirtualEdge(r.Guard) {
			pred.RemoveEdge(0)
		}
	}
}

// Verify implements Exit.
func (BackEdge) Verify(ends eh.Ends) error {
	for _, resume := range ends.Resumes {
		isFault := resume.Scope.Kind == ir.ScopeFault
		switch {
		case isFault && len(resume.Succs) > 0:
			return fmt.Errorf("the fault's resume in block %d has an edge", resume.ID)
		case !isFault && (len(resume.Succs) != 1 || !resume.IsVirtualEdge(ends.Region.Guard)):
			return fmt.Errorf("the resume in block %d must have one edge, a virtual one to its guard", resume.ID)
		}
	}
	return verifyStepOver(ends)
}

// DualEdges gives a finally's resume an edge to each continuation, beside that of the leave.
type DualEdges struct{}

func (DualEdges) String() string { return "edges to where control goes on, beside edges that skip it" }

// Safeguards implements Exit.
func (DualEdges) Safeguards() []eh.Safeguard { return []eh.Safeguard{eh.FinallyLiveness} }

// Connect implements Exit.
func (DualEdges) Connect(_ *ir.Func, ends eh.Ends, _ bool) {
	for _, leave := range ends.Leaves {
		for _, resume := range ends.Resumes {
			resume.AddEdge(leave.Continuation)
		}
	}
}

// Disconnect implements Exit. What the finally passes on must now come by the leave's edge.
func (DualEdges) Disconnect(r *ir.Region) {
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

// Verify implements Exit.
func (DualEdges) Verify(ends eh.Ends) error {
	if err := verifyStepOver(ends); err != nil {
		return err
	}
	for _, resume := range ends.Resumes {
		if len(resume.Succs) != len(ends.Leaves) {
			return fmt.Errorf("the resume in block %d has %d targets for %d leaves", resume.ID, len(resume.Succs), len(ends.Leaves))
		}
		for _, leave := range ends.Leaves {
			if !slices.Contains(leave.Continuation.Preds, resume) {
				return fmt.Errorf("the finally's resume does not list the continuation of the leave in block %d", leave.ID)
			}
		}
	}
	return nil
}
