package opt

import (
	"slices"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// removeBoundsChecks drops the bounds checks, overflow checks and comparisons whose outcome follows
// from the ranges of integers, and marks the divisions that cannot fault.
//
//	for (i = 0; i < length %a; i++) boundscheck i, length %a    =>    the loop without the check
//
// A first walk learns which additions cannot wrap. If a loop's counter moves only by such, a
// second walk knows that it stays on one side of where it started.
func removeBoundsChecks(c *Context, f *ir.Func) {
	r := &c.ranger
	r.reset(c)
	var done rangeResults
	r.walk(&done)
	if r.mayGain && slices.ContainsFunc(r.counters, r.isMonotonic) {
		r.secondWalk = true
		r.walk(&done)
	}
	if done.bounds+done.others+done.decided > 0 {
		f.Sweep()
	}
	c.achieved("checks removed", done.bounds)
	c.achieved("other faults ruled out", done.others)
	c.achieved("comparisons decided", done.decided)
	c.achieved("operations made unsigned", done.unsigned)
}

type rangeResults struct{ bounds, others, decided, unsigned int }

func (r *ranger) walk(done *rangeResults) {
	r.forgetRelations()
	for _, b := range r.dom.Preorder() {
		r.here = flow.Point{Block: b}
		if condition, held := branchInto(b, r.dom); condition != nil {
			r.assume(condition, held)
		}
		for _, v := range b.Values {
			if isGoing(v) {
				continue
			}
			if done.decided > 0 { // only a decision forwards a value
				resolveArgs(v)
			}
			if b.Landing() != nil && v.MayThrow() {
				r.here = r.c.pointAfterThrow(b)
			}
			r.improve(v, done)
			if needsSpan(v) {
				r.define(v)
			}
		}
	}
}

func (r *ranger) improve(v *ir.Value, done *rangeResults) {
	op := v.Op
	switch {
	case op == ir.OpBoundsCheck:
		if r.proves(ir.ULt, v.Args[0], v.Args[1]) {
			v.Delete()
			done.bounds++
			return
		}
		r.relate(v.Args[0], ir.ULt, v.Args[1])
	case op == ir.OpCmp && v.Args[0].Type.IsInt():
		r.decide(v, done)
		return
	case op == ir.OpBranch || op == ir.OpCheck:
		r.decideCondition(v, done)
		return
	case op == ir.OpNewArray:
		r.relate(v.Args[0], ir.Ge, r.c.literals.constant(ir.I32, 0))
		return
	case op == ir.OpSExt && r.at(v.Args[0]).lo >= 0:
		v.Op = ir.OpZExt
		done.unsigned++
	case isDivision(op) && v.Type.IsInt():
		r.improveDivision(v, done)
	case isCheckedArithmetic(op) && cannotOverflow(v, r.at(v.Args[0]), r.at(v.Args[1])):
		v.Op = uncheckedOp(op)
		done.others++
	case op != ir.OpSExt:
		return
	}
	r.mayGain = true
}

func (r *ranger) decide(v *ir.Value, done *rangeResults) {
	x, y := v.Args[0], v.Args[1]
	if holds := r.proves(v.Cond, x, y); holds || r.proves(v.Cond.Negated(x.Type), x, y) {
		v.Forward(r.c.literals.boolean(holds))
		done.decided++
	}
	r.mayGain = r.mayGain || v.Op == ir.OpCmp && isUnsigned(v.Cond)
}

func (r *ranger) decideCondition(v *ir.Value, done *rangeResults) {
	c := v.Args[0]
	if c.Op == ir.OpConst {
		return
	}
	if s := r.at(c); !s.has(0) || s.lo == s.hi {
		v.Args[0] = r.c.literals.boolean(!s.has(0))
		done.decided++
	} else if v.Op == ir.OpCheck {
		r.assume(c, false)
	}
}

func (r *ranger) improveDivision(v *ir.Value, done *rangeResults) {
	x, y := r.at(v.Args[0]), r.at(v.Args[1])
	if unsigned := unsignedDivision(v.Op); v.Op != unsigned && x.lo >= 0 && y.lo >= 0 {
		v.Op = unsigned
		done.unsigned++
	}
	overflows := v.Op != unsignedDivision(v.Op) && y.has(-1) && x.has(typeSpans[v.Type].lo)
	if v.MayThrow() && !overflows && r.proves(ir.Ne, v.Args[1], r.c.literals.constant(v.Type, 0)) {
		v.NoFault = true
		done.others++
	}
}
