// Package dumpview shows one function's way through the pipeline: as one HTML page with the
// encodings side by side, pass by pass, and as Graphviz text.
//
// It draws whatever graph it is handed, and must not know any encoding or pass by name.
package dumpview

import (
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// Trace is one function under one encoding, after each pass.
type Trace struct {
	Encoding string
	steps    []step
}

type step struct {
	pass  string
	text  string
	graph *graph // nil for a stage that is text only
}

// Observe keeps a snapshot. It suits pipeline.Options.Observe when one function is compiled.
func (t *Trace) Observe(s pipeline.Snapshot) {
	kept := step{pass: s.Pass, text: s.Text()}
	if s.IR != nil {
		kept.graph = newGraph(s.IR)
	}
	t.steps = append(t.steps, kept)
}

// Fail ends the trace with the error that ended the compilation.
func (t *Trace) Fail(err error) {
	t.steps = append(t.steps, step{pass: "error", text: err.Error()})
}

// A graph is a copy of a function's blocks, edges and regions.
type graph struct {
	nodes []*node // in reverse postorder
	edges []*edge
	root  *scope
}

type node struct {
	index      int
	label      string
	terminator string
	lines      []string
	scope      *scope
	rank       int
	box
}

type edge struct {
	from, to *node
	virtual  bool
	lane     *box // where it passes the ranks in between; nil if there are none
}

// A scope is a try or a handler, or the function's body at the root.
type scope struct {
	kind     string
	parent   *scope
	children []*scope
	nodes    []*node
	box
}

func newGraph(f *ir.Func) *graph {
	g := &graph{root: &scope{}}
	scopes := map[*ir.Scope]*scope{nil: g.root}
	var scopeOf func(*ir.Scope) *scope
	scopeOf = func(s *ir.Scope) *scope {
		if scopes[s] == nil {
			parent := scopeOf(s.Parent())
			scopes[s] = &scope{kind: s.Kind.String(), parent: parent}
			parent.children = append(parent.children, scopes[s])
		}
		return scopes[s]
	}
	nodes, listings := map[*ir.Block]*node{}, f.Listings()
	for i, l := range listings {
		n := &node{index: i, label: l.Label, lines: l.Lines, scope: scopeOf(l.Block.Scope)}
		if term := l.Block.Term(); term != nil {
			n.terminator = term.Op.String()
		}
		nodes[l.Block], g.nodes, n.scope.nodes = n, append(g.nodes, n), append(n.scope.nodes, n)
	}
	for _, l := range listings {
		seen := map[edge]bool{}
		for i, succ := range l.Block.Succs {
			if e := (edge{from: nodes[l.Block], to: nodes[succ], virtual: i >= len(l.Block.RealSuccs())}); !seen[e] {
				seen[e], g.edges = true, append(g.edges, &e)
			}
		}
	}
	return g
}

// isBack reports whether e leads against the reverse postorder.
func (e *edge) isBack() bool { return e.to.index <= e.from.index }

func (s *scope) encloses(inner *scope) bool {
	for ; inner != nil; inner = inner.parent {
		if inner == s {
			return true
		}
	}
	return false
}

// home is the innermost scope that holds both ends of e.
func (e *edge) home() *scope {
	s := e.from.scope
	for !s.encloses(e.to.scope) {
		s = s.parent
	}
	return s
}
