package opt

import (
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// removeNullChecks drops the checks of, and the tests on, references that an earlier check or
// branch has shown not to be null.
//
//	nullcheck %p;  ...  nullcheck %p;  %c = cmp eq %p, null    =>    nullcheck %p;  ...  %c = 0
func removeNullChecks(c *Context, f *ir.Func) {
	facts := &c.nonNull
	facts.reset(c)
	checks, tests := 0, 0
	for _, b := range facts.dom.Preorder() {
		facts.enter(b)
		for _, v := range b.Values {
			switch {
			case v.Op == ir.OpNullCheck && facts.holds(v.Args[0], b):
				v.Delete()
				checks++
			case v.Op == ir.OpNullCheck:
				facts.learn(v.Args[0], c.pointAfterThrow(b))
			case v.Op == ir.OpPhi && v.Type.IsWord() && facts.holdsOfArguments(v):
				facts.learn(v, flow.Point{Block: b})
			case isComparisonWithZero(v) && facts.holds(v.Args[0], b):
				v.Forward(c.literals.boolean(v.Cond == ir.Ne))
				tests++
			case v.Op == ir.OpBranch && v.Args[0].Op != ir.OpConst && facts.holds(v.Args[0], b):
				v.Args[0] = c.literals.boolean(true)
				tests++
			}
		}
	}
	if checks+tests > 0 {
		f.Sweep()
	}
	c.achieved("checks removed", checks)
	c.achieved("tests decided", tests)
}

// isComparisonWithZero reports whether v tests if an integer is zero, or if it is not.
func isComparisonWithZero(v *ir.Value) bool {
	return v.Op == ir.OpCmp && isEquality(v.Cond) && v.Args[0].Type.IsInt() && isConst(v.Args[1], 0)
}

// nonNullFacts records, in a walk down the dominator tree, where each word is known not to be zero.
type nonNullFacts struct {
	dom    *flow.Dominators
	from   []list // by value ID: the points from which on it holds
	points lists[flow.Point]
}

// maxFacts bounds how many of a value's facts are consulted, newest first.
const maxFacts = 8

func (n *nonNullFacts) reset(c *Context) {
	n.dom = c.dominators()
	zeroed(&n.from, c.f.NumValues())
	n.points.reset()
}

// branchInto is the condition that is tested on the only way into b, and whether it held there.
// The edges that come round a loop do not count.
func branchInto(b *ir.Block, dom *flow.Dominators) (condition *ir.Value, held bool) {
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

// provenNonNull is the word that cannot be zero if condition came out as held; nil if there is none.
func provenNonNull(condition *ir.Value, held bool) *ir.Value {
	switch {
	case isComparisonWithZero(condition):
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

func (n *nonNullFacts) enter(b *ir.Block) {
	if condition, held := branchInto(b, n.dom); condition != nil {
		if v := provenNonNull(condition, held); v != nil {
			n.learn(v, flow.Point{Block: b})
		}
	}
}

func (n *nonNullFacts) learn(v *ir.Value, from flow.Point) {
	if int(v.ID) < len(n.from) {
		n.points.push(&n.from[v.ID], from)
	}
}

// holds reports whether v is not null in b, as far as the walk has come.
func (n *nonNullFacts) holds(v *ir.Value, b *ir.Block) bool {
	return n.holdsWhere(v, func(p flow.Point) bool { return n.dom.Covers(p, b) })
}

func (n *nonNullFacts) holdsWhere(v *ir.Value, covered func(flow.Point) bool) bool {
	if known := isNonNull(v); known || int(v.ID) >= len(n.from) {
		return known
	}
	facts := n.from[v.ID]
	for left := maxFacts; facts != 0 && left > 0; left-- {
		if covered(n.points.front(facts)) {
			return true
		}
		facts = n.points.rest(facts)
	}
	return false
}

func (n *nonNullFacts) holdsOfArguments(phi *ir.Value) bool {
	for j, arg := range phi.Args {
		if arg.Op != ir.OpUndef && arg != phi && !n.holdsAlong(arg, phi.Block.In(j)) {
			return false
		}
	}
	return true
}

func (n *nonNullFacts) holdsAlong(v *ir.Value, e ir.Edge) bool {
	pred := e.From
	term := pred.Term()
	if term.Op == ir.OpBranch && pred.Succs[0] != pred.Succs[1] && provenNonNull(term.Args[0], e.Index == 0) == v {
		return true
	}
	return n.holdsWhere(v, func(p flow.Point) bool { return n.dom.CoversEdge(p, e) })
}
