package passes

import (
	"slices"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/analysis/nonnull"
	"ehlab/pipeline/internal/opt/analysis/numbers"
	"ehlab/pipeline/internal/opt/analysis/ranges"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Run drops the bounds checks, overflow checks and comparisons whose outcome follows
// from the ranges of integers, and marks the divisions that cannot fault.
//
//	for (i = 0; i < length %a; i++) boundscheck i, length %a    =>    the loop without the check
//
// A first walk learns which additions cannot wrap. If a loop's counter moves only by such, a
// second walk knows that it stays on one side of where it started.
func (r *BoundsChecks) Run(c *unit.Context, f *ir.Func) {
	r.Reset(c)
	var done rangeResults
	r.walk(&done)
	if r.MayGain && slices.ContainsFunc(r.Counters, r.IsMonotonic) {
		r.SecondWalk = true
		r.walk(&done)
	}
	if done.bounds+done.others+done.decided > 0 {
		f.Sweep()
	}
	c.Achieved("checks removed", done.bounds, unit.Tidying)
	c.Achieved("other faults ruled out", done.others, unit.Tidying)
	c.Achieved("comparisons decided", done.decided, unit.Tidying)
	c.Achieved("operations made unsigned", done.unsigned, unit.Tidying)
}

// BoundsChecks is the pass bounds-checks.
type BoundsChecks struct{ ranges.Ranger }

type rangeResults struct{ bounds, others, decided, unsigned int }

func (r *BoundsChecks) walk(done *rangeResults) {
	r.ForgetRelations()
	for _, b := range r.Dom.Preorder() {
		r.Here = flow.Point{Block: b}
		if condition, held := nonnull.BranchInto(b, r.Dom); condition != nil {
			r.Assume(condition, held)
		}
		for _, v := range b.Values {
			if match.IsGoing(v) {
				continue
			}
			if done.decided > 0 { // only a decision forwards a value
				match.ResolveArgs(v)
			}
			if b.Landing() != nil && v.MayThrow() {
				r.Here = r.C.PointAfterThrow(b)
			}
			r.improve(v, done)
			if ranges.NeedsSpan(v) {
				r.Define(v)
			}
		}
	}
}

func (r *BoundsChecks) improve(v *ir.Value, done *rangeResults) {
	op := v.Op
	switch {
	case op == ir.OpBoundsCheck:
		if r.Proves(ir.ULt, v.Args[0], v.Args[1]) {
			v.Delete()
			done.bounds++
			return
		}
		r.Relate(v.Args[0], ir.ULt, v.Args[1])
	case op == ir.OpCmp && v.Args[0].Type.IsInt():
		r.decide(v, done)
		return
	case op == ir.OpBranch || op == ir.OpCheck:
		r.decideCondition(v, done)
		return
	case op == ir.OpFaults:
		r.decideFault(v, done)
	case op == ir.OpNewArray:
		r.Relate(v.Args[0], ir.Ge, r.C.Literals.Constant(ir.I32, 0))
		return
	case op == ir.OpSExt && r.At(v.Args[0]).Lo >= 0:
		v.Op = ir.OpZExt
		done.unsigned++
	case match.IsDivision(op) && v.Type.IsInt():
		r.improveDivision(v, done)
	case match.IsCheckedArithmetic(op) && numbers.CannotOverflow(v, r.At(v.Args[0]), r.At(v.Args[1])):
		v.Op = match.UncheckedOp(op)
		done.others++
	case op != ir.OpSExt:
		return
	}
	r.MayGain = true
}

func (r *BoundsChecks) decide(v *ir.Value, done *rangeResults) {
	x, y := v.Args[0], v.Args[1]
	if holds := r.Proves(v.Cond, x, y); holds || r.Proves(v.Cond.Negated(x.Type), x, y) {
		v.Forward(r.C.Literals.Boolean(holds))
		done.decided++
	}
	r.MayGain = r.MayGain || v.Op == ir.OpCmp && match.IsUnsigned(v.Cond)
}

func (r *BoundsChecks) decideCondition(v *ir.Value, done *rangeResults) {
	c := v.Args[0]
	if c.Op == ir.OpConst {
		return
	}
	if s := r.At(c); !s.Has(0) || s.Lo == s.Hi {
		v.Args[0] = r.C.Literals.Boolean(!s.Has(0))
		done.decided++
	} else if v.Op == ir.OpCheck {
		r.Assume(c, false)
	}
}

func (r *BoundsChecks) improveDivision(v *ir.Value, done *rangeResults) {
	x, y := r.At(v.Args[0]), r.At(v.Args[1])
	if unsigned := match.UnsignedDivision(v.Op); v.Op != unsigned && x.Lo >= 0 && y.Lo >= 0 {
		v.Op = unsigned
		done.unsigned++
	}
	overflows := numbers.DivisionMayOverflow(v, x, y)
	if v.MayThrow() && !overflows && r.Proves(ir.Ne, v.Args[1], r.C.Literals.Constant(v.Type, 0)) {
		v.NoFault = true
		done.others++
	}
}

func (r *BoundsChecks) decideFault(v *ir.Value, done *rangeResults) {
	divisor := v.Args[1]
	x, y := r.At(v.Args[0]), r.At(divisor)
	operation := ir.Value{Op: ir.Op(v.Imm), Type: divisor.Type}
	isSafeDivision := match.IsDivision(operation.Op) && !numbers.DivisionMayOverflow(&operation, x, y) &&
		r.Proves(ir.Ne, divisor, r.C.Literals.Constant(divisor.Type, 0))
	if isSafeDivision || numbers.CannotFault(v, x, y) {
		v.Forward(r.C.Literals.Boolean(false))
		done.decided++
	}
}
