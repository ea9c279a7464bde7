package opt

import (
	"math"
	"math/bits"

	"ehlab/pipeline/ir"
)

// span is the signed values that an integer may have, from lo to hi inclusive. This file is
// interval arithmetic on spans: if x is in [0, 9] and y in [1, 2], then x + y is in [1, 11].
// A result that might wrap gets the full span of its type.
type span struct{ lo, hi int64 }

// typeSpans holds the full span of each integer type.
var typeSpans = [...]span{
	ir.I8:  {math.MinInt8, math.MaxInt8},
	ir.U8:  {0, math.MaxUint8},
	ir.I16: {math.MinInt16, math.MaxInt16},
	ir.U16: {0, math.MaxUint16},
	ir.I32: {math.MinInt32, math.MaxInt32},
	ir.I64: {math.MinInt64, math.MaxInt64},
	ir.Ref: {math.MinInt64, math.MaxInt64},
	ir.Ptr: {math.MinInt64, math.MaxInt64},
}

func spanOfConstant(x int64) span { return span{x, x} }

func (s span) within(t span) bool    { return t.lo <= s.lo && s.hi <= t.hi }
func (s span) has(x int64) bool      { return s.lo <= x && x <= s.hi }
func (s span) union(t span) span     { return span{min(s.lo, t.lo), max(s.hi, t.hi)} }
func (s span) intersect(t span) span { return span{max(s.lo, t.lo), min(s.hi, t.hi)} }

// isSmall reports whether s fits 32 bits, so that a product of two such cannot wrap in 64.
func (s span) isSmall() bool { return s.within(typeSpans[ir.I32]) }

// width is the size of t in bits.
func width(t ir.Type) int64 { return int64(8 * t.Size()) }

// evidentSpan is what v's own definition, and those of its operands to the given depth, show.
func evidentSpan(v *ir.Value, depth int) span {
	if v.Op == ir.OpConst {
		return spanOfConstant(v.Imm)
	}
	var operands [2]span
	for i, arg := range spanOperands(v) {
		if depth > 0 || arg.Op == ir.OpConst {
			operands[i] = evidentSpan(arg, depth-1)
		} else {
			operands[i] = typeSpans[arg.Type]
		}
	}
	return resultSpan(v, operands[0], operands[1])
}

// spanOperands lists the operands that resultSpan needs.
func spanOperands(v *ir.Value) []*ir.Value {
	switch {
	case v.Op == ir.OpSelect:
		return v.Args[1:]
	case isBinaryArithmetic(v.Op), isIntegerConversion(v.Op):
		return v.Args
	}
	return nil
}

// resultSpan is the span of the integer v, given those of its spanOperands.
func resultSpan(v *ir.Value, x, y span) span {
	full := typeSpans[v.Type]
	s := full
	switch v.Op {
	case ir.OpConst:
		s = spanOfConstant(v.Imm)
	case ir.OpCmp, ir.OpIsInst:
		s = span{0, 1}
	case ir.OpLength:
		s.lo = 0
	case ir.OpLoad, ir.OpNarrow:
		s = typeSpans[v.Mem]
	case ir.OpSelect:
		s = x.union(y)
	case ir.OpSExt, ir.OpTrunc:
		s = x
	case ir.OpZExt:
		s = x
		if x.lo < 0 {
			s = span{0, math.MaxUint32}
		}
	case ir.OpAdd, ir.OpSub, ir.OpMul:
		if exact, ok := exactSpan(v.Op, x, y); ok {
			s = exact
		}
	case ir.OpAddOvf, ir.OpSubOvf, ir.OpMulOvf:
		if exact, ok := exactSpan(uncheckedOp(v.Op), x, y); ok {
			s = exact.intersect(full) // any other result has thrown
		}
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		s = bitwiseSpan(v.Op, x, y, full)
	case ir.OpDiv, ir.OpUDiv, ir.OpRem, ir.OpURem:
		s = divisionSpan(v.Op, x, y, full)
	case ir.OpShl, ir.OpShr, ir.OpUShr:
		s = shiftSpan(v, x, y, full)
	}
	if !s.within(full) || s.lo > s.hi {
		return full
	}
	return s
}

