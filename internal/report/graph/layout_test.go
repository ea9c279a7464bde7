package graph

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/reprs"
)

func (b box) holds(inner box) bool {
	return b.x < inner.x && inner.x+inner.width < b.x+b.width && b.y < inner.y && inner.y+inner.height < b.y+b.height
}

func (b box) touches(other box) bool {
	return b.x <= other.x+other.width && other.x <= b.x+b.width && b.y <= other.y+other.height && other.y <= b.y+b.height
}

// misdrawn says what is wrong with a layout: a block must lie in just the scopes that hold
// it, clear of other blocks and of lanes, and a forward edge must lead down.
func misdrawn(g *Graph) (problem string) {
	newLayout(g)
	for i, n := range g.nodes {
		g.root.walk(func(s *scope) {
			if s.encloses(n.scope) && !s.holds(n.box) || !s.encloses(n.scope) && s.touches(n.box) {
				problem = fmt.Sprintf("%s is on the wrong side of a %s's border", n.label, s.kind)
			}
		})
		if slices.ContainsFunc(g.nodes[:i], func(other *node) bool { return other.touches(n.box) }) {
			return n.label + " touches another block"
		}
		for _, e := range g.edges {
			if e.lane != nil && e.lane.touches(n.box) || !e.isBack() && e.to.y <= e.from.y {
				return fmt.Sprintf("the edge from %s to %s leads up, or through %s", e.from.label, e.to.label, n.label)
			}
		}
	}
	return problem
}

func TestLayoutOfGeneratedFunctions(t *testing.T) {
	for seed := range uint64(2) {
		m := irtest.Parse(t, new(gen.Profile).Generate(seed).Text)
		for _, f := range m.Funcs {
			for _, encoding := range reprs.All() {
				check := func(s pipeline.Snapshot) {
					if s.Pass != pipeline.InputStage && s.Pass != "encode" {
						return
					}
					assert.Empty(t, misdrawn(New(s.IR)), "seed %d, %s under %s after %s", seed, f.Name, encoding.Name(), s.Pass)
				}
				_, err := pipeline.CompileFunc(f, pipeline.Options{Encoding: encoding, Observe: check})
				require.NoError(t, err)
			}
		}
	}
}
