// Package graph draws a function's blocks, edges and regions: as SVG, and as text for Graphviz.
//
// It draws whatever graph it is handed, and must not know any encoding by name.
package graph

import (
	"cmp"
	"strings"

	"ehlab/pipeline/ir"
)

// Graph is a copy of a function's blocks, edges and regions.
type Graph struct {
	nodes []*node // in reverse postorder
	edges []*edge
	root  *scope
	style style
	drawn *picture // by the first call of draw, whose layout moves the boxes for good
}

// style is how much room a picture takes.
type style struct{ nodeHeight, rankGap float64 }

var (
	twoLines = style{nodeHeight: 30, rankGap: 26}
	oneLine  = style{nodeHeight: 18, rankGap: 21}
)

type node struct {
	index int
	// label and note are the two lines of its box. Only a graph of the style twoLines has notes.
	label, note string
	lines       []string
	scope       *scope
	rank        int
	box
}

// The kinds of edge, as the classes of their paths.
const (
	normal  = "normal"
	unwind  = "unwind"
	virtual = "virtual"
)

var edgeKinds = map[ir.EdgeKind]string{ir.EdgeNormal: normal, ir.EdgeUnwind: unwind, ir.EdgeVirtual: virtual}

type edge struct {
	from, to *node
	kind     string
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

// New copies f's graph. A block shows its label and its terminator.
func New(f *ir.Func) *Graph {
	return newGraph(f, twoLines, func(l ir.Listing) (label, note string) { return l.Label, terminator(l.Block) })
}

// Sketch copies f's graph for a small picture, in which a block shows only what it does.
func Sketch(f *ir.Func) *Graph {
	roles := map[*ir.Block]string{f.Entry(): "entry"}
	for _, b := range f.Blocks {
		roles[b.Continuation] = "next"
	}
	return newGraph(f, oneLine, func(l ir.Listing) (label, note string) {
		return cmp.Or(gist(l.Block), roles[l.Block], terminator(l.Block)), ""
	})
}

func terminator(b *ir.Block) string {
	if term := b.Term(); term != nil {
		return term.Op.String()
	}
	return ""
}

// gist lists b's calls and null checks, and its terminator unless that is a mere jump.
func gist(b *ir.Block) string {
	var words []string
	if b.IsPad() {
		words = append(words, "pad")
	}
	for _, v := range b.Values {
		switch v.Op {
		case ir.OpCall:
			words = append(words, v.Sym.SymbolName()+"()")
		case ir.OpNullCheck:
			words = append(words, "check")
		}
	}
	if last := terminator(b); last != ir.OpJump.String() {
		words = append(words, last)
	}
	return strings.Join(words, " ")
}

func newGraph(f *ir.Func, look style, caption func(ir.Listing) (label, note string)) *Graph {
	g := &Graph{root: &scope{}, style: look}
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
	nodes := map[*ir.Block]*node{}
	listings := f.Listings()
	for i, l := range listings {
		n := &node{index: i, lines: l.Lines, scope: scopeOf(l.Block.Scope)}
		n.label, n.note = caption(l)
		nodes[l.Block] = n
		g.nodes = append(g.nodes, n)
		n.scope.nodes = append(n.scope.nodes, n)
	}
	for _, l := range listings {
		seen := map[edge]bool{}
		for i, succ := range l.Block.Succs {
			e := edge{from: nodes[l.Block], to: nodes[succ], kind: edgeKinds[l.Block.Out(i).Kind()]}
			if !seen[e] {
				seen[e] = true
				g.edges = append(g.edges, &e)
			}
		}
	}
	return g
}

// Size counts the blocks and the edges.
func (g *Graph) Size() (blocks, edges int) { return len(g.nodes), len(g.edges) }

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
