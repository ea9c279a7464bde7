package regalloc

import (
	"iter"
	"math/bits"

	"ehlab/pipeline/internal/backend/mir"
)

// lifetimes turns a batch's marks on blocks into spans. It sweeps through the blocks in order, and
// does work for a value only where that becomes live or stops being so.
type lifetimes struct {
	live, held spanBuilder
	// trys holds the trys around the current block in which some value is held, innermost last.
	trys []openTry
}

type openTry struct {
	end    int32    // in the order
	values valueSet // with those of the trys around it
}

// spanBuilder collects the spans of each value of a batch.
type spanBuilder struct {
	open  valueSet // the values whose last span has no end yet
	spans [64][]span
}

// members yields the index of each value in s.
func (s valueSet) members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for s != 0 && yield(bits.TrailingZeros64(uint64(s))) {
			s &= s - 1
		}
	}
}

func (s valueSet) has(i int) bool { return s>>i&1 != 0 }

func (b *spanBuilder) start(i int, at position) {
	b.open |= 1 << i
	b.spans[i] = append(b.spans[i], span{from: at})
}

func (b *spanBuilder) stop(i int, at position) {
	b.open &^= 1 << i
	b.spans[i][len(b.spans[i])-1].to = at
}

// become leaves just values open from a position on.
func (b *spanBuilder) become(values valueSet, at position) {
	for i := range (b.open &^ values).members() {
		b.stop(i, at)
	}
	for i := range (values &^ b.open).members() {
		b.start(i, at)
	}
}

func (a *Allocator) collectLifetimes() {
	for i, r := range a.batch {
		a.live.spans[i] = a.live.spans[i][:0]
		a.held.spans[i] = a.held.spans[i][:0]
		a.values[r].cursor = a.values[r].firstUse
	}
	for i := a.low; i <= a.high; i++ {
		b := a.order[i]
		info := a.info(b)
		if z := info.zone; z != nil {
			info.liveIn |= z.live
			info.liveOut |= z.live
			if !z.touched {
				i = z.to - 1 // its first block stands for all
			}
			if i == z.to-1 || i == a.high {
				z.live = 0
				z.touched = false
			}
		}
		a.sweepLive(b)
		a.sweepHeld(b)
		info.batchMarks = batchMarks{}
	}
	end := a.info(a.order[a.high]).span.to
	a.live.become(0, end)
	a.held.become(0, end)
	a.trys = a.trys[:0]
	for i, r := range a.batch {
		a.keepLifetime(i, &a.values[r])
	}
}

func (a *Allocator) sweepLive(b *mir.Block) {
	info := a.info(b)
	a.live.become(info.liveIn, info.span.from)
	for i := range info.defines.members() {
		a.live.start(i, a.values[a.batch[i]].def)
	}
	for i := range (a.live.open &^ info.liveOut).members() {
		v := &a.values[a.batch[i]]
		until := a.lastUseIn(v, info)
		if info.liveAtThrow.has(i) && until <= info.throwsAt+1 {
			until = info.throwsAt + 1
			v.callFreq += a.callsIn(span{info.throwsAt, info.throwsAt + 2})
		}
		a.live.stop(i, until)
	}
}

// lastUseIn is where v stops being needed in a block that it is not live out of.
func (a *Allocator) lastUseIn(v *value, block *blockInfo) position {
	until := block.span.from + 1
	if v.def >= block.span.from && v.def < block.span.to {
		until = v.def + 1
	}
	for ; v.cursor != 0 && a.uses[v.cursor].until <= block.span.to; v.cursor = a.uses[v.cursor].next {
		if u := a.uses[v.cursor].until; u > block.span.from {
			until = max(until, u)
		}
	}
	return until
}

func (a *Allocator) sweepHeld(b *mir.Block) {
	info := a.info(b)
	for len(a.trys) > 0 && a.trys[len(a.trys)-1].end <= info.index {
		a.trys = a.trys[:len(a.trys)-1]
	}
	values := info.heldInTry
	if len(a.trys) > 0 {
		values |= a.trys[len(a.trys)-1].values
	}
	if info.heldInTry != 0 {
		a.trys = append(a.trys, openTry{info.tryEnd, values})
	}
	liveThroughout := info.liveIn & info.liveOut
	a.held.become(values&^liveThroughout, info.span.from)
}

func (a *Allocator) keepLifetime(i int, v *value) {
	v.pinned = a.pinned.has(i)
	v.inFilter = a.inFilter.has(i)
	v.lands = a.lands.has(i)
	v.passesFinally = a.passesFinally.has(i)
	v.live = a.keep(a.live.spans[i]...)
	v.held = v.live
	if len(a.held.spans[i]) > 0 {
		a.held.spans[i] = append(a.held.spans[i], v.live...)
		v.held = a.keep(normalize(a.held.spans[i])...)
	}
	for _, s := range v.live {
		v.callFreq += a.callsIn(s)
	}
}
