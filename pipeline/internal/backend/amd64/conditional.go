package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

func (e *Emitter) conditional(in *mir.Inst) {
	a := in.Src[mir.A].Loc
	b, present := e.second(in)
	switch {
	case in.Op == mir.Cmp && !present:
		e.arithImm(aluCmp, in.Size, e.place(a), in.Imm)
	case in.Op == mir.Cmp && a.IsSlot():
		e.arithTo(aluCmp, in.Size, e.place(a), b.reg)
	case in.Op == mir.Cmp:
		e.arith(aluCmp, in.Size, a, b)
	case in.Op == mir.CmpMem:
		e.arithImm(aluCmp, in.Size, b, in.Imm)
	case in.Op == mir.Test && !present:
		e.encode(unary, in.Size, extTest, register(a))
		e.field(noReloc, nil, int32(in.Imm))
	case in.Op == mir.Test:
		e.op(test, in.Size, a, b)
	case in.Op == mir.FCmp:
		e.compareFloats(in.Size, a, b)
	case in.Op == mir.SetCond:
		e.setCond(in.Cond, in.Dst.Loc)
	case in.Op == mir.Select:
		e.choose(in)
	default:
		e.jump(in.Cond, e.faultStub(ir.Fault(in.Imm)))
	}
}

func (e *Emitter) setCond(cond mir.Cond, dst mir.Loc) {
	if cond < mir.FloatEqual {
		e.encode(opcode{0, 0x0F90 | uint32(cond), byteRM}, 4, 0, register(dst))
		e.op(zeroExtend[1], 4, dst, register(dst))
		return
	}
	unequal, done := int32(cond&1), e.newLabel()
	e.constant32(dst, noReloc, nil, unequal)
	e.jump(mir.FloatNotEqual, done)
	e.constant32(dst, noReloc, nil, 1-unequal)
	e.bind(done)
}

func (e *Emitter) choose(in *mir.Inst) {
	dst, cond := in.Dst.Loc, in.Cond
	if in.Src[mir.B].Loc == dst {
		cond = cond.Not()
	}
	other, _ := e.twoAddress(in)
	if !dst.IsXMM() {
		e.op(cmov(cond), in.Size, dst, other)
		return
	}
	keep := e.newLabel()
	e.jump(cond.Not(), keep)
	e.load(in.Size, dst, other)
	e.bind(keep)
}
