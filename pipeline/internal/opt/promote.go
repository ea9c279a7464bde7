package opt

import (
	"slices"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// promote turns locals into SSA values, by the method of Cytron and others. It puts phis on the
// iterated dominance frontier of each local's writes, where the local is live, and renames along
// the dominator tree.
//
//	a: set $x, 1;  b: set $x, 2;  join: %v = get $x    =>    join: %v = phi(a: 1, b: 2)
//
// A write may also reach a read along a way that can carry no value: from the middle of a try to a
// handler, or from a finally to a continuation that it has no edge to. Such a local is written
// through. It is defined afresh by a get at each reload point, where that way ends, and the sets
// that feed the get stay. Its other reads are SSA values like any other.
//
// promote_liveness.go finds where a local is live, promote_handlers.go its reload points,
// promote_frontiers.go the frontiers, and promote_memory.go the locals that are not promoted at all.
func promote(c *Context, f *ir.Func) {
	if len(f.Locals) == 0 {
		return
	}
	c.needScopes()
	splitAfterLastThrows(c, f)
	p := &c.promoter
	p.reset(c, f)
	if !p.scan() {
		return
	}
	p.keepInMemory()
	for _, l := range f.Locals {
		if p.locals[l.ID].reads != 0 && !p.locals[l.ID].inMemory {
			p.place(l)
		}
	}
	p.rename()
	f.Sweep()
}

type promoter struct {
	c   *Context
	f   *ir.Func
	dom *flow.Dominators

	locals []promotedLocal
	blocks []promotedBlock
	kept   []bool // by value ID: the sets that stay

	blockLists lists[*ir.Block]
	setLists   lists[promotedSet]
	entryLists lists[entryDef]
	edgeLists  lists[phiEdge]

	// A mark on a block or scope counts only while it equals the stamp of the current local or walk.
	localStamp, walkStamp int32
	work                  []*ir.Block
	definers              []*ir.Block // the blocks that write the current local

	frontiers
	walkBounds
	handlerFlow
	renaming
}

type promotedLocal struct {
	reads           list // the blocks that read it before they write it
	sets            list // the last of each block first
	lastSeen        *ir.Block
	writtenInRegion bool
	inMemory        bool
	current         *ir.Value // while renaming
}

type promotedSet struct {
	*ir.Value
	// pastThrow tells that its block's throw edge may be taken before the set runs.
	pastThrow bool
}

type promotedBlock struct {
	entryDefs    list
	phiEdges     list // the edges out of it that lead to new phis
	hasPhis      bool
	awaitsSearch bool  // it is the body of a finally in finallysToSearch
	lastEdgeFrom int32 // while frontiers are found: where the latest edge to it starts

	// Marks for the current local: the block writes it; does so before anything may throw; has been
	// given its definition on entry; starts a path that can run and reads it.
	writes, writesEarly, defined, trulyLive int32
	// Marks for the current walk: the local is live on entry, at the end, and along the throw edge.
	liveIn, liveOut, liveAtThrow int32
}

// entryDef gives a local a new value at the top of a block: a phi, a get or an undef.
type entryDef struct {
	local *ir.Local
	value *ir.Value
}

func (p *promoter) reset(c *Context, f *ir.Func) {
	p.c = c
	p.f = f
	p.least = p.least[:0]
	p.localStamp, p.walkStamp = 0, 0
	p.blockLists.reset()
	p.setLists.reset()
	p.entryLists.reset()
	p.edgeLists.reset()
	zeroed(&p.locals, f.NumLocals())
}

// scan lists where each local is read and written, and reports whether any is.
func (p *promoter) scan() (found bool) {
	for _, b := range p.f.Blocks {
		firstThrow := b.FirstThrow()
		for i, v := range b.Values {
			if v.Op != ir.OpGet && v.Op != ir.OpSet {
				continue
			}
			l := &p.locals[v.Local.ID]
			if v.Op == ir.OpSet {
				p.setLists.push(&l.sets, promotedSet{v, i > firstThrow})
				l.writtenInRegion = l.writtenInRegion || b.Scope != nil
			} else if l.lastSeen != b {
				p.blockLists.push(&l.reads, b)
			}
			l.lastSeen = b
			found = true
		}
	}
	if found {
		p.dom = p.c.dominators()
		zeroed(&p.blocks, p.f.NumBlocks())
		zeroed(&p.kept, p.f.NumValues())
		p.earliest = p.earliest[:0]
		p.forgetScopes(p.f)
		p.prunesFalsePaths = !p.c.InexactPaths && p.f.HasThrowEdges() && slices.ContainsFunc(p.f.Regions, (*ir.Region).HasFinally)
	}
	return found
}

// place finds every definition of l that is not a set.
func (p *promoter) place(l *ir.Local) {
	sets := p.locals[l.ID].sets
	if sets == 0 || p.setLists.front(sets).Block == p.f.Entry() {
		return
	}
	p.markWrites(l)
	p.reloadPoints = p.reloadPoints[:0]
	if p.f.HasThrowEdges() {
		p.walkThrowEdges(l)
	} else {
		p.walkEdges(l)
	}
	p.definers = append(p.definers, p.reloadPoints...)
	p.placePhis(l)
	if len(p.reloadPoints) > 0 {
		p.writeThrough(l)
	}
}

func (p *promoter) placePhis(l *ir.Local) {
	if len(p.least) == 0 {
		p.findFrontiers()
	}
	p.work = append(p.work, p.definers...)
	for len(p.work) > 0 {
		b := pop(&p.work)
		known := len(p.taken)
		p.takeFrontier(p.dom.Index(b), p.dom.SubtreeEnd(b))
		found := p.taken[known:]
		// The order numbers the phis, and should owe nothing to how the frontier was searched.
		slices.SortFunc(found, func(x, y int32) int { return int(p.edges[y].join.ID - p.edges[x].join.ID) })
		for _, edge := range found {
			p.defineAtJoin(l, p.edges[edge].join)
		}
	}
	p.putBackEdges()
}

// defineAtJoin takes a block on the iterated frontier of l's writes.
func (p *promoter) defineAtJoin(l *ir.Local, join *ir.Block) {
	info := &p.blocks[join.ID]
	if info.liveIn != p.walkStamp || info.defined == p.localStamp {
		return
	}
	if p.f.HasThrowEdges() && isLanding(join) && p.defineAtLanding(l, join) {
		return
	}
	p.addPhi(l, join)
	if p.prunesFalsePaths && join.IsCleanupBody() {
		p.undefineAtFalsePad(l, join.Scope.Entry)
	}
}

func (p *promoter) addPhi(l *ir.Local, join *ir.Block) {
	info := &p.blocks[join.ID]
	if !info.hasPhis {
		info.hasPhis = true
		for j, pred := range join.Preds {
			p.edgeLists.push(&p.blocks[pred.ID].phiEdges, phiEdge{join, j})
		}
	}
	info.defined = p.localStamp
	p.entryLists.push(&info.entryDefs, entryDef{l, newPhi(join, l.Type)})
	p.work = append(p.work, join)
}
