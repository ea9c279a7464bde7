package numbers

import (
	"math"
	"math/bits"

	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/ir"
)

// FirstAndLastOperands is the two operands of a binary v, or twice the one of a unary v.
func FirstAndLastOperands(v *ir.Value) (x, y *ir.Value) { return v.Args[0], v.Args[len(v.Args)-1] }

// EvaluateConstant computes v, whose operands are constants. It declines whatever would throw, and
// whatever yields a NaN, whose bits are the machine's to choose.
func EvaluateConstant(v *ir.Value) (imm int64, ok bool) {
	x, y := FirstAndLastOperands(v)
	switch {
	case v.Op == ir.OpBitcast && v.Type == ir.F32:
		return int64(uint32(x.Imm)), true
	case v.Op == ir.OpBitcast:
		return x.Imm, true
	case v.Op == ir.OpIntToFloat && v.Type == ir.F32:
		// Directly: by way of F64, a 64-bit integer would be rounded twice.
		return int64(math.Float32bits(float32(x.Imm))), true
	case v.Op == ir.OpIntToFloat:
		return ir.FloatBits(v.Type, float64(x.Imm)), true
	case x.Type.IsFloat():
		return evaluateFloat(v, x.Float(), y.Float())
	}
	return EvaluateInt(v, x.Imm, y.Imm)
}

// EvaluateInt applies v's operation to x and y. It works in 64 bits; the literal pool cuts the
// result of an I32 down to 32.
func EvaluateInt(v *ir.Value, x, y int64) (int64, bool) {
	if match.IsDivision(v.Op) && (y == 0 || y == -1 && x == TypeSpans[v.Type].Lo) {
		return 0, false
	}
	count := y & (Width(v.Type) - 1)
	ux, uy := uint64(x), uint64(y)
	if v.Args[0].Type == ir.I32 {
		ux, uy = uint64(uint32(x)), uint64(uint32(y))
	}
	switch v.Op {
	case ir.OpAdd:
		return x + y, true
	case ir.OpSub:
		return x - y, true
	case ir.OpMul:
		return x * y, true
	case ir.OpDiv:
		return x / y, true
	case ir.OpUDiv:
		return int64(ux / uy), true
	case ir.OpRem:
		return x % y, true
	case ir.OpURem:
		return int64(ux % uy), true
	case ir.OpAnd:
		return x & y, true
	case ir.OpOr:
		return x | y, true
	case ir.OpXor:
		return x ^ y, true
	case ir.OpShl:
		return x << count, true
	case ir.OpShr:
		return x >> count, true
	case ir.OpUShr:
		return int64(ux >> count), true
	case ir.OpRotl:
		return int64(ux<<count | ux>>(Width(v.Type)-count)), true
	case ir.OpNeg:
		return -x, true
	case ir.OpNot:
		return ^x, true
	case ir.OpNarrow:
		return narrowed(x, v.Mem), true
	case ir.OpSExt, ir.OpTrunc:
		return x, true
	case ir.OpZExt:
		return int64(ux), true
	}
	return 0, false
}

// narrowed is x after a store and a load of the narrow type mem.
func narrowed(x int64, mem ir.Type) int64 {
	switch mem {
	case ir.I8:
		return int64(int8(x))
	case ir.U8:
		return int64(uint8(x))
	case ir.I16:
		return int64(int16(x))
	}
	return int64(uint16(x))
}

// evaluateFloat serves F32 too: rounding to a double first never changes the result of these operations.
func evaluateFloat(v *ir.Value, x, y float64) (int64, bool) {
	result := math.NaN()
	switch v.Op {
	case ir.OpAdd:
		result = x + y
	case ir.OpSub:
		result = x - y
	case ir.OpMul:
		result = x * y
	case ir.OpDiv:
		result = x / y
	case ir.OpNeg:
		result = -x
	case ir.OpAbs:
		result = math.Abs(x)
	case ir.OpSqrt:
		result = math.Sqrt(x)
	case ir.OpFloatCast:
		result = x
	case ir.OpFloatToInt:
		// Only where neither integer type saturates.
		return int64(x), math.Abs(x) < math.MaxInt32
	}
	return ir.FloatBits(v.Type, result), !math.IsNaN(result)
}

// Log2 is the exponent of the constant v, if it is a positive power of two.
func Log2(v *ir.Value) (exponent int64, ok bool) {
	if v.Op != ir.OpConst || v.Imm <= 0 || bits.OnesCount64(uint64(v.Imm)) != 1 {
		return 0, false
	}
	return int64(bits.TrailingZeros64(uint64(v.Imm))), true
}

// Evaluate computes the pure instruction v as if its operands were the constants given, by their Imm.
func Evaluate(v *ir.Value, operands []int64) (imm int64, ok bool) {
	if !v.Op.IsPure() || v.Type == ir.Void || len(operands) == 0 {
		return 0, false
	}
	if v.Op == ir.OpCmp && v.Args[0].Type.IsInt() {
		if AlwaysHolds(v.Cond, Span{operands[0], operands[0]}, Span{operands[1], operands[1]}) {
			return 1, true
		}
		return 0, true
	}
	constant := ir.Value{Op: v.Op, Type: v.Type, Mem: v.Mem, Cond: v.Cond}
	for i, operand := range operands {
		constant.Args = append(constant.Args, &ir.Value{Op: ir.OpConst, Type: v.Args[i].Type, Imm: operand})
	}
	imm, ok = EvaluateConstant(&constant)
	if v.Type == ir.I32 {
		imm = int64(int32(imm))
	}
	return imm, ok
}
