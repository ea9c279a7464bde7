// Package emit appends instructions to a function of the IR. It knows nothing of .NET.
package emit

import "ehlab/pipeline/ir"

// Emitter appends instructions to the current block.
type Emitter struct {
	Func  *ir.Func
	Block *ir.Block
}

func (e *Emitter) Op(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	return e.Block.Add(op, t, args...)
}

func (e *Emitter) Constant(t ir.Type, n int64) *ir.Value { return e.Block.Const(t, n) }

func (e *Emitter) Float(t ir.Type, x float64) *ir.Value { return e.Constant(t, ir.FloatBits(t, x)) }

func (e *Emitter) Boolean(b bool) *ir.Value {
	if b {
		return e.Constant(ir.I32, 1)
	}
	return e.Constant(ir.I32, 0)
}

func (e *Emitter) Symbolic(op ir.Op, t ir.Type, sym ir.Symbol, args ...*ir.Value) *ir.Value {
	v := e.Op(op, t, args...)
	v.Sym = sym
	return v
}

func (e *Emitter) Global(sym ir.Symbol) *ir.Value { return e.Symbolic(ir.OpGlobal, ir.Ptr, sym) }

func (e *Emitter) CallFunc(f *ir.Func, args ...*ir.Value) *ir.Value {
	return e.Symbolic(ir.OpCall, f.Result, f, args...)
}

func (e *Emitter) Param(i int) *ir.Value {
	v := e.Op(ir.OpParam, e.Func.Params[i])
	v.Imm = int64(i)
	return v
}

func (e *Emitter) Params() []*ir.Value {
	values := make([]*ir.Value, len(e.Func.Params))
	for i := range values {
		values[i] = e.Param(i)
	}
	return values
}

func (e *Emitter) Get(l *ir.Local) *ir.Value {
	v := e.Op(ir.OpGet, l.Type)
	v.Local = l
	return v
}

func (e *Emitter) Set(l *ir.Local, x *ir.Value) { e.Op(ir.OpSet, ir.Void, x).Local = l }

func (e *Emitter) Addr(l *ir.Local) *ir.Value {
	v := e.Op(ir.OpAddr, ir.Ptr)
	v.Local = l
	return v
}

// Scratch is a local that is written before it is read. It is a struct of size bytes if t is Void.
func (e *Emitter) Scratch(t ir.Type, size int) *ir.Local {
	l := e.Func.NewLocal("", t)
	if l.Uninit = true; t == ir.Void {
		l.Size = size
	}
	return l
}

// Place is an address in the form that loads and stores take.
type Place struct {
	Base   *ir.Value
	Offset int32
	Alias  ir.Alias
}

func (e *Emitter) Address(p Place) *ir.Value {
	if p.Offset == 0 {
		return p.Base
	}
	return e.Op(ir.OpAdd, ir.Ptr, p.Base, e.Constant(ir.I64, int64(p.Offset)))
}

func (e *Emitter) Load(mem ir.Type, p Place) *ir.Value {
	v := e.Op(ir.OpLoad, mem.Widened(), p.Base)
	v.Mem, v.Imm, v.Alias = mem, int64(p.Offset), p.Alias
	return v
}

func (e *Emitter) Store(mem ir.Type, p Place, x *ir.Value) {
	v := e.Op(ir.OpStore, ir.Void, p.Base, x)
	v.Mem, v.Imm, v.Alias = mem, int64(p.Offset), p.Alias
}

func (e *Emitter) CopyBytes(to, from Place, size int) {
	e.Op(ir.OpCopy, ir.Void, e.Address(to), e.Address(from)).Imm = int64(size)
}

func (e *Emitter) ZeroBytes(to Place, size int) {
	e.Op(ir.OpZero, ir.Void, e.Address(to)).Imm = int64(size)
}

// ClassPointer is word 0 of an object that is not null.
func (e *Emitter) ClassPointer(object *ir.Value) *ir.Value {
	v := e.Load(ir.Ptr, Place{Base: object, Alias: ir.AliasConst})
	v.NonNull = true
	return v
}

func IsNonNull(v *ir.Value) bool {
	switch v.Op {
	case ir.OpNew, ir.OpNewArray, ir.OpGlobal, ir.OpAddr, ir.OpAlloca, ir.OpException:
		return true
	}
	return v.NonNull
}

