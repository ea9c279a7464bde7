package opt

import (
	"math"

	"ehlab/pipeline/ir"
)

// This file relates spans and comparisons: what spans decide, and what a comparison that held tells of them.

// alwaysHolds reports whether cond holds of any integers in x and y.
func alwaysHolds(cond ir.Cond, x, y span) bool {
	if isUnsigned(cond) {
		x, y = x.unsignedOrder(), y.unsignedOrder()
	}
	switch signedCond(cond) {
	case ir.Eq:
		return x.lo == x.hi && x == y
	case ir.Ne:
		return x.hi < y.lo || y.hi < x.lo
	case ir.Lt:
		return x.hi < y.lo
	case ir.Le:
		return x.hi <= y.lo
	case ir.Gt:
		return x.lo > y.hi
	}
	return x.lo >= y.hi
}

// unsignedOrder maps s so that signed comparison orders its members as unsigned would.
func (s span) unsignedOrder() span {
	if s.lo < 0 && s.hi >= 0 {
		return typeSpans[ir.I64] // it holds both 0 and -1, the least and the greatest
	}
	// Flipping the sign bit puts the negative numbers above the others.
	return span{s.lo ^ math.MinInt64, s.hi ^ math.MinInt64}
}

// given narrows s, knowing that cond holds of it and some member of other.
func (s span) given(cond ir.Cond, other span) span {
	// An unsigned condition says what the signed one does, once neither side can be negative.
	switch {
	case (cond == ir.ULt || cond == ir.ULe) && other.lo >= 0:
		s.lo = max(s.lo, 0) // read as unsigned, a negative number would be above other
	case isUnsigned(cond) && (s.lo < 0 || other.lo < 0):
		return s
	}
	cond = signedCond(cond)
	switch {
	case cond == ir.Eq:
		return s.intersect(other)
	case cond == ir.Lt && other.hi > math.MinInt64:
		s.hi = min(s.hi, other.hi-1)
	case cond == ir.Le:
		s.hi = min(s.hi, other.hi)
	case cond == ir.Gt && other.lo < math.MaxInt64:
		s.lo = max(s.lo, other.lo+1)
	case cond == ir.Ge:
		s.lo = max(s.lo, other.lo)
	case cond == ir.Ne && s.lo < s.hi && other == spanOfConstant(s.lo):
		s.lo++
	case cond == ir.Ne && s.lo < s.hi && other == spanOfConstant(s.hi):
		s.hi--
	}
	return s
}
