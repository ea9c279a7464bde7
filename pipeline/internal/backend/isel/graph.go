package isel

import (
	"slices"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// origin says what a machine block stands for: an IR block, a split edge or an unwinding arm.
type origin struct {
	block   *ir.Block
	unwinds *ir.Region
	// The phis of feeds take their arguments at these indexes from the end of the block.
	feeds   *ir.Block
	indexes []int
}

func (s *Selector) buildGraph(loops *flow.Loops) {
	order := s.f.ReversePostorder()
	s.blockPool = mir.Cleared(s.blockPool, len(order))
	pool := s.blockPool
	var splits map[[2]*ir.Block]*mir.Block
	for i, b := range order {
		pool[i] = mir.Block{Scope: b.Scope, LoopDepth: int32(loops.Depth(b))}
		s.blocks[b.ID] = s.addBlock(&pool[i], origin{block: b})
		for _, succ := range b.RealSuccs() {
			if edge := [2]*ir.Block{b, succ}; len(b.RealSuccs()) > 1 && needsCopies(succ) && splits[edge] == nil {
				if splits == nil {
					splits = map[[2]*ir.Block]*mir.Block{}
				}
				depth := int32(min(loops.Depth(b), loops.Depth(succ)))
				splits[edge] = s.addBlock(&mir.Block{Scope: b.Scope, LoopDepth: depth, Preds: []*mir.Block{&pool[i]}}, origin{})
			}
		}
	}
	s.edgePool = slices.Grow(s.edgePool[:0], 3*len(order))
	for _, b := range order {
		s.edgePool = s.connect(b, splits, s.edgePool)
	}
	s.describeRegions(order)
}

// needsCopies is false for a block with one predecessor: its phis are copied at its start.
func needsCopies(b *ir.Block) bool { return len(b.Preds) > 1 && b.Values[0].Op == ir.OpPhi }

func (s *Selector) addBlock(b *mir.Block, from origin) *mir.Block {
	b.ID = int32(len(s.m.Blocks))
	s.m.Blocks, s.origins = append(s.m.Blocks, b), append(s.origins, from)
	return b
}

// connect fills in b's edges, taking their storage from the end of pool.
func (s *Selector) connect(b *ir.Block, splits map[[2]*ir.Block]*mir.Block, pool []*mir.Block) []*mir.Block {
	block, start := s.blocks[b.ID], len(pool)
	copies := needsCopies(b)
	for i, pred := range b.Preds {
		from := s.blocks[pred.ID]
		if copies && !pred.IsVirtualEdge(b) {
			if split := splits[[2]*ir.Block{pred, b}]; split != nil {
				from, split.Targets = split, []*mir.Block{block}
			}
			o := &s.origins[from.ID]
			o.feeds, o.indexes = b, append(o.indexes, i)
		}
		pool = append(pool, from)
	}
	block.Preds, start = pool[start:len(pool):len(pool)], len(pool)
	for _, succ := range b.RealSuccs() {
		if len(b.RealSuccs()) > 1 && needsCopies(succ) {
			pool = append(pool, splits[[2]*ir.Block{b, succ}])
		} else {
			pool = append(pool, s.blocks[succ.ID])
		}
	}
	block.Targets = pool[start:len(pool):len(pool)]
	if copies {
		for _, phi := range b.Phis() {
			block.Phis = append(block.Phis, mir.Phi{Dst: mir.Operand{V: s.result(phi)}, Args: make([]mir.VReg, len(b.Preds))})
		}
	}
	return pool
}

// describeRegions gives leaves and resumes the targets that they have on the machine, which are
// the same under every encoding.
func (s *Selector) describeRegions(order []*ir.Block) {
	if len(s.f.Regions) == 0 {
		return
	}
	for _, r := range s.f.Regions {
		region := &s.m.Regions[r.ID]
		region.Guard = s.blocks[r.Guard.ID]
		if r.HasFinally() {
			region.Body = s.blocks[r.FinallyBody().ID]
		}
		for _, h := range r.Handlers {
			s.m.Pads[h.ID] = s.blocks[h.Entry.ID]
			s.m.FramePointer = s.m.FramePointer || h.Kind == ir.ScopeFilter
		}
	}
	continues := make([]bool, s.f.NumBlocks())
	for _, b := range s.f.Blocks {
		if !b.LeavesThroughFinally() {
			continue
		}
		block, region := s.blocks[b.ID], &s.m.Regions[b.Scope.Region.ID]
		block.Targets[0], region.Leaves = region.Body, append(region.Leaves, block)
		if b.Continuation != nil {
			block.Continuation, continues[b.Continuation.ID] = s.blocks[b.Continuation.ID], true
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
	block, r := s.blocks[b.ID], b.Scope.Region
	s.m.Regions[r.ID].Resume = block
	if succs := b.RealSuccs(); len(succs) == 1 && !continues[succs[0].ID] {
		return
	}
	s.setDispatch(block, r, s.addBlock(&mir.Block{Scope: r.Outer}, origin{unwinds: r}))
}

// setDispatch lists the continuations in the order of their leaves' numbers, from 1.
func (s *Selector) setDispatch(block *mir.Block, r *ir.Region, unwindingArm *mir.Block) {
	block.Targets = []*mir.Block{unwindingArm}
	for _, leave := range s.m.Regions[r.ID].Leaves {
		if leave.Continuation != nil {
			block.Targets = append(block.Targets, leave.Continuation)
		}
	}
	s.origins[block.ID].unwinds = r
}
