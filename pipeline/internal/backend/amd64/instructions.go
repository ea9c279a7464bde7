package amd64

import (
	"encoding/binary"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// This file writes the common instructions, each in the shortest form that fits its operands.

func (a *assembler) push(reg mir.Loc) {
	a.count(writes, true)
	a.withRegister(pushReg, 4, reg)
}

func (a *assembler) pop(reg mir.Loc) {
	a.count(reads, true)
	a.withRegister(popReg, 4, reg)
}

// arith is reg = reg op m.
func (a *assembler) arith(op alu, size uint8, reg mir.Loc, m operand) {
	a.op(op.toRegister(), size, reg, m)
}

// arithTo is m = m op reg.
func (a *assembler) arithTo(op alu, size uint8, m operand, reg mir.Loc) {
	a.op(op.toOperand(), size, reg, m)
}

// arithImm is m = m op imm.
func (a *assembler) arithImm(op alu, size uint8, m operand, imm int64) {
	if fitsByte(imm) {
		a.encode(opcode{0, 0x83, op.access()}, size, byte(op), m)
		a.bytes(byte(imm))
		return
	}
	a.encode(opcode{0, 0x81, op.access()}, size, byte(op), m)
	a.field(noReloc, nil, int32(imm))
}

func (a *assembler) compareByte(m operand, imm byte) {
	a.encode(opcode{0, 0x80, reads}, 4, byte(aluCmp), m)
	a.bytes(imm)
}

// multiplyImm is reg = m * imm.
func (a *assembler) multiplyImm(size uint8, reg mir.Loc, m operand, imm int64) {
	if fitsByte(imm) {
		a.op(opcode{0, 0x6B, reads}, size, reg, m)
		a.bytes(byte(imm))
		return
	}
	a.op(opcode{0, 0x69, reads}, size, reg, m)
	a.field(noReloc, nil, int32(imm))
}

func (a *assembler) shiftImm(kind mir.ShiftKind, size uint8, reg mir.Loc, count byte) {
	if count == 1 {
		a.encode(opcode{0, 0xD1, 0}, size, byte(kind), register(reg))
		return
	}
	a.encode(opcode{0, 0xC1, 0}, size, byte(kind), register(reg))
	a.bytes(count)
}

func (a *assembler) shiftByCL(kind mir.ShiftKind, size uint8, reg mir.Loc) {
	a.encode(opcode{0, 0xD3, 0}, size, byte(kind), register(reg))
}

// constant puts imm in reg by the shortest instruction. It may change the flags.
func (a *assembler) constant(size uint8, reg mir.Loc, imm int64) {
	switch {
	case imm == 0:
		a.arith(aluXor, 4, reg, register(reg))
	case size == 4 || imm == int64(uint32(imm)):
		a.constant32(reg, noReloc, nil, int32(imm)) // zero-extended
	case imm == int64(int32(imm)):
		a.storeImm(8, register(reg), imm) // sign-extended
	default:
		a.count(0, false)
		a.withRegister(movImmToReg, 8, reg)
		a.raw = binary.LittleEndian.AppendUint64(a.raw, uint64(imm))
	}
}

func (a *assembler) constant32(reg mir.Loc, kind RelocKind, sym ir.Symbol, imm int32) {
	a.count(0, false)
	a.withRegister(movImmToReg, 4, reg)
	a.field(kind, sym, imm)
}

func (a *assembler) storeImm(size uint8, m operand, imm int64) {
	switch size {
	case 1:
		a.encode(movImm8, 1, 0, m)
		a.bytes(byte(imm))
	case 2:
		a.encode(movImm, 2, 0, m)
		a.bytes(byte(imm), byte(imm>>8))
	default:
		a.encode(movImm, size, 0, m)
		a.field(noReloc, nil, int32(imm))
	}
}

// load copies 4 or 8 bytes into a register of either kind. It keeps the flags.
func (a *assembler) load(size uint8, to mir.Loc, from operand) {
	switch {
	case to == from.reg:
		// It is there already.
	case to.IsXMM() && from.reg.IsXMM():
		a.op(movaps, 4, to, from)
	case to.IsXMM() && from.reg != 0:
		a.op(movToXMM, size, to, from)
	case to.IsXMM():
		a.op(scalarLoad(size), 4, to, from)
	case from.reg.IsXMM():
		a.op(movFromXMM, size, from.reg, register(to))
	default:
		a.op(movLoad, size, to, from)
	}
}

func (a *assembler) store(size uint8, to operand, from mir.Loc) {
	switch {
	case from.IsXMM():
		a.op(scalarStore(size), 4, from, to)
	case size == 1:
		a.op(movStore8, 1, from, to)
	default:
		a.op(movStore, size, from, to)
	}
}

// transfer writes a call or jump to another function, and ends the piece.
func (a *assembler) transfer(target ir.Symbol, code ...byte) {
	a.plain(code...)
	a.field(Relative, target, 0)
	a.cut()
}

func (a *assembler) jumpIndirect(m operand) {
	a.encode(indirect, 4, extJump, m)
	a.cut()
}

func (a *assembler) ret() {
	a.plain(0xC3)
	a.cut()
}
