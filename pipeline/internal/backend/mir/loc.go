package mir

import (
	"math/bits"
	"strconv"
)

// Loc is a register or a spill slot of 8 bytes. The zero Loc is neither.
type Loc int32

// The registers, in the order of their hardware numbers.
const (
	RAX Loc = iota + 1
	RCX
	RDX
	RBX
	RSP
	RBP
	RSI
	RDI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
	XMM0
	// Scratch is never allocated. It carries moves between slots and breaks cycles of moves.
	Scratch   = XMM0 + 15
	firstSlot = Scratch + 1
)

// Slot is spill slot n.
func Slot(n int) Loc { return firstSlot + Loc(n) }

// IsSlot reports whether l is a spill slot.
func (l Loc) IsSlot() bool { return l >= firstSlot }

// SlotIndex is the inverse of Slot.
func (l Loc) SlotIndex() int { return int(l - firstSlot) }

// IsXMM reports whether l is an SSE register.
func (l Loc) IsXMM() bool { return l >= XMM0 && l <= Scratch }

// Number is a register's hardware number.
func (l Loc) Number() byte { return byte(l-RAX) & 15 }

func (l Loc) String() string {
	switch {
	case l.IsSlot():
		return "slot" + strconv.Itoa(l.SlotIndex())
	case l.IsXMM():
		return "xmm" + strconv.Itoa(int(l.Number()))
	case l >= R8:
		return "r" + strconv.Itoa(int(l.Number()))
	}
	return [...]string{"-", "rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"}[l]
}

// RegSet is a set of registers.
type RegSet uint32

// Set holds just l, or nothing if l is not a register.
func (l Loc) Set() RegSet { return 1 << uint32(l-RAX) }

// Has reports whether l is in s.
func (s RegSet) Has(l Loc) bool { return s&l.Set() != 0 }

// First is the lowest register of s, which is not empty.
func (s RegSet) First() Loc { return RAX + Loc(bits.TrailingZeros32(uint32(s))) }

// The calling convention. Results come back in RAX or XMM0, and a 32-bit integer in a register
// always has its upper half zero.
const (
	allRegs     RegSet = 1<<32 - 1
	CalleeSaved RegSet = 1<<(RBP-RAX) | 1<<(RBX-RAX) | 15<<(R12-RAX)
	CallerSaved        = allRegs &^ CalleeSaved
	// FloatArgRegs is how many arguments travel in XMM0 and up.
	FloatArgRegs = 8
)

// IntArgRegs carry the first integer arguments; the rest go on the stack.
var IntArgRegs = [...]Loc{RDI, RSI, RDX, RCX, R8, R9}

// SaveOrder is the order in which callee-saved registers are pushed. A function always saves a
// prefix of it, so one count tells the unwinder where they are.
var SaveOrder = [...]Loc{RBP, RBX, R12, R13, R14, R15}
