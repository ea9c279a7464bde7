package isel

import (
	"math"
	"math/bits"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// Division by a constant multiplies by its reciprocal, after Granlund and Montgomery (PLDI 1994).

func (s *Selector) selectDivision(v *ir.Value) {
	op := integerOps[v.Op]
	dst := s.result(v)
	x := s.use(v.Args[0])
	divisor := v.Args[1]
	signed := op == mir.Div || op == mir.Rem
	if divisor.Op == ir.OpConst && divisor.Imm != 0 && (!signed || divisor.Imm != -1) {
		s.divideByConstant(dst, x, divisor.Imm, signed, op == mir.Rem || op == mir.URem)
		return
	}
	s.emit(op, v.Type.Size(), dst, x, s.use(divisor)).Checked = v.MayThrow()
}

func (s *Selector) divideByConstant(dst, x mir.VReg, c int64, signed, remainder bool) {
	d := uint64(c)
	if signed && c < 0 {
		d = -d
	} else if s.m.Types[dst] == ir.I32 {
		d &= math.MaxUint32
	}
	quotient := s.unsignedQuotient
	if signed {
		quotient = s.signedQuotient
	}
	switch {
	case remainder && !signed && d&(d-1) == 0:
		s.applyConst(mir.And, dst, x, int64(d-1))
	case remainder:
		s.apply(mir.Sub, dst, x, s.multiply(s.like(dst), quotient(s.like(dst), x, d), int64(d)))
	case signed && c < 0:
		s.apply(mir.Neg, dst, quotient(s.like(dst), x, d), 0)
	default:
		quotient(dst, x, d)
	}
}

func (s *Selector) like(r mir.VReg) mir.VReg { return s.m.NewVReg(s.m.Types[r]) }

func (s *Selector) word() mir.VReg { return s.m.NewVReg(ir.I64) }

func (s *Selector) highProduct(op mir.Op, dst, x mir.VReg, c uint64) mir.VReg {
	s.emit(op, 8, dst, 0, x).Imm = int64(c)
	return dst
}

func (s *Selector) signedQuotient(dst, x mir.VReg, d uint64) mir.VReg {
	width, log := 8*s.m.Types[dst].Size(), bits.Len64(d-1)
	if d == 1 {
		return s.apply(mir.Copy, dst, x, 0)
	}
	sign := s.shift(mir.RightSign, s.like(dst), x, width-1)
	if d&(d-1) == 0 {
		bias := s.shift(mir.Right, s.like(dst), sign, width-log)
		return s.shift(mir.RightSign, dst, s.apply(mir.Add, s.like(dst), bias, x), log)
	}
	var floor mir.VReg
	if width == 32 {
		wide := s.word()
		s.emit(mir.SignExtend, 8, wide, x, 0).From = 4
		product := s.applyConst(mir.Mul, s.word(), wide, int64(1<<(31+log)/d+1))
		floor = s.shift(mir.RightSign, s.word(), product, 31+log)
	} else {
		magic, _ := bits.Div64(1<<(log-1), 0, d)
		high := s.highProduct(mir.MulHigh, s.word(), x, magic+1)
		floor = s.shift(mir.RightSign, s.word(), s.apply(mir.Add, s.word(), high, x), log-1)
	}
	return s.apply(mir.Sub, dst, floor, sign)
}

func (s *Selector) unsignedQuotient(dst, x mir.VReg, d uint64) mir.VReg {
	log := bits.Len64(d - 1)
	if d&(d-1) == 0 {
		return s.shift(mir.Right, dst, x, log)
	}
	if s.m.Types[dst] == ir.I32 {
		wide := s.word()
		s.emit(mir.Copy, 4, wide, x, 0)
		if shift := 31 + log; (1<<shift/d+1)*d-1<<shift <= 1<<(log-1) { // 32 bits of reciprocal are enough
			product := s.applyConst(mir.Mul, s.word(), wide, int64(1<<shift/d+1))
			in := s.emit(mir.ShiftImm, 8, dst, product, 0)
			in.Shift, in.Imm = mir.Right, int64(shift)
			return dst
		}
		// With 64 bits of reciprocal, the high word of the product is exact and fits in 32 bits.
		return s.highProduct(mir.UMulHigh, dst, wide, math.MaxUint64/d+1)
	}
	magic, _ := bits.Div64(1<<log-d, 0, d)
	high := s.highProduct(mir.UMulHigh, s.word(), x, magic+1)
	half := s.shift(mir.Right, s.word(), s.apply(mir.Sub, s.word(), x, high), 1)
	return s.shift(mir.Right, dst, s.apply(mir.Add, s.word(), half, high), log-1)
}
