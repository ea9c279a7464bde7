package regalloc

import (
	"cmp"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// web is a set of values that share a register and a home.
type web struct {
	allLive, allHeld []span
	members          int32
	reg, home        mir.Loc
	cost             float32 // of spilling it
}

func (a *Allocator) webOf(r mir.VReg) *value { return &a.values[a.values[r].leader] }

// place is where the values of a web are between instructions.
func (w *web) place() mir.Loc { return cmp.Or(w.reg, w.home) }

type phiCopy struct {
	to, from mir.VReg
	freq     float32
}

// coalesce joins phis with their arguments, the most frequent copies first.
func (a *Allocator) coalesce() {
	for r := range a.values {
		v := &a.values[r]
		v.web = web{allLive: v.live, allHeld: v.held, members: 1}
	}
	copies := a.copies[:0]
	for _, b := range a.f.Blocks {
		for _, phi := range b.Phis {
			for i, arg := range phi.Args {
				if arg != 0 {
					copies = append(copies, phiCopy{phi.Dst.V, arg, b.Preds[i].Freq})
				}
			}
		}
	}
	a.copies = copies
	slices.SortStableFunc(copies, func(x, y phiCopy) int { return cmp.Compare(y.freq, x.freq) })
	for _, c := range copies {
		x, y := a.webOf(c.to), a.webOf(c.from)
		if x == y {
			continue
		}
		if a.filterOf(x) == a.filterOf(y) && !overlap(x.allHeld, y.allHeld) {
			a.join(x, y)
			continue
		}
		a.bind(c.to, c.from, c.freq)
		a.values[c.to].weight += c.freq
		a.values[c.from].weight += c.freq
	}
}

// join moves the smaller web into the larger.
func (a *Allocator) join(x, y *value) {
	if x.members < y.members {
		x, y = y, x
	}
	if x.members == 1 { // its lists are still those of its one value
		x.allLive, x.allHeld = a.keep(x.allLive...), a.keep(x.allHeld...)
	}
	x.allLive, x.allHeld = unite(x.allLive, y.allLive), unite(x.allHeld, y.allHeld)
	x.members += y.members
	first, last := y.leader, y
	for m := first; m != 0; m = last.nextMember {
		last = &a.values[m]
		last.leader = x.leader
	}
	last.nextMember, x.nextMember = x.nextMember, first
}

// membersOf ranges over the values of w.
func (a *Allocator) membersOf(w *value) func(func(*value) bool) {
	return func(yield func(*value) bool) {
		for m := w.leader; m != 0 && yield(&a.values[m]); {
			m = a.values[m].nextMember
		}
	}
}
