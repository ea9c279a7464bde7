package regalloc

import (
	"cmp"
	"iter"
	"math"

	"ehlab/pipeline/internal/backend/mir"
)

// registerFile says what each register holds at the point being placed. A live value that is in
// none is in its home.
type registerFile struct {
	holds [mir.Scratch]mir.VReg
	// until is where each value's present span ends.
	until [mir.Scratch]position
	// soonest is no later than the until of any occupied register.
	soonest position
	// dirty holds the registers whose values may not be in their homes too.
	occupied, dirty mir.RegSet
}

// resident is one register of a registerFile that has been put aside.
type resident struct {
	value mir.VReg
	reg   mir.Loc
	dirty bool
}

func each(regs mir.RegSet) iter.Seq[mir.Loc] {
	return func(yield func(mir.Loc) bool) {
		for regs != 0 && yield(regs.First()) {
			regs &= regs - 1
		}
	}
}

// admit makes r, which is live at p, resident in an empty register.
func (a *Allocator) admit(r mir.VReg, reg mir.Loc, p position, dirty bool) {
	v := &a.values[r]
	v.in = reg
	a.now.holds[reg] = r
	a.now.until[reg] = spanAt(v.live, p).to
	a.now.soonest = min(a.now.soonest, a.now.until[reg])
	a.now.occupied |= reg.Set()
	if dirty {
		a.now.dirty |= reg.Set()
	}
}

// release empties reg, whatever it holds.
func (a *Allocator) release(reg mir.Loc) {
	a.values[a.now.holds[reg]].in = 0
	a.now.holds[reg] = 0
	a.now.occupied &^= reg.Set()
	a.now.dirty &^= reg.Set()
}

// releaseDead empties the registers whose values are not live at p.
func (a *Allocator) releaseDead(p position) {
	if a.now.soonest <= p {
		a.searchForDead(p)
	}
}

func (a *Allocator) searchForDead(p position) {
	soonest := never
	for reg := range each(a.now.occupied) {
		if until := a.now.until[reg]; until <= p {
			a.release(reg)
		} else {
			soonest = min(soonest, until)
		}
	}
	a.now.soonest = soonest
}

// clean makes sure that what reg holds is in its home too.
func (a *Allocator) clean(reg mir.Loc) {
	if !a.now.dirty.Has(reg) {
		return
	}
	a.edit(a.lazyStore(a.now.holds[reg], reg, a.block))
	a.now.dirty &^= reg.Set()
}

// evict sends home whatever reg holds.
func (a *Allocator) evict(reg mir.Loc) {
	if a.now.occupied.Has(reg) {
		a.clean(reg)
		a.release(reg)
	}
}

// reload brings r from its home into reg.
func (a *Allocator) reload(r mir.VReg, reg mir.Loc) {
	a.evict(reg)
	a.edit(a.moveFromHome(r, reg))
	a.admit(r, reg, a.at, false)
}

// isFixed reports whether r has a callee-saved register, which it never leaves.
func (a *Allocator) isFixed(r mir.VReg) bool { return mir.CalleeSaved.Has(a.webOf(r).reg) }

// isLiveInto reports whether r is live on entry to b. That includes b's phis.
func (a *Allocator) isLiveInto(r mir.VReg, b *mir.Block) bool {
	from := a.info(b).span.from
	return meets(a.values[r].live, span{from, from + 1})
}

const never = position(math.MaxInt32)

// nextUse is the first position after p at which r is read, in the order of the numbering. Calls
// must come with positions that never fall.
func (a *Allocator) nextUse(r mir.VReg, p position) position {
	v := &a.values[r]
	for v.cursor != 0 && a.uses[v.cursor].until&^1 <= p {
		v.cursor = a.uses[v.cursor].next
	}
	if v.cursor == 0 {
		return never
	}
	return a.uses[v.cursor].until - 1
}

// isUsedSoon reports whether r is read after p, and before a call would destroy its register. Calls
// that run much less often than the current block do not count.
func (a *Allocator) isUsedSoon(r mir.VReg, p position) bool {
	next := a.nextUse(r, p)
	return next != never && a.callsIn(span{p + 1, next}) < a.block.Freq/2
}

// lookahead is how far a guest looks for a register that it will not be asked to leave.
const lookahead = 24

// spareRegisters is the empty registers that a guest may take for r at p, outside avoid. It gives
// only those that stay free for a while, if there are any.
func (a *Allocator) spareRegisters(r mir.VReg, p position, avoid mir.RegSet) mir.RegSet {
	reserved := a.reservedDuring(span{p, p + 1})
	empty := a.classOf(r) & a.usable &^ a.now.occupied &^ avoid &^ (reserved & mir.CalleeSaved)
	until := min(max(spanAt(a.values[r].live, p).to, p+1), p+lookahead)
	return cmp.Or(empty&^a.reservedDuring(span{p, until}), empty&^reserved, empty)
}

// guestRegister is a register for r, which has no reservation, at p. It may have to be emptied first.
func (a *Allocator) guestRegister(r mir.VReg, p position, avoid mir.RegSet, hint mir.Loc) mir.Loc {
	spare := a.spareRegisters(r, p, avoid)
	switch {
	case spare.Has(hint):
		return hint
	case spare.Has(a.values[r].hint):
		return a.values[r].hint
	case spare != 0:
		return spare.First()
	}
	return a.chooseVictim(a.classOf(r) & a.usable & a.now.occupied &^ avoid)
}

// chooseVictim takes a guest if it can, and otherwise the web that is used least.
func (a *Allocator) chooseVictim(candidates mir.RegSet) mir.Loc {
	var victim mir.Loc
	least := float32(math.Inf(1))
	for reg := range each(candidates) {
		r := a.now.holds[reg]
		w := a.webOf(r)
		cost := w.cost
		if w.reg == 0 {
			cost = -float32(a.nextUse(r, a.at))
		}
		if !a.isFixed(r) && cost < least {
			victim = reg
			least = cost
		}
	}
	if victim == 0 {
		panic("an instruction needs more than the registers on offer")
	}
	return victim
}

// putAside copies the residents, for an edge.
func (a *Allocator) putAside() []resident {
	start := len(a.residents)
	for reg := range each(a.now.occupied) {
		a.residents = append(a.residents, resident{a.now.holds[reg], reg, a.now.dirty.Has(reg)})
	}
	return a.residents[start:len(a.residents):len(a.residents)]
}

// restore empties the registers, and admits those of state that are live at p.
func (a *Allocator) restore(state []resident, p position) {
	for reg := range each(a.now.occupied) {
		a.release(reg)
	}
	a.now.soonest = never
	for _, r := range state {
		a.admit(r.value, r.reg, p, r.dirty)
	}
	a.releaseDead(p)
}
