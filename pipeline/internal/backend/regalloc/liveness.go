package regalloc

import (
	"cmp"
	"slices"
	"sort"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/mir"
)

// liveness walks up the encoding's graph from the uses of 64 values at a time, one bit for each.
// A batch costs as much as the blocks that its values are live in, however many share them.
type liveness struct {
	// crossing lists the values that are used outside their own block, in the order of their definitions.
	crossing []mir.VReg
	batch    []mir.VReg
	// The batch has touched only the blocks from low to high in the order.
	low, high int32
	// waiting counts the blocks with values pending. None comes after latest in the order.
	waiting int
	latest  int32
	// stopAt is the body of the finally that values are being passed through, or nil.
	stopAt *mir.Block
	// passed holds the bodies of the finallys that values have to get through, the last in the order first.
	passed []*mir.Block
	zones  []zone
	// neverZones holds the plain walk to all functions, so that a test can compare the two.
	neverZones bool

	pinned, inFilter, lands, passesFinally valueSet
	// pinFreq is how often the most frequent virtual edge into a handler is passed.
	pinFreq float32

	lifetimes
}

// valueSet has a bit for each value of the batch.
type valueSet uint64

type blockLiveness struct {
	leave *mir.Block // the one that the block is the continuation of
	// finally is set on the body of one that leaves enter.
	finally *mir.Region
	// zone is the one that holds the block, and zoneBefore the one that it follows.
	zone, zoneBefore *zone
	// latestSucc is the place in the order of its last successor. Only findZones sets it.
	latestSucc int32

	batchMarks
}

type batchMarks struct {
	defines, liveIn, liveOut, liveAtThrow valueSet
	// pending is the part of liveIn that the predecessors have not been told of.
	pending valueSet
	// passing holds, on a finally's body, the values that only have to get through the finally.
	passing valueSet
	// heldInTry holds, on the first block of a try, what its handlers need. The try ends before tryEnd.
	heldInTry valueSet
	tryEnd    int32
}

func (a *Allocator) findLifetimes() {
	a.pinFreq = 0
	for i := range a.f.Regions {
		r := &a.f.Regions[i]
		for _, leave := range r.Leaves {
			a.info(r.Body).finally = r
			if leave.Continuation != nil {
				a.info(leave.Continuation).leave = leave
			}
		}
	}
	a.findZones()
	a.crossing = a.crossing[:0]
	for _, r := range a.defined {
		if v := &a.values[r]; v.remake == nil && !a.findLocalLifetime(v) {
			a.crossing = append(a.crossing, r)
		}
	}
	for rest := a.crossing; len(rest) > 0; rest = rest[len(a.batch):] {
		a.batch = rest[:min(len(rest), 64)]
		a.findBatchLifetimes()
	}
}

// findLocalLifetime reports whether v is used only in its own block.
func (a *Allocator) findLocalLifetime(v *value) bool {
	until := v.def + 1
	for u := v.firstUse; u != 0; u = a.uses[u].next {
		if a.uses[u].block != v.block.ID {
			return false
		}
		until = max(until, a.uses[u].until)
	}
	a.spans = append(a.spans, span{v.def, until})
	v.live = slices.Clip(a.spans[len(a.spans)-1:])
	v.held = v.live
	v.callFreq = a.callsIn(v.live[0])
	return true
}

func (a *Allocator) findBatchLifetimes() {
	a.low = a.info(a.values[a.batch[0]].block).index
	a.high = a.low
	a.latest = -1
	a.pinned, a.inFilter, a.lands, a.passesFinally = 0, 0, 0, 0
	for i, r := range a.batch {
		a.touch(a.values[r].block).defines |= 1 << i
	}
	for i, r := range a.batch {
		for u := a.values[r].firstUse; u != 0; u = a.uses[u].next {
			a.reachTop(a.f.Blocks[a.uses[u].block], 1<<i)
		}
	}
	a.propagate()
	// An outer finally comes first. What passes through it may then pass through those inside it.
	for len(a.passed) > 0 {
		body := a.passed[len(a.passed)-1]
		a.passed = a.passed[:len(a.passed)-1]
		a.passThrough(body)
	}
	a.collectLifetimes()
}

func (a *Allocator) touch(b *mir.Block) *blockInfo {
	info := a.info(b)
	a.low = min(a.low, info.index)
	a.high = max(a.high, info.index)
	if info.zone != nil {
		info.zone.touched = true
	}
	return info
}

// reachTop makes values live on entry to b, but for those that b defines.
func (a *Allocator) reachTop(b *mir.Block, values valueSet) {
	info := a.touch(b)
	added := values &^ info.defines &^ info.liveIn
	if added != 0 {
		if info.pending == 0 {
			a.waiting++
		}
		info.liveIn |= added
		info.pending |= added
		a.latest = max(a.latest, info.index)
	}
}

func (a *Allocator) reachBottom(b *mir.Block, values valueSet) {
	if values != 0 {
		a.info(b).liveOut |= values
		a.reachTop(b, values)
	}
}

// propagate takes the blocks from the last to the first, and starts again lower down after a back edge.
func (a *Allocator) propagate() {
	for a.waiting > 0 {
		b := a.order[a.latest]
		info := a.info(b)
		a.latest--
		if info.zone != nil && !info.zone.touched {
			a.latest = info.zone.from - 1
		}
		if info.pending != 0 {
			values := info.pending
			info.pending = 0
			a.waiting--
			a.stepBack(b, values)
		}
	}
	a.latest = -1
}

