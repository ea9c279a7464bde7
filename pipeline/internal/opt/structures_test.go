package opt

import (
	"math/rand/v2"
	"slices"
	"testing"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

func TestHeapGivesItsLeastItem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var heap minHeap
	var sorted []int32
	for range 5000 {
		if len(sorted) == 0 || random.IntN(5) < 3 {
			x := random.Int32N(100)
			heap.push(x)
			at, _ := slices.BinarySearch(sorted, x)
			sorted = slices.Insert(sorted, at, x)
			continue
		}
		if got := heap.pop(); got != sorted[0] {
			t.Fatalf("got %d, want %d", got, sorted[0])
		}
		sorted = sorted[1:]
	}
}

// randomGraph has loops, cycles with several entries, and several edges between two blocks.
func randomGraph(random *rand.Rand) *ir.Func {
	f := &ir.Func{}
	for range 2 + random.IntN(40) {
		f.NewBlock(nil)
	}
	for _, b := range f.Blocks {
		b.End(ir.OpSwitch, b.Const(ir.I32, 0))
		for range 1 + random.IntN(3) {
			b.AddEdge(f.Blocks[1+random.IntN(len(f.Blocks)-1)])
		}
	}
	f.RemoveUnreachable()
	return f
}

func TestFrontiersMeetTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for graph := range 500 {
		f := randomGraph(random)
		dom := flow.FindDominators(f)
		p := promoter{f: f, dom: dom, blocks: make([]promotedBlock, f.NumBlocks())}
		p.findFrontiers()
		for _, x := range f.Blocks {
			var got, want []int32
			p.takeFrontier(dom.Index(x), dom.SubtreeEnd(x))
			p.takeFrontier(dom.Index(x), dom.SubtreeEnd(x)) // finds nothing more
			for _, edge := range p.taken {
				got = append(got, p.edges[edge].join.ID)
			}
			p.putBackEdges()
			for _, join := range f.Blocks {
				dominatesPred := slices.ContainsFunc(join.Preds, func(pred *ir.Block) bool { return dom.Dominates(x, pred) })
				if dominatesPred && (x == join || !dom.Dominates(x, join)) {
					want = append(want, join.ID)
				}
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("graph %d: the frontier of block %d is %v, want %v", graph, x.ID, got, want)
			}
		}
	}
}
