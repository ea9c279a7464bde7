package interp

import (
	"math"
	"math/bits"

	"ehlab/pipeline/ir"
)

const noFault ir.Fault = math.MaxUint8

func faultIf(failed bool, fault ir.Fault) ir.Fault {
	if failed {
		return fault
	}
	return noFault
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// wrap cuts x to the width of the result.
func (in *instr) wrap(x int64) int64 { return x << (in.unused & 63) >> (in.unused & 63) }

// unsigned is x at the width of the result, without its sign.
func (in *instr) unsigned(x int64) uint64 { return uint64(x) << (in.unused & 63) >> (in.unused & 63) }

// count is a shift's count, modulo the width.
func (in *instr) count(n int64) uint8 { return uint8(n) & (63 - in.unused) }

func compareInts(c ir.Cond, x, y int64) bool {
	if c >= ir.ULt {
		x, y = x^math.MinInt64, y^math.MinInt64
	}
	switch c {
	case ir.Eq:
		return x == y
	case ir.Ne:
		return x != y
	case ir.Lt, ir.ULt:
		return x < y
	case ir.Le, ir.ULe:
		return x <= y
	case ir.Gt, ir.UGt:
		return x > y
	}
	return x >= y
}

func (in *instr) integerOp(x, y int64) (int64, ir.Fault) {
	switch in.op {
	case ir.OpDiv, ir.OpRem, ir.OpUDiv, ir.OpURem:
		return in.divide(x, y)
	case ir.OpAddOvf, ir.OpSubOvf, ir.OpMulOvf, ir.OpUAddOvf, ir.OpUSubOvf, ir.OpUMulOvf:
		result, overflow := in.checked(x, y)
		return in.wrap(result), faultIf(overflow, ir.FaultOverflow)
	case ir.OpRotl:
		if in.unused > 0 {
			return int64(int32(bits.RotateLeft32(uint32(x), int(in.count(y))))), noFault
		}
		return int64(bits.RotateLeft64(uint64(x), int(in.count(y)))), noFault
	case ir.OpNeg:
		return in.wrap(-x), noFault
	case ir.OpPopCount:
		return int64(bits.OnesCount64(uint64(x) << in.unused)), noFault
	case ir.OpLeadingZeros:
		return int64(min(bits.LeadingZeros64(uint64(x)<<in.unused), 64-int(in.unused))), noFault
	case ir.OpNot:
		return ^x, noFault
	case ir.OpNarrow:
		return narrow(in.mem, x), noFault
	}
	trap("reached %v", in.op)
	return 0, noFault
}

func (in *instr) divide(x, y int64) (int64, ir.Fault) {
	switch {
	case y == 0:
		return 0, ir.FaultDivide
	case in.op == ir.OpUDiv:
		return in.wrap(int64(in.unsigned(x) / in.unsigned(y))), noFault
	case in.op == ir.OpURem:
		return in.wrap(int64(in.unsigned(x) % in.unsigned(y))), noFault
	case y == -1 && x == math.MinInt64>>in.unused:
		return 0, ir.FaultOverflow
	case in.op == ir.OpDiv:
		return x / y, noFault
	}
	return x % y, noFault
}

// checked moves x, and y unless it multiplies, to the top of the word. The operation then
// overflows 64 bits exactly when the original overflows its own width.
func (in *instr) checked(x, y int64) (result int64, overflow bool) {
	highX, highY := x<<in.unused, y<<in.unused
	switch in.op {
	case ir.OpAddOvf:
		return x + y, (highX+highY < highX) != (y < 0)
	case ir.OpSubOvf:
		return x - y, (highX-highY > highX) != (y < 0)
	case ir.OpMulOvf:
		return x * y, y != 0 && (highX*y/y != highX || y == -1 && highX == math.MinInt64)
	case ir.OpUAddOvf:
		return x + y, uint64(highX+highY) < uint64(highX)
	case ir.OpUSubOvf:
		return x - y, uint64(x) < uint64(y)
	}
	carry, _ := bits.Mul64(uint64(highX), in.unsigned(y))
	return x * y, carry != 0
}

func narrow(t ir.Type, x int64) int64 {
	switch t {
	case ir.I8:
		return int64(int8(x))
	case ir.U8:
		return int64(uint8(x))
	case ir.I16:
		return int64(int16(x))
	}
	return int64(uint16(x))
}

func toFloat(t ir.Type, x int64) float64 {
	if t == ir.F32 {
		return float64(math.Float32frombits(uint32(x)))
	}
	return math.Float64frombits(uint64(x))
}

// floatOp runs an instruction that takes or yields a float.
func floatOp(v *ir.Value, x, y int64) int64 {
	from := v.Args[0].Type
	sign := int64(1) << (8*from.Size() - 1)
	switch v.Op {
	case ir.OpNeg:
		return x ^ sign
	case ir.OpAbs:
		return x &^ sign
	case ir.OpBitcast:
		if v.Type == ir.I32 {
			return int64(int32(x))
		}
		return x
	case ir.OpIntToFloat:
		if v.Type == ir.F32 {
			return int64(math.Float32bits(float32(x)))
		}
		return int64(math.Float64bits(float64(x)))
	case ir.OpFloatToInt:
		return saturate(toFloat(from, x), math.MaxInt64>>(64-8*v.Type.Size()))
	case ir.OpCmp:
		return truth(compareFloats(v.Cond, toFloat(from, x), toFloat(from, y)))
	}
	return ir.FloatBits(v.Type, floatArithmetic(v.Op, toFloat(from, x), toFloat(from, y)))
}

// floatArithmetic serves F32 too: a double has over twice the precision, so rounding twice is exact.
func floatArithmetic(op ir.Op, x, y float64) float64 {
	switch op {
	case ir.OpAdd:
		return x + y
	case ir.OpSub:
		return x - y
	case ir.OpMul:
		return x * y
	case ir.OpDiv:
		return x / y
	case ir.OpSqrt:
		return math.Sqrt(x)
	case ir.OpFloor:
		return math.Floor(x)
	case ir.OpCeil:
		return math.Ceil(x)
	case ir.OpRoundZero:
		return math.Trunc(x)
	case ir.OpRoundEven:
		return math.RoundToEven(x)
	case ir.OpFloatCast:
		return x
	}
	trap("%v of a float", op)
	return 0
}

func saturate(x float64, largest int64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case x >= float64(largest):
		return largest
	case x <= float64(-largest-1):
		return -largest - 1
	}
	return int64(x)
}

func compareFloats(c ir.Cond, x, y float64) bool {
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return c == ir.Ne || c >= ir.ULt
	case c >= ir.ULt:
		c -= ir.ULt - ir.Lt
	}
	return compareInts(c, truth(x > y), truth(x < y))
}