// stepBack passes values, which are live on entry to b, on to wherever control comes from.
func (a *Allocator) stepBack(b *mir.Block, values valueSet) {
	info := a.info(b)
	if info.zoneBefore != nil && a.stopAt == nil {
		values = a.skipZone(info.zoneBefore, values)
	}
	switch {
	case values == 0:
		return
	case b == a.stopAt:
		a.passesFinally |= values
		return
	case info.leave != nil:
		a.stepBackFromContinuation(b, values)
		return
	case info.finally != nil && len(b.Preds) == 1 && isPad(b.Preds[0]):
		// The leaves enter the finally by no edge.
		a.ledger.Ask(eh.HandlerLiveness, func() {
			for _, leave := range info.finally.Leaves {
				a.reachBottom(leave, values)
			}
		})
	case isPad(b) && b.Scope.Region.Guard != nil:
		a.holdThroughTry(b, values)
	}
	for _, pred := range b.Preds {
		if pred.Landing == b {
			a.reachThrow(pred, values)
		} else {
			a.reachBottom(pred, values)
		}
	}
}

func (a *Allocator) reachThrow(b *mir.Block, values valueSet) {
	a.info(b).liveAtThrow |= values
	a.reachTop(b, values)
	if b.Unwinds {
		a.lands |= values
	} else {
		a.pinned |= values
		a.pinFreq = max(a.pinFreq, b.Freq)
	}
}

// holdThroughTry keeps what a pad needs in its place, although by the edges it is dead in the try.
func (a *Allocator) holdThroughTry(pad *mir.Block, values valueSet) {
	try := &a.scopes[pad.Scope.Region.Try.ID]
	first := a.order[try.from]
	a.pinned |= values
	a.pinFreq = max(a.pinFreq, a.order[try.from-1].Freq)
	if isFilterPad(pad) {
		a.inFilter |= values
	}
	a.ledger.Ask(eh.HandlerLiveness, func() {
		info := a.touch(first)
		info.heldInTry |= values
		info.tryEnd = try.to
	})
}

// stepBackFromContinuation follows the edges from the leave, from the end of the finally, or both.
// Whichever the graph has, the machine comes from the leave and through the finally.
func (a *Allocator) stepBackFromContinuation(b *mir.Block, values valueSet) {
	leave := a.info(b).leave
	body := leave.Targets[0]
	switch {
	case len(b.Preds) == 2:
		a.stepBackAlongBoth(leave, body, values)
	case b.Preds[0] == leave:
		a.reachBottom(leave, values)
		a.askFinallyLiveness(body, values)
	case a.options.InexactPaths:
		a.reachBottom(b.Preds[0], values)
	default:
		older := values & a.definedBefore(a.info(body).index)
		a.reachBottom(b.Preds[0], values&^older)
		a.reachBottom(leave, older)
		a.passExactly(body, older)
	}
}

// stepBackAlongBoth takes a continuation with two edges. The one from the resume does not help a
// value that was born in the try.
func (a *Allocator) stepBackAlongBoth(leave, body *mir.Block, values valueSet) {
	resume := a.info(body).finally.Resume
	region := body.Scope.Region
	a.ledger.Apply(eh.ContinuationPhis)
	beforeTry := values & a.definedBefore(a.scopes[region.Try.ID].from)
	beforeFinally := values & a.definedBefore(a.scopes[body.Scope.ID].from)
	a.reachBottom(leave, beforeFinally)
	a.reachBottom(resume, values&^beforeFinally)
	a.askFinallyLiveness(body, beforeFinally&^beforeTry)
	if a.options.InexactPaths {
		a.reachBottom(resume, beforeTry)
	} else {
		a.passExactly(body, beforeTry)
	}
}

func (a *Allocator) askFinallyLiveness(body *mir.Block, values valueSet) {
	if values != 0 {
		a.ledger.Ask(eh.FinallyLiveness, func() { a.notePassing(body, values) })
	}
}

// passExactly is exact-paths. It keeps values that only pass through a finally from seeming live at
// its pad and at its other leaves.
func (a *Allocator) passExactly(body *mir.Block, values valueSet) {
	if values != 0 {
		a.ledger.Apply(eh.ExactPaths)
		a.notePassing(body, values)
	}
}

func (a *Allocator) notePassing(body *mir.Block, values valueSet) {
	a.touch(body).passing |= values
	i, listed := slices.BinarySearchFunc(a.passed, body, func(x, y *mir.Block) int { return cmp.Compare(a.info(y).index, a.info(x).index) })
	if !listed {
		a.passed = slices.Insert(a.passed, i, body)
	}
}

// passThrough makes values live from a finally's body to its end, and no further up.
func (a *Allocator) passThrough(body *mir.Block) {
	info := a.info(body)
	end := info.finally.Resume
	if end == nil {
		return
	}
	if end.Term().Op != mir.Dispatch {
		end = end.Targets[0]
	}
	a.stopAt = body
	a.reachBottom(end, info.passing)
	a.propagate()
	a.stopAt = nil
}

// definedBefore is the values of the batch that are defined before a place in the order.
func (a *Allocator) definedBefore(index int32) valueSet {
	from := a.info(a.order[index]).span.from
	n := sort.Search(len(a.batch), func(i int) bool { return a.values[a.batch[i]].def >= from })
	return 1<<n - 1
}
