package translate

import (
	"cmp"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// callee is a function, or a value that holds the address of one.
type callee struct {
	direct  *ir.Func
	pointer *ir.Value
}

// invoke pops the arguments of s, calls with this before them unless it is nil, and pushes the
// result. below is the number of operands under the arguments that go too.
func (t *translator) invoke(target callee, s *types.Signature, this *ir.Value, below int) {
	var room [8]*ir.Value
	args := room[:0]
	if target.pointer != nil {
		args = append(args, target.pointer)
	}
	if this != nil {
		args = append(args, this)
	}
	for i, typ := range s.Params {
		args = append(args, t.argument(t.peek(len(s.Params)-1-i), typ))
	}
	t.stack = t.stack[:len(t.stack)-len(s.Params)-below]
	t.settle()

	var result emit.Place
	if s.Result.Kind == types.Struct {
		result = t.temporary(s.Result)
		args = append(args, result.Base)
	}
	var v *ir.Value
	if target.pointer != nil {
		v = t.Op(ir.OpCallIndirect, s.Result.Mem.Widened(), args...)
	} else {
		t.checkCall(target.direct, args, s.Result.Mem.Widened())
		v = t.CallFunc(target.direct, args...)
	}
	t.lastCall = symbols.TailCall{Call: v, Signature: s}
	if s.Result.Kind == types.Struct {
		t.push(operand{Place: result, typ: s.Result, form: owned})
	} else if s.Result.Kind != types.Nothing {
		t.pushTyped(v, s.Result)
	}
}

// checkCall refuses an override whose signature is not that of its declaration.
func (t *translator) checkCall(f *ir.Func, args []*ir.Value, result ir.Type) {
	if !f.Result.Accepts(result) || !slices.EqualFunc(f.Params, args, func(p ir.Type, arg *ir.Value) bool { return p.Accepts(arg.Type) }) {
		t.invalid("the call does not fit the signature of %s", f.Name)
	}
}

func (t *translator) argument(o *operand, typ *types.Type) *ir.Value {
	if t.realize(o); typ.Kind != types.Struct {
		t.noteDisguise(o.typ, typ)
		return t.valueAs(*o, typ)
	}
	t.own(o)
	return t.Address(t.structAt(*o, typ))
}

// receiver is the operand under m's arguments.
func (t *translator) receiver(s *types.Signature) *operand {
	o := t.peek(len(s.Params))
	t.realize(o)
	return o
}

func (t *translator) receiverValue(s *types.Signature) *ir.Value {
	return t.convert(t.scalar(*t.receiver(s)), ir.Ptr)
}

// call calls exactly m, except that a constraint chooses among static virtual methods.
func (t *translator) call(m *types.Method) {
	m = t.constrainStatic(m)
	t.reflect(m.Args...)
	t.suspectResultOf(m)
	if t.expand(m) {
		return
	}
	if s := m.Signature(); s.HasThis {
		t.invoke(callee{direct: t.l.Function(m)}, s, t.receiverValue(s), 1)
	} else {
		t.invoke(callee{direct: t.l.Function(m)}, s, nil, 0)
	}
}

func (t *translator) constrainStatic(m *types.Method) *types.Method {
	constraint := t.constraint
	if t.constraint = nil; constraint == nil || m.Module == nil || m.Signature().HasThis {
		return m
	}
	if found := constraint.Resolve(m); found != nil {
		return found
	}
	if m.IsAbstract() {
		t.l.Lack(m.String() + " for " + constraint.String())
	}
	return m
}

func (t *translator) callVirtual(m *types.Method) {
	s := m.Signature()
	if !s.HasThis {
		t.invalid("callvirt cannot call the static method %v", m)
	}
	t.reflect(m.Args...)
	if t.constraint != nil && t.callConstrained(m, t.constraint) {
		return
	}
	known := t.receiver(s)
	this := t.receiverValue(s)
	if !known.isByRef() {
		t.NullCheck(this)
	}
	target := t.devirtualize(m, *known)
	switch {
	case target == nil:
		t.invoke(callee{pointer: t.Symbolic(ir.OpMethod, ir.Ptr, t.l.Selector(m), this)}, s, this, 1)
	case target.Owner.IsValue() && !m.Owner.IsValue():
		*known = operand{Place: emit.Place{Base: this, Offset: types.HeaderSize}, form: managed}
		t.call(target)
	default:
		t.call(target)
	}
}

// devirtualize is the only method that a call of m on receiver can run, or nil.
func (t *translator) devirtualize(m *types.Method, receiver operand) *types.Method {
	if !m.IsVirtual() || m.IsFinal() || m.Owner.IsSealed() {
		return m
	}
	if typ := receiver.typ; typ != nil && m.Module != nil &&
		(typ.IsExact() || receiver.Base.Op == ir.OpNew && receiver.Base.Sym == t.l.Class(typ)) {
		return typ.Resolve(m)
	}
	return nil
}

// callConstrained makes the call if it needs no object, and otherwise replaces the receiver by one (III.2.1).
func (t *translator) callConstrained(m *types.Method, constraint *types.Type) (called bool) {
	t.constraint = nil
	if constraint.IsEnum() && m.Name == "GetHashCode" && m.Owner.Code == types.Object {
		constraint = constraint.Underlying()
	}
	target := m
	if constraint.IsValue() && m.IsVirtual() && m.Module != nil {
		target = constraint.Resolve(m)
	}
	if constraint.Kind == types.Opaque || constraint.IsValue() && target != nil && target.Owner == constraint {
		t.usable(constraint)
		t.call(target)
		return true
	}
	t.push(t.read(t.dereference(*t.receiver(m.Signature())), constraint))
	t.box(constraint)
	object := t.pop()
	*t.receiver(m.Signature()) = object
	return false
}

func (t *translator) callPointer() {
	s := t.method.Module.CallSite(t.at.Token(), t.context)
	if target := (callee{pointer: t.NullCheck(t.popWord())}); s.HasThis {
		t.invoke(target, s, t.receiverValue(s), 1)
	} else {
		t.invoke(target, s, nil, 0)
	}
}

func (t *translator) construct(m *types.Method) {
	typ, s := m.Owner, m.Signature()
	if !s.HasThis || s.Result.Kind != types.Nothing || typ.IsAbstract() {
		t.invalid("newobj cannot use %v", m)
	}
	t.load(typ)
	switch {
	case typ.IsArray() && t.l.program != nil:
		t.constructArray(m)
	case typ.Code == types.String && t.l.program != nil:
		if factory := cmp.Or(typ.Overload("Ctor", s.Params), typ.Overload("Create", s.Params)); factory != nil {
			t.call(factory)
			return
		}
		fallthrough
	case typ.Kind != types.Class && !typ.IsValue() || typ.Code == types.String:
		t.l.Lack(m.String())
		t.callExternal(m.String()+"$new", &types.Signature{Params: s.Params, Result: typ})
	case typ.IsValue():
		p := t.temporary(typ)
		t.clear(p, typ)
		t.invoke(callee{direct: t.l.Function(m)}, s, p.Base, 0)
		value := t.read(p, typ)
		if value.isStruct() {
			value.form = owned
		}
		t.push(value)
	default:
		object := t.Symbolic(ir.OpNew, ir.Ref, t.l.Instantiate(typ))
		t.registerFinalizer(object, typ)
		t.invoke(callee{direct: t.l.Function(m)}, s, object, 0)
		t.pushTyped(object, typ)
	}
}

func (t *translator) loadFunction() {
	m := t.constrainStatic(t.methodOperand())
	if delegate := t.nextDelegate(); delegate != nil {
		t.pushValue(t.delegateEntry(m, delegate))
	} else {
		t.pushValue(t.pointerTo(t.l.Function(m), false))
	}
}

// nextDelegate is the delegate type that the next instruction makes an object of, or nil.
func (t *translator) nextDelegate() *types.Type {
	if t.nextIs(meta.Newobj) {
		if made := t.method.Module.Method(t.rest[0].Token(), t.context).Owner; made.IsDelegate() {
			return made
		}
	}
	return nil
}

// pointerTo is the address of f. bound is as in symbols.PointerUse.
func (t *translator) pointerTo(f *ir.Func, bound bool) *ir.Value {
	t.notes.Pointers = append(t.notes.Pointers, symbols.PointerUse{Target: f, Params: len(f.Params), Bound: bound})
	return t.Global(f)
}

// closesOverThis reports whether the target of a delegate, which may be nil, is the `this` of a method with signature s.
func closesOverThis(delegate *types.Type, s *types.Signature) bool {
	return delegate != nil && s.HasThis && delegate.Method("Invoke", len(s.Params)) != nil
}

// delegateEntry is the function of a delegate for m, whose target is on the stack. Invoke leaves a
// null target out of the arguments, which is wrong if m has a parameter for it.
func (t *translator) delegateEntry(m *types.Method, delegate *types.Type) *ir.Value {
	s, entry := m.Signature(), t.l.EntryForObject(m)
	t.realize(t.peek(0))
	target := t.convert(t.scalar(*t.peek(0)), ir.Ref)
	bound := closesOverThis(delegate, s)
	switch {
	case emit.IsNonNull(target):
	case bound:
		t.helper("CheckTarget", ir.Void, target)
	case !s.HasThis && len(s.Params) > 0 && s.Params[0].IsReference() && delegate.Method("Invoke", len(s.Params)-1) != nil:
		return t.Choose(target, t.pointerTo(entry, false), t.pointerTo(t.l.entryForNull(m), false))
	}
	return t.pointerTo(entry, bound)
}

func (t *translator) loadVirtualFunction() {
	m, receiver := t.methodOperand(), t.pop()
	object := t.NullCheck(t.convert(t.scalar(receiver), ir.Ref))
	bound := closesOverThis(t.nextDelegate(), m.Signature())
	if target := t.devirtualize(m, receiver); target != nil {
		t.pushValue(t.pointerTo(t.l.EntryForObject(target), bound))
		return
	}
	selector := t.l.Selector(m)
	t.notes.Pointers = append(t.notes.Pointers, symbols.PointerUse{Target: selector, Params: 1 + len(m.Signature().Params), Bound: bound})
	t.pushValue(t.Symbolic(ir.OpMethod, ir.Ptr, selector, object))
}

// helper calls a method of Internal.Runtime that takes and returns scalars. None of them writes
// memory that the caller can see, unless its use says so by settling the stack.
func (t *translator) helper(name string, result ir.Type, args ...*ir.Value) *ir.Value {
	if t.l.program != nil {
		return t.CallFunc(t.l.Function(t.l.RuntimeMethod(name, len(args))), args...)
	}
	params := make([]ir.Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type
	}
	return t.CallFunc(t.l.External("rt."+name, result, params...), args...)
}

// genericHelper calls a method of Internal.Runtime on the top of the stack.
func (t *translator) genericHelper(name string, argument, result, param *types.Type) {
	if t.l.program != nil {
		t.call(t.l.RuntimeMethod(name, 1, argument))
	} else {
		t.opaqueOperation(name, argument, result, param)
	}
}

// opaqueOperation stands for an instruction on subject that cannot be expanded: in the corpus a
// call that may do anything, and in a program something that is missing.
func (t *translator) opaqueOperation(name string, subject, result *types.Type, params ...*types.Type) {
	if subject.Kind == types.Opaque {
		t.usable(subject)
	} else {
		t.l.Lack("the instruction " + t.at.Op.String() + " on " + subject.String())
	}
	t.callExternal("rt."+name+"<"+subject.String()+">", &types.Signature{Params: params, Result: result})
}

func (t *translator) callExternal(name string, s *types.Signature) {
	params, result := symbols.Lower(s, nil)
	t.invoke(callee{direct: t.l.External(name, result, params...)}, s, nil, 0)
}

// constructInPlace runs typ's constructor without parameters, if it has one, on the byref on the stack.
func (t *translator) constructInPlace(typ *types.Type) {
	if constructor := typ.Method(".ctor", 0); constructor != nil && typ.Kind == types.Struct {
		t.call(constructor)
	} else {
		t.pop()
	}
}
