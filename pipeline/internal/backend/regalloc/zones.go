package regalloc

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// Zones are the fast path of liveness for huge functions; without them it walks every block.
//
// A zone is a long run of blocks that control enters only from the block before it, and from which
// alone it comes to the block after it. A value that is older than the zone and live after it is
// taken to be live in all of it, without a walk. So n values that are live across n regions do not
// cost n walks through each. Only large functions have zones.
type zone struct {
	// from and to delimit it in the order.
	from, to          int32
	hasPad, hasFilter bool

	// live holds the values of the batch that are live throughout. touched tells that some block
	// in it has marks of its own.
	live    valueSet
	touched bool
}

const (
	// zoneLength is the fewest blocks in a zone.
	zoneLength = 128
	// minZonedBlocks is the size from which a function is worth finding zones in.
	minZonedBlocks = 4 * zoneLength
)

// findZones ends a zone, if it can, where no edge from it passes the block after it. A value that
// came back along such an edge, as from the handler of a try that the end cuts, would walk the whole zone.
func (a *Allocator) findZones() {
	a.zones = a.zones[:0]
	if len(a.order) < minZonedBlocks || a.neverZones {
		return
	}
	for i, b := range a.order {
		for _, pred := range b.Preds {
			a.info(pred).latestSucc = int32(i)
		}
	}
	z := zone{from: 1}
	var latestPred, latestSucc int32
	for i, b := range a.order[1:] {
		index := int32(i + 1)
		first, last := a.predRange(b)
		latestPred = max(latestPred, last)
		isLongEnough := index-z.from >= zoneLength && latestPred < index && first >= z.from-1
		isGoodEnd := latestSucc <= index || index-z.from >= 2*zoneLength
		if isLongEnough && isGoodEnd && !b.IsLanding && a.info(b).leave == nil && a.info(b).finally == nil {
			z.to = index
			a.zones = append(a.zones, z)
		} else if first >= z.from-1 && first < index {
			z.hasPad = z.hasPad || isPad(b)
			z.hasFilter = z.hasFilter || isFilterPad(b)
			latestSucc = max(latestSucc, a.info(b).latestSucc)
			continue
		}
		z = zone{from: index + 1}
		latestPred, latestSucc = 0, 0
	}
	for i := range a.zones {
		z := &a.zones[i]
		for _, b := range a.order[z.from:z.to] {
			a.info(b).zone = z
		}
		a.info(a.order[z.to]).zoneBefore = z
	}
}

// predRange gives the first and last places in the order from which b is entered, by an edge or by
// a leave. If it is not, both are b's own.
func (a *Allocator) predRange(b *mir.Block) (first, last int32) {
	info := a.info(b)
	first = info.index
	if len(b.Preds) == 0 {
		return first, first
	}
	preds := b.Preds
	if info.finally != nil {
		preds = slices.Concat(preds, info.finally.Leaves)
	}
	if info.leave != nil {
		preds = slices.Concat(preds, []*mir.Block{info.leave})
	}
	for _, pred := range preds {
		first = min(first, a.info(pred).index)
		last = max(last, a.info(pred).index)
	}
	return first, last
}

// skipZone takes values that are live after z, and returns those that must still walk through it.
func (a *Allocator) skipZone(z *zone, values valueSet) valueSet {
	older := values & a.definedBefore(z.from-1)
	z.live |= older
	a.reachBottom(a.order[z.from-1], older)
	if z.hasPad {
		a.pinned |= older
		a.pinFreq = max(a.pinFreq, 1)
	}
	if z.hasFilter {
		a.inFilter |= older
	}
	return values &^ older
}
