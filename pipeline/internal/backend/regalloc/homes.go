package regalloc

import (
	"math/bits"

	"ehlab/pipeline/internal/backend/mir"
)

// planHomes decides where each web that needs a home is stored, and gives it a slot.
func (a *Allocator) planHomes() {
	needy := a.queue[:0]
	for _, q := range a.queue {
		if w := &a.values[q.leader()]; w.needsHome {
			w.storesEagerly = w.eagerCost <= w.lazyCost || a.mayBeStoredBlindly(w)
			needy = append(needy, q)
		}
	}
	if len(needy) == 0 {
		return
	}
	a.slots.reset(a.end)
	for _, q := range needy {
		if w := &a.values[q.leader()]; a.filterOf(w) == nil {
			w.home = a.sharedSlot(w)
		}
	}
	for _, q := range needy {
		if w := &a.values[q.leader()]; w.home == 0 {
			w.home = a.freshSlot()
		}
	}
}

// mayBeStoredBlindly reports whether a store inside a finally could run when w's register holds
// nothing, and so spoil a home that a handler further out still needs.
func (a *Allocator) mayBeStoredBlindly(w *value) bool {
	for m := range a.membersOf(w) {
		if m.passesFinally && m.pinned {
			return true
		}
	}
	return false
}

// sharedSlot is the first of 64 slots that is free for as long as w is held, or zero.
func (a *Allocator) sharedSlot(w *value) mir.Loc {
	n := bits.TrailingZeros64(^a.slots.during(w.allHeld...))
	if n == 64 {
		return 0
	}
	for _, s := range w.allHeld {
		a.slots.add(s, 1<<n)
	}
	a.f.Slots = max(a.f.Slots, n+1)
	return mir.Slot(n)
}

func (a *Allocator) freshSlot() mir.Loc {
	a.f.Slots++
	return mir.Slot(a.f.Slots - 1)
}
