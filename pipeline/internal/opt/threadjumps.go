package opt

import (
	"slices"

	"ehlab/pipeline/ir"
)

const maxThreadedSize = 5

// threadJumps is jump threading. It sends a predecessor past a branch whose outcome it already
// decides through a phi, as after inlining a function that returns true or false. It never goes
// through a loop's header.
//
//	a: jump j    j: %c = phi(a: 1, b: %x); branch %c, yes, no    =>    a: jump yes
func threadJumps(c *Context, f *ir.Func) {
	c.needScopes()
	joins := findJoinsThatTest(c, f)
	flattened := 0
	for _, join := range joins {
		flattened += flattenPhis(c, join[0])
	}
	if flattened > 0 {
		f.RemoveUnreachable()
	}
	c.achieved("joins flattened", flattened)

	joins = slices.DeleteFunc(joins, func(join line) bool { return !hasDecidingEdge(join) })
	if len(joins) == 0 {
		return
	}
	makeCopyable(c, joins)
	threaded := 0
	for _, join := range joins {
		for j := len(join[0].Preds) - 1; j >= 0; j-- {
			if x, known := outcome(join, j); known {
				twin := duplicate(c, join, j)
				jumpInstead(twin, takenEdge(twin, x))
				threaded++
			}
		}
	}
	f.RemoveUnreachable()
	c.changed = true
	c.achieved("jumps threaded", threaded)
}

// findJoinsThatTest lists the small lines that branch on one of their own phis.
func findJoinsThatTest(c *Context, f *ir.Func) (joins []line) {
	var l line
	for _, b := range f.Blocks {
		if b.Values[0].Op != ir.OpPhi || b.ContinuesLine() {
			continue
		}
		l = lineFrom(b, l[:0])
		if testedPhi(l) != nil && l.isSmall(maxThreadedSize) && !c.isPinned(b) && !closesCycle(c, b) {
			joins = append(joins, slices.Clone(l))
		}
	}
	return joins
}

func closesCycle(c *Context, b *ir.Block) bool {
	dom := c.dominators()
	return slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return dom.Index(pred) >= dom.Index(b) })
}

// testedPhi is the phi of join on which it branches or switches, itself or compared with a constant.
func testedPhi(join line) *ir.Value {
	term := join.last().Term()
	if term.Op != ir.OpBranch && term.Op != ir.OpSwitch {
		return nil
	}
	x := term.Args[0]
	if x.Op == ir.OpCmp && x.Args[1].Op == ir.OpConst {
		x = x.Args[0]
	}
	if x.Op != ir.OpPhi || x.Block != join[0] || !x.Type.IsInt() {
		return nil
	}
	return x
}

// outcome is the operand of join's terminator when it is entered by Preds[edge], if that is known.
func outcome(join line, edge int) (x int64, known bool) {
	term := join.last().Term()
	test := term.Args[0]
	arg := testedPhi(join).Args[edge]
	switch {
	case test.Op == ir.OpCmp:
		holds, known := decideComparison(test.Cond, arg, test.Args[1])
		if holds {
			return 1, true
		}
		return 0, known
	case arg.Op == ir.OpConst:
		return arg.Imm, true
	}
	return 1, term.Op == ir.OpBranch && isNonNull(arg)
}

func hasDecidingEdge(join line) bool {
	for j := range join[0].Preds {
		if _, known := outcome(join, j); known {
			return true
		}
	}
	return false
}

// flattenPhis takes into join the phis of those predecessors that hold nothing else. Such a block
// dominates no other, since join heads no loop, so only join's phis use its own.
func flattenPhis(c *Context, join *ir.Block) (edges int) {
	for j := 0; j < len(join.Preds) && len(join.Preds) > 1; {
		b := join.Preds[j]
		if n := len(b.Phis()); n > 0 && b.Values[n].Op == ir.OpJump && !c.isPinned(b) {
			edges += bypass(b)
		}
		if len(b.Succs) > 0 {
			j++ // otherwise another predecessor has taken b's place
		}
	}
	return edges
}
