package regalloc

import (
	"ehlab/pipeline/internal/backend/mir"
)

// blockPlacement is what the second round knows of a block.
type blockPlacement struct {
	// entry is the state that every way in must establish. It is valid once entered is set.
	entry   []resident
	entered bool
	// firstWay and lastWay are the ends of the list of the ways in that were met before the block.
	firstWay, lastWay int32
	// loopEnd is the end of the last block that jumps back to this one; zero if none does.
	loopEnd position
	// exit is the state at its end, if it leaves through a finally.
	exit []resident
	// closing holds the moves that come before its terminator.
	closing []move
}

// way is an edge that the machine can take, with the state at its start.
type way struct {
	from  *mir.Block
	state []resident
	next  int32
}

func (a *Allocator) findLoops() {
	for _, b := range a.order {
		for _, target := range b.Targets {
			if header := a.info(target); header.index <= a.info(b).index {
				header.loopEnd = a.info(b).span.to
			}
		}
	}
}

func (a *Allocator) leaveBlock(b *mir.Block) {
	if len(b.Targets) == 0 {
		return
	}
	state := a.putAside()
	a.info(b).exit = state
	for _, target := range b.Targets {
		a.leaveBy(target, state)
	}
}

// leaveBy notes a way from the current block to another. Several edges to one block are one way.
func (a *Allocator) leaveBy(to *mir.Block, state []resident) {
	info := a.info(to)
	if a.ways[info.lastWay].from == a.block {
		return
	}
	added := int32(len(a.ways))
	a.ways = append(a.ways, way{from: a.block, state: state})
	if info.firstWay == 0 {
		info.firstWay = added
	} else {
		a.ways[info.lastWay].next = added
	}
	info.lastWay = added
	if info.index <= a.info(a.block).index {
		a.resolve(a.ways[added], to)
	}
}

// enterBlock chooses b's state on entry, and makes the ways that have been met agree with it.
func (a *Allocator) enterBlock(b *mir.Block) {
	info := a.info(b)
	first := a.ways[info.firstWay]
	switch {
	case b.IsLanding || info.firstWay == 0:
		a.restore(a.landingState(b), a.at)
	case first.next == 0 && info.loopEnd == 0 && len(b.Phis) == 0:
		a.restore(first.state, a.at)
		a.trustEdgeFromLeave(info)
		return
	default:
		a.chooseEntry(b)
		info.entry = a.putAside()
		info.entered = true
	}
	for i := range b.Phis {
		b.Phis[i].Dst.Loc = a.whereIs(b.Phis[i].Dst.V)
	}
	for w := info.firstWay; w != 0; w = a.ways[w].next {
		a.resolve(a.ways[w], b)
	}
}

// trustEdgeFromLeave takes a value that is dead in a finally, and yet live after it, to be where
// its leave had it. That happens only if finally-liveness is off.
func (a *Allocator) trustEdgeFromLeave(continuation *blockInfo) {
	if continuation.leave == nil {
		return
	}
	dispatch := a.ways[continuation.firstWay].from
	for _, r := range a.info(continuation.leave).exit {
		if !a.now.occupied.Has(r.reg) && a.isLiveInto(r.value, a.block) && !a.isLiveOutOf(r.value, dispatch) {
			a.admit(r.value, r.reg, a.at, r.dirty)
		}
	}
}

func (a *Allocator) isLiveOutOf(r mir.VReg, b *mir.Block) bool {
	to := a.info(b).span.to
	return meets(a.values[r].live, span{to - 1, to})
}

// landingState is the state in which the unwinder enters b: each callee-saved register holds its
// owner, except in a filter or if the unwinder clobbers.
func (a *Allocator) landingState(b *mir.Block) []resident {
	info := a.info(b)
	if info.entered || a.f.UnwinderClobbers {
		return info.entry
	}
	start := len(a.residents)
	for reg := range each(mir.CalleeSaved & a.f.Used) {
		if owner := a.ownerAt(reg, info.span.from).value; owner != 0 && !isFilterPad(b) {
			a.residents = append(a.residents, resident{owner, reg, true})
		}
	}
	for _, phi := range b.Phis {
		if r := phi.Dst.V; a.isFixed(r) && a.ownerAt(a.webOf(r).reg, info.span.from).value != r {
			a.residents = append(a.residents, resident{r, a.webOf(r).reg, true})
		}
	}
	info.entry = a.residents[start:len(a.residents):len(a.residents)]
	info.entered = true
	return info.entry
}

