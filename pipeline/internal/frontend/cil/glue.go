package cil

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// writeGlue starts the body of a function that has no IL.
func (l *linker) writeGlue(f *ir.Func) *translator {
	f.Runtime = true
	return &translator{emitter: emitter{f, f.NewBlock(nil)}, l: l, workspace: &workspace{}}
}

// entryForObject is m's function for callers whose `this` is an object, even if m's is a value in a box.
func (l *linker) entryForObject(m *types.Method) *ir.Func {
	target := l.function(m)
	if !m.Owner.IsValue() || !m.Signature().HasThis {
		return target
	}
	if l.stubs[target] == nil {
		params := slices.Clone(target.Params)
		params[0] = ir.Ref
		l.stubs[target] = l.newFunc(target.Name+"$unbox", params, target.Result)
		t := l.writeGlue(l.stubs[target])
		args := t.params()
		args[0] = t.address(place{base: args[0], offset: types.HeaderSize})
		t.forward(t.callFunc(target, args...), m.Signature())
	}
	return l.stubs[target]
}

// entryForNull is a static method's function with null for its first argument.
func (l *linker) entryForNull(m *types.Method) *ir.Func {
	target := l.function(m)
	if l.stubs[target] == nil {
		l.stubs[target] = l.newFunc(target.Name+"$null", target.Params[1:], target.Result)
		t := l.writeGlue(l.stubs[target])
		t.forward(t.callFunc(target, slices.Insert(t.params(), 0, t.constant(ir.Ref, 0))...), m.Signature())
	}
	return l.stubs[target]
}

// writeMain makes the functions that the host calls. The early static constructors are added to
// the first block of main once all are known.
func (p *program) writeMain() *ir.Func {
	main := p.newFunc(ir.MainFunc, nil, ir.I32)
	t, s := p.writeGlue(main), p.entry.Signature()
	takesArguments := len(s.Params) == 1 && s.Params[0] == p.u.Primitive(types.String).VectorOf()
	if s.HasThis || len(s.Params) > 0 && !takesArguments || s.Result.Kind != types.Nothing && s.Result.Mem != ir.I32 {
		bail.Out("the entry point must be static, take nothing or string[], and return nothing or int")
	}
	p.declare(p.runtimeMethod("Fault", 1), ir.FaultFunc)
	p.declare(p.runtimeMethod("Unhandled", 1), ir.UnhandledFunc)
	p.keepTraces()

	t.rejoin(t.newBlock())
	if owner := p.entry.Owner; !p.runsEarly(owner) && p.startsBeforeMain(owner) {
		t.runInitializer(owner)
	}
	var args []*ir.Value
	if takesArguments {
		args = append(args, t.helper("Arguments", ir.Ref))
	}
	status := t.callFunc(p.function(p.entry), args...)
	if status.Type == ir.Void {
		status = t.helper("ExitStatus", ir.I32)
	}
	t.finish(status)
	return main
}

// writeIntrinsic gives a body to an intrinsic whose address is taken, and reports whether m is one.
func (l *linker) writeIntrinsic(m *types.Method, f *ir.Func) bool {
	s := m.Signature()
	if s.HasThis || !m.Module.IsCore() {
		return false
	}
	t := l.writeGlue(f)
	t.method, t.scope = m, &scope{}
	params := t.params()
	for i, typ := range s.Params {
		t.pushVariable(&variable{typ: typ, value: params[i]})
	}
	if s.Result.Kind == types.Struct {
		t.result = params[len(s.Params)]
	}
	if !t.expand(m) {
		return false
	}
	t.leaveMethod()
	return true
}

// delegateWriter writes the methods that the runtime gives each delegate type.
type delegateWriter struct {
	*translator
	m *types.Method
}

// writeDelegateMethod reports whether m is a delegate's constructor or Invoke.
func (l *linker) writeDelegateMethod(m *types.Method, f *ir.Func) bool {
	switch {
	case !m.Owner.IsDelegate() || !m.Signature().HasThis:
		return false
	case m.Name == ".ctor" && slices.Equal(f.Params, []ir.Type{ir.Ref, ir.Ref, ir.I64}) && f.Result == ir.Void:
		w := delegateWriter{l.writeGlue(f), m}
		args := w.params()
		w.store(ir.Ref, w.field(args[0], "target"), args[1])
		w.store(ir.Ptr, w.field(args[0], "method"), args[2])
		w.finish(nil)
	case m.Name == "Invoke":
		each := l.newFunc(f.Name+"$each", f.Params, f.Result)
		each.Inline, f.Inline = ir.InlineNever, ir.InlineAlways
		delegateWriter{l.writeGlue(f), m}.writeInvoke(each)
		delegateWriter{l.writeGlue(each), m}.writeInvokeEach(f)
	default:
		return false
	}
	return true
}

func (w delegateWriter) field(delegate *ir.Value, name string) place {
	f := w.l.u.Named("System", "Delegate").Of().Field(name)
	return place{delegate, int32(f.Offset()), w.l.fieldAlias(ir.AliasAny, f)}
}

// writeInvoke tests first for the usual delegate, which has a target and no list.
func (w delegateWriter) writeInvoke(each *ir.Func) {
	args := w.params()
	this, closed, single := w.nullCheck(args[0]), w.newBlock(), w.newBlock()
	list := w.load(ir.Ref, w.field(this, "list"))
	w.skipIf(w.compareTo(ir.Eq, list, 0), single)
	w.finish(w.callFunc(each, args...))

	w.b = single
	target, method := w.load(ir.Ref, w.field(this, "target")), w.load(ir.Ptr, w.field(this, "method"))
	w.skipIf(w.compareTo(ir.Ne, target, 0), closed)
	w.forward(w.op(ir.OpCallIndirect, w.f.Result, append([]*ir.Value{method}, args[1:]...)...), w.m.Signature())

	w.b = closed
	w.forward(w.op(ir.OpCallIndirect, w.f.Result, append([]*ir.Value{method, target}, args[1:]...)...), w.m.Signature())
}

// writeInvokeEach gives each member of the list its own copies of the struct arguments.
func (w delegateWriter) writeInvokeEach(invoke *ir.Func) {
	args, index := w.params(), w.f.NewLocal("index", ir.I32)
	list, loop := w.load(ir.Ref, w.field(args[0], "list")), w.newBlock()
	w.rejoin(loop)
	i := w.get(index)
	args[0] = w.load(ir.Ref, w.elementPlace(plainOperand(list, nil), i, w.objectType()))
	args[0].NonNull = true
	for p, typ := range w.m.Signature().Params {
		if typ.Kind == types.Struct {
			args[1+p] = w.argument(&operand{place: place{base: args[1+p]}, typ: typ, form: borrowed}, typ)
		}
	}
	result := w.callFunc(invoke, args...)
	next := w.op(ir.OpAdd, ir.I32, i, w.constant(ir.I32, 1))
	w.set(index, next)
	w.skipIf(w.compare(ir.Lt, next, w.op(ir.OpLength, ir.I32, list)), loop)
	w.finish(result)
}
