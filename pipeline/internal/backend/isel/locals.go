package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// layOutLocals puts the smallest first, where offsets are shortest, in an order that owes nothing to
// the graph. On entry localAt is nonzero for the locals that are used.
func (s *Selector) layOutLocals() {
	const wordBytes = 8
	for _, l := range s.f.Locals {
		if l.Size <= wordBytes && s.localAt[l.ID] != 0 {
			s.localAt[l.ID] = s.reserve(l.Size)
		}
	}
	for _, r := range s.f.Regions {
		if r.Handlers[0].IsCleanup() {
			s.regionAt[r.ID] = s.reserve(2 * wordBytes) // see regionSlots
		}
	}
	for _, l := range s.f.Locals {
		if l.Size > wordBytes && s.localAt[l.ID] != 0 {
			s.localAt[l.ID] = s.reserve(l.Size)
		}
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
