package amd64

import (
	"encoding/binary"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// operand is the r/m part of an instruction: a register, or else memory.
type operand struct {
	reg, base, index mir.Loc
	scale            uint8
	inFrame          bool
	reloc            RelocKind
	disp             int32
	sym              ir.Symbol
}

func register(reg mir.Loc) operand { return operand{reg: reg} }

func at(base mir.Loc, disp int32) operand { return operand{base: base, disp: disp} }

func global(sym ir.Symbol, disp int32) operand { return operand{reloc: Address, sym: sym, disp: disp} }

// opcode has a ModRM byte.
type opcode struct {
	prefix byte
	code   uint32 // up to three bytes, the first highest
	flags  opcodeFlags
}

type opcodeFlags uint8

const (
	reads  opcodeFlags = 1 << iota // its r/m operand
	writes                         // the same
	// The register, or the r/m operand, is a byte: numbers 4 to 7 then need a REX prefix.
	byteReg
	byteRM
)

var (
	movLoad    = opcode{0, 0x8B, reads}
	movStore   = opcode{0, 0x89, writes}
	movStore8  = opcode{0, 0x88, writes | byteReg}
	movImm     = opcode{0, 0xC7, writes}
	movImm8    = opcode{0, 0xC6, writes}
	lea        = opcode{0, 0x8D, 0}
	test       = opcode{0, 0x85, reads}
	imul       = opcode{0, 0x0FAF, reads}
	unary      = opcode{0, 0xF7, reads} // the group of test, not, neg, mul and div
	indirect   = opcode{0, 0xFF, reads} // the group of call and jmp
	popcnt     = opcode{0xF3, 0x0FB8, reads}
	bsr        = opcode{0, 0x0FBD, reads}
	loadWide   = opcode{0, 0x0F10, reads} // movups
	storeWide  = opcode{0, 0x0F11, writes}
	movaps     = opcode{0, 0x0F28, 0}
	andps      = opcode{0, 0x0F54, 0}
	xorps      = opcode{0, 0x0F57, 0}
	movToXMM   = opcode{0x66, 0x0F6E, 0}
	movFromXMM = opcode{0x66, 0x0F7E, 0}
	// By the size of the source.
	zeroExtend = [...]opcode{1: {0, 0x0FB6, reads | byteRM}, 2: {0, 0x0FB7, reads}, 4: movLoad, 8: movLoad}
	signExtend = [...]opcode{1: {0, 0x0FBE, reads | byteRM}, 2: {0, 0x0FBF, reads}, 4: {0, 0x63, reads}}
)

// Opcode extensions in the groups.
const (
	extTest, extNot, extNeg, extMul, extIMul, extDiv, extIDiv = 0, 2, 3, 4, 5, 6, 7
	extCall, extJump                                          = 2, 4
)

// alu is one of the eight arithmetic operations that share their encodings.
type alu byte

const (
	aluAdd alu = 0
	aluOr  alu = 1
	aluAnd alu = 4
	aluSub alu = 5
	aluXor alu = 6
	aluCmp alu = 7
)

func (op alu) access() opcodeFlags {
	if op == aluCmp {
		return reads
	}
	return reads | writes
}

// scalar is an SSE operation on one float of size bytes.
func scalar(code uint32, size uint8) opcode {
	if size == 4 {
		return opcode{0xF3, code, reads}
	}
	return opcode{0xF2, code, reads}
}

func fitsByte(n int64) bool { return n == int64(int8(n)) }

// encode writes one instruction up to its immediate. size is 8 for REX.W and 2 for a 16-bit operand.
func (a *assembler) encode(op opcode, size uint8, reg byte, m operand) {
	a.count(op.flags, m.inFrame)
	rex, rm := byte(0), m.base
	if m.reg != 0 {
		rm = m.reg
	}
	switch size {
	case 8:
		rex = 0x48
	case 2:
		a.bytes(0x66)
	}
	if reg >= 8 {
		rex |= 0x44
	}
	if m.index != 0 && m.index.Number() >= 8 {
		rex |= 0x42
	}
	if rm != 0 && rm.Number() >= 8 {
		rex |= 0x41
	}
	if op.flags&byteReg != 0 && reg >= 4 || op.flags&byteRM != 0 && m.reg >= mir.RSP {
		rex |= 0x40
	}
	for _, b := range [...]byte{op.prefix, rex, byte(op.code >> 16), byte(op.code >> 8)} {
		if b != 0 {
			a.bytes(b)
		}
	}
	a.bytes(byte(op.code))
	a.modRM(reg&7<<3, m)
}

func (a *assembler) modRM(reg byte, m operand) {
	const sib, noBase, noIndex = 4, 5, 4
	if m.reg != 0 {
		a.bytes(0xC0 | reg | m.reg.Number()&7)
		return
	}
	index := byte(noIndex << 3)
	if m.index != 0 {
		index = m.scale<<6 | m.index.Number()&7<<3
	}
	if m.base == 0 {
		a.bytes(reg|sib, index|noBase)
		a.field(m.reloc, m.sym, m.disp)
		return
	}
	base, mod := m.base.Number()&7, byte(0x80)
	if m.reloc == noReloc && m.disp == 0 && base != noBase {
		mod = 0
	} else if m.reloc == noReloc && fitsByte(int64(m.disp)) {
		mod = 0x40
	}
	if m.index != 0 || base == sib {
		a.bytes(mod|reg|sib, index|base)
	} else {
		a.bytes(mod | reg | base)
	}
	switch mod {
	case 0x40:
		a.bytes(byte(m.disp))
	case 0x80:
		a.field(m.reloc, m.sym, m.disp)
	}
}

func (a *assembler) op(op opcode, size uint8, reg mir.Loc, m operand) {
	a.encode(op, size, reg.Number(), m)
}

// plain writes an instruction that has no operand to encode.
func (a *assembler) plain(code ...byte) {
	a.count(0, false)
	a.bytes(code...)
}

// withRegister writes an opcode that carries its register in its low bits.
func (a *assembler) withRegister(code byte, size uint8, reg mir.Loc) {
	rex := reg.Number() >> 3
	if size == 8 {
		rex |= 8
	}
	if rex != 0 {
		a.bytes(0x40 | rex)
	}
	a.bytes(code | reg.Number()&7)
}

func (a *assembler) push(reg mir.Loc) {
	a.count(writes, true)
	a.withRegister(0x50, 4, reg)
}

func (a *assembler) pop(reg mir.Loc) {
	a.count(reads, true)
	a.withRegister(0x58, 4, reg)
}

func (a *assembler) arith(op alu, size uint8, reg mir.Loc, m operand) {
	a.op(opcode{0, uint32(op)<<3 | 3, reads}, size, reg, m)
}

func (a *assembler) arithTo(op alu, size uint8, m operand, reg mir.Loc) {
	a.op(opcode{0, uint32(op)<<3 | 1, op.access()}, size, reg, m)
}

func (a *assembler) arithImm(op alu, size uint8, m operand, imm int64) {
	if fitsByte(imm) {
		a.encode(opcode{0, 0x83, op.access()}, size, byte(op), m)
		a.bytes(byte(imm))
		return
	}
	a.encode(opcode{0, 0x81, op.access()}, size, byte(op), m)
	a.field(noReloc, nil, int32(imm))
}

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

// constant may change the flags.
func (a *assembler) constant(size uint8, reg mir.Loc, imm int64) {
	switch {
	case imm == 0:
		a.arith(aluXor, 4, reg, register(reg))
	case size == 4 || imm == int64(uint32(imm)):
		a.constant32(reg, noReloc, nil, int32(imm))
	case imm == int64(int32(imm)):
		a.storeImm(8, register(reg), imm)
	default:
		a.count(0, false)
		a.withRegister(0xB8, 8, reg)
		a.raw = binary.LittleEndian.AppendUint64(a.raw, uint64(imm))
	}
}

func (a *assembler) constant32(reg mir.Loc, kind RelocKind, sym ir.Symbol, imm int32) {
	a.count(0, false)
	a.withRegister(0xB8, 4, reg)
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
	case to.IsXMM() && from.reg.IsXMM():
		a.op(movaps, 4, to, from)
	case to.IsXMM() && from.reg != 0:
		a.op(movToXMM, size, to, from)
	case to.IsXMM():
		a.op(scalar(0x0F10, size), 4, to, from)
	case from.reg.IsXMM():
		a.op(movFromXMM, size, from.reg, register(to))
	default:
		a.op(movLoad, size, to, from)
	}
}

func (a *assembler) store(size uint8, to operand, from mir.Loc) {
	switch {
	case from.IsXMM():
		a.op(opcode{scalar(0, size).prefix, 0x0F11, writes}, 4, from, to)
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

// The opcodes of transfers.
const (
	callRel = 0xE8
	jumpRel = 0xE9
)
