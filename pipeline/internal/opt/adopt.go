package opt

import (
	"slices"

	"ehlab/pipeline/ir"
)

// Adopt takes f back from a pass outside the pipeline that changed it, and gives every pass new work.
//
// It restores the conventions that only make our own passes simpler, so that nobody else is blamed
// for breaking them: no dead blocks or trivial phis, pooled literals, and a guard alone in its
// block. It repairs nothing that an encoding means by its edges.
func (c *Context) Adopt(f *ir.Func) {
	if c.f != f {
		c.begin(f)
	}
	f.Reindex()
	f.Sweep()
	f.RemoveUnreachable()
	pruneThrowEdges(c, f)
	clear(c.settled)
	c.Idle = false
	c.domVersion, c.loopsVersion, c.scopesVersion = -1, -1, -1
	if !f.Encoded {
		return
	}
	for forwardTrivialPhis(f) {
	}
	for _, r := range f.Regions {
		if r.Guard != nil && r.Guard.Term().Op == ir.OpGuard {
			isolateEncodedGuard(r)
		}
	}
	c.literals.reset(f)
	poolLiterals(c, f)
	c.literals.flush()
}

// isolateEncodedGuard is isolateGuard for a guard that may have virtual edges into it. Those stay
// with the guard, and so a phi that needs one is left for the verifier to reject.
func isolateEncodedGuard(r *ir.Region) {
	b := r.Guard
	virtual := slices.DeleteFunc(slices.Clone(b.Preds), func(pred *ir.Block) bool { return !pred.IsVirtualEdge(b) })
	crowded := len(b.Values) > 1 || len(b.Preds)-len(virtual) != 1
	if crowded && !b.IsPad() && (len(virtual) == 0 || len(b.Phis()) == 0) {
		b.End(ir.OpJump, nil, b.Split(len(b.Values)-1))
		for _, pred := range virtual {
			redirect(pred, b, r.Guard)
		}
	}
	if len(r.Guard.Succs[0].Preds) > 1 {
		r.Guard.SplitEdge(0)
	}
}
