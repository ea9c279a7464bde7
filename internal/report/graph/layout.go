package graph

import (
	"cmp"
	"math"
	"slices"

	"ehlab/pipeline/ir"
)

// The layout is layered. A block's rank is its longest path from the entry, back edges aside.
// Everything that takes room is a box over a range of ranks: a block, a scope, or the lane in
// which a long edge passes other ranks. Each scope packs its own boxes, innermost scopes first,
// each as near as it fits to what leads into it. So scopes never overlap, and edges change
// direction only between ranks, where there is no block.

const (
	charWidth  = 6.7
	boxGap     = 10.0
	scopePad   = 6.0
	scopeTitle = 14.0
	// maxDrawn is the most blocks that a picture is of any use for.
	maxDrawn = 400
)

type box struct {
	first, last int     // ranks
	x, width    float64 // x is relative to the enclosing scope until the layout ends
	y, height   float64
}

func (b *box) center() float64 { return b.x + b.width/2 }

func (b *box) collides(x float64, other *box) bool {
	const slack = 0.01
	return b.first <= other.last && other.first <= b.last &&
		x+slack < other.x+other.width+boxGap && other.x+slack < x+b.width+boxGap
}

type layout struct {
	*Graph
	style
	lanes map[*scope][]*edge
	into  [][]*node // each node's forward predecessors
	tops  []float64 // the y of each rank
}

func newLayout(g *Graph) *layout {
	l := &layout{Graph: g, style: g.style, lanes: map[*scope][]*edge{}, into: make([][]*node, len(g.nodes))}
	l.rank()
	l.pack(g.root)
	l.stack()
	l.settle(g.root, 0)
	return l
}

// rank relies on the edges being in the order of their sources.
func (l *layout) rank() {
	for _, e := range l.edges {
		if !e.isBack() {
			e.to.rank = max(e.to.rank, e.from.rank+1)
			l.into[e.to.index] = append(l.into[e.to.index], e.from)
		}
	}
	for _, n := range l.nodes {
		n.box = box{first: n.rank, last: n.rank, width: 12 + charWidth*float64(max(len(n.label), len(n.note))), height: l.nodeHeight}
	}
	for _, e := range l.edges {
		if e.isBack() {
			e.lane = &box{first: min(e.to.rank, e.from.rank), last: max(e.to.rank, e.from.rank)}
		} else if e.to.rank > e.from.rank+1 {
			e.lane = &box{first: e.from.rank + 1, last: e.to.rank - 1}
		} else {
			continue
		}
		l.lanes[e.home()] = append(l.lanes[e.home()], e)
	}
}

// An item is a box to be packed, and the nodes that it would like to be under.
type item struct {
	*box
	under []*node
	order int
	// lean is how far to the right of them it would rather be.
	lean float64
}

func (l *layout) items(s *scope) []item {
	var items []item
	for _, child := range s.children {
		entry := l.pack(child)
		it := item{box: &child.box, under: l.into[entry.index], order: entry.index}
		if child.kind != ir.ScopeTry.String() {
			// A handler goes to the right of its try, wherever its edges come from.
			it.lean = child.width / 2
		}
		items = append(items, it)
	}
	for _, n := range s.nodes {
		items = append(items, item{box: &n.box, under: l.into[n.index], order: n.index})
	}
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Or(a.first-b.first, a.order-b.order) })
	// Lanes go last, the short ones first, so that they pass around the blocks and nest.
	lanes := l.lanes[s]
	slices.SortStableFunc(lanes, func(a, b *edge) int { return (a.lane.last - a.lane.first) - (b.lane.last - b.lane.first) })
	for _, e := range lanes {
		items = append(items, item{box: e.lane, under: []*node{e.from, e.to}, order: len(l.nodes)})
	}
	return items
}

// pack places what s holds, sizes s, and returns its first block.
func (l *layout) pack(s *scope) *node {
	items, first := l.items(s), len(l.nodes)-1
	left, right := math.Inf(1), math.Inf(-1)
	s.first, s.last = len(l.nodes), 0
	for i, it := range items {
		it.x = nearestFree(it.box, wish(s, it)+it.lean-it.width/2, items[:i])
		left, right = min(left, it.x), max(right, it.x+it.width)
		s.first, s.last, first = min(s.first, it.first), max(s.last, it.last), min(first, it.order)
	}
	for _, it := range items {
		it.x += scopePad - left
	}
	s.width = max(right-left, charWidth*float64(len(s.kind))) + 2*scopePad
	return l.nodes[first]
}

// wish is the mean place, within s, of the nodes that an item would like to be under.
func wish(s *scope, it item) float64 {
	var sum, count float64
	for _, n := range it.under {
		if !s.encloses(n.scope) {
			continue
		}
		sum += n.center()
		for inner := n.scope; inner != s; inner = inner.parent {
			sum += inner.x
		}
		count++
	}
	return sum / max(count, 1)
}

func nearestFree(b *box, wished float64, placed []item) float64 {
	candidates := []float64{wished}
	for _, other := range placed {
		if b.first <= other.last && other.first <= b.last {
			candidates = append(candidates, other.x+other.width+boxGap, other.x-b.width-boxGap)
		}
	}
	// Rounding makes a tie go to the right, where the later successors belong.
	slices.SortStableFunc(candidates, func(p, q float64) int {
		return cmp.Compare(math.Round(math.Abs(p-wished)), math.Round(math.Abs(q-wished)))
	})
	return candidates[slices.IndexFunc(candidates, func(x float64) bool {
		return !slices.ContainsFunc(placed, func(other item) bool { return b.collides(x, other.box) })
	})]
}

// margins is how far s reaches above its first rank and below its last.
func (s *scope) margins() (above, below float64) {
	for _, child := range s.children {
		a, b := child.margins()
		if child.first == s.first {
			above = max(above, a)
		}
		if child.last == s.last {
			below = max(below, b)
		}
	}
	return above + scopeTitle, below + scopePad
}

// stack leaves room between the ranks for the borders of the scopes that open and close there.
func (l *layout) stack() {
	above, below := make([]float64, l.root.last+1), make([]float64, l.root.last+1)
	l.root.walk(func(s *scope) {
		a, b := s.margins()
		above[s.first], below[s.last] = max(above[s.first], a), max(below[s.last], b)
	})
	y := 0.0
	for rank := range above {
		l.tops = append(l.tops, y+above[rank])
		y += above[rank] + l.nodeHeight + below[rank] + l.rankGap
	}
}

func (s *scope) walk(visit func(*scope)) {
	visit(s)
	for _, child := range s.children {
		child.walk(visit)
	}
}

// settle makes the places in s absolute.
func (l *layout) settle(s *scope, origin float64) {
	above, below := s.margins()
	s.x, s.y = s.x+origin, l.tops[s.first]-above
	s.height = l.tops[s.last] + l.nodeHeight + below - s.y
	for _, n := range s.nodes {
		n.x, n.y = n.x+s.x, l.tops[n.rank]
	}
	for _, e := range l.lanes[s] {
		e.lane.x, e.lane.y = e.lane.x+s.x, l.tops[e.lane.first]
		e.lane.height = l.tops[e.lane.last] + l.nodeHeight - e.lane.y
	}
	for _, child := range s.children {
		l.settle(child, s.x)
	}
}
