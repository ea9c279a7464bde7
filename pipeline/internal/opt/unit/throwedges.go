package unit

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/ir"
)

// PruneThrowEdges follows each pass that changed something. It removes the throw edge or failing arm
// of each block that can no longer throw, and with the last edge to a handler, the handler.
//
//	b1:                              b1:
//	  nullcheck %x   <- removed        jump b2
//	  jump b2 unwind pad
func (c *Context) PruneThrowEdges() {
	f := c.Func
	if !c.hadThrowEdges {
		return
	}
	pruned := false
	for _, b := range f.Blocks {
		if b.Landing() != nil && !b.MayThrow() {
			b.ThrowEdge().Remove()
			pruned = true
		} else if b.FailingArm() != nil && match.IsConst(b.Term().Args[0], 0) {
			b.RemoveEdge(0)
			b.Term().Reset(ir.OpJump)
			pruned = true
		}
	}
	if pruned {
		c.Apply(eh.ThrowEdges)
		f.RemoveUnreachable()
		c.Wake(Tidying | Promote)
	}
	for closeUnwindingArms(f) {
		c.Wake(Tidying | Promote)
	}
	c.countRemovedRegions()
}

// countRemovedRegions credits the running pass with the regions that went with their last edge.
func (c *Context) countRemovedRegions() {
	c.Achieved("regions removed", c.regions-len(c.Func.Regions), Nobody)
	c.regions = len(c.Func.Regions)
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

// PointAfterThrow is the point from which on what an instruction of b that may throw has proved holds.
// If b has a throw edge, that is not along it.
func (c *Context) PointAfterThrow(b *ir.Block) flow.Point {
	if b.Landing() == nil || c.Heeds(eh.EdgeResults) {
		return flow.Point{Block: b, PastThrow: true}
	}
	return flow.Point{Block: b, OnlyHere: c.IsInterrupted(b)}
}

// IsSiteFixed reports whether b's instructions that may throw are known to belong to its throw edge,
// so that they cannot be moved or replaced as others are.
func (c *Context) IsSiteFixed(b *ir.Block) bool {
	return b.Landing() != nil && (c.Heeds(eh.ThrowSites) || c.IsInterrupted(b))
}
