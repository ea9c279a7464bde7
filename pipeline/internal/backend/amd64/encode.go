package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// This file writes the format that most instructions share, as in volume 2, chapter 2 of Intel's manual:
//
//	prefixes  REX  opcode  ModRM  SIB  displacement  immediate
//
// ModRM names one register, and the r/m operand: a second register, or memory. SIB adds a scaled
// index. Each has three bits for a register's number, and REX holds the fourth.

// operand is the r/m part of an instruction: a register, or else memory.
type operand struct {
	reg, base, index mir.Loc
	scale            uint8     // the logarithm of the index's factor
	inFrame          bool      // an access counts as a load or store of the frame
	reloc            RelocKind // what the linker adds to disp
	disp             int32
	sym              ir.Symbol
}

func register(reg mir.Loc) operand { return operand{reg: reg} }

func at(base mir.Loc, disp int32) operand { return operand{base: base, disp: disp} }

func global(sym ir.Symbol, disp int32) operand { return operand{reloc: Address, sym: sym, disp: disp} }

func fitsByte(n int64) bool { return n == int64(int8(n)) }

// The REX prefix, with each of its bits.
const (
	rexPlain = 0x40
	rexW     = rexPlain | 8 // the operands have 64 bits
	rexR     = rexPlain | 4 // the fourth bit of ModRM's register
	rexX     = rexPlain | 2 // of the index
	rexB     = rexPlain | 1 // of the base, the r/m register, or the register in the opcode
)

// encode writes one instruction up to its immediate. size is 8 for REX.W and 2 for a 16-bit operand.
// reg is a register's number, or an opcode extension.
func (a *assembler) encode(op opcode, size uint8, reg byte, m operand) {
	const operandSizePrefix = 0x66
	a.count(op.flags, m.inFrame)
	if size == 2 {
		a.bytes(operandSizePrefix)
	}
	if op.prefix != 0 {
		a.bytes(op.prefix)
	}
	if rex := rexPrefix(op.flags, size, reg, &m); rex != 0 {
		a.bytes(rex)
	}
	if op.code > 0xFFFF {
		a.bytes(byte(op.code >> 16))
	}
	if op.code > 0xFF {
		a.bytes(byte(op.code >> 8))
	}
	a.bytes(byte(op.code))
	a.modRM(reg, m)
}

// rexPrefix is zero if the instruction needs none.
func rexPrefix(flags opcodeFlags, size uint8, reg byte, m *operand) (rex byte) {
	rm := m.reg
	if rm == 0 {
		rm = m.base
	}
	if size == 8 {
		rex |= rexW
	}
	if reg >= 8 {
		rex |= rexR
	}
	if m.index != 0 && m.index.Number() >= 8 {
		rex |= rexX
	}
	if rm != 0 && rm.Number() >= 8 {
		rex |= rexB
	}
	// Without a REX, the byte registers 4 to 7 are AH, CH, DH and BH.
	if flags&byteReg != 0 && reg >= 4 {
		rex |= rexPlain
	}
	if flags&byteRM != 0 && m.reg != 0 && m.reg.Number() >= 4 {
		rex |= rexPlain
	}
	return rex
}

// The values of ModRM's mod field.
const (
	modNoDisp   = 0
	modDisp8    = 1
	modDisp32   = 2
	modRegister = 3
)

// The register numbers that mean something else in a memory operand.
const (
	sibFollows = 4 // as r/m. So RSP and R12 can be a base only through a SIB.
	noIndex    = 4 // as the index
	noBase     = 5 // as the base, under modNoDisp. So RBP and R13 always need a displacement.
)

// packFields makes a ModRM byte of mod, reg and r/m, or a SIB byte of scale, index and base.
// It keeps the low three bits of each register's number.
func packFields(top, middle, bottom byte) byte { return top<<6 | (middle&7)<<3 | bottom&7 }

// modRM writes the ModRM byte, and the SIB byte and displacement if m needs them.
func (a *assembler) modRM(reg byte, m operand) {
	if m.reg != 0 {
		a.bytes(packFields(modRegister, reg, m.reg.Number()))
		return
	}
	var scale, index byte = 0, noIndex
	if m.index != 0 {
		scale = m.scale
		index = m.index.Number()
	}
	if m.base == 0 {
		// An absolute address. Without the SIB it would be relative to RIP.
		a.bytes(packFields(modNoDisp, reg, sibFollows), packFields(scale, index, noBase))
		a.field(m.reloc, m.sym, m.disp)
		return
	}
	base := m.base.Number() & 7
	var mod byte
	switch {
	case m.reloc != noReloc || !fitsByte(int64(m.disp)):
		mod = modDisp32
	case m.disp != 0 || base == noBase:
		mod = modDisp8
	default:
		mod = modNoDisp
	}
	if m.index != 0 || base == sibFollows {
		a.bytes(packFields(mod, reg, sibFollows), packFields(scale, index, base))
	} else {
		a.bytes(packFields(mod, reg, base))
	}
	switch mod {
	case modDisp8:
		a.bytes(byte(m.disp))
	case modDisp32:
		a.field(m.reloc, m.sym, m.disp)
	}
}

// op is encode for an instruction whose ModRM names a register.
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
	var rex byte
	if size == 8 {
		rex |= rexW
	}
	if reg.Number() >= 8 {
		rex |= rexB
	}
	if rex != 0 {
		a.bytes(rex)
	}
	a.bytes(code | reg.Number()&7)
}
