package cil

import (
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// A chain of tail calls must run in bounded stack (III.2.4). A tail call that lies on no cycle of tail
// calls adds a bounded number of frames, and stays an ordinary call. This file finds the others, and
// trampoline.go rewrites them.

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
