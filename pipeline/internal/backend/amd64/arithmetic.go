package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

var aluOps = [...]alu{mir.Add: aluAdd, mir.Sub: aluSub, mir.And: aluAnd, mir.Or: aluOr, mir.Xor: aluXor}

// twoAddress leaves one operand in Dst, and returns the other, unless that is the immediate.
func (e *Emitter) twoAddress(in *mir.Inst) (b operand, present bool) {
	a := e.place(in.Src[mir.A].Loc)
	b, present = e.second(in)
	if b.reg == in.Dst.Loc && in.Op.Commutes() {
		return a, true
	}
	e.load(in.Size, in.Dst.Loc, a)
	return b, present
}

func (e *Emitter) integer(in *mir.Inst) {
	dst, a := in.Dst.Loc, e.place(in.Src[mir.A].Loc)
	switch in.Op {
	case mir.Add, mir.Sub, mir.And, mir.Or, mir.Xor:
		e.simple(in)
	case mir.Mul:
		if _, present := e.second(in); !present {
			e.multiplyImm(in.Size, dst, a, in.Imm)
			return
		}
		b, _ := e.twoAddress(in)
		e.op(imul, in.Size, dst, b)
	case mir.ShiftImm:
		e.load(in.Size, dst, a)
		e.shiftImm(in.Shift, in.Size, dst, byte(in.Imm))
	case mir.ShiftVar:
		e.load(4, mir.RCX, e.place(in.Src[mir.B].Loc))
		e.load(in.Size, dst, a)
		e.shiftByCL(in.Shift, in.Size, dst)
	case mir.Neg:
		e.load(in.Size, dst, a)
		e.encode(unary, in.Size, extNeg, register(dst))
	case mir.PopCount:
		e.op(popcnt, in.Size, dst, a)
	case mir.LeadingZeros:
		e.leadingZeros(in.Size, dst, a)
	case mir.Not:
		e.load(in.Size, dst, a)
		e.encode(unary, in.Size, extNot, register(dst))
	default:
		e.widening(in)
	}
}

// leadingZeros flips the index of the highest bit, which bsr leaves undefined for zero.
func (e *Emitter) leadingZeros(size uint8, dst mir.Loc, a operand) {
	width, found := 8*int32(size), e.newLabel()
	e.op(bsr, size, dst, a)
	e.jump(mir.NotEqual, found)
	e.constant32(dst, noReloc, nil, 2*width-1)
	e.bind(found)
	e.arithImm(aluXor, 4, register(dst), int64(width-1))
}

func (e *Emitter) simple(in *mir.Inst) {
	op, dst, a := aluOps[in.Op], in.Dst.Loc, in.Src[mir.A].Loc
	b, present := e.second(in)
	threeAddress := !in.Checked && !a.IsSlot() && dst != a && dst != b.reg
	switch {
	case dst.IsSlot() && present:
		e.arithTo(op, in.Size, e.place(dst), b.reg)
	case dst.IsSlot():
		e.arithImm(op, in.Size, e.place(dst), in.Imm)
	case threeAddress && op == aluAdd && (!present || b.reg != 0):
		e.op(lea, in.Size, dst, operand{base: a, index: b.reg, disp: int32(in.Imm)})
	case present:
		b, _ = e.twoAddress(in)
		e.arith(op, in.Size, dst, b)
	default:
		e.load(in.Size, dst, e.place(a))
		e.arithImm(op, in.Size, register(dst), in.Imm)
	}
}

// wideningOps gives the extension of each operation on RDX:RAX.
var wideningOps = [...]byte{
	mir.MulHigh: extIMul, mir.UMulHigh: extMul, mir.UMul: extMul, mir.Div: extIDiv, mir.Rem: extIDiv, mir.UDiv: extDiv, mir.URem: extDiv,
}

