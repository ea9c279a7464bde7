package frontiers

import (
	"math/rand/v2"
	"slices"
	"testing"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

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

func sortedIDs(blocks []*ir.Block) (ids []int32) {
	for _, b := range blocks {
		ids = append(ids, b.ID)
	}
	slices.Sort(ids)
	return ids
}

func TestListsAndSearchBothMeetTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	isJoin := func(b *ir.Block) bool { return len(b.Preds) > 1 }
	var lists Lists
	var fast search
	for graph := range 500 {
		f := randomGraph(random)
		dom := flow.FindDominators(f)
		lists.Compute(dom, isJoin)
		fast.compute(dom, isJoin)
		for _, x := range f.Blocks {
			var frontier []*ir.Block
			for _, join := range f.Blocks {
				dominatesPred := slices.ContainsFunc(join.Preds, func(pred *ir.Block) bool { return dom.Dominates(x, pred) })
				if dominatesPred && (x == join || !dom.Dominates(x, join)) {
					frontier = append(frontier, join)
				}
			}
			want := sortedIDs(frontier)
			listed := sortedIDs(lists.Append(nil, x))
			found := sortedIDs(fast.take(fast.take(nil, x), x)) // the second time finds nothing more
			fast.putBackEdges()
			if !slices.Equal(listed, want) || !slices.Equal(found, want) {
				t.Fatalf("graph %d: the frontier of block %d is listed as %v and found as %v, want %v", graph, x.ID, listed, found, want)
			}
		}
	}
}
