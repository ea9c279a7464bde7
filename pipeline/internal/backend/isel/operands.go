package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// This file folds loads and constants into the instructions that use them.

// readOf is the memory that a load, get or length reads.
func (s *Selector) readOf(v *ir.Value) address {
	switch v.Op {
	case ir.OpGet:
		return s.localAddress(v.Local)
	case ir.OpLength:
		return s.addressOf(v.Args[0], ir.LengthOffset)
	}
	return s.addressOf(v.Args[0], v.Imm)
}

// isFoldable reports whether v reads memory that can as well be read by its only user, here:
// no use has asked for it in a register, and nothing is written in between.
func (s *Selector) isFoldable(v *ir.Value) bool {
	fact := &s.facts[v.ID]
	reads := v.Op == ir.OpGet || v.Op == ir.OpLength || v.Op == ir.OpLoad && !v.Mem.IsNarrow()
	return reads && fact.uses == 1 && fact.vreg == 0 && fact.epoch == s.epoch
}

func isImmediate(v *ir.Value) bool {
	return v.Op == ir.OpConst && !v.Type.IsFloat() && v.Imm == int64(int32(v.Imm))
}

// binary emits dst = x op y, with y as an immediate or in memory where it can be.
func (s *Selector) binary(op mir.Op, dst mir.VReg, x, y *ir.Value) *mir.Inst {
	if op.Commutes() && s.isBetterSecond(x, y) {
		x, y = y, x
	}
	a := s.use(x)
	size := x.Type.Size()
	switch {
	case isImmediate(y):
		in := s.emit(op, size, dst, a, 0)
		in.Imm = y.Imm
		return in
	case y.Op == ir.OpConst && y.Type.IsFloat():
		in := s.emit(op, size, dst, a, 0)
		in.Area = mir.Pool // SSE has no immediates
		in.Imm = y.Imm
		return in
	case s.isFoldable(y):
		memory := s.readOf(y)
		return memory.apply(s.emit(op, size, dst, a, 0))
	}
	return s.emit(op, size, dst, a, s.use(y))
}

// isBetterSecond reports whether x would gain more than y from being the second operand, the only
// one that need not be in a register.
func (s *Selector) isBetterSecond(x, y *ir.Value) bool {
	if isImmediate(y) {
		return false
	}
	return x.Op == ir.OpConst || s.isFoldable(x) && !s.isFoldable(y)
}
