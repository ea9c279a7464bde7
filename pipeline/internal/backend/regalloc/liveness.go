package regalloc

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// liveness walks up the graph from the uses of one value at a time, so its cost is the size of
// the lifetimes and not blocks times values.
type liveness struct {
	marks []mark // by block ID
	// current is the value being walked, touched the blocks where it is live, and work those
	// where it is live on entry and whose predecessors are still to be visited.
	current       mir.VReg
	touched, work []*mir.Block
	// open holds the pads, finally bodies and continuations that the walk has reached: the
	// places where the graph may not tell the whole story.
	open          []*mir.Block
	scratch, trys []span
}

type mark struct {
	owner  mir.VReg // the other fields but the last two describe this value
	until  position
	liveIn bool
	// after is the region whose finally runs before this continuation, and enters is the region
	// whose finally starts here. Both are nil where the graph has those edges.
	after, enters *mir.Region
}

func (a *Allocator) findLifetimes() {
	a.marks = mir.Cleared(a.marks, len(a.f.Blocks))
	for i := range a.f.Regions {
		r := &a.f.Regions[i]
		for _, leave := range r.Leaves {
			if next := leave.Continuation; next != nil && next.Preds[0] == leave {
				a.marks[next.ID].after, a.marks[r.Body.ID].enters = r, r
			}
		}
	}
	for r := range a.values {
		if v := &a.values[r]; v.block != nil {
			a.findLifetime(mir.VReg(r), v)
			for _, s := range v.live {
				// A call is crossed if both its positions are in the span.
				v.callFreq += float32(max(0, a.callsBefore[s.to/2]-a.callsBefore[(s.from+1)/2]))
			}
		}
	}
}

func (a *Allocator) findLifetime(r mir.VReg, v *value) {
	until, local := v.def+1, true
	for u := v.firstUse; u != 0 && local; u = a.uses[u].next {
		until, local = max(until, a.uses[u].until), a.uses[u].block == v.block.ID
	}
	if local {
		v.live = a.keep(span{v.def, until})
		v.held = v.live
		return
	}
	a.current, a.touched, a.trys = r, a.touched[:0], a.trys[:0]
	a.liveUntil(v.block, v.def+1)
	for u := v.firstUse; u != 0; u = a.uses[u].next {
		a.liveUntil(a.f.Blocks[a.uses[u].block], a.uses[u].until)
	}
	for a.walk(false); len(a.open) > 0; a.walk(true) {
		b := a.open[len(a.open)-1]
		a.open = a.open[:len(a.open)-1]
		a.askSafeguards(b, v)
	}
	a.collect(v)
}

func (a *Allocator) liveUntil(b *mir.Block, until position) {
	m := &a.marks[b.ID]
	if m.owner != a.current {
		m.owner, m.until, m.liveIn = a.current, 0, b != a.values[a.current].block
		if a.touched = append(a.touched, b); m.liveIn {
			a.work = append(a.work, b)
		}
	}
	m.until = max(m.until, until)
}

func (a *Allocator) liveOut(b *mir.Block) { a.liveUntil(b, a.blockSpans[b.ID].to) }

func (a *Allocator) isLiveOut(b *mir.Block) bool {
	return a.marks[b.ID].owner == a.current && a.marks[b.ID].until == a.blockSpans[b.ID].to
}

// walk follows the encoding's edges. What a safeguard adds to an unseen finally is needed only
// on the normal path, so with added set the walk does not go on from its body to its pad.
func (a *Allocator) walk(added bool) {
	for len(a.work) > 0 {
		b := a.work[len(a.work)-1]
		a.work = a.work[:len(a.work)-1]
		m := &a.marks[b.ID]
		if added && m.enters != nil {
			a.values[a.current].unseen = true
			continue
		}
		if m.after != nil || m.enters != nil || b.Insts[0].Op == mir.Pad {
			a.open = append(a.open, b)
		}
		for _, pred := range b.Preds {
			a.liveOut(pred)
		}
	}
}

// askSafeguards extends the lifetime of v, which is live on entry to b.
func (a *Allocator) askSafeguards(b *mir.Block, v *value) {
	switch m := &a.marks[b.ID]; {
	case m.after != nil:
		if resume := m.after.Resume; resume != nil && !a.isLiveOut(resume) {
			a.ledger.Ask(eh.FinallyLiveness, func() { a.liveOut(resume) })
		}
	case m.enters != nil:
		a.ledger.Ask(eh.HandlerLiveness, func() {
			for _, leave := range m.enters.Leaves {
				a.liveOut(leave)
			}
		})
	default:
		region := b.Scope.Region
		v.guardFreq += a.f.Regions[region.ID].Guard.Freq / float32(len(region.Handlers))
		a.ledger.Ask(eh.HandlerLiveness, func() { a.trys = append(a.trys, a.scopes[region.Try.ID].span) })
	}
}

func (a *Allocator) collect(v *value) {
	a.scratch = a.scratch[:0]
	for _, b := range a.touched {
		s := span{v.def, a.marks[b.ID].until}
		if a.marks[b.ID].liveIn {
			s.from = a.blockSpans[b.ID].from
		}
		a.scratch = append(a.scratch, s)
	}
	v.live = a.keep(normalize(a.scratch)...)
	if v.held = v.live; len(a.trys) > 0 {
		a.trys = append(a.trys, v.live...)
		v.held = a.keep(normalize(a.trys)...)
	}
}

func (a *Allocator) filterOf(v *value) *ir.Scope { return a.scopes[v.block.Scope.Index()].filter }
