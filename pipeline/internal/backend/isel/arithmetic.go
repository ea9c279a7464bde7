package isel

import (
	"math/bits"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

var integerOps = [...]mir.Op{
	ir.OpAdd:          mir.Add,
	ir.OpSub:          mir.Sub,
	ir.OpMul:          mir.Mul,
	ir.OpDiv:          mir.Div,
	ir.OpUDiv:         mir.UDiv,
	ir.OpRem:          mir.Rem,
	ir.OpURem:         mir.URem,
	ir.OpAnd:          mir.And,
	ir.OpOr:           mir.Or,
	ir.OpXor:          mir.Xor,
	ir.OpNeg:          mir.Neg,
	ir.OpNot:          mir.Not,
	ir.OpPopCount:     mir.PopCount,
	ir.OpLeadingZeros: mir.LeadingZeros,

	// Checked arithmetic is the plain instruction, and then a test of its flags.
	ir.OpAddOvf:  mir.Add,
	ir.OpSubOvf:  mir.Sub,
	ir.OpMulOvf:  mir.Mul,
	ir.OpUAddOvf: mir.Add,
	ir.OpUSubOvf: mir.Sub,
	ir.OpUMulOvf: mir.UMul,
}

var shiftKinds = [...]mir.ShiftKind{
	ir.OpShl:  mir.Left,
	ir.OpShr:  mir.RightSign,
	ir.OpUShr: mir.Right,
	ir.OpRotl: mir.RotateLeft,
}

func (s *Selector) selectInteger(v *ir.Value) {
	dst := s.result(v)
	op := integerOps[v.Op]
	if len(v.Args) == 1 {
		s.emit(op, v.Type.Size(), dst, s.use(v.Args[0]), 0)
		return
	}
	x, y := v.Args[0], v.Args[1]
	switch v.Op {
	case ir.OpDiv, ir.OpUDiv, ir.OpRem, ir.OpURem:
		s.selectDivision(v)
	case ir.OpShl, ir.OpShr, ir.OpUShr, ir.OpRotl:
		s.selectShift(v)
	case ir.OpAddOvf, ir.OpSubOvf, ir.OpMulOvf, ir.OpUAddOvf, ir.OpUSubOvf, ir.OpUMulOvf:
		s.selectChecked(v)
	case ir.OpMul:
		if y.Op == ir.OpConst {
			s.multiply(dst, s.use(x), y.Imm)
		} else {
			s.binary(op, dst, x, y)
		}
	case ir.OpAdd:
		if s.isScaledOnce(x) || s.isScaledOnce(y) || x.Op == ir.OpAddr {
			s.selectSum(v)
		} else {
			s.binary(op, dst, x, y)
		}
	default:
		s.binary(op, dst, x, y)
	}
}

// isScaledOnce reports whether v is a scaled index that its only user, here, can absorb.
func (s *Selector) isScaledOnce(v *ir.Value) bool {
	_, scaled := scaleOf(v)
	return scaled && s.facts[v.ID].uses == 1 && s.isNear(v)
}

// selectSum computes an addition by lea. The match always takes v itself apart, as v is in this
// block, so the lea never asks for its own result.
func (s *Selector) selectSum(v *ir.Value) {
	sum := s.addressOf(v, 0)
	sum.apply(s.emit(mir.Lea, v.Type.Size(), s.result(v), 0, 0))
}

func (s *Selector) selectShift(v *ir.Value) {
	x := s.use(v.Args[0])
	count := v.Args[1]
	mask := int64(8*v.Type.Size() - 1)
	if count.Op == ir.OpConst {
		s.shift(shiftKinds[v.Op], s.result(v), x, int(count.Imm&mask))
		return
	}
	if count.Op == ir.OpAnd && count.Args[1].Op == ir.OpConst && count.Args[1].Imm&mask == mask {
		count = count.Args[0] // the machine masks the count itself
	}
	in := s.emit(mir.ShiftVar, v.Type.Size(), s.result(v), x, s.use(count))
	in.Shift = shiftKinds[v.Op]
}

// selectChecked computes v, and traps if the flags then show that it overflowed.
func (s *Selector) selectChecked(v *ir.Value) {
	op := integerOps[v.Op]
	x, y := v.Args[0], v.Args[1]
	if op == mir.UMul { // it takes no immediate
		s.emit(op, v.Type.Size(), s.result(v), s.use(x), s.use(y))
	} else {
		in := s.binary(op, s.result(v), x, y)
		in.Checked = v.MayThrow()
	}
	if v.MayThrow() {
		s.trap(overflowCond(v.Op), ir.FaultOverflow)
	}
}

// The helpers below work at the width of dst, and return it.

func (s *Selector) shift(kind mir.ShiftKind, dst, x mir.VReg, count int) mir.VReg {
	if count == 0 {
		return s.apply(mir.Copy, dst, x, 0)
	}
	in := s.emit(mir.ShiftImm, s.m.Types[dst].Size(), dst, x, 0)
	in.Shift = kind
	in.Imm = int64(count)
	return dst
}

func (s *Selector) apply(op mir.Op, dst, x, y mir.VReg) mir.VReg {
	s.emit(op, s.m.Types[dst].Size(), dst, x, y)
	return dst
}

// applyConst puts c in a register if it does not fit an immediate, which has 32 bits.
func (s *Selector) applyConst(op mir.Op, dst, x mir.VReg, c int64) mir.VReg {
	t := s.m.Types[dst]
	if t != ir.I32 && c != int64(int32(c)) {
		return s.apply(op, dst, x, s.constant(t, c))
	}
	in := s.emit(op, t.Size(), dst, x, 0)
	in.Imm = int64(int32(c))
	return dst
}

// multiply uses a shift or a lea where one will do.
func (s *Selector) multiply(dst, x mir.VReg, c int64) mir.VReg {
	switch {
	case c > 0 && bits.OnesCount64(uint64(c)) == 1:
		return s.shift(mir.Left, dst, x, bits.TrailingZeros64(uint64(c)))
	case c == 3 || c == 5 || c == 9:
		// x*5 is x + x*4.
		scale := uint8(bits.TrailingZeros64(uint64(c - 1)))
		sum := address{area: mir.Heap, base: x, index: x, scale: scale}
		sum.apply(s.emit(mir.Lea, s.m.Types[dst].Size(), dst, 0, 0))
		return dst
	}
	return s.applyConst(mir.Mul, dst, x, c)
}

// selectFaults computes whether an operation would fault. It is rare: an encoding that turns checks into
// branches turns them back before selection, unless a pass has spoilt their shape.
func (s *Selector) selectFaults(v *ir.Value) {
	t := v.Args[0].Type
	x, y := s.use(v.Args[0]), s.use(v.Args[1])
	flag := func(dst mir.VReg, cond mir.Cond) mir.VReg {
		s.emit(mir.SetCond, 4, dst, 0, 0).Cond = cond
		return dst
	}
	equals := func(dst, r mir.VReg, c int64) mir.VReg {
		s.emit(mir.Cmp, t.Size(), 0, r, s.constant(t, c))
		return flag(dst, mir.Equal)
	}
	switch op := ir.Op(v.Imm); op {
	case ir.OpUDiv, ir.OpURem:
		equals(s.result(v), y, 0)
	case ir.OpDiv, ir.OpRem:
		isLeast := equals(s.m.NewVReg(ir.I32), x, -1<<(8*t.Size()-1))
		overflows := s.apply(mir.And, s.m.NewVReg(ir.I32), isLeast, equals(s.m.NewVReg(ir.I32), y, -1))
		s.apply(mir.Or, s.result(v), overflows, equals(s.m.NewVReg(ir.I32), y, 0))
	default:
		s.emit(integerOps[op], t.Size(), s.m.NewVReg(t), x, y).Checked = true
		flag(s.result(v), overflowCond(op))
	}
}

// overflowCond is what the flags show after checked arithmetic that overflowed.
func overflowCond(op ir.Op) mir.Cond {
	if op == ir.OpUAddOvf || op == ir.OpUSubOvf || op == ir.OpUMulOvf {
		return mir.Below // the carry flag
	}
	return mir.Overflow
}
