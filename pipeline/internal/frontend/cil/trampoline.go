package cil

import (
	"slices"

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
	l      *linker
	next   *ir.Data
	alias  ir.Alias
	depths map[*ir.Func]*ir.Value
	loops  map[ir.Type]*ir.Func // by their result
}

func (p *program) boundTailCalls() {
	if !slices.ContainsFunc(p.tailCalls, func(c tailCall) bool { return !c.inGlue }) {
		return
	}
	cyclic := p.cyclicTailCalls()
	if len(cyclic) == 0 {
		return
	}
	t := trampoline{
		l:      p.linker,
		next:   p.newData("tail.next", nextArguments),
		alias:  p.alias(aliasKey{field: new(types.Field)}),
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

func (t *trampoline) field(e *emitter, offset int) place {
	return place{base: e.global(t.next), offset: int32(offset), alias: t.alias}
}

// depthOf is the number of frames in the chain of tail calls that has led to f.
func (t *trampoline) depthOf(f *ir.Func) *ir.Value {
	if t.depths[f] == nil {
		e := emitter{f, f.Entry()}
		body := e.b.Values
		e.b.Values = nil
		target := t.field(&e, nextTarget)
		chained := e.compare(ir.Eq, e.load(ir.Ptr, target), e.global(f))
		t.depths[f] = e.choose(chained, e.load(ir.I32, t.field(&e, nextDepth)), e.constant(ir.I32, 0))
		e.store(ir.Ptr, target, e.constant(ir.Ptr, 0))
		e.b.Values = append(e.b.Values, body...)
	}
	return t.depths[f]
}

func (t *trampoline) rewrite(c tailCall) {
	e := &emitter{c.call.Block.Func, c.call.Block}
	depth := t.depthOf(e.f)
	e.b.Split(slices.Index(e.b.Values, c.call)) // leaves the call and the return unreachable

	arguments := c.arguments()
	if c.signature.Result.Kind == types.Struct {
		arguments = append(arguments, passed{value: resultAddress(e.f)})
	}
	var target *ir.Value
	if c.call.Op == ir.OpCall {
		target = e.global(c.call.Sym)
	} else {
		target = c.call.Args[0]
	}
	e.store(ir.Ptr, t.field(e, nextTarget), target)
	bounce, pending := e.newBlock(), e.newBlock()
	e.skipIf(e.compareTo(ir.Ge, depth, maxChain), bounce)

	e.store(ir.I32, t.field(e, nextDepth), e.op(ir.OpAdd, ir.I32, depth, e.constant(ir.I32, 1)))
	result := repeatCall(e, c.call, arguments)
	e.skipIf(e.compareTo(ir.Ne, e.load(ir.Ptr, t.field(e, nextThunk)), 0), pending)
	e.finish(result)

	e.b = bounce
	e.store(ir.I32, t.field(e, nextDepth), e.constant(ir.I32, 1))
	t.store(e, arguments)
	e.store(ir.Ptr, t.field(e, nextThunk), e.global(t.thunk(e.f, arguments)))
	e.rejoin(pending)
	t.passOn(e, depth)
}

// repeatCall calls what call does, with other arguments.
func repeatCall(e *emitter, call *ir.Value, arguments []passed) *ir.Value {
	var args []*ir.Value
	if call.Op == ir.OpCallIndirect {
		args = append(args, call.Args[0])
	}
	for _, arg := range arguments {
		args = append(args, arg.value)
	}
	return e.symbolic(call.Op, call.Type, call.Sym, args...)
}

// passOn returns while a call is pending. The first frame of the chain makes the call.
func (t *trampoline) passOn(e *emitter, depth *ir.Value) {
	inner := e.newBlock()
	e.skipIf(depth, inner)
	e.finish(e.callFunc(t.loop(e.f.Result)))
	e.b = inner
	if e.f.Result == ir.Void {
		e.finish(nil)
	} else {
		e.finish(e.constant(e.f.Result, 0))
	}
}

// resultAddress is the last parameter of f, which returns a struct.
func resultAddress(f *ir.Func) *ir.Value {
	values := f.Entry().Values
	return values[slices.IndexFunc(values, func(v *ir.Value) bool { return v.Op == ir.OpParam && int(v.Imm) == len(f.Params)-1 })]
}

// room is the bytes that a takes in the record.
func (a passed) room() int { return (max(a.size, 1) + 7) &^ 7 }

func (t *trampoline) store(e *emitter, arguments []passed) {
	at := nextArguments
	for _, arg := range arguments {
		if arg.size > 0 {
			e.copyBytes(t.field(e, at), place{base: arg.value}, arg.size)
		} else {
			e.store(arg.value.Type, t.field(e, at), arg.value)
		}
		at += arg.room()
	}
	t.next.Size = max(t.next.Size, at)
}

// thunk loads what store has stored, and makes the call.
func (t *trampoline) thunk(caller *ir.Func, arguments []passed) *ir.Func {
	e := &t.l.writeGlue(t.l.newFunc(caller.Name+"$tail", nil, caller.Result)).emitter
	args := []*ir.Value{e.load(ir.Ptr, t.field(e, nextTarget))}
	at := nextArguments
	for _, arg := range arguments {
		if arg.size > 0 {
			copied := place{base: e.addr(e.scratch(ir.Void, arg.size))}
			e.copyBytes(copied, t.field(e, at), arg.size)
			args = append(args, copied.base)
		} else {
			args = append(args, e.load(arg.value.Type, t.field(e, at)))
		}
		at += arg.room()
	}
	e.finish(e.op(ir.OpCallIndirect, e.f.Result, args...))
	return e.f
}

// loop calls thunks until one leaves none pending, and returns what that one does.
func (t *trampoline) loop(result ir.Type) *ir.Func {
	if t.loops[result] == nil {
		t.loops[result] = t.l.newFunc("tail.loop."+result.String(), nil, result)
		t.loops[result].Inline = ir.InlineNever
		t.loops[result].Rare = true
		e := &t.l.writeGlue(t.loops[result]).emitter
		again := e.newBlock()
		e.rejoin(again)
		pending := t.field(e, nextThunk)
		thunk := e.load(ir.Ptr, pending)
		e.store(ir.Ptr, pending, e.constant(ir.Ptr, 0))
		last := e.op(ir.OpCallIndirect, result, thunk)
		e.skipIf(e.compareTo(ir.Ne, e.load(ir.Ptr, pending), 0), again)
		e.finish(last)
	}
	return t.loops[result]
}
