package ranges

import (
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/analysis/numbers"
	"ehlab/pipeline/ir"
)

// Proves reports whether "x cond y" must hold here.
func (r *Ranger) Proves(cond ir.Cond, x, y *ir.Value) bool {
	xs, ys := r.At(x), r.At(y)
	if numbers.AlwaysHolds(cond, xs, ys) {
		return true
	}
	for known := range r.relationsOf(x) {
		if known.other == y && implies(known.cond, cond) {
			return true
		}
	}
	if signed := match.SignedCond(cond); signed == ir.Gt || signed == ir.Ge {
		cond = cond.Swapped()
		x, y = y, x
		xs = ys
	}
	if match.IsEquality(cond) || match.IsUnsigned(cond) && xs.Lo < 0 {
		return false
	}
	r.fuel = proofFuel
	if match.SignedCond(cond) == ir.Lt {
		return r.atMost(x, y, -1)
	}
	return r.atMost(x, y, 0)
}

func implies(known, cond ir.Cond) bool {
	switch known {
	case ir.Eq:
		return cond == known || match.SignedCond(cond) == ir.Le || match.SignedCond(cond) == ir.Ge
	case ir.Lt, ir.Gt, ir.ULt, ir.UGt:
		return cond == known || cond == orEqual[known] || cond == ir.Ne
	}
	return cond == known
}

var orEqual = [...]ir.Cond{ir.Lt: ir.Le, ir.Gt: ir.Ge, ir.ULt: ir.ULe, ir.UGt: ir.UGe}

// atMost reports whether x <= y + slack, as unbounded integers.
func (r *Ranger) atMost(x, y *ir.Value, slack int64) bool {
	if x == y {
		return slack >= 0
	}
	r.fuel--
	if r.fuel < 0 {
		return false
	}
	if limit, ok := numbers.ExactSpan(ir.OpAdd, r.At(y), numbers.SpanOfConstant(slack)); ok && r.At(x).Hi <= limit.Lo {
		return true
	}
	if base, c, ok := r.offsetFrom(y); ok && r.atMost(x, base, slack+c) {
		return true
	}
	if base, c, ok := r.offsetFrom(x); ok && r.atMost(base, y, slack-c) {
		return true
	}
	return r.isBoundedByDefinition(x, y, slack) || r.isBoundedByRelation(x, y, slack)
}

// offsetFrom matches v against an exact sum with a small constant.
func (r *Ranger) offsetFrom(v *ir.Value) (base *ir.Value, c int64, ok bool) {
	if v.Op != ir.OpAdd && v.Op != ir.OpAddOvf || !r.values[v.ID].exact {
		return nil, 0, false
	}
	return v.Args[0], v.Args[1].Imm, v.Args[1].Op == ir.OpConst && numbers.TypeSpans[ir.I32].Has(v.Args[1].Imm)
}

func (r *Ranger) isBoundedByDefinition(x, y *ir.Value, slack int64) bool {
	byOperand := func(i int, slack int64) bool { return r.At(x.Args[i]).Lo >= 0 && r.atMost(x.Args[i], y, slack) }
	switch x.Op {
	case ir.OpPhi:
		ceiling := r.values[x.ID].ceiling
		return ceiling != nil && r.atMost(ceiling, y, slack)
	case ir.OpRem, ir.OpURem:
		return byOperand(1, slack+1)
	case ir.OpAnd:
		return byOperand(1, slack) || byOperand(0, slack)
	case ir.OpShr, ir.OpUShr, ir.OpUDiv:
		return byOperand(0, slack)
	case ir.OpSub:
		return r.values[x.ID].exact && r.At(x.Args[1]).Lo >= 0 && r.atMost(x.Args[0], y, slack)
	}
	return false
}

func (r *Ranger) isBoundedByRelation(x, y *ir.Value, slack int64) bool {
	for known := range r.relationsOf(x) {
		if known.other.Op == ir.OpConst || match.IsUnsigned(known.cond) && r.At(known.other).Lo < 0 {
			continue
		}
		switch match.SignedCond(known.cond) {
		case ir.Lt:
			if r.atMost(known.other, y, slack+1) {
				return true
			}
		case ir.Le, ir.Eq:
			if r.atMost(known.other, y, slack) {
				return true
			}
		}
	}
	return false
}
