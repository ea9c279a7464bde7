package cil

import "ehlab/pipeline/ir"

// emitter appends instructions to the current block.
type emitter struct {
	f *ir.Func
	b *ir.Block
}

func (e *emitter) op(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	return e.b.Add(op, t, args...)
}

func (e *emitter) constant(t ir.Type, n int64) *ir.Value { return e.b.Const(t, n) }

func (e *emitter) float(t ir.Type, x float64) *ir.Value { return e.constant(t, ir.FloatBits(t, x)) }

func (e *emitter) boolean(b bool) *ir.Value {
	if b {
		return e.constant(ir.I32, 1)
	}
	return e.constant(ir.I32, 0)
}

func (e *emitter) symbolic(op ir.Op, t ir.Type, sym ir.Symbol, args ...*ir.Value) *ir.Value {
	v := e.op(op, t, args...)
	v.Sym = sym
	return v
}

func (e *emitter) global(sym ir.Symbol) *ir.Value { return e.symbolic(ir.OpGlobal, ir.Ptr, sym) }

func (e *emitter) callFunc(f *ir.Func, args ...*ir.Value) *ir.Value {
	return e.symbolic(ir.OpCall, f.Result, f, args...)
}

func (e *emitter) param(i int) *ir.Value {
	v := e.op(ir.OpParam, e.f.Params[i])
	v.Imm = int64(i)
	return v
}

func (e *emitter) params() []*ir.Value {
	values := make([]*ir.Value, len(e.f.Params))
	for i := range values {
		values[i] = e.param(i)
	}
	return values
}

func (e *emitter) get(l *ir.Local) *ir.Value {
	v := e.op(ir.OpGet, l.Type)
	v.Local = l
	return v
}

func (e *emitter) set(l *ir.Local, x *ir.Value) { e.op(ir.OpSet, ir.Void, x).Local = l }

func (e *emitter) addr(l *ir.Local) *ir.Value {
	v := e.op(ir.OpAddr, ir.Ptr)
	v.Local = l
	return v
}

// scratch is a local that is written before it is read. It is a struct of size bytes if t is Void.
func (e *emitter) scratch(t ir.Type, size int) *ir.Local {
	l := e.f.NewLocal("", t)
	if l.Uninit = true; t == ir.Void {
		l.Size = size
	}
	return l
}

// place is an address in the form that loads and stores take.
type place struct {
	base   *ir.Value
	offset int32
	alias  ir.Alias
}

func (e *emitter) address(p place) *ir.Value {
	if p.offset == 0 {
		return p.base
	}
	return e.op(ir.OpAdd, ir.Ptr, p.base, e.constant(ir.I64, int64(p.offset)))
}

func (e *emitter) load(mem ir.Type, p place) *ir.Value {
	v := e.op(ir.OpLoad, mem.Widened(), p.base)
	v.Mem, v.Imm, v.Alias = mem, int64(p.offset), p.alias
	return v
}

func (e *emitter) store(mem ir.Type, p place, x *ir.Value) {
	v := e.op(ir.OpStore, ir.Void, p.base, x)
	v.Mem, v.Imm, v.Alias = mem, int64(p.offset), p.alias
}

func (e *emitter) copyBytes(to, from place, size int) {
	e.op(ir.OpCopy, ir.Void, e.address(to), e.address(from)).Imm = int64(size)
}

func (e *emitter) zeroBytes(to place, size int) {
	e.op(ir.OpZero, ir.Void, e.address(to)).Imm = int64(size)
}

// classPointer is word 0 of an object that is not null.
func (e *emitter) classPointer(object *ir.Value) *ir.Value {
	v := e.load(ir.Ptr, place{base: object, alias: ir.AliasConst})
	v.NonNull = true
	return v
}

func isNonNull(v *ir.Value) bool {
	switch v.Op {
	case ir.OpNew, ir.OpNewArray, ir.OpGlobal, ir.OpAddr, ir.OpAlloca, ir.OpException:
		return true
	}
	return v.NonNull
}

func isZero(v *ir.Value) bool { return v.Op == ir.OpConst && v.Imm == 0 }

func (e *emitter) nullCheck(v *ir.Value) *ir.Value {
	if !isNonNull(v) {
		e.op(ir.OpNullCheck, ir.Void, v)
	}
	return v
}

func (e *emitter) check(fault ir.Fault, failed *ir.Value) {
	e.op(ir.OpCheck, ir.Void, failed).Imm = int64(fault)
}

// compare decides a comparison of constants at once, so that the dead arm of a branch on
// typeof(T) or sizeof(T) reaches nothing.
func (e *emitter) compare(cond ir.Cond, x, y *ir.Value) *ir.Value {
	if x.Op == ir.OpConst && y.Op == ir.OpConst && x.Type.IsInt() {
		return e.boolean(holds(cond, x.Imm, y.Imm))
	}
	v := e.op(ir.OpCmp, ir.I32, x, y)
	v.Cond = cond
	return v
}

func (e *emitter) compareTo(cond ir.Cond, x *ir.Value, n int64) *ir.Value {
	return e.compare(cond, x, e.constant(x.Type, n))
}

// holds takes 32-bit integers sign-extended, which keeps their unsigned order too.
func holds(cond ir.Cond, x, y int64) bool {
	ux, uy := uint64(x), uint64(y)
	return [...]bool{
		ir.Eq: x == y, ir.Ne: x != y, ir.Lt: x < y, ir.Le: x <= y, ir.Gt: x > y, ir.Ge: x >= y,
		ir.ULt: ux < uy, ir.ULe: ux <= uy, ir.UGt: ux > uy, ir.UGe: ux >= uy,
	}[cond]
}

func (e *emitter) choose(c, yes, no *ir.Value) *ir.Value {
	return e.op(ir.OpSelect, yes.Type, c, yes, no)
}

// extend makes a word of an integer.
func (e *emitter) extend(v *ir.Value, unsigned bool) *ir.Value {
	switch {
	case v.Type != ir.I32:
		return v
	case v.Op == ir.OpConst && unsigned:
		return e.constant(ir.I64, int64(uint32(v.Imm)))
	case v.Op == ir.OpConst:
		return e.constant(ir.I64, v.Imm)
	case unsigned:
		return e.op(ir.OpZExt, ir.I64, v)
	}
	return e.op(ir.OpSExt, ir.I64, v)
}

// cut makes an I32 of an integer, with the value that a store and load of mem would leave.
func (e *emitter) cut(v *ir.Value, mem ir.Type) *ir.Value {
	if v.Type != ir.I32 {
		v = e.op(ir.OpTrunc, ir.I32, v)
	}
	if !mem.IsNarrow() || v.Op == ir.OpCmp || v.Mem == mem || v.Op == ir.OpConst && v.Imm>>7 == 0 {
		return v
	}
	v = e.op(ir.OpNarrow, ir.I32, v)
	v.Mem = mem
	return v
}

func (e *emitter) newBlock() *ir.Block { return e.f.NewBlock(e.b.Scope) }

// skipIf goes to done if c is not zero, and otherwise on in a new block.
func (e *emitter) skipIf(c *ir.Value, done *ir.Block) {
	rest := e.newBlock()
	e.b.End(ir.OpBranch, c, done, rest)
	e.b = rest
}

// rejoin jumps to done, and goes on there.
func (e *emitter) rejoin(done *ir.Block) {
	e.b.End(ir.OpJump, nil, done)
	e.b = done
}

// finish returns v, unless it is nil or yields nothing.
func (e *emitter) finish(v *ir.Value) {
	if e.f.Result == ir.Void {
		v = nil
	}
	e.b.End(ir.OpReturn, v)
}
