package opt

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// simplify tidies the graph: it decides constant branches, ends a block at a call that never
// returns, removes what is unreachable, merges straight lines and steps over empty blocks.
//
//	a: X; branch 1, b, c    b: Y; jump d    =>    a: X; Y; jump d
func simplify(c *Context, f *ir.Func) {
	c.needScopes()
	before := len(f.Blocks)
	decided := decideBranches(c, f)
	for {
		if decided > 0 {
			f.RemoveUnreachable()
			c.achieved("branches decided", decided)
			pruneThrowEdges(c, f)
		}
		forwarded := forwardTrivialPhis(f)
		if forwarded {
			c.wake("fold")
		}
		reshaped := mergeBlocks(c, f)+bypassEmptyBlocks(c, f) > 0
		if reshaped {
			f.RemoveUnreachable()
		}
		if !forwarded && !reshaped {
			break
		}
		decided = decideBranches(c, f)
		if decided == 0 {
			break
		}
	}
	c.achieved("blocks removed", before-len(f.Blocks))
}

func decideBranches(c *Context, f *ir.Func) (decided int) {
	searches := !c.callsAllReturn
	c.callsAllReturn = true // until the search finds one that does not
	for _, b := range f.Blocks {
		if searches && endAtThrowingCall(c, b) || decideBranch(b) {
			decided++
		}
	}
	return decided
}

// decideBranch makes a jump of a branch or switch that can only go one way.
func decideBranch(b *ir.Block) bool {
	term := b.Term()
	if term.Op != ir.OpBranch && term.Op != ir.OpSwitch {
		return false
	}
	if x := term.Args[0]; x.Op == ir.OpConst {
		jumpInstead(b, takenEdge(b, x.Imm))
		return true
	}
	if slices.ContainsFunc(b.NormalSuccs(), func(succ *ir.Block) bool { return succ != b.Succs[0] }) {
		return false
	}
	jumpInstead(b, 0)
	return true
}

// takenEdge is the edge by which b's branch or switch goes on x.
func takenEdge(b *ir.Block, x int64) int {
	isSwitch := b.Term().Op == ir.OpSwitch
	switch {
	case isSwitch && x >= 0 && x < int64(len(b.NormalSuccs())-1):
		return int(x) + 1
	case !isSwitch && x == 0:
		return 1
	}
	return 0
}

func endAtThrowingCall(c *Context, b *ir.Block) bool {
	for i, v := range b.Values {
		if v.Op != ir.OpCall || !c.callees.neverReturns(v) {
			continue
		}
		c.callsAllReturn = false
		if b.Values[i+1].Op != ir.OpUnreachable {
			b.Reopen()
			b.Values = b.Values[:i+1]
			b.End(ir.OpUnreachable, nil)
			return true
		}
	}
	return false
}

func forwardTrivialPhis(f *ir.Func) (forwarded bool) {
	for _, b := range f.Blocks {
		for _, phi := range b.Phis() {
			if only := soleArgument(phi); only != nil {
				phi.Forward(only)
				forwarded = true
			}
		}
	}
	if forwarded {
		f.Sweep()
	}
	return forwarded
}

// isPinned reports whether b has a role in a region, so that it may be neither bypassed nor copied.
func (c *Context) isPinned(b *ir.Block) bool {
	if len(b.Preds) == 0 || b.IsPad() || b.IsCleanupBody() {
		return true
	}
	pred := b.Preds[0]
	op := pred.Term().Op
	switch {
	case b.IsGuard():
		c.apply(eh.PinnedGuards)
	case b.Region != nil || pred.Continuation == b || op == ir.OpDispatch || op == ir.OpResume && pred.Landing() != b:
		c.apply(eh.PinnedExits)
	default:
		return false
	}
	return true
}

// continuesItsPredecessor reports whether b can be merged into the block that jumps to it.
func (c *Context) continuesItsPredecessor(b *ir.Block) bool {
	if len(b.Preds) != 1 {
		return false
	}
	pred := b.Preds[0]
	return pred.Term().Op == ir.OpJump && pred.Succs[0] == b && !c.isPinned(b) && pred.CanAbsorb()
}

// mergeBlocks starts at the head of each chain, so that no instruction moves twice.
func mergeBlocks(c *Context, f *ir.Func) (merged int) {
	for _, b := range f.Blocks {
		if len(b.Values) == 0 || c.continuesItsPredecessor(b) {
			continue
		}
		for len(b.NormalSuccs()) == 1 && c.continuesItsPredecessor(b.Succs[0]) {
			b.Absorb()
			merged++
		}
	}
	return merged
}

func bypassEmptyBlocks(c *Context, f *ir.Func) (bypassed int) {
	for _, b := range f.Blocks {
		if len(b.Values) == 1 && b.Values[0].Op == ir.OpJump && !c.isPinned(b) {
			bypassed += bypass(b)
		}
	}
	return bypassed
}

// bypass sends b's predecessors straight to its successor, where they can go. b holds a jump, and
// at most phis that only the successor's phis use.
func bypass(b *ir.Block) (edges int) {
	next := b.Succs[0]
	if next == b || next.IsGuard() && len(b.Preds) > 1 {
		return 0
	}
	for j := 0; j < len(b.Preds); {
		e := b.In(j)
		if !canBypass(e.From, b) {
			j++
			continue
		}
		for _, phi := range next.Phis() {
			arg := phi.Args[b.Out(0).PredIndex()]
			if arg.Block == b && arg.Op == ir.OpPhi {
				arg = arg.Args[j]
			}
			phi.Args = append(phi.Args, arg)
		}
		e.From.Redirect(e.Index, next)
		edges++
	}
	if len(b.Preds) == 0 {
		b.RemoveEdge(0)
	}
	return edges
}

func canBypass(pred, b *ir.Block) bool {
	next := b.Succs[0]
	makesJoin := len(next.Preds) > 1 || len(b.Preds) > 1
	if len(next.Phis()) > 0 && slices.Contains(pred.Succs, next) {
		return false // two edges from one block must carry the same values
	}
	if site := pred.Site(); site != nil && site.Type != ir.Void && pred.Landing() != b {
		return !makesJoin // whatever must follow the site's result needs a block to stand in
	}
	return !pred.IsGuard() || !makesJoin // a guard has no room for copies
}
