package translate

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// writeGlue starts the body of a function that has no IL.
func (l *Unit) writeGlue(f *ir.Func) *translator {
	return &translator{Emitter: *emit.Glue(f), l: l, workspace: &workspace{}}
}

// EntryForObject is m's function for callers whose `this` is an object, even if m's is a value in a box.
func (l *Unit) EntryForObject(m *types.Method) *ir.Func {
	target := l.Function(m)
	if !m.Owner.IsValue() || !m.Signature().HasThis {
		return target
	}
	if l.stubs[target] == nil {
		params := slices.Clone(target.Params)
		params[0] = ir.Ref
		l.stubs[target] = l.NewFunc(target.Name+"$unbox", params, target.Result)
		t := l.writeGlue(l.stubs[target])
		args := t.Params()
		args[0] = t.Address(emit.Place{Base: args[0], Offset: types.HeaderSize})
		t.forward(t.CallFunc(target, args...), m.Signature())
	}
	return l.stubs[target]
}

// entryForNull is a static method's function with null for its first argument.
func (l *Unit) entryForNull(m *types.Method) *ir.Func {
	target := l.Function(m)
	if l.stubs[target] == nil {
		l.stubs[target] = l.NewFunc(target.Name+"$null", target.Params[1:], target.Result)
		t := l.writeGlue(l.stubs[target])
		t.forward(t.CallFunc(target, slices.Insert(t.Params(), 0, t.Constant(ir.Ref, 0))...), m.Signature())
	}
	return l.stubs[target]
}

// WriteMain makes the functions that the host calls. The early static constructors are added to
// the first block of main once all are known.
func (l *Unit) WriteMain(name string, entry *types.Method) *ir.Func {
	main := l.NewFunc(name, nil, ir.I32)
	t, s := l.writeGlue(main), entry.Signature()
	takesArguments := len(s.Params) == 1 && s.Params[0] == l.Types.Primitive(types.String).VectorOf()
	if s.HasThis || len(s.Params) > 0 && !takesArguments || s.Result.Kind != types.Nothing && s.Result.Mem != ir.I32 {
		bail.Out("the entry point must be static, take nothing or string[], and return nothing or int")
	}
	l.Declare(l.RuntimeMethod("Fault", 1), ir.FaultFunc)
	l.Declare(l.RuntimeMethod("Unhandled", 1), ir.UnhandledFunc)
	l.keepTraces(entry)

	t.Rejoin(t.NewBlock())
	if owner := entry.Owner; !l.program.RunsEarly(owner) && l.program.StartsBeforeMain(owner) {
		t.runInitializer(owner)
	}
	var args []*ir.Value
	if takesArguments {
		args = append(args, t.helper("Arguments", ir.Ref))
	}
	status := t.CallFunc(l.Function(entry), args...)
	t.helper("AwaitThreads", ir.Void)
	if status.Type == ir.Void {
		status = t.helper("ExitStatus", ir.I32)
	}
	t.Finish(status)
	return main
}

// WriteForwarder makes f call target, which takes the same arguments.
func (l *Unit) WriteForwarder(f *ir.Func, target *types.Method) {
	t := l.writeGlue(f)
	t.Finish(t.CallFunc(l.Function(target), t.Params()...))
}

// WriteIntrinsic gives a body to an intrinsic whose address is taken, and reports whether m is one.
func (l *Unit) WriteIntrinsic(m *types.Method, f *ir.Func) bool {
	s := m.Signature()
	if s.HasThis || !m.Module.IsCore() {
		return false
	}
	t := l.writeGlue(f)
	t.method, t.scope = m, &scope{}
	params := t.Params()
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

// WriteDelegateMethod reports whether m is a delegate's constructor or Invoke.
func (l *Unit) WriteDelegateMethod(m *types.Method, f *ir.Func) bool {
	switch {
	case !m.Owner.IsDelegate() || !m.Signature().HasThis:
		return false
	case m.Name == ".ctor" && slices.Equal(f.Params, []ir.Type{ir.Ref, ir.Ref, ir.I64}) && f.Result == ir.Void:
		w := delegateWriter{l.writeGlue(f), m}
		args := w.Params()
		w.Store(ir.Ref, w.field(args[0], "target"), args[1])
		w.Store(ir.Ptr, w.field(args[0], "method"), args[2])
		w.Finish(nil)
	case m.Name == "Invoke":
		each := l.NewFunc(f.Name+"$each", f.Params, f.Result)
		each.Inline, f.Inline = ir.InlineNever, ir.InlineAlways
		delegateWriter{l.writeGlue(f), m}.writeInvoke(each)
		delegateWriter{l.writeGlue(each), m}.writeInvokeEach(f)
	default:
		return false
	}
	return true
}

func (w delegateWriter) field(delegate *ir.Value, name string) emit.Place {
	f := w.l.Types.Named("System", "Delegate").Of().Field(name)
	return emit.Place{Base: delegate, Offset: int32(f.Offset()), Alias: w.l.FieldAlias(ir.AliasAny, f)}
}

// writeInvoke tests first for the usual delegate, which has a target and no list.
func (w delegateWriter) writeInvoke(each *ir.Func) {
	args := w.Params()
	this, closed, single := w.NullCheck(args[0]), w.NewBlock(), w.NewBlock()
	list := w.Load(ir.Ref, w.field(this, "list"))
	w.SkipIf(w.CompareTo(ir.Eq, list, 0), single)
	w.Finish(w.CallFunc(each, args...))

	w.Block = single
	target, method := w.Load(ir.Ref, w.field(this, "target")), w.Load(ir.Ptr, w.field(this, "method"))
	w.SkipIf(w.CompareTo(ir.Ne, target, 0), closed)
	w.forward(w.Op(ir.OpCallIndirect, w.Func.Result, append([]*ir.Value{method}, args[1:]...)...), w.m.Signature())

	w.Block = closed
	w.forward(w.Op(ir.OpCallIndirect, w.Func.Result, append([]*ir.Value{method, target}, args[1:]...)...), w.m.Signature())
}

// writeInvokeEach gives each member of the list its own copies of the struct arguments.
func (w delegateWriter) writeInvokeEach(invoke *ir.Func) {
	args, index := w.Params(), w.Func.NewLocal("index", ir.I32)
	list, loop := w.Load(ir.Ref, w.field(args[0], "list")), w.NewBlock()
	w.Rejoin(loop)
	i := w.Get(index)
	args[0] = w.Load(ir.Ref, w.elementPlace(plainOperand(list, nil), i, w.objectType()))
	args[0].NonNull = true
	for p, typ := range w.m.Signature().Params {
		if typ.Kind == types.Struct {
			args[1+p] = w.argument(&operand{Place: emit.Place{Base: args[1+p]}, typ: typ, form: borrowed}, typ)
		}
	}
	result := w.CallFunc(invoke, args...)
	next := w.Op(ir.OpAdd, ir.I32, i, w.Constant(ir.I32, 1))
	w.Set(index, next)
	w.SkipIf(w.Compare(ir.Lt, next, w.Op(ir.OpLength, ir.I32, list)), loop)
	w.Finish(result)
}
