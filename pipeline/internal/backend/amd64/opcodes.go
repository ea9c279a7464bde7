package amd64

import "ehlab/pipeline/internal/backend/mir"

// opcode is an instruction that has a ModRM byte.
type opcode struct {
	prefix byte   // zero for none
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
	bsf        = opcode{0, 0x0FBC, reads}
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

// Opcode extensions. The instructions of a group share an opcode, and differ in ModRM's register field.
const (
	// In the group unary.
	extTest = 0
	extNot  = 2
	extNeg  = 3
	extMul  = 4
	extIMul = 5
	extDiv  = 6
	extIDiv = 7

	// In the group indirect.
	extCall = 2
	extJump = 4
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

// Each operation has a row of eight opcodes, one for each form of its operands.
func (op alu) toOperand() opcode  { return opcode{0, 8*uint32(op) + 1, op.access()} }
func (op alu) toRegister() opcode { return opcode{0, 8*uint32(op) + 3, reads} }

// access is what op does to its destination.
func (op alu) access() opcodeFlags {
	if op == aluCmp {
		return reads
	}
	return reads | writes
}

func cmov(cond mir.Cond) opcode { return opcode{0, 0x0F40 | uint32(cond), reads} }

// scalar is an SSE operation on one float of size bytes.
func scalar(code uint32, size uint8) opcode {
	if size == 4 {
		return opcode{0xF3, code, reads}
	}
	return opcode{0xF2, code, reads}
}

// scalarLoad and scalarStore are movss or movsd.
func scalarLoad(size uint8) opcode { return scalar(0x0F10, size) }

func scalarStore(size uint8) opcode {
	op := scalar(0x0F11, size)
	op.flags = writes
	return op
}

// The opcodes that carry a register in their low three bits.
const (
	pushReg     = 0x50
	popReg      = 0x58
	movImmToReg = 0xB8
)

// The opcodes of transfers.
const (
	callRel = 0xE8
	jumpRel = 0xE9
)
