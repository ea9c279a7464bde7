package passes

import (
	"slices"

	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

const maxThreadedSize = 5

// ThreadJumps is jump threading. It sends a predecessor past a branch whose outcome it already
// decides through a phi, as after inlining a function that returns true or false. It never goes
// through a loop's header. A leave that runs no finally is a jump to it, as it is where regions have no guards.
//
//	a: jump j    j: %c = phi(a: 1, b: %x); branch %c, yes, no    =>    a: jump yes
func ThreadJumps(c *unit.Context, f *ir.Func) {
	c.NeedScopes()
	joins := findJoinsThatTest(c, f)
	flattened := 0
	for _, join := range joins {
		flattened += flattenPhis(c, join[0])
	}
	if flattened > 0 {
		f.RemoveUnreachable()
	}
	c.Achieved("joins flattened", flattened, unit.Tidying|unit.Promote)

	joins = slices.DeleteFunc(joins, func(join edit.Line) bool { return !hasDecidingEdge(join) })
	if len(joins) == 0 {
		return
	}
	edit.MakeCopyable(c, joins)
	threaded := 0
	for _, join := range joins {
		for j := len(join[0].Preds) - 1; j >= 0; j-- {
			if x, known := outcome(join, j); known {
				twin := edit.Duplicate(c, join, j)
				edit.JumpInstead(twin, edit.Chosen(twin, x))
				threaded++
			}
		}
	}
	f.RemoveUnreachable()
	c.Changed(unit.Tidying | unit.Promote)
	c.Achieved("jumps threaded", threaded, unit.Nobody)
}

// findJoinsThatTest lists the small lines that branch on one of their own phis.
func findJoinsThatTest(c *unit.Context, f *ir.Func) (joins []edit.Line) {
	var l edit.Line
	for _, b := range f.Blocks {
		if b.Values[0].Op != ir.OpPhi || b.ContinuesLine() {
			continue
		}
		l = lineThroughLeaves(c, b, l[:0])
		if testedPhi(l) != nil && l.IsSmall(maxThreadedSize) && !edit.IsPinned(c, b) && !edit.ClosesCycle(c, b) {
			joins = append(joins, slices.Clone(l))
		}
	}
	return joins
}

// lineThroughLeaves is the line from b, and goes on where that only steps out of a region.
func lineThroughLeaves(c *unit.Context, b *ir.Block, storage edit.Line) edit.Line {
	l := edit.LineFrom(b, storage)
	for onlyStepsOut(l.Last()) {
		next := l.Last().Succs[0]
		if len(next.Preds) > 1 || len(next.Phis()) > 0 || edit.IsPinned(c, next) {
			break
		}
		l = edit.LineFrom(next, l)
	}
	return l
}

func onlyStepsOut(b *ir.Block) bool { return b.Term().Op == ir.OpLeave && !b.LeavesThroughFinally() }

// testedPhi is the phi of join on which it branches or switches, itself or compared with a constant.
func testedPhi(join edit.Line) *ir.Value {
	term := join.Last().Term()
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
func outcome(join edit.Line, edge int) (x int64, known bool) {
	term := join.Last().Term()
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
	return 1, term.Op == ir.OpBranch && match.IsNonNull(arg)
}

func hasDecidingEdge(join edit.Line) bool {
	for j := range join[0].Preds {
		if _, known := outcome(join, j); known {
			return true
		}
	}
	return false
}

// flattenPhis takes into join the phis of those predecessors that hold nothing else. Such a block
// dominates no other, since join heads no loop, so only join's phis use its own.
func flattenPhis(c *unit.Context, join *ir.Block) (edges int) {
	for j := 0; j < len(join.Preds) && len(join.Preds) > 1; {
		b := join.Preds[j]
		switch n := len(b.Phis()); {
		case n == 0 || n < len(b.Values)-1:
		case b.Term().Op == ir.OpJump && !edit.IsPinned(c, b):
			edges += bypass(b)
		case onlyStepsOut(b) && !edit.IsPinned(c, b):
			edges += leaveEarlier(b)
		}
		if len(b.Succs) > 0 {
			j++ // otherwise another predecessor has taken b's place
		}
	}
	return edges
}

// leaveEarlier is bypass for a block that ends in a leave. Each predecessor gets a leave of its own.
func leaveEarlier(b *ir.Block) (edges int) {
	next := b.Succs[0]
	for ; len(b.Preds) > 0; edges++ {
		j := len(b.Preds) - 1
		leaving := b.Preds[j]
		if leaving.Term().Op != ir.OpJump {
			leaving = leaving.SplitEdge(b.In(j).Index)
		}
		leaving.Term().Reset(ir.OpLeave)
		sendPast(b, j, next)
	}
	b.RemoveEdge(0)
	return edges
}
