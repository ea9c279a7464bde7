package passes

import (
	"slices"

	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Simplify tidies the graph: it decides constant branches, ends a block at a call that never
// returns, removes what is unreachable, merges straight lines and steps over empty blocks.
//
//	a: X; branch 1, b, c    b: Y; jump d    =>    a: X; Y; jump d
func Simplify(c *unit.Context, f *ir.Func) {
	c.NeedScopes()
	before := len(f.Blocks)
	decided := decideBranches(c, f)
	for {
		if decided > 0 {
			f.RemoveUnreachable()
			c.Achieved("branches decided", decided, unit.DCE|unit.EmptyFinally|unit.ThreadJumps)
			c.PruneThrowEdges()
		}
		forwarded := edit.ForwardTrivialPhis(f)
		if forwarded {
			c.Wake(unit.Fold)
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
	c.Achieved("blocks removed", before-len(f.Blocks), unit.DCE|unit.EmptyFinally|unit.ThreadJumps)
}

func decideBranches(c *unit.Context, f *ir.Func) (decided int) {
	searches := !c.CallsAllReturn
	c.CallsAllReturn = true // until the search finds one that does not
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
		edit.JumpInstead(b, edit.Chosen(b, x.Imm))
		return true
	}
	if slices.ContainsFunc(b.NormalSuccs(), func(succ *ir.Block) bool { return succ != b.Succs[0] }) {
		return false
	}
	edit.JumpInstead(b, 0)
	return true
}

func endAtThrowingCall(c *unit.Context, b *ir.Block) bool {
	for i, v := range b.Values {
		if v.Op != ir.OpCall || !c.Callees.NeverReturns(v) {
			continue
		}
		c.CallsAllReturn = false
		if b.Values[i+1].Op != ir.OpUnreachable {
			b.Reopen()
			b.Values = b.Values[:i+1]
			b.End(ir.OpUnreachable, nil)
			return true
		}
	}
	return false
}

// continuesItsPredecessor reports whether b can be merged into the block that jumps to it.
func continuesItsPredecessor(c *unit.Context, b *ir.Block) bool {
	if len(b.Preds) != 1 {
		return false
	}
	pred := b.Preds[0]
	return pred.Term().Op == ir.OpJump && pred.Succs[0] == b && !edit.IsPinned(c, b) && pred.CanAbsorb()
}

// mergeBlocks starts at the head of each chain, so that no instruction moves twice.
func mergeBlocks(c *unit.Context, f *ir.Func) (merged int) {
	for _, b := range f.Blocks {
		if len(b.Values) == 0 || continuesItsPredecessor(c, b) {
			continue
		}
		for len(b.NormalSuccs()) == 1 && continuesItsPredecessor(c, b.Succs[0]) {
			b.Absorb()
			merged++
		}
	}
	return merged
}

func bypassEmptyBlocks(c *unit.Context, f *ir.Func) (bypassed int) {
	for _, b := range f.Blocks {
		if len(b.Values) == 1 && b.Values[0].Op == ir.OpJump && !edit.IsPinned(c, b) {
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
		if !canBypass(b.Preds[j], b) {
			j++
			continue
		}
		sendPast(b, j, next)
		edges++
	}
	if len(b.Preds) == 0 {
		b.RemoveEdge(0)
	}
	return edges
}

// sendPast leads the edge b.Preds[j] to b's successor, whose phis take what they would have through b.
func sendPast(b *ir.Block, j int, next *ir.Block) {
	for _, phi := range next.Phis() {
		arg := phi.Args[b.Out(0).PredIndex()]
		if arg.Block == b && arg.Op == ir.OpPhi {
			arg = arg.Args[j]
		}
		phi.Args = append(phi.Args, arg)
	}
	e := b.In(j)
	e.From.Redirect(e.Index, next)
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
