package regalloc

import (
	"math/bits"

	"ehlab/pipeline/internal/backend/mir"
)

// placeSources gives each source a register, or lets it be read in its home.
func (a *Allocator) placeSources(in *mir.Inst) {
	var taken mir.RegSet
	if !destroysCallerSaved(in) && in.Op != mir.Pad {
		taken = in.Op.Clobbers()
		for reg := range each(taken & a.now.occupied) {
			a.evict(reg)
		}
	}
	target := a.clearWayForResult(in)
	// Most sources are in registers already.
	if !in.HasSources() || a.noteRegisters(in) {
		return
	}
	a.reloadOwners(in)
	a.reloadGuests(in, taken, target)
	for i := range in.Src {
		if src := &in.Src[i]; src.V != 0 {
			src.Loc = a.whereIs(src.V)
		}
	}
}

func (a *Allocator) isAway(r mir.VReg) bool { return r != 0 && a.values[r].in == 0 }

// noteRegisters gives the sources of in their registers, and reports whether each has one.
func (a *Allocator) noteRegisters(in *mir.Inst) (all bool) {
	for i := range in.Src {
		if src := &in.Src[i]; src.V != 0 {
			src.Loc = a.values[src.V].in
			if src.Loc == 0 {
				return false
			}
		}
	}
	return true
}

// reloadOwners comes first, since it may take a register from a guest. A last use outside loops
// reads the home, if it can.
func (a *Allocator) reloadOwners(in *mir.Inst) {
	for _, src := range in.Src {
		if !a.isAway(src.V) || a.webOf(src.V).reg == 0 {
			continue
		}
		if a.needsRegister(in, src.V) || a.options.WholeRanges || a.block.LoopDepth > 0 || a.isUsedSoon(src.V, a.at+1) {
			a.reload(src.V, a.webOf(src.V).reg)
		}
	}
}

// reloadGuests finds registers, outside taken, for the sources that must have one. Then it gives
// spare ones to those that will soon be used again. target is the result's register, if it is known.
func (a *Allocator) reloadGuests(in *mir.Inst, taken mir.RegSet, target mir.Loc) {
	for _, src := range in.Src {
		taken |= a.values[src.V].in.Set()
	}
	for _, src := range in.Src {
		if !a.isAway(src.V) || !a.needsRegister(in, src.V) {
			continue
		}
		avoid := taken
		if isReadLate(in, src.V) {
			avoid |= target.Set()
		}
		if first := in.Src[mir.A].V; !a.hasRoom(src.V, avoid) && first != 0 && !a.needsRegister(in, first) {
			avoid &^= a.values[first].in.Set() &^ target.Set() // it is then read from its home
		}
		reg := a.guestRegister(src.V, a.at, avoid, target)
		a.reload(src.V, reg)
		taken |= reg.Set()
	}
	for _, src := range in.Src {
		if !a.isAway(src.V) || a.options.WholeRanges || !a.isUsedSoon(src.V, a.at+1) {
			continue
		}
		avoid := taken | a.reservedDuring(span{a.at, a.at + 2})
		if spare := a.spareRegisters(src.V, a.at, avoid); bits.OnesCount32(uint32(spare)) > 1 {
			a.reload(src.V, spare.First()) // one is left for the result
			taken |= spare.First().Set()
		}
	}
}

// hasRoom reports whether r can be given any register outside avoid. With the fewest registers, an
// address and a result can leave none for the other operand.
func (a *Allocator) hasRoom(r mir.VReg, avoid mir.RegSet) bool {
	return a.classOf(r)&mir.CallerSaved&^avoid != 0
}

// clearWayForResult gives the register that is reserved for in's result, or zero. A guest that is
// still needed leaves it first.
func (a *Allocator) clearWayForResult(in *mir.Inst) mir.Loc {
	if in.Dst.V == 0 {
		return 0
	}
	reg := a.webOf(in.Dst.V).reg
	if a.now.occupied.Has(reg) && isReadLate(in, a.now.holds[reg]) {
		a.evict(reg)
	}
	return reg
}

func isReadLate(in *mir.Inst, r mir.VReg) bool {
	for i, src := range in.Src {
		if src.V == r && in.Op.ReadsLate(i) {
			return true
		}
	}
	return false
}

// needsRegister reports whether in cannot read its source r from a slot.
func (a *Allocator) needsRegister(in *mir.Inst, r mir.VReg) bool {
	for i, src := range in.Src {
		if src.V == r && !in.Op.ReadsSlot(i) && (in.Op != mir.Cmp || a.readsOtherMemory(in)) {
			return true
		}
	}
	return false
}

// readsOtherMemory reports whether B is in memory, which bars A from being there too.
func (a *Allocator) readsOtherMemory(in *mir.Inst) bool {
	b := in.Src[mir.B].V
	return in.Area != mir.NoMemory || b != 0 && a.values[b].in == 0
}