// lostAtPad lists the values that have a register reserved and come into the pad b without it.
func (a *Allocator) lostAtPad(b *mir.Block) []resident {
	start := len(a.residents)
	for reg := range each(a.f.Used &^ a.now.occupied) {
		if owner := a.ownerAt(reg, a.at+1); owner.value != 0 && owner.from <= a.info(b).span.from {
			a.residents = append(a.residents, resident{value: owner.value, reg: reg})
		}
	}
	return a.residents[start:]
}

// chooseEntry sets the registers to the state in which a join is entered.
func (a *Allocator) chooseEntry(b *mir.Block) {
	info := a.info(b)
	total, hottest := a.countPresence(b)
	a.restore(nil, a.at)
	j := join{block: b, total: total}
	if info.loopEnd != 0 {
		j.loop = span{a.at, info.loopEnd}
		j.callsEachRound = a.callsIn(j.loop) >= b.Freq*3/4
	}
	// Reservations go first. Of the rest, the most frequent way has the first say.
	for _, phi := range b.Phis {
		a.considerOwner(phi.Dst.V, j)
	}
	for w := info.firstWay; w != 0; w = a.ways[w].next {
		for _, r := range a.ways[w].state {
			a.considerOwner(r.value, j)
		}
	}
	if j.loop.to != 0 && !j.callsEachRound {
		a.preload(j)
	}
	if !a.options.WholeRanges {
		a.considerGuests(hottest, j)
	}
	a.markDirty(b)
}

// join is what the choice of a block's residents goes by.
type join struct {
	block *mir.Block
	total float32 // the frequency of the ways in that have been met
	// loop is the span from a header to its last back edge, and otherwise empty.
	loop           span
	callsEachRound bool
}

// countPresence sums, for each value that is resident on some way into b, how often it is.
func (a *Allocator) countPresence(b *mir.Block) (total float32, hottest way) {
	info := a.info(b)
	for _, phi := range b.Phis {
		a.values[phi.Dst.V].present = 0
	}
	for w := info.firstWay; w != 0; w = a.ways[w].next {
		for _, r := range a.ways[w].state {
			a.values[r.value].present = 0
		}
	}
	for w := info.firstWay; w != 0; w = a.ways[w].next {
		way := a.ways[w]
		total += way.from.Freq
		if hottest.from == nil || way.from.Freq > hottest.from.Freq {
			hottest = way
		}
		for _, r := range way.state {
			if !a.isPhiOf(r.value, b) {
				a.values[r.value].present += way.from.Freq
			}
		}
		for _, phi := range b.Phis {
			if arg := a.argumentOf(phi, way.from); a.values[arg].remake != nil || find(way.state, arg).reg != 0 {
				a.values[phi.Dst.V].present += way.from.Freq
			}
		}
	}
	return total, hottest
}

func (a *Allocator) isPhiOf(r mir.VReg, b *mir.Block) bool {
	return a.values[r].def == a.info(b).span.from
}

// argumentOf is what phi takes from pred; zero if that is not among the block's predecessors.
func (a *Allocator) argumentOf(phi mir.Phi, pred *mir.Block) mir.VReg {
	if info := a.info(pred); info.feeds != nil {
		return phi.Args[info.feedIndex]
	}
	return 0
}

// find is r's entry in state, or the zero resident.
func find(state []resident, r mir.VReg) resident {
	for _, candidate := range state {
		if candidate.value == r {
			return candidate
		}
	}
	return resident{}
}

// deservesRegister reports whether r, which is live into a join, should be resident there.
func (a *Allocator) deservesRegister(r mir.VReg, j join) bool {
	present := a.values[r].present
	isOnEveryWay := present >= j.total*0.999
	switch {
	case j.callsEachRound:
		return a.nextUse(r, a.at) < j.loop.to && a.isUsedSoon(r, a.at) && (isOnEveryWay || a.isPhiOf(r, j.block))
	case j.loop.to != 0:
		return a.nextUse(r, a.at) < j.loop.to
	case isOnEveryWay:
		return true
	case a.isPhiOf(r, j.block):
		return present >= j.total/2 || a.isUsedSoon(r, a.at)
	}
	return present >= j.total*3/4 && (j.block.LoopDepth > 0 || a.isUsedSoon(r, a.at))
}

