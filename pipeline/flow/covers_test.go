package flow_test

import (
	"math/rand/v2"
	"testing"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// randomGraphWithThrows gives about half the blocks of a random graph a throw edge.
func randomGraphWithThrows(seed uint64) *ir.Func {
	f := randomGraph(seed)
	random := rand.New(rand.NewPCG(seed, 1))
	for _, b := range f.Blocks {
		kind := []ir.EdgeKind{ir.EdgeUnwind, ir.EdgeVirtual}[random.IntN(2)]
		switch random.IntN(4) {
		case 0:
			b.AddThrowEdge(f.Blocks[1+random.IntN(len(f.Blocks)-1)], kind)
		case 1:
			landing := f.NewBlock(nil)
			landing.End(ir.OpJump, nil, b.Succs[0])
			b.AddThrowEdge(landing, kind)
		}
	}
	return f
}

// edgesAvoiding finds the edges that a path from the entry can take without passing p.
func edgesAvoiding(f *ir.Func, p flow.Point) (edges map[ir.Edge]bool, blocks map[*ir.Block]bool) {
	edges = map[ir.Edge]bool{}
	blocks = map[*ir.Block]bool{f.Entry(): true}
	for work := []*ir.Block{f.Entry()}; len(work) > 0; work = work[1:] {
		b := work[0]
		for i, succ := range b.Succs {
			if b == p.Block && (!p.PastThrow || !b.Out(i).IsThrow()) {
				continue
			}
			edges[b.Out(i)] = true
			if !blocks[succ] {
				blocks[succ] = true
				work = append(work, succ)
			}
		}
	}
	return edges, blocks
}

func TestCoversMatchesItsDefinition(t *testing.T) {
	var dom flow.Dominators
	for seed := range uint64(400) {
		f := randomGraphWithThrows(seed)
		dom.Compute(f)
		for _, a := range f.Blocks {
			for _, p := range []flow.Point{{Block: a}, {Block: a, PastThrow: true}} {
				edges, blocks := edgesAvoiding(f, p)
				for _, b := range f.Blocks {
					if want := b == a || !blocks[b]; dom.Covers(p, b) != want {
						t.Fatalf("seed %d: that b%d (past its throw: %v) covers b%d should be %v", seed, a.ID, p.PastThrow, b.ID, want)
					}
					for i := range b.Succs {
						if want := !edges[b.Out(i)]; dom.CoversEdge(p, b.Out(i)) != want {
							t.Fatalf("seed %d: that b%d (past its throw: %v) covers edge %d of b%d should be %v", seed, a.ID,
								p.PastThrow, i, b.ID, want)
						}
					}
				}
			}
		}
	}
}
