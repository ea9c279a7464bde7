// Package numbers computes with constants, and with the spans that integers lie in.
package numbers

import (
	"math"
	"math/bits"

	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/ir"
)

// Span is the signed values that an integer may have, from lo to hi inclusive. This file is
// interval arithmetic on spans: if x is in [0, 9] and y in [1, 2], then x + y is in [1, 11].
// A result that might wrap gets the full span of its type.
type Span struct{ Lo, Hi int64 }

// TypeSpans holds the full span of each integer type.
var TypeSpans = [...]Span{
	ir.I8:  {math.MinInt8, math.MaxInt8},
	ir.U8:  {0, math.MaxUint8},
	ir.I16: {math.MinInt16, math.MaxInt16},
	ir.U16: {0, math.MaxUint16},
	ir.I32: {math.MinInt32, math.MaxInt32},
	ir.I64: {math.MinInt64, math.MaxInt64},
	ir.Ref: {math.MinInt64, math.MaxInt64},
	ir.Ptr: {math.MinInt64, math.MaxInt64},
}

func SpanOfConstant(x int64) Span { return Span{x, x} }

func (s Span) Within(t Span) bool    { return t.Lo <= s.Lo && s.Hi <= t.Hi }
func (s Span) Has(x int64) bool      { return s.Lo <= x && x <= s.Hi }
func (s Span) Union(t Span) Span     { return Span{min(s.Lo, t.Lo), max(s.Hi, t.Hi)} }
func (s Span) intersect(t Span) Span { return Span{max(s.Lo, t.Lo), min(s.Hi, t.Hi)} }

// isSmall reports whether s fits 32 bits, so that a product of two such cannot wrap in 64.
func (s Span) isSmall() bool { return s.Within(TypeSpans[ir.I32]) }

// Width is the size of t in bits.
func Width(t ir.Type) int64 { return int64(8 * t.Size()) }

// EvidentSpan is what v's own definition, and those of its operands to the given depth, show.
func EvidentSpan(v *ir.Value, depth int) Span {
	if v.Op == ir.OpConst {
		return SpanOfConstant(v.Imm)
	}
	var operands [2]Span
	for i, arg := range SpanOperands(v) {
		if depth > 0 || arg.Op == ir.OpConst {
			operands[i] = EvidentSpan(arg, depth-1)
		} else {
			operands[i] = TypeSpans[arg.Type]
		}
	}
	return ResultSpan(v, operands[0], operands[1])
}

// SpanOperands lists the operands that ResultSpan needs.
func SpanOperands(v *ir.Value) []*ir.Value {
	switch {
	case v.Op == ir.OpSelect:
		return v.Args[1:]
	case match.IsBinaryArithmetic(v.Op), match.IsIntegerConversion(v.Op):
		return v.Args
	}
	return nil
}

// ResultSpan is the span of the integer v, given those of its SpanOperands.
func ResultSpan(v *ir.Value, x, y Span) Span {
	full := TypeSpans[v.Type]
	s := full
	switch v.Op {
	case ir.OpConst:
		s = SpanOfConstant(v.Imm)
	case ir.OpCmp, ir.OpFaults, ir.OpIsInst:
		s = Span{0, 1}
	case ir.OpLength:
		s.Lo = 0
	case ir.OpLoad, ir.OpNarrow:
		s = TypeSpans[v.Mem]
	case ir.OpSelect:
		s = x.Union(y)
	case ir.OpSExt, ir.OpTrunc:
		s = x
	case ir.OpZExt:
		s = x
		if x.Lo < 0 {
			s = Span{0, math.MaxUint32}
		}
	case ir.OpAdd, ir.OpSub, ir.OpMul:
		if exact, ok := ExactSpan(v.Op, x, y); ok {
			s = exact
		}
	case ir.OpAddOvf, ir.OpSubOvf, ir.OpMulOvf:
		if exact, ok := ExactSpan(match.UncheckedOp(v.Op), x, y); ok {
			s = exact.intersect(full) // any other result has thrown
		}
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		s = bitwiseSpan(v.Op, x, y, full)
	case ir.OpDiv, ir.OpUDiv, ir.OpRem, ir.OpURem:
		s = divisionSpan(v.Op, x, y, full)
	case ir.OpShl, ir.OpShr, ir.OpUShr:
		s = shiftSpan(v, x, y, full)
	}
	if !s.Within(full) || s.Lo > s.Hi {
		return full
	}
	return s
}

