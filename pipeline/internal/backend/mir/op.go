package mir

// Op is a machine operation in three-address form. The emitter turns each into one or a few instructions.
type Op uint8

// A is Src[0]. B is Src[1], or else the memory operand if there is one, or else Imm.
const (
	Move  Op = iota // made by the allocator only
	Enter           // defines the parameters in Args
	Pad             // starts a handler; Dst, if used, is the exception

	Copy  // A
	Const // Imm, plus the address of Sym; a float's bits
	Undef // no code: Dst is whatever its place holds
	Lea
	Load   // zero-extends Size bytes
	LoadSX // sign-extends Size bytes to 32 bits
	Store  // A, or else Imm
	// Clear zeroes Imm bytes, at least 16, by way of Scratch.
	Clear
	// LoadWide reads 16 bytes into Scratch, and the StoreWide that follows it writes them.
	LoadWide
	StoreWide
	ZeroExtend
	SignExtend // From bytes to Size: 4 to 8, or less to 4

	Add
	Sub
	And
	Or
	Xor
	Mul
	MulHigh // Imm times B
	UMulHigh
	UMul // sets the carry flag on overflow
	Div
	Rem
	UDiv
	URem
	ShiftImm // Shift says which
	ShiftVar
	Neg
	PopCount
	LeadingZeros
	Not

	FAdd
	FSub
	FMul
	FDiv
	FAnd
	FXor
	Sqrt
	Round // Imm is the rounding mode
	IntToFloat
	FloatToInt
	FloatCast
	Bitcast

	Cmp
	CmpMem // compares memory with Imm
	Test
	FCmp
	// TestClass sets the flags to NotEqual if A is an instance of the class in Sym. It needs Dst to work in.
	TestClass
	SetCond
	Select // B if Cond holds, else A
	Trap   // raises the fault in Imm if Cond holds
	// NullCheck raises a fault if A, an object, is null. The hardware finds that out.
	NullCheck

	New       // Imm bytes of the class in Sym
	NewByCall // the same in less code, through a stub that changes no other register
	IsInst    // A is an instance of the class in Sym
	Alloca
	Call       // Sym
	CallPtr    // the function in RAX
	CallMethod // the selector in Sym, of the class in RAX

	Jump
	Branch // to Targets[0] if Cond holds
	Switch // to Targets[1+A], or else Targets[0]
	Return
	Unreachable
	Leave // stores Imm as the continuation
	Dispatch
	Unwind
	Pick // to the Target for the catch that takes the exception, or else to the one after those
	EndFilter

	opCount
)

// Bits that stand for the sources, in traits.
const (
	srcA    = 1 << 0
	srcB    = 1 << 1
	srcAddr = 1<<Base | 1<<Index
)

type traits struct {
	name     string
	inSlot   uint8 // the sources that may be read straight from a spill slot
	late     uint8
	commutes bool
	tied     bool // the code is shortest when Dst and A share a register
	clobbers RegSet
}

const scratch = 1 << (Scratch - RAX)

// wide is RDX:RAX.
const wide = 1<<(RDX-RAX) | 1

func commuting(name string) traits {
	return traits{name: name, inSlot: srcA | srcB, late: srcAddr, commutes: true, tied: true}
}

func ordered(name string, inSlot uint8) traits {
	return traits{name: name, inSlot: inSlot, late: srcB | srcAddr, tied: true}
}

func unary(name string) traits    { return traits{name: name, inSlot: srcA, tied: true} }
func widening(name string) traits { return traits{name: name, inSlot: srcA | srcB, clobbers: wide} }

