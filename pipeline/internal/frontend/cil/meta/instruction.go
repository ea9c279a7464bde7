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

// EndsBlock reports whether control can go from op to anything but the next instruction, exceptions aside.
func (op Opcode) EndsBlock() bool { return endsBlock[op] }

var endsBlock = func() (table [OpcodeLimit]bool) {
	for op := range Opcode(OpcodeLimit) {
		table[op] = op.HasTarget() || op == Switch || !op.FallsThrough()
	}
	return table
}()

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

// operandLayouts says how each operand is stored. That of a switch is its count, and the targets follow.
var operandLayouts = [...]struct {
	bytes          uint8
	signed, target bool
}{
	uint8Operand:  {bytes: 1},
	int8Operand:   {bytes: 1, signed: true},
	uint16Operand: {bytes: 2},
	int32Operand:  {bytes: 4, signed: true},
	uint32Operand: {bytes: 4},
	int64Operand:  {bytes: 8},
	shortTarget:   {bytes: 1, signed: true, target: true},
	longTarget:    {bytes: 4, signed: true, target: true},
	targetList:    {bytes: 4},
}

// Decode appends b's instructions to list. It reads every operand in the same way, because a
// branch on the format would seldom be predicted.
func (b *Body) Decode(list []Instruction) []Instruction {
	code := b.Code
	for at := 0; at < len(code); {
		in := Instruction{Op: Opcode(code[at]), Offset: int32(at)}
		at++
		if in.Op == escape {
			b.require(at + 1)
			in.Op = 0x100 + Opcode(code[at])
			at++
		}
		if in.Op >= OpcodeLimit || encodings[in.Op].operand == undefined {
			bail.Out("invalid IL: unknown opcode at IL_%04x", in.Offset)
		}
		e := &encodings[in.Op]
		if e.shortFor != 0 {
			in.Op = e.shortFor
		}
		layout := operandLayouts[e.operand]
		in.Arg = int64(e.implied) + lowBytes(leadingWord(code[at:]), layout.bytes, layout.signed)
		at += int(layout.bytes)
		if layout.target {
			in.Arg += int64(at)
		}
		if e.operand == targetList {
			at += 4 * int(in.Arg)
		}
		b.require(at)
		list = append(list, in)
	}
	return list
}

// require stops the import unless the code has at least size bytes.
func (b *Body) require(size int) {
	if size > len(b.Code) {
		bail.Out("damaged file: a method's code ends too early")
	}
}

// leadingWord is the first eight bytes of data, with zeros for those that it lacks.
func leadingWord(data []byte) uint64 {
	if len(data) < 8 {
		var padded [8]byte
		copy(padded[:], data)
		return binary.LittleEndian.Uint64(padded[:])
	}
	return binary.LittleEndian.Uint64(data)
}

// lowBytes is the number that the low n bytes of word hold.
func lowBytes(word uint64, n uint8, signed bool) int64 {
	spare := 64 - 8*n
	word <<= spare
	value := int64(word >> spare)
	if signed {
		value = int64(word) >> spare
	}
	return value
}
