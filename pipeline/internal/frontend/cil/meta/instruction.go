package meta

import (
	"encoding/binary"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
)

type operandFormat uint8

const (
	undefined operandFormat = iota
	noOperand
	uint8Operand
	int8Operand
	uint16Operand
	int32Operand
	uint32Operand
	int64Operand
	shortTarget
	longTarget
	targetList
)

type encoding struct {
	name     string
	shortFor Opcode
	operand  operandFormat
	implied  int8
}

const escape = 0xFE

func (op Opcode) String() string { return encodings[op].name }

// HasTarget reports whether op's operand is the offset of an instruction.
func (op Opcode) HasTarget() bool { return encodings[op].operand == longTarget }

// IsPrefix reports whether op only modifies the instruction after it.
func (op Opcode) IsPrefix() bool {
	return op >= Unaligned && strings.HasSuffix(encodings[op].name, ".")
}

// FallsThrough reports whether the next instruction can run after op.
func (op Opcode) FallsThrough() bool {
	switch op {
	case Br, Leave, Ret, Jmp, Throw, Rethrow, Endfinally, Endfilter:
		return false
	}
	return true
}

// Instruction is a decoded instruction.
type Instruction struct {
	Op     Opcode
	Offset int32
	// Arg is a number, the bits of a float, a token, a branch's target, or how many targets a switch has.
	Arg int64
}

// Token is the operand as a token.
func (in Instruction) Token() Token { return Token(in.Arg) }

// SwitchTarget is the offset to which the switch in goes for case i.
func (b *Body) SwitchTarget(in Instruction, i int) int {
	table := int(in.Offset) + 5
	return table + 4*int(in.Arg) + int(int32(binary.LittleEndian.Uint32(b.Code[table+4*i:])))
}

// Decode appends b's instructions to list.
func (b *Body) Decode(list []Instruction) []Instruction {
	for r := (Reader{b.Code, "method's code"}); r.Len() > 0; {
		in := Instruction{Op: Opcode(r.rest[0]), Offset: int32(len(b.Code) - r.Len())}
		if r.rest = r.rest[1:]; in.Op == escape {
			in.Op = 0x100 + Opcode(r.U8())
		}
		if in.Op >= OpcodeLimit || encodings[in.Op].operand == undefined {
			bail.Out("invalid IL: unknown opcode at IL_%04x", in.Offset)
		}
		e := &encodings[in.Op]
		if e.shortFor != 0 {
			in.Op = e.shortFor
		}
		if in.Arg = int64(e.implied); e.operand != noOperand {
			in.Arg = readOperand(&r, e.operand)
		}
		if e.operand == shortTarget || e.operand == longTarget {
			in.Arg += int64(len(b.Code) - r.Len())
		}
		list = append(list, in)
	}
	return list
}

func readOperand(r *Reader, format operandFormat) int64 {
	switch format {
	case uint8Operand:
		return int64(r.U8())
	case int8Operand, shortTarget:
		return int64(int8(r.U8()))
	case uint16Operand:
		return int64(r.U16())
	case int32Operand, longTarget:
		return int64(int32(r.U32()))
	case uint32Operand:
		return int64(r.U32())
	case int64Operand:
		return int64(r.U64())
	}
	count := int(r.U32())
	r.Skip(4 * count)
	return int64(count)
}
