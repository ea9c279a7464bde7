package isel

import (
	"math/bits"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

var integerOps = [...]mir.Op{
	ir.OpAdd: mir.Add, ir.OpSub: mir.Sub, ir.OpMul: mir.Mul, ir.OpAnd: mir.And, ir.OpOr: mir.Or, ir.OpXor: mir.Xor,
	ir.OpDiv: mir.Div, ir.OpUDiv: mir.UDiv, ir.OpRem: mir.Rem, ir.OpURem: mir.URem,
	ir.OpAddOvf: mir.Add, ir.OpSubOvf: mir.Sub, ir.OpMulOvf: mir.Mul,
	ir.OpUAddOvf: mir.Add, ir.OpUSubOvf: mir.Sub, ir.OpUMulOvf: mir.UMul, ir.OpNeg: mir.Neg, ir.OpNot: mir.Not,
	ir.OpPopCount: mir.PopCount, ir.OpLeadingZeros: mir.LeadingZeros,
}

var shiftKinds = [...]mir.ShiftKind{ir.OpShl: mir.Left, ir.OpShr: mir.RightSign, ir.OpUShr: mir.Right, ir.OpRotl: mir.RotateLeft}

func (s *Selector) selectInteger(v *ir.Value) {
	dst, size, op, x := s.result(v), v.Type.Size(), integerOps[v.Op], v.Args[0]
	if len(v.Args) == 1 {
		s.emit(op, size, dst, s.use(x), 0)
		return
	}
	switch y := v.Args[1]; {
	case op >= mir.Div && op <= mir.URem:
		s.selectDivision(v)
	case v.Op >= ir.OpShl && v.Op <= ir.OpRotl:
		s.selectShift(v)
	case v.Op >= ir.OpAddOvf:
		s.selectChecked(v)
	case v.Op == ir.OpMul && y.Op == ir.OpConst:
		s.multiply(dst, s.use(x), y.Imm)
	case v.Op == ir.OpAdd && (s.isScaledOnce(x) || s.isScaledOnce(y) || x.Op == ir.OpAddr):
		s.selectSum(v)
	default:
		s.binary(op, dst, x, y)
	}
}

func (s *Selector) isScaledOnce(v *ir.Value) bool {
	_, scaled := scaleOf(v)
	return scaled && s.facts[v.ID].uses == 1 && s.isNear(v)
}

// selectSum computes an addition by lea. The first step of the match always succeeds, since v is here.
func (s *Selector) selectSum(v *ir.Value) {
	sum := s.addressOf(v, 0)
	sum.apply(s.emit(mir.Lea, v.Type.Size(), s.result(v), 0, 0))
}

func (s *Selector) selectShift(v *ir.Value) {
	x, count := s.use(v.Args[0]), v.Args[1]
	mask := int64(8*v.Type.Size() - 1)
	if count.Op == ir.OpConst {
		s.shift(shiftKinds[v.Op], s.result(v), x, int(count.Imm&mask))
		return
	}
	if count.Op == ir.OpAnd && count.Args[1].Op == ir.OpConst && count.Args[1].Imm&mask == mask {
		count = count.Args[0] // the machine masks the count itself
	}
	s.emit(mir.ShiftVar, v.Type.Size(), s.result(v), x, s.use(count)).Shift = shiftKinds[v.Op]
}

func (s *Selector) selectChecked(v *ir.Value) {
	if op := integerOps[v.Op]; op == mir.UMul {
		s.emit(op, v.Type.Size(), s.result(v), s.use(v.Args[0]), s.use(v.Args[1]))
	} else {
		s.binary(op, s.result(v), v.Args[0], v.Args[1]).Checked = v.MayThrow()
	}
	if v.MayThrow() && v.Op >= ir.OpUAddOvf {
		s.trap(mir.Below, ir.FaultOverflow)
	} else if v.MayThrow() {
		s.trap(mir.Overflow, ir.FaultOverflow)
	}
}

// The helpers below work at the width of dst, and return it.

func (s *Selector) shift(kind mir.ShiftKind, dst, x mir.VReg, count int) mir.VReg {
	if count == 0 {
		return s.apply(mir.Copy, dst, x, 0)
	}
	in := s.emit(mir.ShiftImm, s.m.Types[dst].Size(), dst, x, 0)
	in.Shift, in.Imm = kind, int64(count)
	return dst
}

func (s *Selector) apply(op mir.Op, dst, x, y mir.VReg) mir.VReg {
	s.emit(op, s.m.Types[dst].Size(), dst, x, y)
	return dst
}

func (s *Selector) applyConst(op mir.Op, dst, x mir.VReg, c int64) mir.VReg {
	t := s.m.Types[dst]
	if t != ir.I32 && c != int64(int32(c)) {
		return s.apply(op, dst, x, s.constant(t, c))
	}
	s.emit(op, t.Size(), dst, x, 0).Imm = int64(int32(c))
	return dst
}

func (s *Selector) multiply(dst, x mir.VReg, c int64) mir.VReg {
	switch {
	case c > 0 && c&(c-1) == 0:
		return s.shift(mir.Left, dst, x, bits.TrailingZeros64(uint64(c)))
	case c == 3 || c == 5 || c == 9:
		scale := uint8(bits.TrailingZeros64(uint64(c - 1)))
		address{area: mir.Heap, base: x, index: x, scale: scale}.apply(s.emit(mir.Lea, s.m.Types[dst].Size(), dst, 0, 0))
		return dst
	}
	return s.applyConst(mir.Mul, dst, x, c)
}

var floatOps = [...]mir.Op{ir.OpAdd: mir.FAdd, ir.OpSub: mir.FSub, ir.OpMul: mir.FMul, ir.OpDiv: mir.FDiv}

// Bit 3 of a rounding mode keeps the precision exception quiet.
var roundingModes = [...]int64{ir.OpRoundEven: 8, ir.OpFloor: 9, ir.OpCeil: 10, ir.OpRoundZero: 11}

func (s *Selector) selectFloat(v *ir.Value) {
	dst, x := s.result(v), v.Args[0]
	sign := int64(1) << (8*v.Type.Size() - 1)
	switch v.Op {
	case ir.OpNeg:
		s.apply(mir.FXor, dst, s.use(x), s.constant(v.Type, sign))
	case ir.OpAbs:
		s.apply(mir.FAnd, dst, s.use(x), s.constant(v.Type, sign-1))
	case ir.OpSqrt:
		s.apply(mir.Sqrt, dst, s.use(x), 0)
	case ir.OpFloor, ir.OpCeil, ir.OpRoundZero, ir.OpRoundEven:
		s.emit(mir.Round, v.Type.Size(), dst, s.use(x), 0).Imm = roundingModes[v.Op]
	default:
		s.binary(floatOps[v.Op], dst, x, v.Args[1])
	}
}

var conversionOps = [...]mir.Op{
	ir.OpSExt: mir.SignExtend, ir.OpTrunc: mir.ZeroExtend, ir.OpIntToFloat: mir.IntToFloat,
	ir.OpFloatToInt: mir.FloatToInt, ir.OpFloatCast: mir.FloatCast, ir.OpBitcast: mir.Bitcast,
}

func (s *Selector) selectConversion(v *ir.Value) {
	dst, x := s.result(v), s.use(v.Args[0])
	switch {
	case v.Op == ir.OpZExt:
		s.emit(mir.Copy, 4, dst, x, 0)
	case v.Op == ir.OpNarrow && (v.Mem == ir.I8 || v.Mem == ir.I16):
		s.emit(mir.SignExtend, 4, dst, x, 0).From = uint8(v.Mem.Size())
	case v.Op == ir.OpNarrow:
		s.emit(mir.ZeroExtend, 4, dst, x, 0).From = uint8(v.Mem.Size())
	default:
		s.emit(conversionOps[v.Op], v.Type.Size(), dst, x, 0).From = uint8(v.Args[0].Type.Size())
	}
}
