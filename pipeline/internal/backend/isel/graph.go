package isel

import (
	"cmp"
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
	// The phis of feeds take their arguments at index from the end of the block, and at each of
	// moreIndexes if several edges lead there.
	feeds       *ir.Block
	index       int
	moreIndexes []int
}

type blockEdges struct {
	first int32 // where the edges out of the block start in Selector.splits
	// split is the ID of the latest block that was put on an edge into it, or zero. All the edges from
	// one block to another share one: they carry the same values.
	split int32
}

// buildGraph makes a machine block for each IR block, and one for each edge whose copies have no
// other place to stand.
func (s *Selector) buildGraph(loops *flow.Loops) {
	order := s.f.ReversePostorder()
	if wanted := max(len(order), len(s.origins)); wanted > len(s.blockPool) { // the origins are still the last function's
		s.blockPool = make([]mir.Block, wanted+wanted/4)
	}
	s.origins = slices.Grow(s.origins[:0], len(order))
	s.edgePool = slices.Grow(s.edgePool[:0], 3*len(order))
	s.phiPool = s.phiPool[:0]
	s.argPool = s.argPool[:0]
	s.splits = s.splits[:0]
	s.edges = mir.Cleared(s.edges, s.f.NumBlocks())
	for _, b := range order {
		block := s.addBlock(b.Scope, origin{block: b})
		block.LoopDepth = int32(loops.Depth(b))
		block.IsLanding = b.IsPad()
		s.blocks[b.ID] = block
		s.splitEdges(b, loops)
	}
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

// splitEdges puts blocks on those of b's edges that need one.
func (s *Selector) splitEdges(b *ir.Block, loops *flow.Loops) {
	for k, succ := range b.RealSuccs() {
		if e := b.Out(k); needsOwnBlock(e) && s.latestSplit(b, succ) == nil {
			s.split(e, loops)
		}
	}
	s.edges[b.ID].first = int32(len(s.splits))
	for _, succ := range b.Succs {
		s.splits = append(s.splits, s.latestSplit(b, succ))
	}
}

// latestSplit is the block between the latest block and a successor of it, or nil.
func (s *Selector) latestSplit(latest, succ *ir.Block) *mir.Block {
	if id := s.edges[succ.ID].split; id > s.blocks[latest.ID].ID {
		return s.m.Blocks[id]
	}
	return nil
}

func (s *Selector) split(e ir.Edge, loops *flow.Loops) {
	block := s.addBlock(e.From.Scope, origin{})
	block.LoopDepth = int32(min(loops.Depth(e.From), loops.Depth(e.To())))
	block.Preds = s.listOf(s.blocks[e.From.ID])
	block.OnUnwindEdge = e.IsThrow() && e.From.Term().Op != ir.OpPick
	s.edges[e.To().ID].split = block.ID
}

// splitOn is the block that carries e's copies, or nil.
func (s *Selector) splitOn(e ir.Edge) *mir.Block {
	return s.splits[int(s.edges[e.From.ID].first)+e.Index]
}

// addBlock takes the block from the pool while that lasts. The pool cannot grow, since blocks must not move.
func (s *Selector) addBlock(scope *ir.Scope, from origin) *mir.Block {
	var block *mir.Block
	if len(s.origins) < len(s.blockPool) {
		block = &s.blockPool[len(s.origins)]
		*block = mir.Block{}
	} else {
		block = new(mir.Block)
	}
	block.Scope = scope
	s.origins = append(s.origins, from)
	return s.m.AddBlock(block)
}

// listOf is a list of one block, from the pool.
func (s *Selector) listOf(b *mir.Block) []*mir.Block {
	s.edgePool = append(s.edgePool, b)
	return s.pooled(len(s.edgePool) - 1)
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
			from = cmp.Or(s.splitOn(b.In(j)), from)
			s.origins[from.ID].feed(b, j)
		}
		s.edgePool = append(s.edgePool, from)
	}
	block.Preds = s.pooled(start)
	for j := 0; copies && j < len(b.Preds); j++ {
		if from := block.Preds[j]; s.origins[from.ID].block == nil {
			from.Targets = s.listOf(block)
		}
	}
}

func (o *origin) feed(join *ir.Block, index int) {
	if o.feeds != nil {
		o.moreIndexes = append(o.moreIndexes, index)
		return
	}
	o.feeds = join
	o.index = index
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

func (s *Selector) targetOf(e ir.Edge) *mir.Block { return cmp.Or(s.splitOn(e), s.blocks[e.To().ID]) }

func (s *Selector) declarePhis(b *ir.Block) {
	if !needsCopies(b) {
		return
	}
	start := len(s.phiPool)
	for _, phi := range b.Phis() {
		firstArg := len(s.argPool)
		s.argPool = append(s.argPool, make([]mir.VReg, len(b.Preds))...)
		s.phiPool = append(s.phiPool, mir.Phi{Dst: mir.Operand{V: s.result(phi)}, Args: slices.Clip(s.argPool[firstArg:])})
	}
	s.blocks[b.ID].Phis = slices.Clip(s.phiPool[start:])
}
