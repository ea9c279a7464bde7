// Package adopt tidies a function after a pass from outside the optimizer has changed it.
package adopt

import (
	"slices"

	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Adopt takes f back from a pass outside the pipeline that changed it, and gives every pass new work.
//
// It restores the conventions that only make our own passes simpler, so that nobody else is blamed
// for breaking them: no dead blocks or trivial phis, pooled literals, and a guard, a dispatch or a
// pick that never runs alone in its block. It repairs nothing that an encoding means by its edges.
func Adopt(c *unit.Context, f *ir.Func) {
	f.Sweep()
	f.RemoveUnreachable()
	c.PruneThrowEdges()
	c.Forget()
	if !f.Encoded {
		return
	}
	for edit.ForwardTrivialPhis(f) {
	}
	for _, r := range f.Regions {
		if r.Guard != nil && r.Guard.Term().Op == ir.OpGuard {
			isolateEncodedGuard(r)
		}
	}
	for _, b := range f.Blocks {
		emptyExit(c, b)
	}
	c.Literals.Reset(f)
	c.Literals.Gather()
	c.Literals.Flush()
}

// isolateEncodedGuard is isolateGuard for a guard that may have virtual edges into it. Those stay
// with the guard, and so a phi that needs a copy on one is left for the verifier to reject.
func isolateEncodedGuard(r *ir.Region) {
	b := r.Guard
	virtual := slices.DeleteFunc(slices.Clone(b.Preds), func(pred *ir.Block) bool { return !pred.IsVirtualEdge(b) })
	crowded := len(b.Values) > 1 || len(b.Preds)-len(virtual) != 1
	needsCopy := func(phi *ir.Value) bool {
		return slices.ContainsFunc(virtual, func(pred *ir.Block) bool { return edit.ArgumentFrom(phi, pred) != phi })
	}
	if crowded && !b.IsPad() && !slices.ContainsFunc(b.Phis(), needsCopy) {
		b.End(ir.OpJump, nil, b.Split(len(b.Values)-1))
		for _, pred := range virtual {
			edit.Redirect(pred, b, r.Guard)
		}
	}
	if len(r.Guard.Succs[0].Preds) > 1 {
		r.Guard.SplitEdge(0)
	}
}

// emptyExit moves the instructions of a dispatch up to the end of the resume before it. Those of a
// pick that only virtual edges reach would never run; if they just compute, they move up to where
// the code that throws passes them.
func emptyExit(c *unit.Context, b *ir.Block) {
	moved := b.Values[:len(b.Values)-1]
	if len(moved) == 0 || len(b.Phis()) > 0 {
		return
	}
	computes := func(v *ir.Value) bool { return v.Op.IsPure() && !v.MayThrow() }
	switch op := b.Term().Op; {
	case op == ir.OpDispatch && len(b.Preds) == 1 && len(b.Preds[0].Succs) == 1 && !slices.ContainsFunc(moved, (*ir.Value).MayThrow):
		resume := b.Preds[0]
		resume.Insert(len(resume.Values)-1, moved...)
	case isVirtualPick(b) && !slices.ContainsFunc(moved, func(v *ir.Value) bool { return !computes(v) }):
		above := c.Dominators().Idom(b)
		for isVirtualPick(above) {
			above = c.Dominators().Idom(above)
		}
		above.Insert(placeAfterOperands(above, moved), moved...)
	default:
		return
	}
	b.Values = b.Values[len(moved):]
}

func isVirtualPick(b *ir.Block) bool {
	return b.Term().Op == ir.OpPick && b.In(0).Kind() == ir.EdgeVirtual
}

// placeAfterOperands is the first place in b at which the operands of values are all defined.
func placeAfterOperands(b *ir.Block, values []*ir.Value) int {
	at := len(b.Phis())
	for _, v := range values {
		for _, arg := range v.Args {
			at = max(at, slices.Index(b.Values, arg)+1)
		}
	}
	return at
}
