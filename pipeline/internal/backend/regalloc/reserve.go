package regalloc

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// reservations is the state of the first round, which gives webs registers for their whole lifetimes.
type reservations struct {
	// registers holds the reserved ones in its low half. Its high half holds those that are wanted
	// by webs that may not have had their turn yet.
	registers occupancy
	// The registers on offer.
	general, floats mir.RegSet
	queue           []queued
	// owners lists, by register, the spans of the values that keep it from block to block, in order.
	owners [mir.Scratch][]tenure
}

// tenure is a span in which a value has a register reserved.
type tenure struct {
	span
	value mir.VReg
}

// offerOrder says which registers remain when few are allowed. The first four suffice for any instruction.
var offerOrder = [...]mir.Loc{
	mir.RAX, mir.RCX, mir.RDX, mir.RBX, mir.RSI, mir.RDI, mir.RBP, mir.R12,
	mir.R8, mir.R9, mir.R10, mir.R11, mir.R13, mir.R14, mir.R15,
}

const (
	// saveCost is a push and a pop at each call of the function. They are shorter than a store and
	// a reload, and so win a tie.
	saveCost = 1.9
	// maxWantedSpan bounds the spans over which a web asks others to leave it a register.
	maxWantedSpan = 256
)

func (a *Allocator) offer() {
	n := len(offerOrder)
	if a.options.Registers != 0 {
		n = min(max(a.options.Registers, MinRegisters), n)
	}
	a.general, a.floats = 0, 0
	for i, reg := range offerOrder[:n] {
		a.general |= reg.Set()
		a.floats |= (mir.XMM0 + mir.Loc(i)).Set()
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

// reservedDuring is the registers that are reserved, or destroyed by an instruction, somewhere in spans.
func (a *Allocator) reservedDuring(spans ...span) mir.RegSet {
	return mir.RegSet(a.registers.during(spans...))
}

// queued is a web with its priority. As numbers, they sort by falling priority and then by leader:
// positive floats are ordered as their bits are.
type queued uint64

func enqueue(leader mir.VReg, priority float32) queued {
	return queued(^math.Float32bits(priority))<<32 | queued(leader)
}

func (q queued) leader() mir.VReg { return mir.VReg(uint32(q)) }

// reserveRegisters takes the webs in order of their weight, discounted for the room they take.
func (a *Allocator) reserveRegisters() {
	a.offer()
	a.queue = a.queue[:0]
	for _, r := range a.defined {
		if w := &a.values[r]; w.leader == r && w.remake == nil {
			a.queue = append(a.queue, enqueue(r, a.weigh(w)))
		}
	}
	slices.Sort(a.queue)
	for _, q := range a.queue {
		a.reserve(&a.values[q.leader()])
	}
	a.listOwners()
}

// weigh gives w's priority, and announces the register that it would like.
func (a *Allocator) weigh(w *value) float32 {
	for m := range a.membersOf(w) {
		w.cost += m.weight
		w.hint = cmp.Or(w.hint, m.hint)
	}
	length := position(0)
	for _, s := range w.allLive {
		length += s.to - s.from
		if w.hint != 0 && w.callFreq < 1 && s.to-s.from <= maxWantedSpan {
			a.registers.add(s, uint64(w.hint.Set())<<32)
		}
	}
	return w.cost / float32(bits.Len32(uint32(length)))
}

// reserve gives w the register that costs least, unless doing without would cost no more.
func (a *Allocator) reserve(w *value) {
	seen := a.registers.during(w.allLive...)
	wanted := mir.RegSet(seen >> 32)
	free := a.classOf(w.leader) &^ mir.RegSet(seen)
	calleeSaved, callerSaved, pinned := a.homeCosts(w)
	if pinned && !a.f.UnwinderClobbers {
		free &^= mir.CalleeSaved & a.reservedDuring(w.allHeld...)
	}
	if free&mir.CallerSaved != 0 && callerSaved == 0 && calleeSaved == 0 {
		// It crosses no call, as most webs do. Any register will do that needs no saving.
		a.grant(w, a.prefer(w, free&(mir.CallerSaved|a.saved()), wanted))
		return
	}
	options := [...]struct {
		regs mir.RegSet
		cost float32
	}{
		{free & mir.CallerSaved, callerSaved},
		{free & a.saved(), calleeSaved},
		{a.nextToSave(free), calleeSaved + saveCost},
	}
	var choice mir.RegSet
	var least float32
	for _, o := range options {
		switch {
		case o.regs == 0 || o.cost > 0 && o.cost >= w.cost:
		case choice == 0 || o.cost < least:
			choice = o.regs
			least = o.cost
		case o.cost == least:
			choice |= o.regs
		}
	}
	if choice != 0 {
		a.grant(w, a.prefer(w, choice, wanted))
	}
}

// grant reserves reg for w.
func (a *Allocator) grant(w *value, reg mir.Loc) {
	w.reg = reg
	a.f.Used |= w.reg.Set()
	spans := w.allLive
	if !a.f.LostAtLanding().Has(w.reg) {
		spans = w.allHeld
	}
	for _, s := range spans {
		a.registers.add(s, uint64(w.reg.Set()))
	}
}

// homeCosts estimates the stores and reloads that w needs in each kind of register, and reports
// whether it is pinned anywhere.
func (a *Allocator) homeCosts(w *value) (calleeSaved, callerSaved float32, pinned bool) {
	for m := range a.membersOf(w) {
		departures := m.callFreq
		if m.pinned {
			pinned = true
			departures += a.pinFreq
		}
		switch {
		case m.inFilter || m.pinned && a.f.UnwinderClobbers:
			calleeSaved += min(m.block.Freq, a.pinFreq)
		case m.lands && a.f.UnwinderClobbers:
			calleeSaved += min(m.block.Freq, m.callFreq)
		}
		callerSaved += min(m.block.Freq, departures) + m.callFreq
	}
	return calleeSaved, callerSaved, pinned
}

// saved is the callee-saved registers that the prologue already pushes.
func (a *Allocator) saved() (regs mir.RegSet) {
	for i := 0; a.f.Used&mir.CalleeSaved&^regs != 0; i++ {
		regs |= mir.SaveOrder[i].Set()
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
	var best mir.Loc
	var bestFreq float32
	if choice.Has(w.hint) {
		best = w.hint
		bestFreq = w.block.Freq
	}
	for m := range a.membersOf(w) {
		for i := m.firstAffinity; i != 0; i = a.affinities[i].next {
			other := a.webOf(a.affinities[i].other)
			reg := other.reg
			freq := a.affinities[i].freq
			if reg == 0 && other.callFreq < 1 {
				reg = other.hint
				freq /= 2
			}
			if choice.Has(reg) && freq > bestFreq {
				best = reg
				bestFreq = freq
			}
		}
	}
	if best != 0 {
		return best
	}
	return cmp.Or(choice&mir.CallerSaved&^wanted, choice&^wanted, choice).First()
}

func (a *Allocator) listOwners() {
	for reg := range a.owners {
		a.owners[reg] = a.owners[reg][:0]
	}
	for _, r := range a.crossing {
		if reg := a.webOf(r).reg; reg != 0 {
			for _, s := range a.values[r].live {
				a.owners[reg] = append(a.owners[reg], tenure{s, r})
			}
		}
	}
	for reg := range each(a.f.Used) {
		slices.SortFunc(a.owners[reg], func(x, y tenure) int { return cmp.Compare(x.from, y.from) })
	}
}

// ownerAt is the value from another block that is live at p and has reg reserved; zero if there is none.
func (a *Allocator) ownerAt(reg mir.Loc, p position) tenure {
	tenures := a.owners[reg]
	i, found := slices.BinarySearchFunc(tenures, p, func(t tenure, p position) int { return int(t.from - p) })
	if found {
		return tenures[i]
	}
	if i > 0 && p < tenures[i-1].to {
		return tenures[i-1]
	}
	return tenure{}
}
