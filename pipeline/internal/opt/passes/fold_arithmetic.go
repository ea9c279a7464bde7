package passes

import (
	"math"

	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/analysis/numbers"
	"ehlab/pipeline/ir"
)

// This file holds fold's rules for arithmetic and conversions. In each, x and y are v's operands.

func (o *folder) arithmetic(v *ir.Value) bool {
	x, y := numbers.FirstAndLastOperands(v)
	switch {
	case x.Op == ir.OpConst && y.Op == ir.OpConst:
		if imm, ok := numbers.EvaluateConstant(v); ok {
			return o.replaceByConstant(v, imm)
		}
	case x.Op == ir.OpConst && v.Op.Commutes():
		v.Args[0], v.Args[1] = y, x
		return true
	}
	switch {
	case len(v.Args) == 1:
		return o.unary(v, x)
	case v.Type.IsFloat():
		return o.floatDivision(v, x, y)
	case match.IsCheckedArithmetic(v.Op):
		return o.checked(v, x, y)
	case match.IsShift(v.Op):
		return o.shift(v, x, y)
	case y.Op == ir.OpConst:
		return o.withConstant(v, x, y)
	}
	return o.withVariable(v, x, y)
}

func (o *folder) unary(v, x *ir.Value) bool {
	switch v.Op {
	case ir.OpNeg, ir.OpNot, ir.OpBitcast:
		if x.Op == v.Op { // each is its own inverse
			return o.replace(v, x.Args[0])
		}
	case ir.OpNarrow:
		if x.Op == ir.OpNarrow && x.Mem.Size() >= v.Mem.Size() {
			return setOperand(v, 0, x.Args[0])
		}
		if numbers.EvidentSpan(x, 1).Within(numbers.TypeSpans[v.Mem]) {
			return o.replace(v, x)
		}
	case ir.OpSExt:
		if numbers.EvidentSpan(x, 1).Lo >= 0 { // a zero extension is free on amd64
			return rewrite(v, ir.OpZExt, x)
		}
	case ir.OpTrunc:
		if match.IsExtension(x.Op) {
			return o.replace(v, x.Args[0])
		}
	case ir.OpFloatCast:
		if x.Op == ir.OpFloatCast && v.Type == ir.F32 { // by way of F64, which loses nothing
			return o.replace(v, x.Args[0])
		}
	}
	return false
}

// floatDivision multiplies instead, where the reciprocal is exact: x / 4.0 => x * 0.25.
func (o *folder) floatDivision(v, x, y *ir.Value) bool {
	if v.Op != ir.OpDiv || y.Op != ir.OpConst {
		return false
	}
	const exponentLimit = 100 // below it, the reciprocal is a normal number even in F32
	fraction, exponent := math.Frexp(y.Float())
	isPowerOfTwo := math.Abs(fraction) == 0.5
	if !isPowerOfTwo || exponent <= -exponentLimit || exponent >= exponentLimit {
		return false
	}
	reciprocal := o.Constant(v.Type, ir.FloatBits(v.Type, 1/y.Float()))
	return rewrite(v, ir.OpMul, x, reciprocal)
}

// checked drops an overflow check that cannot fail.
func (o *folder) checked(v, x, y *ir.Value) bool {
	op := match.UncheckedOp(v.Op)
	isTrivial := match.IsConst(y, 0) || op == ir.OpMul && match.IsConst(y, 1)
	if isTrivial || numbers.CannotOverflow(v, numbers.EvidentSpan(x, 1), numbers.EvidentSpan(y, 1)) {
		return rewrite(v, op, x, y)
	}
	return false
}

// shift relies on a count being taken modulo the width.
func (o *folder) shift(v, x, count *ir.Value) bool {
	mask := numbers.Width(v.Type) - 1
	switch {
	case match.HasConstantOperand(count, ir.OpAnd) && count.Args[1].Imm&mask == mask:
		// x << (n & 31) => x << n
		return setOperand(v, 1, count.Args[0])
	case match.IsConst(x, 0) || match.IsConst(count, 0):
		return o.replace(v, x)
	case count.Op != ir.OpConst:
		return false
	case count.Imm&mask != count.Imm:
		// x << 33 => x << 1
		return setOperand(v, 1, o.Constant(ir.I32, count.Imm&mask))
	case match.HasConstantOperand(x, v.Op):
		// (a << 2) << 3 => a << 5
		total := (x.Args[1].Imm & mask) + count.Imm
		if total <= mask {
			return rewrite(v, v.Op, x.Args[0], o.Constant(ir.I32, total))
		}
	}
	return false
}

