package regalloc

import (
	"math"
	"math/bits"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

type assignment struct {
	taken []occupancy // by position
	// The registers on offer.
	general, floats mir.RegSet
	queue           []uint64
	// passing lists, for each run of bucketSize positions, the webs that are live in it. It is
	// built at the first eviction.
	passing [][]mir.VReg
}

type occupancy struct {
	busy mir.RegSet
	// wanted registers are hinted at by webs that may not have had their turn yet.
	wanted mir.RegSet
	slots  uint64 // the shared slots in use
}

// offerOrder says which registers remain when few are allowed. The first four suffice for any instruction.
var offerOrder = [...]mir.Loc{
	mir.RAX, mir.RCX, mir.RDX, mir.RBX, mir.RSI, mir.RDI, mir.RBP, mir.R12,
	mir.R8, mir.R9, mir.R10, mir.R11, mir.R13, mir.R14, mir.R15,
}

// saveCost is a push and a pop at each call of the function.
const saveCost = 2

func (a *Allocator) offer(registers int) {
	n := len(offerOrder)
	if registers != 0 {
		n = min(max(registers, MinRegisters), n)
	}
	a.general, a.floats = 0, (mir.XMM0+mir.Loc(n)).Set()-mir.XMM0.Set()
	for _, reg := range offerOrder[:n] {
		a.general |= reg.Set()
	}
	if a.f.FramePointer {
		a.general &^= mir.RBP.Set()
		a.f.Used = mir.RBP.Set()
	}
}

func (a *Allocator) classOf(r mir.VReg) mir.RegSet {
	if a.f.Types[r].IsFloat() {
		return a.floats
	}
	return a.general
}

// assignRegisters takes the webs in order of their weight, discounted for the room they take.
func (a *Allocator) assignRegisters(registers int) {
	a.offer(registers)
	a.queue, a.passing = a.queue[:0], nil
	for r := range a.values {
		w := &a.values[r]
		if w.block == nil || w.leader != mir.VReg(r) {
			continue
		}
		for m := range a.membersOf(w) {
			if w.cost += m.weight; w.hint == 0 {
				w.hint = m.hint
			}
		}
		length := position(0)
		for _, s := range w.allLive {
			length += s.to - s.from
			for p := s.from; w.hint != 0 && w.callFreq < 1 && p < s.to; p++ {
				a.taken[p].wanted |= w.hint.Set()
			}
		}
		priority := w.cost / float32(bits.Len32(uint32(length)))
		a.queue = append(a.queue, uint64(^math.Float32bits(priority))<<32|uint64(r))
	}
	slices.Sort(a.queue)
	for _, key := range a.queue {
		a.assign(&a.values[uint32(key)])
	}
}

// assign gives w the register that costs least, unless its home would cost no more.
func (a *Allocator) assign(w *value) {
	var seen occupancy
	for _, s := range w.allLive {
		for _, o := range a.taken[s.from:s.to] {
			seen.busy, seen.wanted = seen.busy|o.busy, seen.wanted|o.wanted
		}
	}
	free := a.classOf(w.leader) &^ seen.busy
	kept, wiped := a.homeCosts(w)
	best, choice := w.cost+1e-6, mir.RegSet(0)
	for _, option := range [...]struct {
		regs mir.RegSet
		cost float32
	}{{free & mir.CallerSaved, wiped}, {free & a.saved(), kept}, {a.nextToSave(free), kept + saveCost}} {
		if option.regs != 0 && option.cost < best && (option.cost == 0 || option.cost < w.cost) {
			best, choice = option.cost, option.regs
		} else if option.cost == best && choice != 0 {
			choice |= option.regs
		}
	}
	if choice != 0 {
		w.reg = a.prefer(w, choice, seen.wanted)
		a.occupy(w.reg, w.allLive...)
	}
}

// homeCosts estimates the stores and reloads that w needs in a register that calls keep, and in one that they wipe.
func (a *Allocator) homeCosts(w *value) (kept, wiped float32) {
	for m := range a.membersOf(w) {
		kept += min(m.block.Freq, m.guardFreq)
		wiped += min(m.block.Freq, m.guardFreq+m.callFreq) + m.callFreq
	}
	return kept, wiped
}

// saved is the callee-saved registers that the prologue already pushes.
func (a *Allocator) saved() (regs mir.RegSet) {
	for _, reg := range mir.SaveOrder[:a.f.SavedCount()] {
		regs |= reg.Set()
	}
	return regs
}

func (a *Allocator) nextToSave(free mir.RegSet) mir.RegSet {
	for _, reg := range mir.SaveOrder[a.f.SavedCount():] {
		if free.Has(reg) {
			return reg.Set()
		}
	}
	return 0
}

// prefer picks, of registers that cost the same, the one that saves the most frequent move.
func (a *Allocator) prefer(w *value, choice, wanted mir.RegSet) mir.Loc {
	best, bestFreq := mir.Loc(0), float32(0)
	if choice.Has(w.hint) {
		best, bestFreq = w.hint, w.block.Freq
	}
	for m := range a.membersOf(w) {
		for i := m.firstBond; i != 0; i = a.bonds[i].next {
			other := a.webOf(a.bonds[i].other)
			reg, freq := other.reg, a.bonds[i].freq
			if reg == 0 && other.callFreq < 1 {
				reg, freq = other.hint, freq/2
			}
			if choice.Has(reg) && freq > bestFreq {
				best, bestFreq = reg, freq
			}
		}
	}
	if best != 0 {
		return best
	}
	for _, regs := range [...]mir.RegSet{choice & mir.CallerSaved &^ wanted, choice &^ wanted} {
		if regs != 0 {
			return regs.First()
		}
	}
	return choice.First()
}

func (a *Allocator) occupy(reg mir.Loc, spans ...span) {
	a.f.Used |= reg.Set()
	for _, s := range spans {
		for p := s.from; p < s.to; p++ {
			a.taken[p].busy |= reg.Set()
		}
	}
}
