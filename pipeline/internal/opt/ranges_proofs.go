package opt

import "ehlab/pipeline/ir"

// proves reports whether "x cond y" must hold here.
func (r *ranger) proves(cond ir.Cond, x, y *ir.Value) bool {
	xs, ys := r.at(x), r.at(y)
	if alwaysHolds(cond, xs, ys) {
		return true
	}
	for known := range r.relationsOf(x) {
		if known.other == y && implies(known.cond, cond) {
			return true
		}
	}
	if signed := signedCond(cond); signed == ir.Gt || signed == ir.Ge {
		cond = cond.Swapped()
		x, y = y, x
		xs = ys
	}
	if isEquality(cond) || isUnsigned(cond) && xs.lo < 0 {
		return false
	}
	r.fuel = proofFuel
	if signedCond(cond) == ir.Lt {
		return r.atMost(x, y, -1)
	}
	return r.atMost(x, y, 0)
}

func implies(known, cond ir.Cond) bool {
	switch known {
	case ir.Eq:
		return cond == known || signedCond(cond) == ir.Le || signedCond(cond) == ir.Ge
	case ir.Lt, ir.Gt, ir.ULt, ir.UGt:
		return cond == known || cond == orEqual[known] || cond == ir.Ne
	}
	return cond == known
}

var orEqual = [...]ir.Cond{ir.Lt: ir.Le, ir.Gt: ir.Ge, ir.ULt: ir.ULe, ir.UGt: ir.UGe}

// atMost reports whether x <= y + slack, as unbounded integers.
func (r *ranger) atMost(x, y *ir.Value, slack int64) bool {
	if x == y {
		return slack >= 0
	}
	r.fuel--
	if r.fuel < 0 {
		return false
	}
	if limit, ok := exactSpan(ir.OpAdd, r.at(y), span{slack, slack}); ok && r.at(x).hi <= limit.lo {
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
func (r *ranger) offsetFrom(v *ir.Value) (base *ir.Value, c int64, ok bool) {
	if v.Op != ir.OpAdd && v.Op != ir.OpAddOvf || !r.values[v.ID].exact {
		return nil, 0, false
	}
	return v.Args[0], v.Args[1].Imm, v.Args[1].Op == ir.OpConst && typeSpans[ir.I32].has(v.Args[1].Imm)
}

func (r *ranger) isBoundedByDefinition(x, y *ir.Value, slack int64) bool {
	byOperand := func(i int, slack int64) bool { return r.at(x.Args[i]).lo >= 0 && r.atMost(x.Args[i], y, slack) }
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
		return r.values[x.ID].exact && r.at(x.Args[1]).lo >= 0 && r.atMost(x.Args[0], y, slack)
	}
	return false
}

func (r *ranger) isBoundedByRelation(x, y *ir.Value, slack int64) bool {
	for known := range r.relationsOf(x) {
		if known.other.Op == ir.OpConst || isUnsigned(known.cond) && r.at(known.other).lo < 0 {
			continue
		}
		switch signedCond(known.cond) {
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
