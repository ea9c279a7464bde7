package numbers

import (
	"math"

	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/ir"
)

// This file relates spans and comparisons: what spans decide, and what a comparison that held tells of them.

// AlwaysHolds reports whether cond holds of any integers in x and y.
func AlwaysHolds(cond ir.Cond, x, y Span) bool {
	if match.IsUnsigned(cond) {
		x, y = x.unsignedOrder(), y.unsignedOrder()
	}
	switch match.SignedCond(cond) {
	case ir.Eq:
		return x.Lo == x.Hi && x == y
	case ir.Ne:
		return x.Hi < y.Lo || y.Hi < x.Lo
	case ir.Lt:
		return x.Hi < y.Lo
	case ir.Le:
		return x.Hi <= y.Lo
	case ir.Gt:
		return x.Lo > y.Hi
	}
	return x.Lo >= y.Hi
}

// unsignedOrder maps s so that signed comparison orders its members as unsigned would.
func (s Span) unsignedOrder() Span {
	if s.Lo < 0 && s.Hi >= 0 {
		return TypeSpans[ir.I64] // it holds both 0 and -1, the least and the greatest
	}
	// Flipping the sign bit puts the negative numbers above the others.
	return Span{s.Lo ^ math.MinInt64, s.Hi ^ math.MinInt64}
}

// Given narrows s, knowing that cond holds of it and some member of other.
func (s Span) Given(cond ir.Cond, other Span) Span {
	// An unsigned condition says what the signed one does, once neither side can be negative.
	switch {
	case (cond == ir.ULt || cond == ir.ULe) && other.Lo >= 0:
		s.Lo = max(s.Lo, 0) // read as unsigned, a negative number would be above other
	case match.IsUnsigned(cond) && (s.Lo < 0 || other.Lo < 0):
		return s
	}
	cond = match.SignedCond(cond)
	switch {
	case cond == ir.Eq:
		return s.intersect(other)
	case cond == ir.Lt && other.Hi > math.MinInt64:
		s.Hi = min(s.Hi, other.Hi-1)
	case cond == ir.Le:
		s.Hi = min(s.Hi, other.Hi)
	case cond == ir.Gt && other.Lo < math.MaxInt64:
		s.Lo = max(s.Lo, other.Lo+1)
	case cond == ir.Ge:
		s.Lo = max(s.Lo, other.Lo)
	case cond == ir.Ne && s.Lo < s.Hi && other == SpanOfConstant(s.Lo):
		s.Lo++
	case cond == ir.Ne && s.Lo < s.Hi && other == SpanOfConstant(s.Hi):
		s.Hi--
	}
	return s
}
