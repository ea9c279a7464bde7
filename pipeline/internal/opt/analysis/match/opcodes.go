package match

import (
	"ehlab/pipeline/ir"
)

// This file names the groups of opcodes and conditions, so that no pass depends on their numbering.

// IsBinaryArithmetic reports whether op computes a number from two numbers. A comparison does not.
func IsBinaryArithmetic(op ir.Op) bool {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor:
		return true
	}
	return IsDivision(op) || IsShift(op) || IsCheckedArithmetic(op)
}

// IsUnaryArithmetic reports whether op computes a number from one of the same type.
func IsUnaryArithmetic(op ir.Op) bool {
	switch op {
	case ir.OpNeg, ir.OpNot, ir.OpPopCount, ir.OpLeadingZeros,
		ir.OpSqrt, ir.OpAbs, ir.OpFloor, ir.OpCeil, ir.OpRoundZero, ir.OpRoundEven:
		return true
	}
	return false
}

// IsDivision reports whether op is a quotient or a remainder, signed or not.
func IsDivision(op ir.Op) bool {
	return op == ir.OpDiv || op == ir.OpUDiv || op == ir.OpRem || op == ir.OpURem
}

// UnsignedDivision is the unsigned version of the quotient or remainder op.
func UnsignedDivision(op ir.Op) ir.Op {
	if op == ir.OpDiv || op == ir.OpUDiv {
		return ir.OpUDiv
	}
	return ir.OpURem
}

// IsShift reports whether op is a shift or a rotation.
func IsShift(op ir.Op) bool {
	return op == ir.OpShl || op == ir.OpShr || op == ir.OpUShr || op == ir.OpRotl
}

// IsCheckedArithmetic reports whether op is a sum, difference or product that faults on overflow.
func IsCheckedArithmetic(op ir.Op) bool {
	return op == ir.OpAddOvf || op == ir.OpSubOvf || op == ir.OpMulOvf || ChecksUnsignedOverflow(op)
}

func ChecksUnsignedOverflow(op ir.Op) bool {
	return op == ir.OpUAddOvf || op == ir.OpUSubOvf || op == ir.OpUMulOvf
}

// UncheckedOp is op without its check for overflow, if it has one.
func UncheckedOp(op ir.Op) ir.Op {
	switch op {
	case ir.OpAddOvf, ir.OpUAddOvf:
		return ir.OpAdd
	case ir.OpSubOvf, ir.OpUSubOvf:
		return ir.OpSub
	case ir.OpMulOvf, ir.OpUMulOvf:
		return ir.OpMul
	}
	return op
}

// IsExtension reports whether op widens an I32 to a word.
func IsExtension(op ir.Op) bool { return op == ir.OpSExt || op == ir.OpZExt }

// IsIntegerConversion reports whether op changes the width of an integer.
func IsIntegerConversion(op ir.Op) bool {
	return op == ir.OpNarrow || op == ir.OpTrunc || IsExtension(op)
}

// IsFloatConversion reports whether op converts to or from a float.
func IsFloatConversion(op ir.Op) bool {
	return op == ir.OpIntToFloat || op == ir.OpFloatToInt || op == ir.OpFloatCast || op == ir.OpBitcast
}

// IsEquality reports whether cond is Eq or Ne, which read signed and unsigned integers alike.
func IsEquality(cond ir.Cond) bool { return cond == ir.Eq || cond == ir.Ne }

// IsUnsigned reports whether cond orders integers as unsigned.
func IsUnsigned(cond ir.Cond) bool {
	return cond == ir.ULt || cond == ir.ULe || cond == ir.UGt || cond == ir.UGe
}

// SignedCond is cond with its operands read as signed.
func SignedCond(cond ir.Cond) ir.Cond {
	switch cond {
	case ir.ULt:
		return ir.Lt
	case ir.ULe:
		return ir.Le
	case ir.UGt:
		return ir.Gt
	case ir.UGe:
		return ir.Ge
	}
	return cond
}