var table = [opCount]traits{
	Move: {name: "move"}, Enter: {name: "enter"}, Pad: {name: "pad", clobbers: CallerSaved},
	Copy: unary("copy"), Const: {name: "const"}, Undef: {name: "undef"}, Lea: {name: "lea"},
	Load: {name: "load"}, LoadSX: {name: "loadsx"}, Store: {name: "store"},
	Clear: {name: "clear", clobbers: scratch}, LoadWide: {name: "loadwide", clobbers: scratch}, StoreWide: {name: "storewide"},
	ZeroExtend: unary("zext"), SignExtend: unary("sext"),

	Add: commuting("add"), Sub: ordered("sub", srcA|srcB), And: commuting("and"), Or: commuting("or"),
	Xor: commuting("xor"), Mul: commuting("mul"),
	MulHigh: widening("mulhigh"), UMulHigh: widening("umulhigh"), UMul: widening("umul"),
	Div: widening("div"), Rem: widening("rem"), UDiv: widening("udiv"), URem: widening("urem"),
	ShiftImm: unary("shift"), ShiftVar: {name: "shiftvar", inSlot: srcA | srcB, tied: true, clobbers: 1 << (RCX - RAX)},
	PopCount: unary("popcount"), LeadingZeros: unary("clz"), Neg: unary("neg"), Not: unary("not"),

	FAdd: commuting("fadd"), FSub: ordered("fsub", srcA|srcB), FMul: commuting("fmul"), FDiv: ordered("fdiv", srcA|srcB),
	FAnd: ordered("fand", srcA), FXor: ordered("fxor", srcA), Sqrt: unary("sqrt"), Round: unary("round"),
	IntToFloat: {name: "itof", inSlot: srcA}, FloatToInt: {name: "ftoi"}, FloatCast: unary("fcast"), Bitcast: {name: "bitcast"},

	Cmp: {name: "cmp", inSlot: srcB}, CmpMem: {name: "cmpmem"}, Test: {name: "test"}, FCmp: {name: "fcmp", inSlot: srcB},
	SetCond: {name: "setcond"}, Select: {name: "select", inSlot: srcA | srcB, commutes: true, tied: true}, Trap: {name: "trap"},
	NullCheck: {name: "nullcheck"}, TestClass: {name: "testclass"},

	New: {name: "new"}, NewByCall: {name: "newbycall"}, IsInst: unary("isinst"), Alloca: {name: "alloca", inSlot: srcA},
	Call: {name: "call", clobbers: CallerSaved}, CallPtr: {name: "callptr", clobbers: CallerSaved},
	CallMethod: {name: "callmethod", clobbers: CallerSaved},

	Jump: {name: "jump"}, Branch: {name: "branch"}, Switch: {name: "switch"}, Return: {name: "return"},
	Unreachable: {name: "unreachable"}, Leave: {name: "leave"}, Dispatch: {name: "dispatch"},
	Unwind: {name: "unwind", clobbers: CallerSaved}, Pick: {name: "pick"}, EndFilter: {name: "endfilter"},
}

func (op Op) String() string { return table[op].name }

// IsCall reports whether op calls a function.
func (op Op) IsCall() bool { return op == Call || op == CallPtr || op == CallMethod }

// IsDivision reports whether op gives a quotient or a remainder.
func (op Op) IsDivision() bool { return op == Div || op == Rem || op == UDiv || op == URem }

// Clobbers is the registers that op destroys.
func (op Op) Clobbers() RegSet { return table[op].clobbers }

// Result is the register in which op's result appears first, if the machine fixes one.
func (op Op) Result() Loc {
	switch op {
	case MulHigh, UMulHigh, Rem, URem:
		return RDX
	case UMul, Div, UDiv:
		return RAX
	}
	return 0
}

// ReadsLate reports whether Src[i] is read after Dst has been written.
func (op Op) ReadsLate(i int) bool { return table[op].late>>i&1 != 0 }

// ReadsSlot reports whether Src[i] may be a spill slot.
func (op Op) ReadsSlot(i int) bool { return table[op].inSlot>>i&1 != 0 }

// Commutes reports whether Dst may as well share B's register as A's.
func (op Op) Commutes() bool { return table[op].commutes }

// IsTied reports whether op is shortest when Dst and A share a register.
func (op Op) IsTied() bool { return table[op].tied }

// UpdatesSlot reports whether op can work on a spill slot that is both Dst and A, if B is not in memory.
func (op Op) UpdatesSlot() bool {
	return op == Add || op == Sub || op == And || op == Or || op == Xor
}

// Cond is a condition code, numbered as the hardware does. Flipping the lowest bit negates it.
type Cond uint8

// The conditions. The last two take two tests of the flags.
const (
	Overflow Cond = iota
	NoOverflow
	Below
	AboveEqual
	Equal
	NotEqual
	BelowEqual
	Above
	Sign
	NoSign
	Parity
	NoParity
	Less
	GreaterEqual
	LessEqual
	Greater
	FloatEqual
	FloatNotEqual
)

// Not is the opposite condition.
func (c Cond) Not() Cond { return c ^ 1 }

// ShiftKind is the opcode extension of a shift.
type ShiftKind uint8

// The shifts.
const (
	RotateLeft ShiftKind = 0
	Left       ShiftKind = 4
	Right      ShiftKind = 5
	RightSign  ShiftKind = 7
)