func (e *Emitter) widening(in *mir.Inst) {
	ext := wideningOps[in.Op]
	b := e.place(in.Src[mir.B].Loc)
	if a := in.Src[mir.A]; a.V == 0 {
		e.constant(in.Size, mir.RAX, in.Imm)
	} else {
		e.load(in.Size, mir.RAX, e.place(a.Loc))
	}
	if in.Checked {
		e.checkDivisor(in.Size, b)
	}
	if in.Checked && ext == extIDiv {
		e.checkQuotient(in.Size, b)
	}
	switch {
	case ext == extDiv:
		e.constant(4, mir.RDX, 0)
	case ext == extIDiv && in.Size == 8:
		e.plain(0x48, 0x99) // cqo
	case ext == extIDiv:
		e.plain(0x99) // cdq
	}
	e.encode(unary, in.Size, ext, b)
	e.load(in.Size, in.Dst.Loc, register(in.Op.Result()))
}

func (e *Emitter) checkDivisor(size uint8, divisor operand) {
	if divisor.reg != 0 {
		e.op(test, size, divisor.reg, divisor)
	} else {
		e.arithImm(aluCmp, size, divisor, 0)
	}
	e.jump(mir.Equal, e.faultStub(ir.FaultDivide))
}

// checkQuotient faults on min / -1. Subtracting 1 overflows only from min.
func (e *Emitter) checkQuotient(size uint8, divisor operand) {
	safe := e.newLabel()
	e.arithImm(aluCmp, size, divisor, -1)
	e.jump(mir.NotEqual, safe)
	e.arithImm(aluCmp, size, register(mir.RAX), 1)
	e.jump(mir.Overflow, e.faultStub(ir.FaultOverflow))
	e.bind(safe)
}

var scalarOps = [...]uint32{mir.FAdd: 0x0F58, mir.FSub: 0x0F5C, mir.FMul: 0x0F59, mir.FDiv: 0x0F5E}

// float copies the operand of a unary operation into Dst first, since each also reads its Dst.
func (e *Emitter) float(in *mir.Inst) {
	dst, a := in.Dst.Loc, e.place(in.Src[mir.A].Loc)
	switch in.Op {
	case mir.FAnd:
		b, _ := e.twoAddress(in)
		e.op(andps, 4, dst, b)
	case mir.FXor:
		b, _ := e.twoAddress(in)
		e.op(xorps, 4, dst, b)
	case mir.Sqrt:
		e.load(in.Size, dst, a)
		e.op(scalar(0x0F51, in.Size), 4, dst, register(dst))
	case mir.Round:
		e.load(in.Size, dst, a)
		e.op(opcode{0x66, 0x0F3A0A + uint32(in.Size/8), 0}, 4, dst, register(dst))
		e.bytes(byte(in.Imm))
	case mir.FloatCast:
		e.load(in.From, dst, a)
		e.op(scalar(0x0F5A, in.From), 4, dst, register(dst))
	case mir.IntToFloat:
		e.op(xorps, 4, dst, register(dst))
		e.op(scalar(0x0F2A, in.Size), in.From, dst, a)
	case mir.FloatToInt:
		e.saturate(in)
	case mir.Bitcast:
		e.load(in.Size, dst, a)
	default:
		b, _ := e.twoAddress(in)
		e.op(scalar(scalarOps[in.Op], in.Size), 4, dst, b)
	}
}

// saturate mends the one result, min, that the machine gives for everything out of range.
func (e *Emitter) saturate(in *mir.Inst) {
	dst, a := in.Dst.Loc, in.Src[mir.A].Loc
	number, done := e.newLabel(), e.newLabel()
	e.op(scalar(0x0F2C, in.From), in.Size, dst, register(a))
	e.arithImm(aluCmp, in.Size, register(dst), 1)
	e.jump(mir.NoOverflow, done)
	e.op(xorps, 4, mir.Scratch, register(mir.Scratch))
	e.compareFloats(in.From, a, register(mir.Scratch))
	e.jump(mir.NoParity, number)
	e.constant32(dst, noReloc, nil, 0) // NaN also counts as below
	e.bind(number)
	e.jump(mir.Below, done)
	e.encode(unary, in.Size, extNot, register(dst))
	e.bind(done)
}

func (e *Emitter) compareFloats(size uint8, a mir.Loc, b operand) {
	ucomis := opcode{0, 0x0F2E, reads}
	if size == 8 {
		ucomis.prefix = 0x66
	}
	e.op(ucomis, 4, a, b)
}
