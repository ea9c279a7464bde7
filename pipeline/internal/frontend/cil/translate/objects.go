package translate

import (
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

func (t *translator) objectType() *types.Type { return t.l.Types.Primitive(types.Object) }

func (t *translator) box(typ *types.Type) {
	switch {
	case typ.IsReference():
	case typ.IsNullable():
		t.genericHelper("BoxNullable", typ.Args[0], t.objectType(), typ)
	case typ.IsValue():
		o := t.pop()
		if typ.Kind == types.Struct {
			t.structAt(o, typ)
		} else {
			o = plainOperand(t.valueAs(o, typ), typ)
		}
		o.typ, o.boxPending = typ, true
		t.push(o)
	default:
		t.opaqueOperation("box", typ, t.objectType(), typ)
	}
}

func (t *translator) unbox(typ *types.Type) {
	switch {
	case typ.IsNullable():
		t.unboxAny(typ)
		t.pushAddress(t.pop().Place)
	case typ.IsValue():
		object, done := t.NullCheck(t.popWord()), t.NewBlock()
		t.SkipIf(t.Compare(ir.Eq, t.ClassPointer(object), t.Global(t.l.Class(typ))), done)
		if typ.Kind == types.Scalar {
			t.helper("CheckUnbox", ir.Void, object, t.Global(t.l.Record(typ)))
			t.Rejoin(done)
		} else {
			t.failCast(object, typ, done)
		}
		t.pushAddress(emit.Place{Base: object, Offset: types.HeaderSize})
	case typ.Kind == types.Opaque:
		t.opaqueOperation("unbox", typ, typ.ByRefTo(), t.objectType())
	default:
		t.invalid("unbox needs a value type, not %v", typ)
	}
}

func (t *translator) unboxAny(typ *types.Type) {
	switch top := t.peek(0); {
	case top.boxPending && top.typ == typ:
		top.boxPending = false
	case typ.IsReference():
		t.cast(typ)
	case typ.IsNullable():
		t.genericHelper("UnboxNullable", typ.Args[0], typ, t.objectType())
	case typ.IsValue():
		t.unbox(typ)
		t.push(t.read(t.pop().Place, typ))
	default:
		t.opaqueOperation("unbox.any", typ, typ, t.objectType())
	}
}

// passesCast reports whether the top of the stack is known to be null or of type target.
func (t *translator) passesCast(target *types.Type) bool {
	top := t.peek(0)
	return top.typ != nil && (top.boxPending || top.typ.IsReference()) && top.typ.IsA(target)
}

func (t *translator) isInstance(typ *types.Type) {
	switch target := typ.Boxed(); {
	case t.passesCast(target):
	case t.peek(0).boxPending && target.Kind != types.Opaque:
		t.popLazy()
		t.pushValue(t.Constant(ir.Ref, 0))
	default:
		object := t.popWord()
		test := t.Symbolic(ir.OpIsInst, ir.I32, t.l.Class(target), object)
		t.push(operand{Place: emit.Place{Base: t.Op(ir.OpSelect, ir.Ref, test, object, t.Constant(ir.Ref, 0))}, typ: target, test: test})
	}
}

func (t *translator) cast(typ *types.Type) {
	target := typ.Boxed()
	if t.passesCast(target) {
		return
	}
	object, done := t.popWord(), t.NewBlock()
	t.SkipIf(t.Symbolic(ir.OpIsInst, ir.I32, t.l.Class(target), object), done)
	t.SkipIf(t.CompareTo(ir.Eq, object, 0), done)
	t.failCast(object, target, done)
	t.pushTyped(object, target)
}

// failCast throws, and goes on in done.
func (t *translator) failCast(object *ir.Value, target *types.Type, done *ir.Block) {
	t.helper("CastFailed", ir.Void, object, t.Global(t.l.Record(target)))
	t.Block.End(ir.OpUnreachable, nil)
	t.Block = done
}

func (t *translator) loadToken() {
	token := t.at.Token()
	switch table := token.Table(); {
	case table == meta.TypeDef || table == meta.TypeRef || table == meta.TypeSpec:
		t.loadTypeToken(t.typeOperand())
	case t.method.Module.NamesField(token):
		f := t.fieldOperand()
		t.pushHandle("RuntimeFieldHandle", t.Global(t.l.Static(f)), t.Constant(ir.I64, int64(f.Type().Size())))
	default:
		m := t.methodOperand() // which may lack its type arguments
		t.pushHandle("RuntimeMethodHandle", t.Global(t.l.NewData(m.Owner.String()+"."+m.Name+"$handle", 0)))
	}
}

// loadTypeToken makes typeof(T) the address of its record.
func (t *translator) loadTypeToken(typ *types.Type) {
	t.reflect(typ)
	record := t.Global(t.l.Record(typ))
	if t.nextIs(meta.Call) {
		m := t.method.Module.Method(t.rest[0].Token(), t.context)
		if m.Name == "GetTypeFromHandle" && m.Class.Is("System", "Type") {
			t.advance()
			t.pushTyped(record, m.Owner)
			return
		}
	}
	t.pushHandle("RuntimeTypeHandle", record)
}

// pushHandle makes a handle of as many of words as it has room for.
func (t *translator) pushHandle(name string, words ...*ir.Value) {
	typ := t.l.Types.Named("System", name).Of()
	if typ.Kind != types.Struct {
		t.pushTyped(words[0], typ)
		return
	}
	handle := t.temporary(typ)
	t.clear(handle, typ)
	for i, word := range words[:min(len(words), typ.Size()/8)] {
		t.Store(word.Type, emit.Place{Base: handle.Base, Offset: int32(8 * i)}, word)
	}
	t.push(operand{Place: handle, typ: typ, form: owned})
}

// typedReference leaves the instructions behind __arglist and __makeref to helpers, which only the corpus has.
func (t *translator) typedReference() {
	system := func(name string) *types.Type { return t.l.Types.Named("System", name).Of() }
	switch name, reference := t.at.Op.String(), system("TypedReference"); t.at.Op {
	case meta.Arglist:
		t.opaqueOperation(name, t.method.Owner, system("RuntimeArgumentHandle"))
	case meta.Mkrefany:
		t.opaqueOperation(name, t.typeOperand(), reference, t.typeOperand().ByRefTo())
	case meta.Refanyval:
		t.opaqueOperation(name, t.typeOperand(), t.typeOperand().ByRefTo(), reference)
	default:
		t.opaqueOperation(name, reference, system("RuntimeTypeHandle"), reference)
	}
}