// withConstant simplifies integer arithmetic whose y is a constant.
func (o *folder) withConstant(v, x, y *ir.Value) bool {
	c := y.Imm
	if v.Op.Commutes() && match.HasConstantOperand(x, v.Op) {
		// (a + 3) + 4 => a + 7: the integer operations that commute are associative too.
		merged, _ := numbers.EvaluateInt(v, x.Args[1].Imm, c)
		return rewrite(v, v.Op, x.Args[0], o.Constant(y.Type, merged))
	}
	if match.IsDivision(v.Op) {
		return o.division(v, x, y)
	}
	switch v.Op {
	case ir.OpAdd:
		if c == 0 {
			return o.replace(v, x)
		}
	case ir.OpSub:
		return rewrite(v, ir.OpAdd, x, o.Constant(y.Type, -c))
	case ir.OpMul:
		exponent, isPowerOfTwo := numbers.Log2(y)
		switch {
		case isPowerOfTwo:
			return rewrite(v, ir.OpShl, x, o.Constant(ir.I32, exponent))
		case c == 0:
			return o.replace(v, y)
		case c == -1:
			return rewrite(v, ir.OpNeg, x)
		}
	case ir.OpAnd:
		isLowMask := c&(c+1) == 0 // zeros, then ones
		switch {
		case c == -1, isLowMask && numbers.EvidentSpan(x, 1).Within(numbers.Span{Lo: 0, Hi: c}):
			return o.replace(v, x)
		case c == 0:
			return o.replace(v, y)
		}
	case ir.OpOr:
		switch c {
		case 0:
			return o.replace(v, x)
		case -1:
			return o.replace(v, y)
		}
	case ir.OpXor:
		switch {
		case c == 1 && x.Op == ir.OpCmp:
			return o.rewriteAsZeroTest(v, ir.Eq, x)
		case c == 0:
			return o.replace(v, x)
		case c == -1:
			return rewrite(v, ir.OpNot, x)
		}
	}
	return false
}

// division does strength reduction for a positive constant divisor, in two steps: a signed
// division becomes unsigned, and an unsigned one by a power of two becomes a shift or a mask.
func (o *folder) division(v, x, y *ir.Value) bool {
	if y.Imm <= 0 {
		return false
	}
	exponent, isPowerOfTwo := numbers.Log2(y)
	switch v.Op {
	case ir.OpDiv, ir.OpRem:
		if y.Imm == 1 || numbers.EvidentSpan(x, 1).Lo >= 0 {
			return rewrite(v, match.UnsignedDivision(v.Op), x, y)
		}
	case ir.OpUDiv:
		if isPowerOfTwo {
			return rewrite(v, ir.OpUShr, x, o.Constant(ir.I32, exponent))
		}
	case ir.OpURem:
		if isPowerOfTwo {
			return rewrite(v, ir.OpAnd, x, o.Constant(y.Type, y.Imm-1))
		}
	}
	return false
}

// withVariable simplifies integer arithmetic whose y is not a constant.
func (o *folder) withVariable(v, x, y *ir.Value) bool {
	switch v.Op {
	case ir.OpAdd:
		switch {
		case x.Op == ir.OpSub && x.Args[1] == y: // (a - y) + y
			return o.replace(v, x.Args[0])
		case y.Op == ir.OpNeg:
			return rewrite(v, ir.OpSub, x, y.Args[0])
		}
		return rotation(v, x, y)
	case ir.OpSub:
		switch {
		case x == y:
			return o.replaceByConstant(v, 0)
		case match.IsConst(x, 0):
			return rewrite(v, ir.OpNeg, y)
		case x.Op == ir.OpAdd && x.Args[0] == y: // (y + a) - y
			return o.replace(v, x.Args[1])
		case x.Op == ir.OpAdd && x.Args[1] == y: // (a + y) - y
			return o.replace(v, x.Args[0])
		case y.Op == ir.OpNeg:
			return rewrite(v, ir.OpAdd, x, y.Args[0])
		}
	case ir.OpAnd:
		if x == y {
			return o.replace(v, x)
		}
	case ir.OpOr:
		if x == y {
			return o.replace(v, x)
		}
		return rotation(v, x, y)
	case ir.OpXor:
		if x == y {
			return o.replaceByConstant(v, 0)
		}
		return rotation(v, x, y)
	}
	return false
}

// rotation recognizes a << n and a >> (width - n), which v joins in either order by or, xor or add.
func rotation(v, left, right *ir.Value) bool {
	if right.Op == ir.OpShl {
		left, right = right, left
	}
	if left.Op != ir.OpShl || right.Op != ir.OpUShr || left.Args[0] != right.Args[0] {
		return false
	}
	n, m := left.Args[1], right.Args[1]
	mask := numbers.Width(v.Type) - 1
	constantsFit := n.Op == ir.OpConst && m.Op == ir.OpConst && (n.Imm&mask)+(m.Imm&mask) == numbers.Width(v.Type)
	// A variable count may be zero. Both halves are then a, which only "or" leaves as it is.
	variablesFit := v.Op == ir.OpOr && (isNegatedCount(m, n, mask) || isNegatedCount(n, m, mask))
	if constantsFit || variablesFit {
		return rewrite(v, ir.OpRotl, left.Args[0], n)
	}
	return false
}

// isNegatedCount reports whether m is -n modulo the width, which is mask+1: either -n or, say, 32 - n.
func isNegatedCount(m, n *ir.Value, mask int64) bool {
	switch m.Op {
	case ir.OpNeg:
		return m.Args[0] == n
	case ir.OpSub:
		from := m.Args[0]
		return m.Args[1] == n && from.Op == ir.OpConst && from.Imm&mask == 0
	}
	return false
}
