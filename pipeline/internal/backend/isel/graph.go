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
	line    *ir.Block // the first of block's line
	unwinds *ir.Region
	// The phis of feeds take their arguments at these indexes from the end of the block.
	feeds   *ir.Block
	indexes []int
}

// edge stands for all the edges from one block to another. They carry the same values.
type edge struct{ from, to *ir.Block }

// buildGraph makes a machine block for each IR block, and one for each edge whose copies have no
// other place to stand.
func (s *Selector) buildGraph(loops *flow.Loops) {
	order := s.f.ReversePostorder()
	s.blockPool = mir.Cleared(s.blockPool, len(order))
	s.splits = nil
	for i, b := range order {
		block := &s.blockPool[i]
		*block = mir.Block{Scope: b.Scope, LoopDepth: int32(loops.Depth(b)), IsLanding: b.IsPad()}
		s.blocks[b.ID] = s.addBlock(block, origin{block: b})
		for k := range b.RealSuccs() {
			if e := b.Out(k); needsOwnBlock(e) {
				s.split(e, loops)
			}
		}
	}
	s.edgePool = slices.Grow(s.edgePool[:0], 3*len(order))
	for _, b := range order {
		s.connectPreds(b)
		s.connectSuccs(b)
		s.declarePhis(b)
	}
	s.describeRegions(order)
}

// needsCopies is false for a block that the machine enters in one way: its phis are copied at its start.
func needsCopies(b *ir.Block) bool {
	if len(b.Preds) < 2 || b.Values[0].Op != ir.OpPhi {
		return false
	}
	return b.Preds[0].Continuation != b && b.Preds[1].Continuation != b
}

// needsOwnBlock reports whether the real edge e has copies that cannot end the block it leaves.
func needsOwnBlock(e ir.Edge) bool {
	isOnlyWayOn := e.Kind() == ir.EdgeNormal && len(e.From.NormalSuccs()) == 1 && e.From.Term().Op != ir.OpPick
	return !isOnlyWayOn && needsCopies(e.To())
}

func (s *Selector) split(e ir.Edge, loops *flow.Loops) {
	key := edge{e.From, e.To()}
	if s.splits[key] != nil {
		return
	}
	if s.splits == nil {
		s.splits = map[edge]*mir.Block{}
	}
	s.splits[key] = s.addBlock(&mir.Block{
		Scope:        e.From.Scope,
		LoopDepth:    int32(min(loops.Depth(e.From), loops.Depth(e.To()))),
		Preds:        []*mir.Block{s.blocks[e.From.ID]},
		OnUnwindEdge: e.IsThrow() && e.From.Term().Op != ir.OpPick,
	}, origin{})
}

func (s *Selector) addBlock(b *mir.Block, from origin) *mir.Block {
	s.origins = append(s.origins, from)
	return s.m.AddBlock(b)
}

// pooled cuts off the blocks that were added to the pool since start, as a list of their own.
func (s *Selector) pooled(start int) []*mir.Block {
	return slices.Clip(s.edgePool[start:])
}

func (s *Selector) connectPreds(b *ir.Block) {
	block := s.blocks[b.ID]
	copies := needsCopies(b)
	start := len(s.edgePool)
	for j, pred := range b.Preds {
		from := s.blocks[pred.ID]
		if copies && b.In(j).Kind() != ir.EdgeVirtual {
			if split := s.splits[edge{pred, b}]; split != nil {
				split.Targets = []*mir.Block{block}
				from = split
			}
			feeder := &s.origins[from.ID]
			feeder.feeds = b
			feeder.indexes = append(feeder.indexes, j)
		}
		s.edgePool = append(s.edgePool, from)
	}
	block.Preds = s.pooled(start)
}

// connectSuccs makes a pick's throw edge one of its targets: the machine jumps along it.
func (s *Selector) connectSuccs(b *ir.Block) {
	block := s.blocks[b.ID]
	targets := b.NormalSuccs()
	isPick := b.Term().Op == ir.OpPick
	if isPick {
		targets = b.RealSuccs()
	}
	if isPick || b.IsGuard() {
		block.Region = b.Region
	}
	start := len(s.edgePool)
	for k := range targets {
		s.edgePool = append(s.edgePool, s.targetOf(b.Out(k)))
	}
	block.Targets = s.pooled(start)
	if b.Landing() != nil && !isPick {
		block.Landing = s.targetOf(b.ThrowEdge())
		block.Unwinds = b.ThrowEdge().Kind() == ir.EdgeUnwind
		s.blocks[b.Landing().ID].IsLanding = true
	}
}

func (s *Selector) targetOf(e ir.Edge) *mir.Block {
	if s.splits != nil && needsCopies(e.To()) {
		if split := s.splits[edge{e.From, e.To()}]; split != nil {
			return split
		}
	}
	return s.blocks[e.To().ID]
}

func (s *Selector) declarePhis(b *ir.Block) {
	if !needsCopies(b) {
		return
	}
	block := s.blocks[b.ID]
	for _, phi := range b.Phis() {
		block.Phis = append(block.Phis, mir.Phi{Dst: mir.Operand{V: s.result(phi)}, Args: make([]mir.VReg, len(b.Preds))})
	}
}
