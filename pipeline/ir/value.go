package ir

import "math"

// Value is an instruction and the value that it yields.
type Value struct {
	ID   int32 // dense within the function
	Op   Op
	Type Type // of the result; Void if there is none
	Mem  Type // the type in memory of a load, store or narrow
	Cond Cond

	Alias Alias
	// NonNull promises that the result is not null.
	NonNull bool
	// NoFault records that an instruction which could throw has been shown not to, where it stands.
	NoFault bool

	Block *Block
	Args  []*Value
	Imm   int64
	Sym   Symbol
	Local *Local

	inlineArgs [2]*Value
}

// MayThrow reports whether v can start an exception. Running out of memory ends the program
// instead, so OpNew cannot.
func (v *Value) MayThrow() bool {
	return ops[v.Op].flags&throws != 0 && !v.NoFault && v.operandsMayFault()
}

// operandsMayFault is false if a constant operand rules out the fault of v.
func (v *Value) operandsMayFault() bool {
	switch v.Op {
	case OpDiv, OpRem:
		divisor := v.Args[1]
		return !v.Type.IsFloat() && (divisor.Op != OpConst || divisor.Imm == 0 || divisor.Imm == -1)
	case OpUDiv, OpURem:
		return v.Args[1].Op != OpConst || v.Args[1].Imm == 0
	case OpNewArray:
		length := v.Args[0]
		return length.Op != OpConst || length.Imm < 0 || length.Imm*int64(v.Sym.(*Class).ElemSize) > maxSize
	}
	return true
}

// HasEffect reports whether v must run even if its result is unused.
func (v *Value) HasEffect() bool { return ops[v.Op].flags&effect != 0 || v.MayThrow() }

// Float is the value of a floating-point constant.
func (v *Value) Float() float64 {
	if v.Type == F32 {
		return float64(math.Float32frombits(uint32(v.Imm)))
	}
	return math.Float64frombits(uint64(v.Imm))
}

// FloatBits is the Imm of the constant x of type t.
func FloatBits(t Type, x float64) int64 {
	if t == F32 {
		return int64(math.Float32bits(float32(x)))
	}
	return int64(math.Float64bits(x))
}

// Reset turns v into another instruction, keeping its identity, place and type.
func (v *Value) Reset(op Op, args ...*Value) {
	v.become(op)
	if len(args) > len(v.inlineArgs) {
		v.Args = append([]*Value(nil), args...)
		return
	}
	var first [2]*Value
	copy(first[:], args) // args may be v's own
	v.inlineArgs = first
	v.Args = v.inlineArgs[:len(args)]
}

// Forward makes every use of v a use of w from the next Sweep on.
func (v *Value) Forward(w *Value) {
	v.become(OpForward)
	v.inlineArgs[0] = w
	v.Args = v.inlineArgs[:1]
}

// Delete drops v, which must have no uses, at the next Sweep.
func (v *Value) Delete() {
	v.become(OpDeleted)
	v.Args = v.inlineArgs[:0]
}

// become is Reset but for the operands, which it leaves to the caller.
func (v *Value) become(op Op) {
	v.Op = op
	v.Mem = 0
	v.Cond = 0
	v.Alias = 0
	v.NonNull = false
	v.NoFault = false
	v.Imm = 0
	v.Sym = nil
	v.Local = nil
}

// Resolve follows forwards.
func (v *Value) Resolve() *Value {
	end := v
	for end.Op == OpForward {
		end = end.Args[0]
	}
	for v != end {
		v, v.Args[0] = v.Args[0], end
	}
	return end
}

// Local is a mutable variable, or a struct in the frame. It is zero when its function is entered.
type Local struct {
	ID   int32 // dense within the function
	Name string
	Type Type // Void for a struct, which is reached only through OpAddr
	Size int  // in bytes
	// Uninit promises that the local is written before it is read, so it need not be zeroed.
	Uninit bool
}
