package edit

import (
	"slices"

	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// A line is what would be one block if an instruction with an unwind edge, or a check that has become a branch,
// did not have to end its own. Passes that look at one block look at its line, so that none gives up on a block for having
// been split.
//
//	b1:  nullcheck %a    jump b2 unwind pad  ┐
//	b2:  %n = length %a                      │ one line
//	     branch %n, b3, b4                   ┘
type Line []*ir.Block

// LineFrom appends to storage the line that starts at b.
func LineFrom(b *ir.Block, storage Line) Line {
	for ; b != nil; b = b.NextInLine() {
		storage = append(storage, b)
	}
	return storage
}

// Last is the block at which l ends.
func (l Line) Last() *ir.Block { return l[len(l)-1] }

// IsSmall reports whether copying l would add at most limit, in the units of facts.SizeOf.
func (l Line) IsSmall(limit int) bool {
	const maxValues = 40 // with phis and other instructions of no size
	values := 1
	for _, b := range l {
		body := b.Values[:len(b.Values)-1]
		values += len(body)
		if values > maxValues {
			return false
		}
		for _, v := range body {
			limit -= facts.SizeOf(v)
		}
	}
	return limit >= 0
}

// ClosesCycle reports whether an edge comes back to b.
func ClosesCycle(c *unit.Context, b *ir.Block) bool {
	dom := c.Dominators()
	return slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return dom.Index(pred) >= dom.Index(b) })
}
