package passes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/frontiers"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Run turns locals into SSA values, by the method of Cytron and others. It puts phis on the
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
// and promote_memory.go and promote_landings.go the locals that are not promoted at all.
// promote_cuts.go only saves time.
func (p *Promoter) Run(c *unit.Context, f *ir.Func) {
	if len(f.Locals) == 0 {
		return
	}
	c.NeedScopes()
	splitAfterLastThrows(c, f)
	p.reset(c, f)
	if !p.scan() {
		return
	}
	p.keepInMemory()
	p.ration = landingRation(f)
	for _, l := range f.Locals {
		switch info := &p.locals[l.ID]; {
		case info.reads == 0 || info.inMemory:
		case p.ration < 0 && !p.isShortLived(l):
			info.inMemory = true
		default:
			p.place(l)
		}
	}
	p.rename()
	f.Sweep()
}

// Promoter is the pass promote.
type Promoter struct {
	c   *unit.Context
	f   *ir.Func
	dom *flow.Dominators

	locals []promotedLocal
	blocks []promotedBlock
	kept   []bool // by value ID: the sets that stay

	blockLists container.Lists[*ir.Block]
	setLists   container.Lists[promotedSet]
	entryLists container.Lists[entryDef]
	edgeLists  container.Lists[phiEdge]

	// A mark on a block or scope counts only while it equals the stamp of the current local or walk.
	localStamp, walkStamp int32
	work                  []*ir.Block
	definers              []*ir.Block // the blocks that write the current local

	frontiers    frontiers.Finder
	hasFrontiers bool
	joins        []*ir.Block

	// ration is how many more arguments the phis at landings may have.
	ration int

	cuts
	handlerFlow
	renaming
}

type promotedLocal struct {
	reads           container.List // the blocks that read it before they write it
	sets            container.List // the last of each block first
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
	entryDefs    container.List
	phiEdges     container.List // the edges out of it that lead to new phis
	hasPhis      bool
	awaitsSearch bool // it is the body of a finally in finallysToSearch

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

func (p *Promoter) reset(c *unit.Context, f *ir.Func) {
	p.c = c
	p.f = f
	p.hasFrontiers = false
	p.localStamp, p.walkStamp = 0, 0
	p.blockLists.Reset()
	p.setLists.Reset()
	p.entryLists.Reset()
	p.edgeLists.Reset()
	container.Zeroed(&p.locals, f.NumLocals())
}

// scan lists where each local is read and written, and reports whether any is.
func (p *Promoter) scan() (found bool) {
	for _, b := range p.f.Blocks {
		firstThrow := b.FirstThrow()
		for i, v := range b.Values {
			if v.Op != ir.OpGet && v.Op != ir.OpSet {
				continue
			}
			l := &p.locals[v.Local.ID]
			if v.Op == ir.OpSet {
				p.setLists.Push(&l.sets, promotedSet{v, i > firstThrow})
				l.writtenInRegion = l.writtenInRegion || b.Scope != nil
			} else if l.lastSeen != b {
				p.blockLists.Push(&l.reads, b)
			}
			l.lastSeen = b
			found = true
		}
	}
	if found {
		p.dom = p.c.Dominators()
		container.Zeroed(&p.blocks, p.f.NumBlocks())
		container.Zeroed(&p.kept, p.f.NumValues())
		p.findCuts()
		p.forgetScopes(p.f)
		p.prunesFalsePaths = !p.c.InexactPaths && p.f.HasThrowEdges() && slices.ContainsFunc(p.f.Regions, (*ir.Region).HasFinally)
	}
	return found
}

// place finds every definition of l that is not a set.
func (p *Promoter) place(l *ir.Local) {
	sets := p.locals[l.ID].sets
	if sets == 0 || p.setLists.Front(sets).Block == p.f.Entry() {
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

func (p *Promoter) placePhis(l *ir.Local) {
	if !p.hasFrontiers {
		p.frontiers.Compute(p.dom, p.canHavePhis)
		p.hasFrontiers = true
	}
	p.work = append(p.work, p.definers...)
	for len(p.work) > 0 {
		p.joins = p.frontiers.Append(p.joins[:0], container.Pop(&p.work))
		// The order numbers the phis, and should owe nothing to how the frontier was found.
		slices.SortFunc(p.joins, func(x, y *ir.Block) int { return int(y.ID - x.ID) })
		for _, join := range p.joins {
			p.defineAtJoin(l, join)
		}
	}
	p.frontiers.Restart()
}

// canHavePhis leaves out guards, and the pads below them: only virtual edges meet there, and those
// carry no copy.
func (p *Promoter) canHavePhis(b *ir.Block) bool {
	if len(b.Preds) < 2 || b.IsPad() && !p.f.HasThrowEdges() {
		return false
	}
	if b.IsGuard() {
		p.c.Apply(eh.GuardPhis)
		return false
	}
	return true
}

// defineAtJoin takes a block on the iterated frontier of l's writes.
func (p *Promoter) defineAtJoin(l *ir.Local, join *ir.Block) {
	info := &p.blocks[join.ID]
	if info.liveIn != p.walkStamp || info.defined == p.localStamp {
		return
	}
	if p.f.HasThrowEdges() && eh.IsLanding(join) && p.defineAtLanding(l, join) {
		return
	}
	p.addPhi(l, join)
	if p.prunesFalsePaths && join.IsCleanupBody() {
		p.undefineAtFalsePad(l, join.Scope.Entry)
	}
}

func (p *Promoter) addPhi(l *ir.Local, join *ir.Block) {
	info := &p.blocks[join.ID]
	if !info.hasPhis {
		info.hasPhis = true
		for j, pred := range join.Preds {
			p.edgeLists.Push(&p.blocks[pred.ID].phiEdges, phiEdge{join, j})
		}
	}
	if hasThrowIntoIt(join) {
		p.ration -= len(join.Preds)
	}
	info.defined = p.localStamp
	p.entryLists.Push(&info.entryDefs, entryDef{l, edit.NewPhi(join, l.Type)})
	p.work = append(p.work, join)
}
