package translate

import (
	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// form says what an operand's place means.
type form uint8

const (
	// plain is a number, an object or an unmanaged pointer: the base alone.
	plain form = iota
	// nullable is a byref that may be null: the base alone.
	nullable
	// managed is a byref to the place, which needs no null check.
	managed
	// owned is a struct at the place, which nothing else uses.
	owned
	// borrowed is a struct that still lies where it was loaded from. It is copied before anything is written.
	borrowed
)

// operand is an item of the evaluation stack.
type operand struct {
	emit.Place
	// typ is the static type, or nil where it is not known. A struct always has one; a box has its value's.
	typ *types.Type
	// test is not zero exactly when the operand is not null, if that is known from an isinst.
	test *ir.Value
	form form
	// boxPending stands for a box of the value. Generic code often only tests or unboxes one.
	boxPending bool
}

func (o *operand) isStruct() bool { return o.form >= owned }

func (o *operand) isByRef() bool { return o.form == nullable || o.form == managed }

func plainOperand(v *ir.Value, typ *types.Type) (o operand) {
	o.hold(v, typ)
	return o
}

// hold makes the zero operand o stand for v. typ may be nil.
func (o *operand) hold(v *ir.Value, typ *types.Type) {
	o.Base = v
	if typ != nil && typ.Kind == types.ByRef {
		o.form = nullable
	} else {
		o.typ = typ
	}
}

func (t *translator) invalid(format string, args ...any) {
	bail.Out("invalid IL at IL_%04x: "+format, append([]any{t.at.Offset}, args...)...)
}

func (t *translator) push(o operand) { t.stack = append(t.stack, o) }

func (t *translator) pushValue(v *ir.Value) { t.pushTyped(v, nil) }

// pushTyped pushes plainOperand(v, typ). Most operands are such, so it fills them in where they lie.
func (t *translator) pushTyped(v *ir.Value, typ *types.Type) {
	t.stack = append(t.stack, operand{})
	t.stack[len(t.stack)-1].hold(v, typ)
}

func (t *translator) pushAddress(p emit.Place) { t.push(operand{Place: p, form: managed}) }

// peek is the operand that lies depth below the top.
func (t *translator) peek(depth int) *operand {
	if depth >= len(t.stack) {
		t.invalid("%v finds too few values on the stack", t.at.Op)
	}
	return &t.stack[len(t.stack)-1-depth]
}

// popLazy leaves a pending box as it is.
func (t *translator) popLazy() operand {
	o := *t.peek(0)
	t.stack = t.stack[:len(t.stack)-1]
	return o
}

func (t *translator) pop() operand {
	top := t.peek(0)
	t.realize(top)
	t.stack = t.stack[:len(t.stack)-1]
	return *top
}

func (t *translator) realize(o *operand) {
	if o.boxPending {
		t.makeBox(o)
	}
}

func (t *translator) makeBox(o *operand) {
	o.boxPending = false
	box := t.Symbolic(ir.OpNew, ir.Ref, t.l.Instantiate(o.typ))
	t.write(emit.Place{Base: box, Offset: types.HeaderSize}, o.typ, *o)
	*o = plainOperand(box, o.typ)
}

func (t *translator) scalar(o operand) *ir.Value {
	if o.isStruct() {
		t.invalid("%v cannot use the struct %v here", t.at.Op, o.typ)
	}
	return t.Address(o.Place)
}

func (t *translator) popScalar() *ir.Value { return t.scalar(t.pop()) }

func (t *translator) integer(v *ir.Value) *ir.Value {
	if !v.Type.IsInt() {
		t.invalid("%v needs an integer, not %v", t.at.Op, v.Type)
	}
	return v
}

func (t *translator) popInteger() *ir.Value { return t.integer(t.popScalar()) }

// popWord pops an object or a pointer.
func (t *translator) popWord() *ir.Value { return t.convert(t.popScalar(), ir.Ptr) }

// convert makes the implicit conversions of III.1.6.
func (t *translator) convert(v *ir.Value, to ir.Type) *ir.Value {
	switch {
	case v.Type == to:
		return v
	case to == ir.Void || v.Type.IsFloat() != to.IsFloat():
		t.invalid("%v needs %v, not %v", t.at.Op, to, v.Type)
	case to.IsFloat():
		return t.Op(ir.OpFloatCast, to, v)
	case to.IsWord():
		return t.Extend(v, false)
	}
	return t.Cut(v, to)
}

// valueAs is o as a variable of the scalar type typ would hold it.
func (t *translator) valueAs(o operand, typ *types.Type) *ir.Value {
	v := t.scalar(o)
	if o.typ != nil && o.typ.Mem == typ.Mem && v.Type == typ.Mem.Widened() {
		return v
	}
	return t.convert(v, typ.Mem)
}

// structAt is where o, a struct of the size of typ, lies.
func (t *translator) structAt(o operand, typ *types.Type) emit.Place {
	if !o.isStruct() || o.typ != typ && o.typ.Size() != typ.Size() {
		t.invalid("%v needs the struct %v", t.at.Op, typ)
	}
	return o.Place
}

// dereference is the place that o points at. Only a program checks its byrefs: the corpus is never
// run, and could not tell the few that may be null from the rest.
func (t *translator) dereference(o operand) emit.Place {
	if o.form == managed || o.form == nullable && t.l.program == nil {
		return o.Place
	}
	v := t.convert(t.scalar(o), ir.Ptr)
	switch {
	case t.suspectsPointers && v.Type != ir.Ref:
		t.Check(ir.FaultNull, t.CompareTo(ir.ULt, v, nullPageSize))
	case o.form == nullable || v.Type == ir.Ref || v.Op == ir.OpParam || t.l.program == nil:
		t.NullCheck(v)
	case t.method != nil && t.method.Module.IsCore():
		// The pointers that the library makes itself are into objects that it has checked.
	case v.Op == ir.OpAdd:
		t.Check(ir.FaultNull, t.CompareTo(ir.ULt, v, nullPageSize))
	default:
		t.NullCheck(v)
	}
	return emit.Place{Base: v}
}

// nullPageSize is the address below which .NET takes a pointer, such as p + 1, for null.
const nullPageSize = 4096

func (t *translator) read(p emit.Place, typ *types.Type) operand {
	if typ.Kind == types.Struct {
		return operand{Place: p, typ: typ, form: borrowed}
	}
	if typ.Kind == types.Nothing {
		t.invalid("%v cannot read void", t.at.Op)
	}
	return plainOperand(t.Load(typ.Mem, p), typ)
}

// write does not settle the stack.
func (t *translator) write(p emit.Place, typ *types.Type, o operand) {
	if typ.Kind == types.Struct {
		t.copyStruct(p, t.structAt(o, typ), typ)
	} else {
		t.Store(typ.Mem, p, t.convert(t.scalar(o), typ.Mem.Widened()))
	}
}

// maxFieldwiseSize bounds the structs that are copied a field at a time, in bytes.
const maxFieldwiseSize = 32

// copyStruct goes field by field where that keeps an alias class, which a copy of bytes has none of.
func (t *translator) copyStruct(to, from emit.Place, typ *types.Type) {
	if to.Alias == ir.AliasAny && from.Alias == ir.AliasAny || typ.Size() > maxFieldwiseSize || !typ.IsJustItsFields() {
		t.CopyBytes(to, from, typ.Size())
		return
	}
	for _, f := range typ.Fields() {
		if !f.IsStatic() {
			t.write(t.member(to, f), f.Type(), t.read(t.member(from, f), f.Type()))
		}
	}
}

// member is the place of f in the object or struct at p.
func (t *translator) member(p emit.Place, f *types.Field) emit.Place {
	if p.Offset > types.MaxValueSize {
		p.Base, p.Offset = t.Address(p), 0
	}
	return emit.Place{Base: p.Base, Offset: p.Offset + int32(f.Offset()), Alias: t.l.FieldAlias(p.Alias, f)}
}

// temporary is a fresh place for a value of type typ.
func (t *translator) temporary(typ *types.Type) emit.Place {
	return emit.Place{Base: t.Addr(t.Scratch(ir.Void, typ.Size()))}
}

func (t *translator) own(o *operand) {
	if o.form == borrowed {
		copied := t.temporary(o.typ)
		t.copyStruct(copied, o.Place, o.typ)
		o.Place, o.form = copied, owned
	}
}

// settle comes before whatever may write memory.
func (t *translator) settle() {
	t.l.Spend(len(t.stack) / symbols.StackItemsPerValue)
	for i := range t.stack {
		t.own(&t.stack[i])
	}
}

func (t *translator) duplicate() {
	t.realize(t.peek(0))
	o := *t.peek(0)
	if o.form == owned {
		o.form = borrowed
	}
	t.push(o)
}

// slot is the local in which an item of the stack reaches a block with several predecessors.
type slot struct {
	local *ir.Local
	form  form
	typ   *types.Type // of a struct
}

type slotKey struct{ offset, depth int }

// spill stores the stack in the slots of target. The first edge into a block decides their
// types; one that brings a wider number makes the translation start again.
func (t *translator) spill(target *block) {
	if len(t.stack) != len(target.slots) && target.reached {
		t.invalid("the stack has %d values here, but %d on another path to IL_%04x", len(t.stack), len(target.slots), target.offset)
	}
	t.settle()
	for depth := range t.stack {
		o, key := &t.stack[depth], slotKey{target.offset, depth}
		if t.realize(o); !target.reached {
			target.slots = append(target.slots, t.newSlot(o, key))
		}
		s := target.slots[depth]
		if s.typ != nil {
			t.write(emit.Place{Base: t.Addr(s.local)}, s.typ, *o)
			continue
		}
		v := t.scalar(*o)
		if v.Type.Size() > s.local.Size {
			t.widened[key] = v.Type
		}
		t.Set(s.local, t.convert(v, s.local.Type))
	}
}

func (t *translator) newSlot(o *operand, key slotKey) slot {
	if o.isStruct() {
		return slot{t.Scratch(ir.Void, o.typ.Size()), borrowed, o.typ}
	}
	typ, widened := t.widened[key]
	switch {
	case widened:
	case o.isByRef():
		typ = ir.Ptr
	default:
		typ = o.Base.Type
	}
	if o.isByRef() {
		return slot{local: t.Scratch(typ, 0), form: nullable} // another edge may bring null
	}
	return slot{local: t.Scratch(typ, 0), form: o.form}
}

func (t *translator) reload(slots []slot) {
	for _, s := range slots {
		if s.typ != nil {
			t.push(t.read(emit.Place{Base: t.Addr(s.local)}, s.typ))
		} else {
			t.push(operand{Place: emit.Place{Base: t.Get(s.local)}, form: s.form})
		}
	}
}
