package isel

import (
	"slices"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

const (
	logTrips    = 3  // a loop is taken to run eight times
	deepestLoop = 12 // deeper loops weigh no more, which keeps the weights finite
	leastShare  = 1.0 / 8
	coldShare   = 1.0 / 128
)

// estimateFrequencies weighs each block by its loops and by the branches that lead to it.
func (s *Selector) estimateFrequencies(loops *flow.Loops) {
	s.markCold()
	s.shares = mir.Cleared(s.shares, len(s.m.Blocks))
	share := s.shares
	share[0] = 1
	for _, b := range s.m.Blocks {
		own, from := min(max(share[b.ID], leastShare), 1), s.origins[b.ID].block
		var header *ir.Block
		if from != nil {
			header = loops.Header(from)
		}
		if share[b.ID] = own; header == from && from != nil {
			own = 1 // share keeps what enters the loop, for its exits
		}
		if b.Cold {
			own = coldShare
		}
		b.Freq = own * float32(int64(1)<<(logTrips*min(b.LoopDepth, deepestLoop)))
		s.passOn(b, own, header, share)
	}
}

// passOn divides b's share among the successors that stay in its loop. An exit gets what entered the loop.
func (s *Selector) passOn(b *mir.Block, own float32, header *ir.Block, share []float32) {
	if from := s.origins[b.ID].block; from != nil && from.Term().Op == ir.OpGuard && from.Region.HasFinally() {
		share[s.m.Regions[from.Region.ID].Body.ID] = own
	}
	staying := 0
	for _, next := range s.normalSuccs(b) {
		if !next.Cold && next.LoopDepth >= b.LoopDepth {
			staying++
		}
	}
	for _, next := range s.normalSuccs(b) {
		if next.ID <= b.ID || next.Cold {
			continue
		}
		if next.LoopDepth < b.LoopDepth && header != nil {
			share[next.ID] = share[s.blocks[header.ID].ID]
		} else {
			share[next.ID] += own / float32(max(staying, 1))
		}
	}
}

// normalSuccs steps over finallys, so that the estimate does not depend on the encoding.
func (s *Selector) normalSuccs(b *mir.Block) []*mir.Block {
	if b.Continuation != nil {
		s.only[0] = b.Continuation
		return s.only[:]
	} else if s.origins[b.ID].unwinds != nil {
		return nil
	}
	return b.Targets
}

func (s *Selector) callsRare(b *mir.Block) bool {
	from := s.origins[b.ID].block
	return from != nil && slices.ContainsFunc(from.Values, func(v *ir.Value) bool { return v.Op == ir.OpCall && v.Sym.(*ir.Func).Rare })
}

// markCold finds the blocks that run only when something is thrown or is about to be, and the
// arms of branches that call a rare function.
func (s *Selector) markCold() {
	doomed := make([]bool, len(s.m.Blocks))
	for _, b := range slices.Backward(s.m.Blocks) {
		b.Cold = true
		if from := s.origins[b.ID].block; from != nil && (from.Term().Op == ir.OpThrow || from.Term().Op == ir.OpUnreachable) {
			doomed[b.ID] = true
		} else if next := s.normalSuccs(b); len(next) > 0 {
			doomed[b.ID] = !slices.ContainsFunc(next, func(n *mir.Block) bool { return !doomed[n.ID] })
		}
	}
	s.m.Blocks[0].Cold = false
	for work := []*mir.Block{s.m.Blocks[0]}; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		warm := func(next *mir.Block) {
			if next.Cold && (doomed[b.ID] || !doomed[next.ID]) && (len(b.Targets) == 1 || !s.callsRare(next)) {
				next.Cold, work = false, append(work, next)
			}
		}
		for _, next := range s.normalSuccs(b) {
			warm(next)
		}
		if b.Continuation != nil {
			warm(b.Targets[0])
		}
	}
}
