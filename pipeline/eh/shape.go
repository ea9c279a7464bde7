package eh

import (
	"errors"
	"fmt"
	"slices"

	"ehlab/pipeline/ir"
)

// CheckShape takes a function as an encoding has left it, before the unreachable blocks are removed.
// It names the rule that the graph breaks, if the passes and the backend cannot take it.
func CheckShape(f *ir.Func) error {
	for _, r := range f.Regions {
		if (r.Guard == nil) != f.HasThrowEdges() {
			return errors.New("either every region keeps its guard, or none does")
		}
	}
	if err := checkThrowEdges(f); err != nil {
		return err
	}
	for _, ends := range FindEnds(f) {
		if err := checkEnds(ends); err != nil {
			return fmt.Errorf("region %d: %w", ends.Region.ID, err)
		}
	}
	return nil
}

func checkThrowEdges(f *ir.Func) error {
	var kinds []ir.EdgeKind
	for _, b := range f.Blocks {
		switch {
		case b.Landing() != nil && !f.HasThrowEdges():
			return fmt.Errorf("block %d has a throw edge: only a function without guards may have one", b.ID)
		case b.Landing() != nil:
			kinds = append(kinds, b.ThrowEdge().Kind())
		case f.HasThrowEdges() && b.MayThrow() && b.Scope.Try() != nil:
			return fmt.Errorf("block %d has no edge to its handler: without guards, each block that may throw in a try needs one", b.ID)
		}
		if b.Term().Op == ir.OpPick {
			kinds = append(kinds, kindOfPick(b))
		}
	}
	if len(slices.Compact(kinds)) > 1 {
		return errors.New("the edges to handlers must be all unwind edges or all virtual: a landing cannot have a phi for only some")
	}
	return nil
}

func kindOfPick(pick *ir.Block) ir.EdgeKind {
	if len(pick.NormalSuccs()) == 0 {
		return ir.EdgeVirtual
	}
	return ir.EdgeUnwind
}

func checkEnds(ends Ends) error {
	r := ends.Region
	for _, leave := range ends.Leaves {
		entersFinally := leave.Succs[0] == r.FinallyBody()
		switch {
		case !entersFinally && r.Guard == nil:
			return errors.New("without guards, a leave must have its edge to the finally's body")
		case entersFinally != (ends.Leaves[0].Succs[0] == r.FinallyBody()):
			return errors.New("either every leave enters the finally, or none does")
		case len(ends.Resumes) > 0 && leave.Continuation != nil && len(leave.Continuation.Preds) == 0:
			return errors.New("a continuation needs an edge from its leave, or from the end of the finally")
		}
	}
	for _, resume := range ends.Resumes {
		if err := checkResume(resume); err != nil {
			return err
		}
	}
	return nil
}

func checkResume(resume *ir.Block) error {
	r := resume.Scope.Region
	for _, succ := range resume.VirtualSuccs() {
		isOwnPad := succ.IsPad() && succ.Scope.Region == r
		if succ.Region != r && !isOwnPad && succ != resume.Landing() {
			return errors.New("a virtual edge from a resume must lead to its guard, a pad of its region, or an unwind block")
		}
	}
	goesOnUnwinding := r.Guard == nil && resume.Scope.IsCleanup() && resume.Scope.Entry != nil
	if goesOnUnwinding && UnwindAfter(resume) == nil {
		return errors.New("without guards, the first edge from the end of a finally or fault must lead to an unwind block")
	}
	return nil
}

// UnwindAfter is the block at which an exception goes on after a finally's or fault's resume: the first
// target of the resume, or of its dispatch. It is nil if that is no unwind block.
func UnwindAfter(resume *ir.Block) *ir.Block {
	next := firstTarget(resume)
	if next != nil && next.Term().Op == ir.OpDispatch {
		next = firstTarget(next)
	}
	if next == nil || next.Term().Op != ir.OpUnwind || next.Region != resume.Scope.Region {
		return nil
	}
	return next
}

// ResumeOfEmpty follows the jumps of a finally or fault that does nothing, to its resume.
func ResumeOfEmpty(r *ir.Region) *ir.Block {
	b := r.FinallyBody()
	for b.Term().Op != ir.OpResume {
		b = b.Succs[0]
	}
	return b
}

func firstTarget(b *ir.Block) *ir.Block {
	if targets := b.NormalSuccs(); len(targets) > 0 {
		return targets[0]
	}
	return nil
}
