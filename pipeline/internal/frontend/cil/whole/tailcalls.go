package whole

import (
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/ir"
)

// A chain of tail calls must run in bounded stack (III.2.4). A tail call that lies on no cycle of tail
// calls adds a bounded number of frames, and stays an ordinary call. This file finds the others, and
// trampoline.go rewrites them.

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
func cyclicTailCalls(l *symbols.Linker) (cyclic []symbols.TailCall) {
	g := tailGraph{simple.NewDirectedGraph(), map[ir.Symbol]int64{}}
	for _, c := range l.Calls.TailCalls {
		g.connect(c.Call.Block.Func, symbols.CalleeOf(c.Call))
	}
	for _, use := range l.Calls.Pointers {
		g.connect(nil, use.Target)
	}
	for _, class := range l.Module.Classes {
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
	for _, c := range l.Calls.TailCalls {
		if at := componentOf(c.Call.Block.Func); at == componentOf(symbols.CalleeOf(c.Call)) && !c.InGlue {
			wanted[at] = true
		}
	}
	for _, c := range l.Calls.TailCalls {
		if at := componentOf(c.Call.Block.Func); at == componentOf(symbols.CalleeOf(c.Call)) && wanted[at] {
			cyclic = append(cyclic, c)
		}
	}
	return cyclic
}
