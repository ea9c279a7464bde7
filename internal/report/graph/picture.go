package graph

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
)

// picture is a laid-out graph, as the template's SVG needs it.
type picture struct {
	Width, Height int
	Style         template.CSS // set if the picture is a file of its own
	Scopes, Nodes []shape
	Edges         []arrow
}

type shape struct {
	X, Y, Width, Height int
	Label, Note, Code   string
}

type arrow struct {
	Path, Kind string
}

func (b box) shape(label string) shape {
	round := func(x float64) int { return int(math.Round(x)) }
	return shape{X: round(b.x), Y: round(b.y), Width: round(b.width), Height: round(b.height), Label: label}
}

// draw returns nil for a graph that is empty or too large.
func (g *Graph) draw() *picture {
	if len(g.nodes) == 0 || len(g.nodes) > maxDrawn {
		return nil
	}
	if g.drawn != nil {
		return g.drawn
	}
	l := newLayout(g)
	p := &picture{Width: int(g.root.width) + 1, Height: int(g.root.height + g.style.rankGap/2)}
	g.root.walk(func(s *scope) {
		if s != g.root {
			p.Scopes = append(p.Scopes, s.shape(s.kind))
		}
	})
	for _, n := range g.nodes {
		s := n.shape(n.label)
		s.Note, s.Code = n.note, strings.Join(n.lines, "\n")
		p.Nodes = append(p.Nodes, s)
	}
	starts := l.ports(func(e *edge) (*node, *node) { return e.from, e.to })
	ends := l.ports(func(e *edge) (*node, *node) { return e.to, e.from })
	for _, e := range g.edges {
		p.Edges = append(p.Edges, arrow{e.path(starts[e], ends[e]), e.kind})
	}
	g.drawn = p
	return p
}

// ports spreads the edges at one end of each node along its side, in the order of where they go.
func (l *layout) ports(ends func(*edge) (here, there *node)) map[*edge]float64 {
	toward := func(e *edge) float64 {
		if _, there := ends(e); e.lane == nil {
			return there.center()
		}
		return e.lane.x
	}
	groups := make([][]*edge, len(l.nodes))
	for _, e := range l.edges {
		here, _ := ends(e)
		groups[here.index] = append(groups[here.index], e)
	}
	ports := map[*edge]float64{}
	for i, group := range groups {
		slices.SortStableFunc(group, func(a, b *edge) int { return cmp.Compare(toward(a), toward(b)) })
		for k, e := range group {
			ports[e] = l.nodes[i].x + l.nodes[i].width*float64(k+1)/float64(len(group)+1)
		}
	}
	return ports
}

// path leaves the bottom of one block and enters the top of the other, through the edge's lane.
func (e *edge) path(startX, endX float64) string {
	const turn, head = 20.0, 5.0
	x, y := startX, e.from.y+e.from.height
	path := fmt.Sprintf("M%.0f %.0f", x, y)
	// curve goes to a point, leaving and arriving upright with the given pulls; downward is positive.
	curve := func(toX, toY, out, in float64) {
		path += fmt.Sprintf("C%.0f %.0f %.0f %.0f %.0f %.0f", x, y+out, toX, toY-in, toX, toY)
		x, y = toX, toY
	}
	descend := func(toX, toY float64) { curve(toX, toY, (toY-y)/2, (toY-y)/2) }
	switch {
	case e.isBack():
		curve(e.lane.x, y, turn, -turn)
		descend(x, e.to.y-head)
		curve(endX, y, -turn/2, turn/2)
	case e.lane != nil:
		descend(e.lane.x, e.lane.y)
		descend(x, e.lane.y+e.lane.height)
		fallthrough
	default:
		descend(endX, e.to.y-head)
	}
	return path + fmt.Sprintf("V%.0f", e.to.y)
}
