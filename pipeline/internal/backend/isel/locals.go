package isel

import (
	"cmp"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// layOutLocals gives the offsets that fit a byte to the regions, and then to the locals that are used most for their size.
func (s *Selector) layOutLocals() {
	const wordBytes = 8
	for _, r := range s.f.Regions {
		if r.Handlers[0].IsCleanup() {
			s.regionAt[r.ID] = s.reserve(2 * wordBytes) // see regionSlots
		}
	}
	s.byUse = s.byUse[:0]
	for _, l := range s.f.Locals {
		if s.localUses[l.ID] > 0 {
			s.byUse = append(s.byUse, l)
		}
	}
	density := func(l *ir.Local) float32 { return float32(s.localUses[l.ID]) / float32(max(l.Size, wordBytes)) }
	slices.SortStableFunc(s.byUse, func(a, b *ir.Local) int { return cmp.Compare(density(b), density(a)) })
	for _, l := range s.byUse {
		s.localAt[l.ID] = s.reserve(l.Size)
	}
}

// reserve adds size bytes, rounded up to whole words, to the frame's locals. It returns their offset.
func (s *Selector) reserve(size int) int32 {
	at := s.m.LocalBytes
	s.m.LocalBytes += int32(size+7) &^ 7
	return at
}

func (s *Selector) localAddress(l *ir.Local) address {
	return address{area: mir.Locals, disp: s.localAt[l.ID]}
}

// regionSlots is the two words of a finally or fault: the continuation, then the exception in flight.
func (s *Selector) regionSlots(r *ir.Region) address {
	return address{area: mir.Locals, disp: s.regionAt[r.ID]}
}
