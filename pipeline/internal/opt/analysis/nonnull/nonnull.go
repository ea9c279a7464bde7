// Package nonnull tracks where each word is known not to be zero.
package nonnull

import (
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// IsComparisonWithZero reports whether v tests if an integer is zero, or if it is not.
func IsComparisonWithZero(v *ir.Value) bool {
	return v.Op == ir.OpCmp && match.IsEquality(v.Cond) && v.Args[0].Type.IsInt() && match.IsConst(v.Args[1], 0)
}

// Facts records, in a walk down the dominator tree, where each word is known not to be zero.
type Facts struct {
	Dom    *flow.Dominators
	from   []container.List // by value ID: the points from which on it holds
	points container.Lists[flow.Point]
}

// MaxFacts bounds how many of a value's facts are consulted, newest first.
const MaxFacts = 8

func (n *Facts) Reset(c *unit.Context) {
	n.Dom = c.Dominators()
	container.Zeroed(&n.from, c.Func.NumValues())
	n.points.Reset()
}

// provenNonNull is the word that cannot be zero if condition came out as held; nil if there is none.
func provenNonNull(condition *ir.Value, held bool) *ir.Value {
	switch {
	case IsComparisonWithZero(condition):
		if held == (condition.Cond == ir.Ne) {
			return provenNonNull(condition.Args[0], true)
		}
	case held && condition.Op == ir.OpIsInst:
		return condition.Args[0]
	case held && condition.Type.IsWord():
		return condition
	}
	return nil
}

// passedTypeTest is the isinst that gave true if condition came out as held; nil if there is none.
func passedTypeTest(condition *ir.Value, held bool) *ir.Value {
	if IsComparisonWithZero(condition) {
		condition, held = condition.Args[0], held == (condition.Cond == ir.Ne)
	}
	if held && condition.Op == ir.OpIsInst {
		return condition
	}
	return nil
}

func (n *Facts) Enter(b *ir.Block) {
	if condition, held := BranchInto(b, n.Dom); condition != nil {
		if v := provenNonNull(condition, held); v != nil {
			n.Learn(v, flow.Point{Block: b})
		}
		if test := passedTypeTest(condition, held); test != nil {
			n.Learn(test, flow.Point{Block: b})
		}
	}
}

func (n *Facts) Learn(v *ir.Value, from flow.Point) {
	if int(v.ID) < len(n.from) {
		n.points.Push(&n.from[v.ID], from)
	}
}

// Holds reports whether v is not null in b, as far as the walk has come.
func (n *Facts) Holds(v *ir.Value, b *ir.Block) bool {
	return n.holdsWhere(v, func(p flow.Point) bool { return n.Dom.Covers(p, b) })
}

func (n *Facts) holdsWhere(v *ir.Value, covered func(flow.Point) bool) bool {
	if known := match.IsNonNull(v); known || int(v.ID) >= len(n.from) {
		return known
	}
	facts := n.from[v.ID]
	for left := MaxFacts; facts != 0 && left > 0; left-- {
		if covered(n.points.Front(facts)) {
			return true
		}
		facts = n.points.Rest(facts)
	}
	return false
}

func (n *Facts) HoldsOfArguments(phi *ir.Value) bool {
	for j, arg := range phi.Args {
		if arg.Op != ir.OpUndef && arg != phi && !n.holdsAlong(arg, phi.Block.In(j)) {
			return false
		}
	}
	return true
}

func (n *Facts) holdsAlong(v *ir.Value, e ir.Edge) bool {
	pred := e.From
	term := pred.Term()
	if term.Op == ir.OpBranch && pred.Succs[0] != pred.Succs[1] && provenNonNull(term.Args[0], e.Index == 0) == v {
		return true
	}
	return n.holdsWhere(v, func(p flow.Point) bool { return n.Dom.CoversEdge(p, e) })
}

// BranchInto is the condition that is tested on the only way into b, and whether it held there.
// The edges that come round a loop do not count.
func BranchInto(b *ir.Block, dom *flow.Dominators) (condition *ir.Value, held bool) {
	from := dom.Idom(b)
	if from == nil || from.Term().Op != ir.OpBranch || from.Succs[0] == from.Succs[1] || from.Landing() == b {
		return nil, false
	}
	for _, pred := range b.Preds {
		if pred != from && !dom.Dominates(b, pred) {
			return nil, false
		}
	}
	return from.Term().Args[0], from.Succs[0] == b
}
