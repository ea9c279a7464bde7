package whole

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// A tail call on a cycle counts the frames that its chain holds. It is an ordinary call while they are
// few. Otherwise it bounces: it leaves the call pending, and all of them return to the first, which makes
// it. This needs nothing of the optimizer, the backend or the interpreter.
//
//	f(x):  depth = next.target == f ? next.depth : 0;  next.target = null
//	       ...
//	       next.target = g                                     was: tail. call g(y)
//	       if depth < maxChain:
//	           next.depth = depth + 1;  r = g(y)
//	           if next.thunk == null: return r
//	       else:
//	           next.depth, next.arguments, next.thunk = 1, y, thunk
//	       return depth > 0 ? anything : loop()
//
//	loop():  do { t = next.thunk; next.thunk = null; r = t() } while next.thunk != null;  return r
//	thunk(): return next.target(next.arguments)
//
// None of the program's code runs between a store to `next` and its load, so one static record serves all calls.

// maxChain is the number of frames after which a chain bounces. Most chains end sooner, and pay only for counting.
const maxChain = 16

// The offsets in the record `next`.
const nextThunk, nextTarget, nextDepth, nextArguments = 0, 8, 16, 24

// trampoline rewrites the tail calls of a program.
type trampoline struct {
	l      *symbols.Linker
	next   *ir.Data
	alias  ir.Alias
	depths map[*ir.Func]*ir.Value
	loops  map[ir.Type]*ir.Func // by their result
}

func boundTailCalls(l *symbols.Linker) {
	if !slices.ContainsFunc(l.Calls.TailCalls, func(c symbols.TailCall) bool { return !c.InGlue }) {
		return
	}
	cyclic := cyclicTailCalls(l)
	if len(cyclic) == 0 {
		return
	}
	t := trampoline{
		l:      l,
		next:   l.NewData("tail.next", nextArguments),
		alias:  l.PrivateAlias(),
		depths: map[*ir.Func]*ir.Value{},
		loops:  map[ir.Type]*ir.Func{},
	}
	for _, c := range cyclic {
		t.rewrite(c)
	}
	for f := range t.depths {
		f.RemoveUnreachable()
	}
}

func (t *trampoline) field(e *emit.Emitter, offset int) emit.Place {
	return emit.Place{Base: e.Global(t.next), Offset: int32(offset), Alias: t.alias}
}

// depthOf is the number of frames in the chain of tail calls that has led to f.
func (t *trampoline) depthOf(f *ir.Func) *ir.Value {
	if t.depths[f] == nil {
		e := emit.Emitter{Func: f, Block: f.Entry()}
		body := e.Block.Values
		e.Block.Values = nil
		target := t.field(&e, nextTarget)
		chained := e.Compare(ir.Eq, e.Load(ir.Ptr, target), e.Global(f))
		t.depths[f] = e.Choose(chained, e.Load(ir.I32, t.field(&e, nextDepth)), e.Constant(ir.I32, 0))
		e.Store(ir.Ptr, target, e.Constant(ir.Ptr, 0))
		e.Block.Values = append(e.Block.Values, body...)
	}
	return t.depths[f]
}

func (t *trampoline) rewrite(c symbols.TailCall) {
	e := &emit.Emitter{Func: c.Call.Block.Func, Block: c.Call.Block}
	depth := t.depthOf(e.Func)
	e.Block.Split(slices.Index(e.Block.Values, c.Call)) // leaves the call and the return unreachable

	arguments := c.Arguments()
	if c.Signature.Result.Kind == types.Struct {
		arguments = append(arguments, symbols.Passed{Value: resultAddress(e.Func)})
	}
	var target *ir.Value
	if c.Call.Op == ir.OpCall {
		target = e.Global(c.Call.Sym)
	} else {
		target = c.Call.Args[0]
	}
	e.Store(ir.Ptr, t.field(e, nextTarget), target)
	bounce, pending := e.NewBlock(), e.NewBlock()
	e.SkipIf(e.CompareTo(ir.Ge, depth, maxChain), bounce)

	e.Store(ir.I32, t.field(e, nextDepth), e.Op(ir.OpAdd, ir.I32, depth, e.Constant(ir.I32, 1)))
	result := repeatCall(e, c.Call, arguments)
	e.SkipIf(e.CompareTo(ir.Ne, e.Load(ir.Ptr, t.field(e, nextThunk)), 0), pending)
	e.Finish(result)

	e.Block = bounce
	e.Store(ir.I32, t.field(e, nextDepth), e.Constant(ir.I32, 1))
	t.store(e, arguments)
	e.Store(ir.Ptr, t.field(e, nextThunk), e.Global(t.thunk(e.Func, arguments)))
	e.Rejoin(pending)
	t.passOn(e, depth)
}

