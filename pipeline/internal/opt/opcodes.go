package opt

import "ehlab/pipeline/ir"

// This file names the groups of opcodes and conditions, so that no pass depends on their numbering.

// isBinaryArithmetic reports whether op computes a number from two numbers. A comparison does not.
func isBinaryArithmetic(op ir.Op) bool {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor:
		return true
	}
	return isDivision(op) || isShift(op) || isCheckedArithmetic(op)
}

// isUnaryArithmetic reports whether op computes a number from one of the same type.
func isUnaryArithmetic(op ir.Op) bool {
	switch op {
	case ir.OpNeg, ir.OpNot, ir.OpPopCount, ir.OpLeadingZeros,
		ir.OpSqrt, ir.OpAbs, ir.OpFloor, ir.OpCeil, ir.OpRoundZero, ir.OpRoundEven:
		return true
	}
	return false
}

// isDivision reports whether op is a quotient or a remainder, signed or not.
func isDivision(op ir.Op) bool {
	return op == ir.OpDiv || op == ir.OpUDiv || op == ir.OpRem || op == ir.OpURem
}

// unsignedDivision is the unsigned version of the quotient or remainder op.
func unsignedDivision(op ir.Op) ir.Op {
	if op == ir.OpDiv || op == ir.OpUDiv {
		return ir.OpUDiv
	}
	return ir.OpURem
}

// isShift reports whether op is a shift or a rotation.
func isShift(op ir.Op) bool {
	return op == ir.OpShl || op == ir.OpShr || op == ir.OpUShr || op == ir.OpRotl
}

// isCheckedArithmetic reports whether op is a sum, difference or product that faults on overflow.
func isCheckedArithmetic(op ir.Op) bool {
	return op == ir.OpAddOvf || op == ir.OpSubOvf || op == ir.OpMulOvf || checksUnsignedOverflow(op)
}

func checksUnsignedOverflow(op ir.Op) bool {
	return op == ir.OpUAddOvf || op == ir.OpUSubOvf || op == ir.OpUMulOvf
}

// uncheckedOp is op without its check for overflow, if it has one.
func uncheckedOp(op ir.Op) ir.Op {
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

// isExtension reports whether op widens an I32 to a word.
func isExtension(op ir.Op) bool { return op == ir.OpSExt || op == ir.OpZExt }

// isIntegerConversion reports whether op changes the width of an integer.
func isIntegerConversion(op ir.Op) bool {
	return op == ir.OpNarrow || op == ir.OpTrunc || isExtension(op)
}

// isFloatConversion reports whether op converts to or from a float.
func isFloatConversion(op ir.Op) bool {
	return op == ir.OpIntToFloat || op == ir.OpFloatToInt || op == ir.OpFloatCast || op == ir.OpBitcast
}

// isEquality reports whether cond is Eq or Ne, which read signed and unsigned integers alike.
func isEquality(cond ir.Cond) bool { return cond == ir.Eq || cond == ir.Ne }

// isUnsigned reports whether cond orders integers as unsigned.
func isUnsigned(cond ir.Cond) bool {
	return cond == ir.ULt || cond == ir.ULe || cond == ir.UGt || cond == ir.UGe
}

// signedCond is cond with its operands read as signed.
func signedCond(cond ir.Cond) ir.Cond {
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