func (a *Allocator) considerOwner(r mir.VReg, j join) {
	reg := a.webOf(r).reg
	if reg == 0 || a.now.occupied.Has(reg) || !a.isLiveInto(r, j.block) {
		return
	}
	// A value that a loop without calls does not use may as well stay, if no guest wants its register.
	isIdle := j.loop.to != 0 && a.callsIn(j.loop) == 0 && a.values[r].present >= j.total*0.999
	if a.isFixed(r) || a.options.WholeRanges || isIdle || a.deservesRegister(r, j) {
		a.admit(r, reg, a.at, false)
	}
}

// maxScannedLoop bounds, in positions, the loops whose instructions are searched for what they use.
const maxScannedLoop = 600

// preload brings in, ahead of a loop, the values that it uses and that are in their homes.
func (a *Allocator) preload(j join) {
	for reg := range each(a.f.Used &^ a.now.occupied) {
		if owner := a.ownerAt(reg, a.at).value; owner != 0 && a.deservesRegister(owner, j) {
			a.admit(owner, reg, a.at, false)
		}
	}
	if a.options.WholeRanges || j.loop.to-j.loop.from > maxScannedLoop {
		return
	}
	for _, phi := range j.block.Phis {
		a.hostInLoop(phi.Dst.V, j)
	}
	for _, b := range a.order[a.info(j.block).index:] {
		if a.info(b).span.from >= j.loop.to {
			return
		}
		for i := 0; !b.Cold && i < len(b.Insts); i++ {
			for _, src := range b.Insts[i].Src {
				a.hostInLoop(src.V, j)
			}
		}
	}
}

// hostInLoop finds r a register that nothing else needs in the whole loop, if r has none reserved.
// It may be one whose owner the loop does not use. That value then spends the loop in its home.
func (a *Allocator) hostInLoop(r mir.VReg, j join) {
	if r == 0 || a.values[r].in != 0 || a.webOf(r).reg != 0 || !a.isLiveInto(r, j.block) {
		return
	}
	class := a.classOf(r) & a.usable
	if free := class &^ a.now.occupied &^ a.reservedDuring(j.loop); free != 0 {
		a.admit(r, free.First(), a.at, false)
		return
	}
	for reg := range each(class & mir.CallerSaved) {
		owner := a.ownerAt(reg, a.at)
		isLent := a.now.occupied.Has(reg) && a.now.holds[reg] != owner.value
		if owner.value == 0 || isLent || owner.to < j.loop.to || a.nextUse(owner.value, a.at) < j.loop.to {
			continue
		}
		a.release(reg)
		a.admit(r, reg, a.at, false)
		return
	}
}

// considerGuests lets the guests of the most frequent way stay where they are, and gives the phis
// without a reservation their arguments' registers.
func (a *Allocator) considerGuests(hottest way, j join) {
	reserved := a.reservedDuring(span{a.at, max(a.at+1, j.loop.to)})
	consider := func(r mir.VReg, reg mir.Loc) {
		isFree := reg != 0 && !(a.now.occupied | reserved).Has(reg)
		if isFree && a.values[r].in == 0 && a.webOf(r).reg == 0 && a.isLiveInto(r, j.block) && a.deservesRegister(r, j) {
			a.admit(r, reg, a.at, false)
		}
	}
	for _, r := range hottest.state {
		consider(r.value, r.reg)
	}
	for _, phi := range j.block.Phis {
		r := phi.Dst.V
		consider(r, find(hottest.state, a.argumentOf(phi, hottest.from)).reg)
		if spare := a.classOf(r) & a.usable &^ a.now.occupied &^ reserved; spare != 0 {
			consider(r, spare.First())
		}
	}
}

// markDirty spares the ways into b their stores: a value that is dirty on any of them is dirty in b.
func (a *Allocator) markDirty(b *mir.Block) {
	for reg := range each(a.now.occupied) {
		if r := a.now.holds[reg]; a.isFixed(r) || a.isPhiOf(r, b) {
			a.now.dirty |= reg.Set()
		}
	}
	for w := a.info(b).firstWay; w != 0; w = a.ways[w].next {
		for _, r := range a.ways[w].state {
			if r.dirty {
				a.now.dirty |= a.values[r.value].in.Set()
			}
		}
	}
}
