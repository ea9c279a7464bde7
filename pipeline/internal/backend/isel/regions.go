package isel

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// describeRegions gives leaves and resumes the targets that they have on the machine, which are
// the same under every encoding.
func (s *Selector) describeRegions(order []*ir.Block) {
	if len(s.f.Regions) == 0 {
		return
	}
	for _, r := range s.f.Regions {
		if r.HasFinally() {
			s.m.Regions[r.ID].Body = s.blocks[r.FinallyBody().ID]
		}
		for _, h := range r.Handlers {
			if h.Entry != nil {
				s.m.Pads[h.ID] = s.blocks[h.Entry.ID]
			}
			s.m.FramePointer = s.m.FramePointer || h.Kind == ir.ScopeFilter
		}
	}
	continues := make([]bool, s.f.NumBlocks())
	for _, b := range s.f.Blocks {
		if !b.LeavesThroughFinally() {
			continue
		}
		block := s.blocks[b.ID]
		region := &s.m.Regions[b.Scope.Region.ID]
		block.Targets[0] = region.Body
		region.Leaves = append(region.Leaves, block)
		if b.Continuation != nil {
			block.Continuation = s.blocks[b.Continuation.ID]
			continues[b.Continuation.ID] = true
		}
	}
	for _, b := range order {
		if term := b.Term(); term.Op == ir.OpDispatch {
			s.setDispatch(s.blocks[b.ID], b.Region, s.blocks[b.Succs[0].ID])
		} else if term.Op == ir.OpResume && b.Scope.Kind != ir.ScopeFilter {
			s.describeResume(b, continues)
		}
	}
}

func (s *Selector) describeResume(b *ir.Block, continues []bool) {
	block := s.blocks[b.ID]
	r := b.Scope.Region
	s.m.Regions[r.ID].Resume = block
	switch succs := b.NormalSuccs(); {
	case len(succs) == 0 || continues[succs[0].ID]:
		s.setDispatch(block, r, s.addBlock(r.Outer, origin{unwinds: r}))
	case len(succs) > 1:
		s.setDispatch(block, r, s.blocks[succs[0].ID]) // the graph has the unwinding arm
	}
}

// setDispatch lists the continuations in the order of their leaves' numbers, from 1.
func (s *Selector) setDispatch(block *mir.Block, r *ir.Region, unwindingArm *mir.Block) {
	start := len(s.edgePool)
	s.edgePool = append(s.edgePool, unwindingArm)
	for _, leave := range s.m.Regions[r.ID].Leaves {
		if leave.Continuation != nil {
			s.edgePool = append(s.edgePool, leave.Continuation)
		}
	}
	block.Targets = s.pooled(start)
	s.origins[block.ID].unwinds = r
}
