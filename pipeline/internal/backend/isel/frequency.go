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

// estimateFrequencies weighs each block by its loops and by the branches that lead to it. A block's
// share is how often it runs in one round of its innermost loop.
func (s *Selector) estimateFrequencies(loops *flow.Loops) {
	s.markCold()
	s.shares = mir.Cleared(s.shares, len(s.m.Blocks))
	s.shares[0] = 1
	for _, b := range s.m.Blocks {
		share := min(max(s.shares[b.ID], leastShare), 1)
		s.shares[b.ID] = share // a header's entry keeps what enters the loop, for its exits
		var header *ir.Block
		if from := s.origins[b.ID].block; from != nil {
			header = loops.Header(from)
			if header == from {
				share = 1
			}
		}
		if b.Cold {
			share = coldShare
		}
		b.Freq = share * float32(int64(1)<<(logTrips*min(b.LoopDepth, deepestLoop)))
		s.passToFinally(b, share)
		s.passOn(b, share, header)
	}
}

// passToFinally lets a finally run as often as its guard does or, without one, as its leaves do.
func (s *Selector) passToFinally(b *mir.Block, share float32) {
	from := s.origins[b.ID].block
	switch {
	case from == nil:
	case from.IsGuard() && from.Region.HasFinally():
		s.shares[s.m.Regions[from.Region.ID].Body.ID] = share
	case s.f.HasThrowEdges() && from.LeavesThroughFinally():
		s.shares[b.Targets[0].ID] += share
	}
}

// passOn divides b's share among the successors that stay in its loop. An exit gets what entered the loop.
func (s *Selector) passOn(b *mir.Block, share float32, header *ir.Block) {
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
			s.shares[next.ID] = s.shares[s.blocks[header.ID].ID]
		} else {
			s.shares[next.ID] += share / float32(max(staying, 1))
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

// callsRare looks at the whole line that starts with b.
func (s *Selector) callsRare(b *mir.Block) bool {
	isRareCall := func(v *ir.Value) bool { return v.Op == ir.OpCall && v.Sym.(*ir.Func).Rare }
	for from := s.origins[b.ID].block; from != nil; from = from.NextInLine() {
		if slices.ContainsFunc(from.Values, isRareCall) {
			return true
		}
	}
	return false
}

// findDoomed marks by ID the blocks from which every path throws.
func (s *Selector) findDoomed() []bool {
	doomed := make([]bool, len(s.m.Blocks))
	for _, b := range slices.Backward(s.m.Blocks) {
		from := s.origins[b.ID].block
		next := s.normalSuccs(b)
		if from != nil && slices.Contains([]ir.Op{ir.OpThrow, ir.OpRaise, ir.OpUnreachable}, from.Term().Op) {
			doomed[b.ID] = true
		} else if len(next) > 0 {
			doomed[b.ID] = !slices.ContainsFunc(next, func(n *mir.Block) bool { return !doomed[n.ID] })
		}
	}
	return doomed
}

// markCold finds the blocks that run only when something is thrown or is about to be, and the
// arms of branches that call a rare function. All others are reached from the entry without those.
func (s *Selector) markCold() {
	doomed := s.findDoomed()
	for _, b := range s.m.Blocks[1:] {
		b.Cold = true
	}
	for work := []*mir.Block{s.m.Blocks[0]}; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		warm := func(next *mir.Block) {
			if !next.Cold || doomed[next.ID] && !doomed[b.ID] || len(b.Targets) > 1 && s.callsRare(next) {
				return
			}
			next.Cold = false
			work = append(work, next)
		}
		for _, next := range s.normalSuccs(b) {
			warm(next)
		}
		if b.Continuation != nil {
			warm(b.Targets[0])
		}
	}
}