func IsZero(v *ir.Value) bool { return v.Op == ir.OpConst && v.Imm == 0 }

func (e *Emitter) NullCheck(v *ir.Value) *ir.Value {
	if !IsNonNull(v) {
		e.Op(ir.OpNullCheck, ir.Void, v)
	}
	return v
}

func (e *Emitter) Check(fault ir.Fault, failed *ir.Value) {
	e.Op(ir.OpCheck, ir.Void, failed).Imm = int64(fault)
}

// Compare decides a comparison of constants at once, so that the dead arm of a branch on
// typeof(T) or sizeof(T) reaches nothing.
func (e *Emitter) Compare(cond ir.Cond, x, y *ir.Value) *ir.Value {
	if x.Op == ir.OpConst && y.Op == ir.OpConst && x.Type.IsInt() {
		return e.Boolean(Holds(cond, x.Imm, y.Imm))
	}
	v := e.Op(ir.OpCmp, ir.I32, x, y)
	v.Cond = cond
	return v
}

func (e *Emitter) CompareTo(cond ir.Cond, x *ir.Value, n int64) *ir.Value {
	return e.Compare(cond, x, e.Constant(x.Type, n))
}

// Holds takes 32-bit integers sign-extended, which keeps their unsigned order too.
func Holds(cond ir.Cond, x, y int64) bool {
	ux, uy := uint64(x), uint64(y)
	return [...]bool{
		ir.Eq: x == y, ir.Ne: x != y, ir.Lt: x < y, ir.Le: x <= y, ir.Gt: x > y, ir.Ge: x >= y,
		ir.ULt: ux < uy, ir.ULe: ux <= uy, ir.UGt: ux > uy, ir.UGe: ux >= uy,
	}[cond]
}

func (e *Emitter) Choose(c, yes, no *ir.Value) *ir.Value {
	return e.Op(ir.OpSelect, yes.Type, c, yes, no)
}

// Extend makes a word of an integer.
func (e *Emitter) Extend(v *ir.Value, unsigned bool) *ir.Value {
	switch {
	case v.Type != ir.I32:
		return v
	case v.Op == ir.OpConst && unsigned:
		return e.Constant(ir.I64, int64(uint32(v.Imm)))
	case v.Op == ir.OpConst:
		return e.Constant(ir.I64, v.Imm)
	case unsigned:
		return e.Op(ir.OpZExt, ir.I64, v)
	}
	return e.Op(ir.OpSExt, ir.I64, v)
}

// Cut makes an I32 of an integer, with the value that a store and load of mem would leave.
func (e *Emitter) Cut(v *ir.Value, mem ir.Type) *ir.Value {
	if v.Type != ir.I32 {
		v = e.Op(ir.OpTrunc, ir.I32, v)
	}
	if !mem.IsNarrow() || v.Op == ir.OpCmp || v.Mem == mem || v.Op == ir.OpConst && v.Imm>>7 == 0 {
		return v
	}
	v = e.Op(ir.OpNarrow, ir.I32, v)
	v.Mem = mem
	return v
}

func (e *Emitter) NewBlock() *ir.Block { return e.Func.NewBlock(e.Block.Scope) }

// SkipIf goes to done if c is not zero, and otherwise on in a new block.
func (e *Emitter) SkipIf(c *ir.Value, done *ir.Block) {
	rest := e.NewBlock()
	e.Block.End(ir.OpBranch, c, done, rest)
	e.Block = rest
}

// Rejoin jumps to done, and goes on there.
func (e *Emitter) Rejoin(done *ir.Block) {
	e.Block.End(ir.OpJump, nil, done)
	e.Block = done
}

// Finish returns v, unless it is nil or yields nothing.
func (e *Emitter) Finish(v *ir.Value) {
	if e.Func.Result == ir.Void {
		v = nil
	}
	e.Block.End(ir.OpReturn, v)
}

// Glue starts the body of a function that has no IL.
func Glue(f *ir.Func) *Emitter {
	f.Runtime = true
	return &Emitter{Func: f, Block: f.NewBlock(nil)}
}
