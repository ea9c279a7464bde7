package regalloc

import (
	"cmp"
	"math/bits"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// planHomes decides where values are stored and reloaded around calls and pads, and gives a slot
// to each web that needs one.
func (a *Allocator) planHomes() {
	a.edits, a.editsAt = mir.Cleared(a.edits, 1), mir.Cleared(a.editsAt, int(a.end))
	needy := a.queue[:0]
	for _, key := range a.queue {
		w := &a.values[uint32(key)]
		needsHome := w.reg == 0
		for r := w.leader; r != 0 && w.reg != 0; r = a.values[r].nextMember {
			needsHome = a.planReloads(r, mir.CallerSaved.Has(w.reg)) || needsHome
		}
		if needsHome {
			needy = append(needy, key)
		}
	}
	for _, key := range needy {
		if w := &a.values[uint32(key)]; a.filterOf(w) == nil {
			w.home = a.sharedSlot(w)
		}
	}
	for _, key := range needy {
		if w := &a.values[uint32(key)]; w.home == 0 {
			w.home = a.freshSlot()
		}
	}
}

// planReloads reports whether r needs its home.
func (a *Allocator) planReloads(r mir.VReg, callsWipe bool) bool {
	v := &a.values[r]
	if v.guardFreq == 0 && (!callsWipe || v.callFreq == 0) {
		return false
	}
	crossed := a.wipesCrossed(v, callsWipe)
	// A store at a guard serves every call in its region.
	covered := a.trys[:0]
	for _, w := range crossed {
		if w.isPad {
			covered = append(covered, a.scopes[w.block.Scope.ID].span, a.scopes[w.block.Scope.Region.Try.ID].span)
		}
	}
	covered = normalize(covered)
	needsStore := func(w wipe) bool { return !w.isPad && !meets(covered, span{w.at, w.at + 1}) }
	storeFreq := v.guardFreq
	for _, w := range crossed {
		if needsStore(w) {
			storeFreq += w.block.Freq
		}
	}
	v.storedAtDef = v.block.Freq <= storeFreq || v.unseen && v.guardFreq > 0
	for _, w := range crossed {
		switch a.addEdit(w.at+1, r); {
		case v.storedAtDef:
		case w.isPad:
			a.addEdit(a.blockSpans[a.f.Regions[w.block.Scope.Region.ID].Guard.ID].to-2, r)
		case needsStore(w):
			a.addEdit(w.at, r)
		}
	}
	return true
}

func (a *Allocator) wipesCrossed(v *value, calls bool) []wipe {
	a.crossed = a.crossed[:0]
	for _, s := range v.live {
		first, _ := slices.BinarySearchFunc(a.wipes, s.from, func(w wipe, p position) int { return cmp.Compare(w.at, p) })
		for _, w := range a.wipes[first:] {
			if w.at+1 >= s.to {
				break
			} else if w.isPad || calls {
				a.crossed = append(a.crossed, w)
			}
		}
	}
	return a.crossed
}

// addEdit stores r before an instruction, at its even position, or reloads r after it, at its odd one.
func (a *Allocator) addEdit(at position, r mir.VReg) {
	if a.edits[a.editsAt[at]].value != r {
		a.edits = append(a.edits, edit{r, a.editsAt[at]})
		a.editsAt[at] = int32(len(a.edits) - 1)
	}
}

// sharedSlot is the first of 64 slots that is free for as long as w is held, or zero.
func (a *Allocator) sharedSlot(w *value) mir.Loc {
	used := uint64(0)
	for _, s := range w.allHeld {
		for _, o := range a.taken[s.from:s.to] {
			used |= o.slots
		}
	}
	n := bits.TrailingZeros64(^used)
	if n == 64 {
		return 0
	}
	for _, s := range w.allHeld {
		for p := s.from; p < s.to; p++ {
			a.taken[p].slots |= 1 << n
		}
	}
	a.f.Slots = max(a.f.Slots, n+1)
	return mir.Slot(n)
}

func (a *Allocator) freshSlot() mir.Loc {
	a.f.Slots++
	return mir.Slot(a.f.Slots - 1)
}
