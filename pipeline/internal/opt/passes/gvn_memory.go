package passes

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/ir"
)

// Writes form a tree that follows the dominators, as in memory SSA. A join, a loop or a handler is
// a node that stands for everything written since its immediate dominator. A load climbs to the
// nearest write that may touch it, and loads that stop at the same node are equal.

// maxClimb bounds each search through the writes, which keeps the pass linear.
const maxClimb = 48

type write struct {
	by       *ir.Value // nil at the top of a block
	set      alias.Set
	previous int32
	// safeguard is the one that stands behind the node, if the edges do not.
	safeguard eh.Safeguard
}

func (n *Numberer) record(w write) {
	w.previous = n.current
	n.current = int32(len(n.writes))
	n.writes = append(n.writes, w)
}

// recordUnseen adds a node for what handler-memory says was written where no edge shows it.
func (n *Numberer) recordUnseen(written func() alias.Set) {
	var set alias.Set
	n.c.Ledger.Ask(eh.HandlerMemory, func() { set = written() })
	if set != 0 {
		n.record(write{set: set, safeguard: eh.HandlerMemory})
	}
}

func (n *Numberer) enterMemory(b *ir.Block) {
	idom := n.dom.Idom(b)
	if idom == nil {
		return
	}
	from := &n.blocks[idom.ID]
	switch {
	case n.dom.Covers(flow.Point{Block: idom, PastThrow: true}, b):
		n.current = from.atEnd
	case len(b.Preds) == 1:
		n.current = from.atThrow
	default:
		n.current = from.atFork
	}
	n.recordJoin(b)

	switch {
	case n.blocks[b.ID].startsFilter || n.c.StatedEntry(b).Writes:
		n.record(write{set: alias.All})
	case b.IsPad() || b.Term().Op == ir.OpPick:
		n.recordUnseen(func() alias.Set { return n.effects.UnseenOnEntry(b) })
	case idom.Continuation == b:
		n.recordUnseen(func() alias.Set { return n.effects.OfScope(idom.Scope.Region.Handlers[0]) })
	}
}

// recordJoin passes over the virtual edges that meet at a guard, or at a pad below one.
func (n *Numberer) recordJoin(b *ir.Block) {
	switch {
	case len(b.Preds) < 2 || b.IsPad() && b.Scope.Region.Guard != nil:
	case b.IsGuard():
		n.c.Apply(eh.GuardPhis)
	default:
		if set := n.writtenOnWaysTo(b); set != 0 {
			n.record(write{set: set})
		}
	}
}

// leaveMemory notes the state on each way out of b. fork is the state at its first instruction that
// may throw. Along a virtual throw edge, any of the writes since then may have happened or not.
func (n *Numberer) leaveMemory(b *ir.Block, fork int32) {
	if n.c.StatedExit(b).Writes {
		n.record(write{set: alias.All})
	}
	info := &n.blocks[b.ID]
	info.atEnd, info.atThrow, info.atFork = n.current, n.current, n.current
	if fork < 0 || fork == n.current || b.ThrowEdge().Kind() != ir.EdgeVirtual {
		return
	}
	n.c.Ledger.Ask(eh.HandlerMemory, func() {
		var set alias.Set
		for at := n.current; at != fork; at = n.writes[at].previous {
			set |= n.writes[at].set
		}
		n.current = fork
		n.record(write{set: set, safeguard: eh.HandlerMemory})
		info.atFork = fork
		info.atThrow = n.current
	})
}

// writtenOnWaysTo is what may be written between join's immediate dominator and join.
func (n *Numberer) writtenOnWaysTo(join *ir.Block) (set alias.Set) {
	for _, pred := range join.Preds {
		if n.dom.Dominates(join, pred) {
			set |= n.effects.OfLoop(n.c.Loops().Innermost(join))
			continue
		}
		if n.dom.Index(pred) > n.dom.Index(join) {
			return alias.All // a cycle with several entries
		}
		at := n.blocks[pred.ID].atEnd
		if pred.Landing() == join {
			at = n.blocks[pred.ID].atThrow
		}
		for steps := 0; at != n.current; steps++ {
			set |= n.writes[at].set
			if steps == maxClimb || set == alias.All {
				return alias.All
			}
			at = n.writes[at].previous
		}
	}
	return set
}

func (n *Numberer) visitLoad(v *ir.Value) {
	at := int32(0)
	if v.Alias != ir.AliasConst {
		at = n.climb(n.current, alias.PlaceOf(v))
	}
	w := &n.writes[at]
	replaced := w.by != nil && n.forward(v, w.by) || n.merge(v, at)
	if replaced {
		n.forwarded++
	} else if w.safeguard != "" && n.isKnownAbove(v, at) {
		n.c.Ledger.Refuse(w.safeguard)
	}
}

// climb finds, from at upwards, the nearest write that may touch p. It may stop short of it.
func (n *Numberer) climb(at int32, p alias.Place) int32 {
	read := p.Read()
	for range maxClimb {
		w := &n.writes[at]
		if w.by == p.Base || w.set&read != 0 && w.mayTouch(p) {
			break
		}
		at = w.previous
	}
	return at
}

// mayTouch looks closer at a write whose set holds p.
func (w *write) mayTouch(p alias.Place) bool {
	if w.by == nil {
		return true
	}
	switch w.by.Op {
	case ir.OpStore, ir.OpCopy, ir.OpZero:
		return alias.PlaceOf(w.by).MayOverlap(p)
	}
	return true
}

// isKnownAbove reports whether the load v would have gone but for the write at.
func (n *Numberer) isKnownAbove(v *ir.Value, at int32) bool {
	p := alias.PlaceOf(v)
	at = n.climb(n.writes[at].previous, p)
	if by := n.writes[at].by; by != nil && by.Op == ir.OpStore && alias.PlaceOf(by).Covers(p) {
		return true
	}
	return n.isAvailable(n.slot(v, at), v)
}

// forward replaces a load by the value that by put there, if it can tell.
func (n *Numberer) forward(load, by *ir.Value) bool {
	p := alias.PlaceOf(load)
	mem := load.Mem
	switch {
	case by == p.Base && by.Op == ir.OpNew && p.Offset >= objectHeader, by.Op == ir.OpZero && alias.PlaceOf(by).Covers(p):
		load.Forward(n.c.Literals.Constant(load.Type, 0))
	case by.Op != ir.OpStore || by.Mem.Size() != mem.Size() || !alias.PlaceOf(by).Covers(p):
		return false
	case mem.IsNarrow():
		load.Reset(ir.OpNarrow, by.Args[1])
		load.Mem = mem
	case mem.IsFloat() != by.Mem.IsFloat():
		load.Reset(ir.OpBitcast, by.Args[1])
	default:
		load.Forward(by.Args[1])
	}
	return true
}
