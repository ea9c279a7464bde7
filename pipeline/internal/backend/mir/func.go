package mir

import (
	"slices"

	"ehlab/pipeline/ir"
)

// VReg is a virtual register. Zero is none.
type VReg int32

// Operand is a value and, after allocation, its place. In Args, and in the Dst of a call or a
// pad, selection has already fixed the place.
type Operand struct {
	V   VReg
	Loc Loc
}

// Indexes into Inst.Src.
const (
	A = iota
	B
	Base
	Index
)

// Area says what a memory operand's displacement is relative to, besides its registers and its symbol.
type Area uint8

// The areas. NoMemory marks an instruction without a memory operand.
const (
	NoMemory Area = iota
	Heap
	Locals
	Incoming // the arguments on the stack
	Outgoing
	Pool   // the function's floating-point constants; Imm holds the bits
	Vtable // the displacement is that of the selector in Sym
)

// Inst is one operation. It holds no pointers, which keeps the garbage collector out of compile times.
type Inst struct {
	Op    Op
	Size  uint8 // of the operation, in bytes
	From  uint8 // the size of a conversion's operand
	Cond  Cond
	Shift ShiftKind
	Area  Area
	Scale uint8 // log2
	// Checked marks a call or division that may throw, and arithmetic whose flags are read.
	Checked bool
	Disp    int32
	Sym     int32 // indexes Func.Symbols; 0 is none
	Dst     Operand
	Src     [4]Operand
	Imm     int64
	// ArgStart and ArgEnd delimit the instruction's part of Func.Args.
	ArgStart, ArgEnd int32
}

// MayThrow reports whether in can start an exception.
func (in *Inst) MayThrow() bool {
	return in.Op == Trap || in.Op == NullCheck || in.Op == Unwind || in.Checked && (in.Op.IsCall() || in.Op.IsDivision())
}

// HasSources reports whether any of Src is used.
func (in *Inst) HasSources() bool {
	return in.Src[A].V|in.Src[B].V|in.Src[Base].V|in.Src[Index].V != 0
}

// IsConstant reports whether in yields the same each time, so that the allocator may repeat it.
func (in *Inst) IsConstant() bool {
	return in.Op == Const || in.Op == Lea && in.Src[Base].V == 0 && in.Src[Index].V == 0
}

// Phi has one argument for each of its block's Preds; it is zero for a virtual edge.
type Phi struct {
	Dst  Operand // its place is set by the allocator
	Args []VReg
}

// Block is a basic block.
type Block struct {
	ID    int32 // indexes Func.Blocks
	Phis  []Phi
	Insts []Inst
	// Preds is the encoding's graph, virtual edges included. Liveness follows it.
	Preds []*Block
	// Targets are the blocks that the machine can jump to from here.
	Targets []*Block
	// Landing is the target of the block's throw edge, if it has one. An unwind edge starts at the
	// block's one instruction that may throw. A virtual edge stands for each of them.
	Landing *Block
	Unwinds bool // the throw edge is an unwind edge
	// IsLanding marks a pad, and each other block that the unwinder may enter. Only the frame and
	// the registers outside Func.LostAtLanding hold anything then.
	IsLanding bool
	// OnUnwindEdge marks a block that only makes the copies of an unwind edge.
	OnUnwindEdge bool
	// Region is the one that the block's guard opens, or whose catch it picks.
	Region *ir.Region
	// Continuation is where a Leave goes on after the finally; nil if that never ends.
	Continuation *Block
	Scope        *ir.Scope
	// Freq estimates how often the block runs for each call of the function.
	Freq      float32
	LoopDepth int32
	// Cold blocks run only when something is thrown, or call a rare function.
	Cold bool
}

// Term is the last instruction.
func (b *Block) Term() *Inst { return &b.Insts[len(b.Insts)-1] }

// LastThrow is the index of the last instruction that may throw, or -1.
func (b *Block) LastThrow() int {
	i := len(b.Insts) - 1
	for i >= 0 && !b.Insts[i].MayThrow() {
		i--
	}
	return i
}

// Region holds the blocks of an ir.Region that exception flow passes through.
type Region struct {
	// Body is where a finally is entered, and Resume the block that ends it. Either may be nil.
	Body, Resume *Block
	Leaves       []*Block // those that run the finally
}

// Func is a function.
type Func struct {
	Source *ir.Func
	// Blocks starts with the entry. Except along back edges, a block follows its Preds; but those
	// that the allocator puts on edges come last.
	Blocks  []*Block
	Pads    []*Block // by the ID of a handler's scope
	Regions []Region // by ID
	// Types gives each virtual register's type.
	Types   []ir.Type
	Args    []Operand
	Symbols []ir.Symbol

	LocalBytes, OutgoingBytes int32
	// FramePointer reserves RBP as the frame's base: filters and alloca move the stack pointer.
	FramePointer bool

	// UnwinderClobbers says that no register survives into a landing but the frame's base.
	UnwinderClobbers bool

	// Set by the allocator.
	Slots int
	Used  RegSet
}

// LostAtLanding is the registers that hold nothing when the unwinder enters the function.
func (f *Func) LostAtLanding() RegSet {
	if f.UnwinderClobbers {
		return allRegs
	}
	return CallerSaved
}

// ArgsOf is the arguments of a call, a return or Enter.
func (f *Func) ArgsOf(in *Inst) []Operand { return f.Args[in.ArgStart:in.ArgEnd] }

// AddBlock lists b as the last of the blocks.
func (f *Func) AddBlock(b *Block) *Block {
	b.ID = int32(len(f.Blocks))
	f.Blocks = append(f.Blocks, b)
	return b
}

// NewVReg makes a virtual register.
func (f *Func) NewVReg(t ir.Type) VReg {
	f.Types = append(f.Types, t)
	return VReg(len(f.Types) - 1)
}

// SavedCount is the length of the prefix of SaveOrder that the prologue pushes.
func (f *Func) SavedCount() int {
	n := len(SaveOrder)
	for n > 0 && !f.Used.Has(SaveOrder[n-1]) {
		n--
	}
	return n
}

// Cleared is a table of n zero values, in storage if that is large enough. The backend's side
// tables are reused in this way from one function to the next.
func Cleared[T any](storage []T, n int) []T {
	storage = slices.Grow(storage[:0], n)[:n]
	clear(storage)
	return storage
}
