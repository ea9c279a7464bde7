package probes

import (
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// splitCriticalEdges puts an empty block on each edge from a block with several successors to one
// with several predecessors, so that code can be placed on any edge.
//
//	a: branch c, b, join        =>    a: branch c, b, new
//	b: jump join                      new: jump join
func splitCriticalEdges(c *pass.Context, f *ir.Func) {
	for _, b := range f.Blocks {
		for i, succ := range b.Succs {
			if len(b.Succs) > 1 && len(succ.Preds) > 1 && c.Permitted() {
				b.SplitEdge(i)
				c.Count("edges split", 1)
			}
		}
	}
}
