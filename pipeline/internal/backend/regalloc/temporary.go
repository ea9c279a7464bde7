package regalloc

import (
	"fmt"
	"math"

	"ehlab/pipeline/internal/backend/mir"
)

const bucketSize = 128

// placeTemporaries finds a register for each operand that is spilled but cannot be used in its
// slot, and records it as the operand's Loc. An eviction spills another web, so it takes another round.
func (a *Allocator) placeTemporaries() {
	for again := true; again; {
		again = false
		for _, b := range a.order {
			at := a.blockSpans[b.ID].from
			for i := range b.Insts {
				at += 2
				again = a.placeFor(&b.Insts[i], at) || again
			}
		}
	}
}

// inSlot reports whether o is spilled and has no temporary.
func (a *Allocator) inSlot(o mir.Operand) bool {
	return o.V != 0 && o.Loc == 0 && a.webOf(o.V).reg == 0
}

func (a *Allocator) placeFor(in *mir.Inst, at position) (evicted bool) {
	for i := range in.Src {
		src := &in.Src[i]
		if !a.inSlot(*src) || in.Op.ReadsSlot(i) || in.Op == mir.Cmp && a.otherIsNotInMemory(in) {
			continue
		}
		need := span{at, at + 1}
		for j, other := range in.Src {
			if other.V == src.V {
				need.to = max(need.to, readUntil(in, j, at))
			}
		}
		reg, evicts := a.temporary(src.V, need, 0)
		for j := range in.Src {
			if in.Src[j].V == src.V {
				in.Src[j].Loc = reg
			}
		}
		evicted = evicted || evicts
	}
	if a.inSlot(in.Dst) && !a.updatesSlot(in) && in.Op != mir.Undef {
		tied := in.Src[mir.A].Loc
		if x := in.Src[mir.A].V; tied == 0 && x != 0 {
			tied = a.webOf(x).reg
		}
		var evicts bool
		in.Dst.Loc, evicts = a.temporary(in.Dst.V, span{at + 1, at + 2}, tied)
		evicted = evicted || evicts
	}
	return evicted
}

func (a *Allocator) otherIsNotInMemory(in *mir.Inst) bool {
	return in.Area == mir.NoMemory && !a.inSlot(in.Src[mir.B])
}

func (a *Allocator) updatesSlot(in *mir.Inst) bool {
	x := in.Src[mir.A]
	return in.Op.UpdatesSlot() && a.inSlot(x) && a.webOf(x.V) == a.webOf(in.Dst.V) && a.otherIsNotInMemory(in)
}

func (a *Allocator) temporary(r mir.VReg, need span, hint mir.Loc) (reg mir.Loc, evicted bool) {
	free := a.classOf(r) &^ (a.taken[need.from].busy | a.taken[need.to-1].busy)
	switch cheap := free & (mir.CallerSaved | a.saved()); {
	case cheap.Has(hint):
		reg = hint
	case cheap != 0:
		reg = cheap.First()
	case free != 0:
		reg = a.nextToSave(free).First()
	default:
		reg, evicted = a.evict(a.classOf(r), need), true
	}
	a.occupy(reg, need)
	return reg, evicted
}

// evict frees the register whose webs in need are cheapest to spill.
func (a *Allocator) evict(class mir.RegSet, need span) mir.Loc {
	var costs [mir.Scratch]float32
	var byWebs [2]mir.RegSet // at each end of need
	var inTheWay []*value
	for _, r := range a.websNear(need.from) {
		if w := &a.values[r]; class.Has(w.reg) && meets(w.allLive, need) {
			costs[w.reg] += w.cost
			inTheWay = append(inTheWay, w)
			for end, p := range [...]position{need.from, need.to - 1} {
				if meets(w.allLive, span{p, p + 1}) {
					byWebs[end] |= w.reg.Set()
				}
			}
		}
	}
	// What is busy but not by a web belongs to a temporary or to the instruction itself.
	candidates := class &^ (a.taken[need.from].busy &^ byWebs[0]) &^ (a.taken[need.to-1].busy &^ byWebs[1])
	best, least := mir.Loc(0), float32(math.Inf(1))
	for ; candidates != 0; candidates &= candidates - 1 {
		if reg := candidates.First(); costs[reg] < least {
			best, least = reg, costs[reg]
		}
	}
	if best == 0 {
		panic(fmt.Sprintf("an instruction needs more than the registers on offer, at position %d", need.from))
	}
	for _, w := range inTheWay {
		if w.reg == best {
			a.release(w)
		}
	}
	return best
}

func (a *Allocator) release(w *value) {
	for _, s := range w.allLive {
		for p := s.from; p < s.to; p++ {
			a.taken[p].busy &^= w.reg.Set()
		}
	}
	w.reg = 0
}

// websNear includes every web that has a register at the instruction that p belongs to.
func (a *Allocator) websNear(p position) []mir.VReg {
	if a.passing == nil {
		a.passing = make([][]mir.VReg, a.end/bucketSize+1)
		for r := range a.values {
			if w := &a.values[r]; w.reg != 0 {
				next := position(0)
				for _, s := range w.allLive {
					for next = max(next, s.from/bucketSize); next <= (s.to-1)/bucketSize; next++ {
						a.passing[next] = append(a.passing[next], mir.VReg(r))
					}
				}
			}
		}
	}
	return a.passing[p/bucketSize]
}