// ExactSpan is the span of a sum, difference or product of unbounded integers, if 64 bits hold it.
func ExactSpan(op ir.Op, x, y Span) (s Span, ok bool) {
	switch op {
	case ir.OpMul:
		// The extremes are among the products of the bounds.
		s.Lo = min(x.Lo*y.Lo, x.Lo*y.Hi, x.Hi*y.Lo, x.Hi*y.Hi)
		s.Hi = max(x.Lo*y.Lo, x.Lo*y.Hi, x.Hi*y.Lo, x.Hi*y.Hi)
		return s, x.isSmall() && y.isSmall()
	case ir.OpSub:
		// x - y is x + -y, if y can be negated.
		if y.Lo == math.MinInt64 {
			return s, false
		}
		y = Span{-y.Hi, -y.Lo}
	}
	s = Span{x.Lo + y.Lo, x.Hi + y.Hi}
	return s, !sumWraps(x.Lo, y.Lo) && !sumWraps(x.Hi, y.Hi)
}

func sumWraps(x, y int64) bool {
	if y < 0 {
		return x+y > x
	}
	return x+y < x
}

// CannotOverflow reports whether the sum, difference or product v, checked or not, is exact.
func CannotOverflow(v *ir.Value, x, y Span) bool {
	s, ok := ExactSpan(match.UncheckedOp(v.Op), x, y)
	if !ok || !s.Within(TypeSpans[v.Type]) {
		return false
	}
	if match.ChecksUnsignedOverflow(v.Op) {
		// Spans are signed, and the two readings agree only where nothing is negative.
		return x.Lo >= 0 && y.Lo >= 0 && s.Lo >= 0
	}
	return true
}

func bitwiseSpan(op ir.Op, x, y, full Span) Span {
	switch {
	case x.Lo >= 0 && y.Lo >= 0 && op == ir.OpAnd:
		return Span{0, min(x.Hi, y.Hi)}
	case x.Lo >= 0 && y.Lo >= 0:
		// Neither or nor xor sets a bit above the highest of its operands.
		return Span{0, 1<<bits.Len64(uint64(x.Hi|y.Hi)) - 1}
	case x.Lo >= 0 && op == ir.OpAnd:
		return Span{0, x.Hi}
	case y.Lo >= 0 && op == ir.OpAnd:
		return Span{0, y.Hi}
	}
	return full
}

// divisionSpan counts on the divisor not being zero: the division has thrown if it was.
func divisionSpan(op ir.Op, x, y, full Span) Span {
	if y.Lo < 0 {
		return full
	}
	least := max(y.Lo, 1) // the smallest divisor
	switch {
	case op == ir.OpDiv || op == ir.OpUDiv && x.Lo >= 0:
		return Span{min(x.Lo/least, 0), max(x.Hi/least, 0)}
	case op == ir.OpUDiv && least > 1:
		return Span{0, full.Hi}
	case op == ir.OpURem || op == ir.OpRem && x.Lo >= 0:
		return Span{0, y.Hi - 1}
	case op == ir.OpRem:
		return Span{1 - y.Hi, y.Hi - 1}
	}
	return full
}

func shiftSpan(v *ir.Value, x, count, full Span) Span {
	known := count.Lo == count.Hi
	n := count.Lo & (Width(v.Type) - 1)
	switch {
	case v.Op == ir.OpShl:
		if known && x.isSmall() && n < 32 {
			return Span{x.Lo << n, x.Hi << n}
		}
	case v.Op == ir.OpShr || x.Lo >= 0:
		// The sign stays, and the value moves towards zero.
		if known {
			return Span{x.Lo >> n, x.Hi >> n}
		}
		return x.Union(SpanOfConstant(0))
	case known && n > 0:
		// An unsigned shift of what may be negative: the top n bits are zero.
		return Span{0, full.Hi >> (n - 1)}
	}
	return full
}

// CannotFault reports whether the operation that faults asks about is sure to succeed on any integers in x and y.
func CannotFault(faults *ir.Value, x, y Span) bool {
	operation := ir.Value{Op: ir.Op(faults.Imm), Type: faults.Args[0].Type}
	if match.IsDivision(operation.Op) {
		return !y.Has(0) && !DivisionMayOverflow(&operation, x, y)
	}
	byNothing := y == SpanOfConstant(0) || y == SpanOfConstant(1) && match.UncheckedOp(operation.Op) == ir.OpMul
	return byNothing || CannotOverflow(&operation, x, y)
}

// DivisionMayOverflow reports whether v is signed, and may divide the least integer by -1.
func DivisionMayOverflow(v *ir.Value, x, y Span) bool {
	return v.Op != match.UnsignedDivision(v.Op) && y.Has(-1) && x.Has(TypeSpans[v.Type].Lo)
}
