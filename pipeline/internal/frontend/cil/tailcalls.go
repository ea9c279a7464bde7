package cil

import (
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// A chain of tail calls must run in bounded stack (III.2.4). A tail call that lies on no cycle of tail
// calls adds a bounded number of frames, and stays an ordinary call. One on a cycle becomes a bounce
// on a trampoline, which needs nothing of the optimizer, the backend or the interpreter:
//
//	f(x):  bounced = next.target == f;  next.target = null
//	       ...
//	       next.target, next.arguments, next.thunk = g, y, thunk     was: tail. call g(y)
//	       if bounced: return                                        to the loop that called f
//	       do { t = next.thunk; next.thunk = null; r = t() } while next.thunk != null
//	       return r
//
//	thunk(): return next.target(next.arguments)
//
// Nothing runs between the stores and the thunk, so one static record `next` serves all calls.

// tailCall is a call whose result is returned at once.
type tailCall struct {
	call      *ir.Value
	signature *types.Signature
	// inGlue marks the forwarding of a delegate or a stub, which matters only inside a cycle of the program's.
	inGlue bool
}

// callSize is the number of bytes of call, callvirt and calli.
const callSize = 5

// noteTailCall follows the translation of a jmp, or of a call that has the prefix. Like .NET, it
// takes the prefix for a hint where the call is not the last thing that the method does.
func (t *translator) noteTailCall() {
	last, s := t.lastCall.call, t.lastCall.signature
	if last == nil || last.Block != t.b || last != t.b.Values[len(t.b.Values)-1] || t.scope.parent != nil {
		return
	}
	next := int(t.at.Offset) + callSize
	returns := t.at.Op == meta.Jmp || next < len(t.body.Code) && meta.Opcode(t.body.Code[next]) == meta.Ret
	if returns && returnsAlike(s.Result, t.method.Signature().Result) && !pointsIntoFrame(t.lastCall) {
		t.notes.tailCalls = append(t.notes.tailCalls, t.lastCall)
	}
}

func returnsAlike(a, b *types.Type) bool {
	return a == b || a.Mem == b.Mem && a.Mem != ir.Void
}

// forward ends glue with a call that has the signature s.
func (t *translator) forward(call *ir.Value, s *types.Signature) {
	t.l.keep(callNotes{tailCalls: []tailCall{{call, s, true}}})
	t.finish(call)
}

// passed is an argument of a tail call.
type passed struct {
	value *ir.Value
	// size is that of the struct at which value points, or 0.
	size int
}

// arguments lists what c passes, without the address of a struct result.
func (c tailCall) arguments() []passed {
	values := argumentsOf(c.call)
	if c.signature.Result.Kind == types.Struct {
		values = values[:len(values)-1]
	}
	list := make([]passed, len(values))
	for i, v := range values {
		list[i].value = v
		// `this` or a delegate's target may come before the signature's parameters.
		if p := i - (len(values) - len(c.signature.Params)); p >= 0 && c.signature.Params[p].Kind == types.Struct {
			list[i].size = c.signature.Params[p].Size()
		}
	}
	return list
}

// pointsIntoFrame reports whether c evidently passes the address of a variable that must outlive it.
func pointsIntoFrame(c tailCall) bool {
	for _, arg := range c.arguments() {
		base := arg.value
		for base.Op == ir.OpAdd {
			base = base.Args[0]
		}
		if arg.size == 0 && (base.Op == ir.OpAddr || base.Op == ir.OpAlloca) {
			return true
		}
	}
	return false
}

// tailGraph has an edge for each tail call, and from each selector to its functions. The nil symbol
// stands for any pointer, and has an edge to each function and selector whose address is taken.
type tailGraph struct {
	*simple.DirectedGraph
	ids map[ir.Symbol]int64
}

func (g tailGraph) node(s ir.Symbol) simple.Node {
	if _, known := g.ids[s]; !known {
		g.ids[s] = int64(len(g.ids))
		g.AddNode(simple.Node(g.ids[s]))
	}
	return simple.Node(g.ids[s])
}

func (g tailGraph) connect(from, to ir.Symbol) {
	if edge := (simple.Edge{F: g.node(from), T: g.node(to)}); from != to {
		g.SetEdge(edge)
	}
}

// cyclicTailCalls lists the tail calls within those strongly connected components that hold more than glue.
func (p *program) cyclicTailCalls() (cyclic []tailCall) {
	g := tailGraph{simple.NewDirectedGraph(), map[ir.Symbol]int64{}}
	for _, c := range p.tailCalls {
		g.connect(c.call.Block.Func, calleeOf(c.call))
	}
	for _, use := range p.pointers {
		g.connect(nil, use.target)
	}
	for _, class := range p.module.Classes {
		for _, m := range class.Methods {
			g.connect(m.Selector, m.Func)
		}
	}
	components := make([]int, len(g.ids))
	for i, members := range topo.TarjanSCC(g) {
		for _, n := range members {
			components[n.ID()] = i
		}
	}
	componentOf := func(s ir.Symbol) int { return components[g.ids[s]] }
	wanted := map[int]bool{}
	for _, c := range p.tailCalls {
		if at := componentOf(c.call.Block.Func); at == componentOf(calleeOf(c.call)) && !c.inGlue {
			wanted[at] = true
		}
	}
	for _, c := range p.tailCalls {
		if at := componentOf(c.call.Block.Func); at == componentOf(calleeOf(c.call)) && wanted[at] {
			cyclic = append(cyclic, c)
		}
	}
	return cyclic
}

// The offsets in the record `next`.
const nextThunk, nextTarget, nextArguments = 0, 8, 16

// trampoline rewrites the tail calls of a program.
type trampoline struct {
	l       *linker
	next    *ir.Data
	bounced map[*ir.Func]*ir.Value
	loops   map[ir.Type]*ir.Func // by their result
}

func (p *program) boundTailCalls() {
	if !slices.ContainsFunc(p.tailCalls, func(c tailCall) bool { return !c.inGlue }) {
		return
	}
	cyclic := p.cyclicTailCalls()
	if len(cyclic) == 0 {
		return
	}
	t := trampoline{p.linker, p.newData("tail.next", nextArguments), map[*ir.Func]*ir.Value{}, map[ir.Type]*ir.Func{}}
	for _, c := range cyclic {
		t.rewrite(c)
	}
	for f := range t.bounced {
		f.RemoveUnreachable()
	}
}

func (t *trampoline) field(e *emitter, offset int) place {
	return place{base: e.global(t.next), offset: int32(offset)}
}

// wasBounced is not zero in a call of f that comes straight from a thunk.
func (t *trampoline) wasBounced(f *ir.Func) *ir.Value {
	if t.bounced[f] == nil {
		e := emitter{f, f.Entry()}
		body := e.b.Values
		e.b.Values = nil
		target := t.field(&e, nextTarget)
		t.bounced[f] = e.compare(ir.Eq, e.load(ir.Ptr, target), e.global(f))
		e.store(ir.Ptr, target, e.constant(ir.Ptr, 0))
		e.b.Values = append(e.b.Values, body...)
	}
	return t.bounced[f]
}

func (t *trampoline) rewrite(c tailCall) {
	e := emitter{c.call.Block.Func, c.call.Block}
	bounced := t.wasBounced(e.f)
	e.b.Split(slices.Index(e.b.Values, c.call)) // leaves the call and the return unreachable

	arguments := c.arguments()
	if c.signature.Result.Kind == types.Struct {
		arguments = append(arguments, passed{value: resultAddress(e.f)})
	}
	t.store(&e, arguments)
	if c.call.Op == ir.OpCall {
		e.store(ir.Ptr, t.field(&e, nextTarget), e.global(c.call.Sym))
	} else {
		e.store(ir.Ptr, t.field(&e, nextTarget), c.call.Args[0])
	}
	e.store(ir.Ptr, t.field(&e, nextThunk), e.global(t.thunk(e.f, arguments)))

	back := e.newBlock()
	e.skipIf(bounced, back)
	e.finish(e.callFunc(t.loop(e.f.Result)))
	e.b = back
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
