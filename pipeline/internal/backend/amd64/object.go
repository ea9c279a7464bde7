// Package amd64 turns allocated machine IR into machine code and unwind tables, with its own
// instruction encoder. It also holds the few runtime routines that IR cannot express.
// It knows no encoding: by now a finally is entered and left in one way.
package amd64

import (
	"encoding/binary"

	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// TextBase is the address of the first function. Everything is linked below 2 GiB, so addresses fit in 32 bits.
const TextBase = 0x401000

// FuncAlign is the alignment of functions, and of the loops within them.
const FuncAlign = 16

// Object is one function before relocation.
type Object struct {
	Name string
	Code []byte
	// Data holds constants, jump tables and unwind records.
	Data   []byte
	Relocs []Reloc
	Sites  []Site
	Frame  []FrameRow

	// HotBytes and ColdBytes leave out the padding before loops, which is an accident of layout.
	HotBytes, ColdBytes int
	// TableBytes counts the unwind records and four bytes for each site.
	TableBytes int
	FrameBytes int
}

// RelocKind says what a 32-bit field comes to hold, besides its addend.
type RelocKind uint8

// The kinds.
const (
	noReloc  RelocKind = iota
	Address            // of Sym
	Relative           // the distance from the end of the field to Sym
	OwnCode            // the address of the object's code
	OwnData
	Column // the offset, in any class, of the byte that says whether it is an instance of Sym
	Slot   // the offset, in any class, of its function for the selector Sym
)

// Reloc is a field that the linker completes. The field itself holds the addend.
type Reloc struct {
	Kind   RelocKind
	InData bool
	Offset int32
	Sym    ir.Symbol
}

// Site is a call, by the offset of its return address, or a null check, by that of the second byte
// of the instruction that faults. The record of a null check is the address of its stub.
type Site struct {
	Return int32
	// Record is the offset of its unwind record in Data, or NoRecord at the bottom of the stack.
	Record int32

	back int32 // while assembling: how far Return lies before its label
}

// NoRecord ends unwinding.
const NoRecord = -1

// Addend is what the field of r holds in o.
func (r Reloc) Addend(o *Object) int32 {
	from := o.Code
	if r.InData {
		from = o.Data
	}
	return int32(binary.LittleEndian.Uint32(from[r.Offset:]))
}

// CountApart makes counted code add to the collector's counters instead of the program's.
func (o *Object) CountApart() {
	for i := range o.Relocs {
		if o.Relocs[i].Sym == runtime.Counters {
			o.Relocs[i].Sym = runtime.CollectorCounters
		}
	}
}

// SymbolName lets an object stand for the function that it is the code of.
func (o *Object) SymbolName() string { return o.Name }
