package passes

import (
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// estimateShares guesses, by block ID, the chance that a call of the function reaches each block; in a
// loop, that its first round does. Nothing is taken to throw, and a branch goes each other way equally often.
//
//	if a {          1
//	    if b {      1/2
//	        X       1/4
//	    }
//	    if c {      1/2
//	        throw   0
//	    }
//	    Y           1/2
//	}
//	Z               1
//
// It reads the neutral form. The allocator's frequencies come later, from the encoded graph.
func estimateShares(c *unit.Context, alwaysThrows []bool) []float64 {
	dom := c.Dominators()
	forest := c.Loops()
	shares := make([]float64, c.Func.NumBlocks())
	shares[c.Func.Entry().ID] = 1
	var ways []*ir.Block
	for _, b := range dom.Preorder() {
		share := min(shares[b.ID], 1)
		shares[b.ID] = share
		if b.IsGuard() {
			shareRegion(shares, b)
			continue
		}
		ways = ways[:0]
		for _, next := range b.Succs {
			left := outermostLeft(forest, b, next)
			switch {
			case alwaysThrows[next.ID]:
				// It gets nothing.
			case left != nil:
				// Every loop ends, and any of its exits may be the usual one.
				shares[next.ID] = max(shares[next.ID], shares[left.Header.ID])
			default:
				ways = append(ways, next)
			}
		}
		for _, next := range ways {
			closesCycle := dom.Index(next) <= dom.Index(b)
			if !closesCycle {
				shares[next.ID] += share / float64(len(ways))
			}
		}
	}
	return shares
}

// shareRegion lets a try and its finally run as often as their guard. The other handlers get nothing.
func shareRegion(shares []float64, guard *ir.Block) {
	try := guard.Succs[0]
	shares[try.ID] += shares[guard.ID]
	if guard.Region.HasFinally() {
		finally := guard.Region.Handlers[0].Entry
		shares[finally.ID] += shares[guard.ID]
	}
}

// outermostLeft is the outermost loop that holds from but not to; nil if there is none.
func outermostLeft(forest *flow.Loops, from, to *ir.Block) (left *flow.Loop) {
	for l := forest.Innermost(from); l != nil && !forest.Contains(l, to); l = l.Parent {
		left = l
	}
	return left
}
