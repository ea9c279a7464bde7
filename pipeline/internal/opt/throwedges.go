package opt

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// pruneThrowEdges follows each pass that changed something. It removes the throw edge of each block
// that can no longer throw, and with the last edge to a handler, the handler.
//
//	b1:                              b1:
//	  nullcheck %x   <- removed        jump b2
//	  jump b2 unwind pad
func pruneThrowEdges(c *Context, f *ir.Func) {
	if !c.hadThrowEdges {
		return
	}
	pruned := false
	for _, b := range f.Blocks {
		if b.Landing() != nil && !b.MayThrow() {
			b.ThrowEdge().Remove()
			pruned = true
		}
	}
	if pruned {
		c.apply(eh.ThrowEdges)
		f.RemoveUnreachable()
		c.wake("fold", "dce", "simplify", "promote")
	}
	for closeUnwindingArms(f) {
		c.wake("fold", "dce", "simplify", "promote")
	}
	c.countRemovedRegions()
}

// countRemovedRegions credits the running pass with the regions that went with their last edge.
func (c *Context) countRemovedRegions() {
	c.achieved("regions removed", c.regions-len(c.f.Regions))
	c.regions = len(c.f.Regions)
}

// closeUnwindingArms ends the way on from each finally that no exception enters any more. It
// reports whether there was one.
func closeUnwindingArms(f *ir.Func) (closed bool) {
	hasNoPad := func(r *ir.Region) bool { return r.Handlers[0].Entry == nil }
	if !slices.ContainsFunc(f.Regions, hasNoPad) {
		return false
	}
	for _, b := range f.Blocks {
		if b.Term().Op == ir.OpUnwind && hasNoPad(b.Region) {
			b.Reopen()
			b.End(ir.OpUnreachable, nil)
			closed = true
		}
	}
	if closed {
		f.RemoveUnreachable()
	}
	return closed
}

// pointAfterThrow is the point from which on the result of an instruction in b that may throw is
// defined, and what it proves holds. If b has a throw edge, that is not along it.
func (c *Context) pointAfterThrow(b *ir.Block) flow.Point {
	if b.Landing() != nil {
		c.apply(eh.EdgeResults)
	}
	return flow.Point{Block: b, PastThrow: true}
}

// A line is what would be one block if an instruction with an unwind edge did not have to end its
// own. Passes that look at one block look at its line, so that none gives up on a block for having
// been split.
//
//	b1:  nullcheck %a    jump b2 unwind pad  ┐
//	b2:  %n = length %a                      │ one line
//	     branch %n, b3, b4                   ┘
type line []*ir.Block

// lineFrom appends to storage the line that starts at b.
func lineFrom(b *ir.Block, storage line) line {
	for ; b != nil; b = b.NextInLine() {
		storage = append(storage, b)
	}
	return storage
}

func (l line) last() *ir.Block { return l[len(l)-1] }

// isSmall reports whether copying l would add at most limit, in the units of sizeOf.
func (l line) isSmall(limit int) bool {
	const maxValues = 40 // with phis and other instructions of no size
	values := 1
	for _, b := range l {
		body := b.Values[:len(b.Values)-1]
		values += len(body)
		if values > maxValues {
			return false
		}
		for _, v := range body {
			limit -= sizeOf(v)
		}
	}
	return limit >= 0
}

// isLanding reports whether only exceptions arrive at b: it is a pad or a pick, or lies on a throw edge.
func isLanding(b *ir.Block) bool {
	return b.IsPad() || b.Term().Op == ir.OpPick || slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return pred.Landing() == b })
}
