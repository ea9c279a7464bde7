package passes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/naive"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Prepare establishes what eh.Encoding.Encode is promised, and what the later passes rely on: a
// local starts undefined, one whose address is taken is never named by get or set, and every
// literal is the pool's.
func Prepare(c *unit.Context, f *ir.Func) {
	c.NeedScopes()
	if len(f.Regions) > 0 {
		naive.Apply(c, f)
		for _, r := range f.Regions {
			isolateGuard(r)
		}
		for _, r := range f.Regions {
			if h := r.Handlers[0]; h.IsCleanup() {
				edit.SplitAt(h.Entry, 0)
			}
		}
		for _, ends := range c.EndsOutsideIn() {
			mergeResumes(f, ends)
			for _, leave := range mergeLeaves(ends) {
				leave.Continuation = leave.SplitEdge(0)
			}
		}
		f.RemoveUnreachable()
	}
	exposed := c.Literals.Gather()
	zeroLocals(c, f, exposed)
	if slices.Contains(exposed, true) {
		accessThroughAddresses(c, f, exposed)
	}
	f.Encoded = true
}

func isolateGuard(r *ir.Region) {
	if b := r.Guard; len(b.Values) > 1 || len(b.Preds) != 1 || b.IsPad() {
		edit.SplitOffTerminator(b)
	}
	if len(r.Guard.Succs[0].Preds) > 1 {
		r.Guard.SplitEdge(0) // the copies of a phi need a block to stand in
	}
}

// mergeLeaves gives the leaves that go to one place one way through the finally, and lists those that remain.
func mergeLeaves(ends eh.Ends) []*ir.Block {
	if len(ends.Leaves) < 2 {
		return ends.Leaves
	}
	var leaves []*ir.Block
	placeOf := map[*ir.Block]int{} // in leaves, by destination
	for _, b := range ends.Leaves {
		target := destination(b)
		i, shared := placeOf[target]
		if !shared {
			placeOf[target] = len(leaves)
			leaves = append(leaves, b)
			continue
		}
		if len(leaves[i].Values) > 1 {
			leaves[i] = edit.SplitOffTerminator(leaves[i])
		}
		b.Reopen()
		b.End(ir.OpJump, nil, leaves[i])
	}
	return leaves
}

// destination is where a leave goes, past a few empty blocks.
func destination(leave *ir.Block) *ir.Block {
	const maxSteps = 4
	b := leave.Succs[0]
	for i := 0; i < maxSteps && b.Values[0].Op == ir.OpJump && !b.Succs[0].IsGuard(); i++ {
		b = b.Succs[0]
	}
	return b
}

// mergeResumes leaves each handler with at most one resume.
func mergeResumes(f *ir.Func, ends eh.Ends) {
	for _, h := range ends.Region.Handlers {
		var resumes []*ir.Block
		for _, b := range ends.Resumes {
			if b.Scope == h && len(ends.Resumes) > 1 {
				resumes = append(resumes, b)
			}
		}
		if len(resumes) > 1 {
			joinResumes(f, h, resumes)
		}
	}
}

func joinResumes(f *ir.Func, h *ir.Scope, resumes []*ir.Block) {
	join := f.NewBlock(h)
	var verdict *ir.Value
	if h.Kind == ir.ScopeFilter {
		l := edit.NewTemp(f, "verdict", ir.I32)
		for _, b := range resumes {
			b.Append(edit.NewSet(f, l, b.Term().Args[0]))
		}
		verdict = edit.NewGet(f, l)
		join.Append(verdict)
	}
	join.End(ir.OpResume, verdict)
	for _, b := range resumes {
		b.Reopen()
		b.End(ir.OpJump, nil, join)
	}
}

func zeroLocals(c *unit.Context, f *ir.Func, exposed []bool) {
	var clears []*ir.Value
	for _, l := range f.Locals {
		switch {
		case l.Uninit:
		case l.Type != ir.Void:
			clears = append(clears, edit.NewSet(f, l, c.Literals.Constant(l.Type, 0)))
		case exposed[l.ID]:
			clears = append(clears, edit.NewZero(f, c.Literals.Address(l), l.Size))
		}
		l.Uninit = true
	}
	f.Entry().Insert(0, clears...)
}

func accessThroughAddresses(c *unit.Context, f *ir.Func, exposed []bool) {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			switch l := v.Local; {
			case v.Op == ir.OpGet && exposed[l.ID]:
				v.Reset(ir.OpLoad, c.Literals.Address(l))
				v.Mem = l.Type
			case v.Op == ir.OpSet && exposed[l.ID]:
				v.Reset(ir.OpStore, c.Literals.Address(l), v.Args[0])
				v.Mem = l.Type
			}
		}
	}
}
