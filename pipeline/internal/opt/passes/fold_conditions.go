package passes

import (
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/analysis/numbers"
	"ehlab/pipeline/ir"
)

// This file holds fold's rules for comparisons, and for the branches, selects and checks that use them.

func (o *folder) comparison(v *ir.Value) bool {
	x, y := v.Args[0], v.Args[1]
	if x.Type.IsFloat() {
		return false // with a NaN, not even x == x holds
	}
	if x.Op == ir.OpConst && y.Op != ir.OpConst {
		return setComparison(v, v.Cond.Swapped(), y, x)
	}
	if holds, known := decideComparison(v.Cond, x, y); known {
		return o.replace(v, o.Boolean(holds))
	}
	switch {
	case match.IsConst(y, 0) && v.Cond == ir.UGt:
		return setComparison(v, ir.Ne, x, y)
	case match.IsConst(y, 0) && v.Cond == ir.ULe:
		return setComparison(v, ir.Eq, x, y)
	case match.IsEquality(v.Cond) && x.Op == ir.OpCmp && y.Op == ir.OpConst:
		// y is 0 or 1: with any other constant the comparison was decided above.
		asksIfTrue := v.Cond == ir.Ne && y.Imm == 0 || v.Cond == ir.Eq && y.Imm != 0
		if asksIfTrue {
			return o.replace(v, x)
		}
		return setComparison(v, x.Cond.Negated(x.Args[0].Type), x.Args[0], x.Args[1])
	case match.IsEquality(v.Cond) && match.IsConst(y, 0) && (x.Op == ir.OpSub || x.Op == ir.OpXor):
		// a - b == 0 => a == b
		return setComparison(v, v.Cond, x.Args[0], x.Args[1])
	case match.IsEquality(v.Cond) && match.IsConst(y, 0) && isCastOrNull(x):
		return setComparison(v, v.Cond, x.Args[0], o.Boolean(false))
	case x.Op == y.Op && extensionPreserves(x.Op, v.Cond):
		// sext a < sext b => a < b
		return setComparison(v, v.Cond, x.Args[0], y.Args[0])
	}
	return false
}

// isCastOrNull matches C#'s "x as T", which is null just where its test fails.
//
//	select (isinst @T, %x), %x, null
func isCastOrNull(v *ir.Value) bool {
	return v.Op == ir.OpSelect && v.Args[0].Op == ir.OpIsInst && v.Args[0].Args[0] == v.Args[1] && match.IsConst(v.Args[2], 0)
}

// extensionPreserves reports whether op is an extension whose results compare by cond as its operands do.
func extensionPreserves(op ir.Op, cond ir.Cond) bool {
	if op == ir.OpZExt {
		return match.IsEquality(cond) || match.IsUnsigned(cond)
	}
	return op == ir.OpSExt
}

// decideComparison compares two integers by their definitions alone.
func decideComparison(cond ir.Cond, x, y *ir.Value) (holds, known bool) {
	var xs, ys numbers.Span
	switch {
	case x == y:
		// Any number compares with itself as zero does.
		xs, ys = numbers.SpanOfConstant(0), numbers.SpanOfConstant(0)
	case match.IsEquality(cond) && match.IsConst(y, 0) && match.IsNonNull(x):
		return cond == ir.Ne, true
	case match.IsEquality(cond) && isClassAddress(x) && isClassAddress(y):
		if x.Sym == y.Sym {
			return cond == ir.Eq, true
		}
		return cond == ir.Ne, true
	case y.Op == ir.OpConst:
		xs, ys = numbers.EvidentSpan(x, 1), numbers.SpanOfConstant(y.Imm)
	default:
		return false, false
	}
	if numbers.AlwaysHolds(cond, xs, ys) {
		return true, true
	}
	neverHolds := numbers.AlwaysHolds(cond.Negated(x.Type), xs, ys)
	return false, neverHolds
}

func isClassAddress(v *ir.Value) bool { return v.Op == ir.OpGlobal && isClass(v.Sym) }

func isClass(s ir.Symbol) bool {
	_, ok := s.(*ir.Class)
	return ok
}

// condition simplifies Args[0] of a branch, select or check, of which only "not zero" counts.
func (o *folder) condition(v *ir.Value) bool {
	c := v.Args[0]
	isNonZeroTest := c.Op == ir.OpCmp && c.Cond == ir.Ne && c.Args[0].Type.IsInt() && match.IsConst(c.Args[1], 0)
	switch {
	case isNonZeroTest || match.IsExtension(c.Op) || isCastOrNull(c):
		return setOperand(v, 0, c.Args[0])
	case c.Op != ir.OpConst && match.IsNonNull(c):
		return setOperand(v, 0, o.Boolean(true))
	}
	return false
}

func (o *folder) selection(v *ir.Value) bool {
	c := v.Args[0]
	ifTrue, ifFalse := v.Args[1], v.Args[2]
	switch {
	case ifTrue == ifFalse || match.IsConst(c, 0):
		return o.replace(v, ifFalse)
	case c.Op == ir.OpConst:
		return o.replace(v, ifTrue)
	case v.Type == ir.I32 && match.IsConst(ifTrue, 1) && match.IsConst(ifFalse, 0):
		return o.rewriteAsZeroTest(v, ir.Ne, c)
	case v.Type == ir.I32 && match.IsConst(ifTrue, 0) && match.IsConst(ifFalse, 1):
		return o.rewriteAsZeroTest(v, ir.Eq, c)
	}
	return o.condition(v)
}

// check removes a check that cannot fail.
func (o *folder) check(v *ir.Value) bool {
	x := v.Args[0]
	switch v.Op {
	case ir.OpNullCheck:
		if match.IsNonNull(x) {
			return o.remove(v)
		}
	case ir.OpBoundsCheck:
		length := v.Args[1]
		if length.Op == ir.OpConst && numbers.AlwaysHolds(ir.ULt, numbers.EvidentSpan(x, 1), numbers.SpanOfConstant(length.Imm)) {
			return o.remove(v)
		}
	case ir.OpCheck:
		if match.IsConst(x, 0) {
			return o.remove(v)
		}
		return o.condition(v)
	}
	return false
}

// fault decides the test for a fault that cannot happen.
func (o *folder) fault(v *ir.Value) bool {
	x, y := numbers.EvidentSpan(v.Args[0], 1), numbers.EvidentSpan(v.Args[1], 1)
	return numbers.CannotFault(v, x, y) && o.replace(v, o.Boolean(false))
}