// repeatCall calls what call does, with other arguments.
func repeatCall(e *emit.Emitter, call *ir.Value, arguments []symbols.Passed) *ir.Value {
	var args []*ir.Value
	if call.Op == ir.OpCallIndirect {
		args = append(args, call.Args[0])
	}
	for _, arg := range arguments {
		args = append(args, arg.Value)
	}
	return e.Symbolic(call.Op, call.Type, call.Sym, args...)
}

// passOn returns while a call is pending. The first frame of the chain makes the call.
func (t *trampoline) passOn(e *emit.Emitter, depth *ir.Value) {
	inner := e.NewBlock()
	e.SkipIf(depth, inner)
	e.Finish(e.CallFunc(t.loop(e.Func.Result)))
	e.Block = inner
	if e.Func.Result == ir.Void {
		e.Finish(nil)
	} else {
		e.Finish(e.Constant(e.Func.Result, 0))
	}
}

// resultAddress is the last parameter of f, which returns a struct.
func resultAddress(f *ir.Func) *ir.Value {
	values := f.Entry().Values
	return values[slices.IndexFunc(values, func(v *ir.Value) bool { return v.Op == ir.OpParam && int(v.Imm) == len(f.Params)-1 })]
}

// room is the bytes that a takes in the record.
func room(a symbols.Passed) int { return (max(a.Size, 1) + 7) &^ 7 }

func (t *trampoline) store(e *emit.Emitter, arguments []symbols.Passed) {
	at := nextArguments
	for _, arg := range arguments {
		if arg.Size > 0 {
			e.CopyBytes(t.field(e, at), emit.Place{Base: arg.Value}, arg.Size)
		} else {
			e.Store(arg.Value.Type, t.field(e, at), arg.Value)
		}
		at += room(arg)
	}
	t.next.Size = max(t.next.Size, at)
}

// thunk loads what store has stored, and makes the call.
func (t *trampoline) thunk(caller *ir.Func, arguments []symbols.Passed) *ir.Func {
	e := emit.Glue(t.l.NewFunc(caller.Name+"$tail", nil, caller.Result))
	args := []*ir.Value{e.Load(ir.Ptr, t.field(e, nextTarget))}
	at := nextArguments
	for _, arg := range arguments {
		if arg.Size > 0 {
			copied := emit.Place{Base: e.Addr(e.Scratch(ir.Void, arg.Size))}
			e.CopyBytes(copied, t.field(e, at), arg.Size)
			args = append(args, copied.Base)
		} else {
			args = append(args, e.Load(arg.Value.Type, t.field(e, at)))
		}
		at += room(arg)
	}
	e.Finish(e.Op(ir.OpCallIndirect, e.Func.Result, args...))
	return e.Func
}

// loop calls thunks until one leaves none pending, and returns what that one does.
func (t *trampoline) loop(result ir.Type) *ir.Func {
	if t.loops[result] == nil {
		t.loops[result] = t.l.NewFunc("tail.loop."+result.String(), nil, result)
		t.loops[result].Inline = ir.InlineNever
		t.loops[result].Rare = true
		e := emit.Glue(t.loops[result])
		again := e.NewBlock()
		e.Rejoin(again)
		pending := t.field(e, nextThunk)
		thunk := e.Load(ir.Ptr, pending)
		e.Store(ir.Ptr, pending, e.Constant(ir.Ptr, 0))
		last := e.Op(ir.OpCallIndirect, result, thunk)
		e.SkipIf(e.CompareTo(ir.Ne, e.Load(ir.Ptr, pending), 0), again)
		e.Finish(last)
	}
	return t.loops[result]
}
