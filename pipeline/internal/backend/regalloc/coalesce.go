package regalloc

import (
	"cmp"
	"iter"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// web is a set of values that share a reserved register and a home.
type web struct {
	allLive, allHeld []span
	members          int32
	reg, home        mir.Loc
	cost             float32 // of leaving it without a register

	needsHome bool
	// The estimated cost of storing it where it is defined, and of storing it where it leaves a register.
	eagerCost, lazyCost float32
	storesEagerly       bool
}

func (a *Allocator) webOf(r mir.VReg) *value { return &a.values[a.values[r].leader] }

type phiCopy struct {
	to, from mir.VReg
	freq     float32
}

// coalesce joins phis with their arguments, the most frequent copies first.
func (a *Allocator) coalesce() {
	for _, r := range a.defined {
		v := &a.values[r]
		v.allLive = v.live
		v.allHeld = v.held
		v.members = 1
	}
	a.findPhiCopies()
	slices.SortStableFunc(a.copies, func(x, y phiCopy) int { return cmp.Compare(y.freq, x.freq) })
	for _, c := range a.copies {
		x, y := a.webOf(c.to), a.webOf(c.from)
		switch {
		case x == y:
		case y.remake != nil:
			a.values[c.to].weight += c.freq
		case a.filterOf(x) == a.filterOf(y) && !overlap(x.allHeld, y.allHeld):
			a.join(x, y)
		default:
			a.relate(c.to, c.from, c.freq)
			a.values[c.to].weight += c.freq
			a.values[c.from].weight += c.freq
		}
	}
}

func (a *Allocator) findPhiCopies() {
	a.copies = a.copies[:0]
	for _, b := range a.order {
		info := a.info(b)
		if info.feeds == nil {
			continue
		}
		for _, phi := range info.feeds.Phis {
			a.copies = append(a.copies, phiCopy{phi.Dst.V, phi.Args[info.feedIndex], b.Freq})
		}
	}
}

// join moves the smaller web into the larger.
func (a *Allocator) join(x, y *value) {
	if x.members < y.members {
		x, y = y, x
	}
	if x.members == 1 { // its lists are still those of its one value
		x.allLive = a.keep(x.allLive...)
		x.allHeld = a.keep(x.allHeld...)
	}
	x.allLive = unite(x.allLive, y.allLive)
	x.allHeld = unite(x.allHeld, y.allHeld)
	x.members += y.members
	first := y.leader
	last := y
	for m := first; m != 0; m = last.nextMember {
		last = &a.values[m]
		last.leader = x.leader
	}
	last.nextMember = x.nextMember
	x.nextMember = first
}

// membersOf yields the values of w.
func (a *Allocator) membersOf(w *value) iter.Seq[*value] {
	return func(yield func(*value) bool) {
		for m := w.leader; m != 0 && yield(&a.values[m]); {
			m = a.values[m].nextMember
		}
	}
}