// exactSpan is the span of a sum, difference or product of unbounded integers, if 64 bits hold it.
func exactSpan(op ir.Op, x, y span) (s span, ok bool) {
	switch op {
	case ir.OpMul:
		// The extremes are among the products of the bounds.
		s.lo = min(x.lo*y.lo, x.lo*y.hi, x.hi*y.lo, x.hi*y.hi)
		s.hi = max(x.lo*y.lo, x.lo*y.hi, x.hi*y.lo, x.hi*y.hi)
		return s, x.isSmall() && y.isSmall()
	case ir.OpSub:
		// x - y is x + -y, if y can be negated.
		if y.lo == math.MinInt64 {
			return s, false
		}
		y = span{-y.hi, -y.lo}
	}
	s = span{x.lo + y.lo, x.hi + y.hi}
	return s, !sumWraps(x.lo, y.lo) && !sumWraps(x.hi, y.hi)
}

func sumWraps(x, y int64) bool {
	if y < 0 {
		return x+y > x
	}
	return x+y < x
}

// cannotOverflow reports whether the sum, difference or product v, checked or not, is exact.
func cannotOverflow(v *ir.Value, x, y span) bool {
	s, ok := exactSpan(uncheckedOp(v.Op), x, y)
	if !ok || !s.within(typeSpans[v.Type]) {
		return false
	}
	if checksUnsignedOverflow(v.Op) {
		// Spans are signed, and the two readings agree only where nothing is negative.
		return x.lo >= 0 && y.lo >= 0 && s.lo >= 0
	}
	return true
}

func bitwiseSpan(op ir.Op, x, y, full span) span {
	switch {
	case x.lo >= 0 && y.lo >= 0 && op == ir.OpAnd:
		return span{0, min(x.hi, y.hi)}
	case x.lo >= 0 && y.lo >= 0:
		// Neither or nor xor sets a bit above the highest of its operands.
		return span{0, 1<<bits.Len64(uint64(x.hi|y.hi)) - 1}
	case x.lo >= 0 && op == ir.OpAnd:
		return span{0, x.hi}
	case y.lo >= 0 && op == ir.OpAnd:
		return span{0, y.hi}
	}
	return full
}

// divisionSpan counts on the divisor not being zero: the division has thrown if it was.
func divisionSpan(op ir.Op, x, y, full span) span {
	if y.lo < 0 {
		return full
	}
	least := max(y.lo, 1) // the smallest divisor
	switch {
	case op == ir.OpDiv || op == ir.OpUDiv && x.lo >= 0:
		return span{min(x.lo/least, 0), max(x.hi/least, 0)}
	case op == ir.OpUDiv && least > 1:
		return span{0, full.hi}
	case op == ir.OpURem || op == ir.OpRem && x.lo >= 0:
		return span{0, y.hi - 1}
	case op == ir.OpRem:
		return span{1 - y.hi, y.hi - 1}
	}
	return full
}

func shiftSpan(v *ir.Value, x, count, full span) span {
	known := count.lo == count.hi
	n := count.lo & (width(v.Type) - 1)
	switch {
	case v.Op == ir.OpShl:
		if known && x.isSmall() && n < 32 {
			return span{x.lo << n, x.hi << n}
		}
	case v.Op == ir.OpShr || x.lo >= 0:
		// The sign stays, and the value moves towards zero.
		if known {
			return span{x.lo >> n, x.hi >> n}
		}
		return x.union(spanOfConstant(0))
	case known && n > 0:
		// An unsigned shift of what may be negative: the top n bits are zero.
		return span{0, full.hi >> (n - 1)}
	}
	return full
}
