package passes

import (
	"math/bits"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/analysis/nonnull"
	"ehlab/pipeline/internal/opt/analysis/writes"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Run is dominator-based value numbering. It replaces an instruction by an equal one that dominates
// it, and a load by what was last stored there. An instruction that can throw is equal to its
// earlier self: that one did not.
//
//	%a = add %x, 1;  store %p, %a;  %b = add %x, 1;  %c = load %p    =>    %b and %c become %a
//
// gvn_memory.go says which loads see the same memory.
func (n *Numberer) Run(c *unit.Context, f *ir.Func) {
	c.NeedScopes()
	n.reset(c, f)
	for _, b := range n.dom.Preorder() {
		n.visitBlock(b)
	}
	if n.merged+n.forwarded > 0 {
		f.Sweep()
	}
	c.Achieved("instructions merged", n.merged, unit.Tidying)
	c.Achieved("loads forwarded", n.forwarded, unit.Tidying)
}

// Numberer is the pass gvn.
type Numberer struct {
	c       *unit.Context
	dom     *flow.Dominators
	table   []numbered // open addressing; the length is a power of two
	blocks  []numberedBlock
	here    flow.Point
	effects writes.Summary

	writes  []write
	current int32 // in writes

	merged, forwarded int
}

type numbered struct {
	value *ir.Value
	write int32      // for a load, where its climb stopped
	from  flow.Point // where it holds
}

type numberedBlock struct {
	// The latest write at the block's end, along its throw edge, and on both ways.
	atEnd, atThrow, atFork int32
	// lineStart is the place in the preorder of the first block of the line.
	lineStart int32
	// barrier is that of the entry of the isolated filter that holds the block, or zero. No value
	// from before it can be used.
	barrier      int32
	startsFilter bool
}

func (n *Numberer) reset(c *unit.Context, f *ir.Func) {
	n.c = c
	n.dom = c.Dominators()
	n.merged, n.forwarded = 0, 0
	n.writes = append(n.writes[:0], write{set: alias.All})
	n.current = 0
	count := 0
	for _, b := range f.Blocks {
		count += len(b.Values)
	}
	container.Zeroed(&n.table, 1<<bits.Len(uint(count+count/2)))
	container.Zeroed(&n.blocks, f.NumBlocks())
	n.effects.Reset(c)
}

func (n *Numberer) visitBlock(b *ir.Block) {
	n.here = flow.Point{Block: b}
	n.place(b)
	n.enterMemory(b)
	n.recordPassedCheck(b)
	firstThrow := b.FirstThrow()
	fork := int32(-1)
	for i, v := range b.Values {
		if i == firstThrow {
			n.here.PastThrow = true
			fork = n.current
		}
		if v.Op != ir.OpCall { // whose operands can wait for the sweep
			match.ResolveArgs(v)
		}
		n.visit(v)
	}
	n.dropRepeatedCheck(b)
	n.leaveMemory(b, fork)
}

// passedKey tells a check that has passed, where it was a branch, from an instruction with the same operands.
// Such a check has no result to reuse.
func passedKey(check *ir.Value) int32 {
	if check.Type == ir.Void {
		return 0
	}
	return -1
}

// recordPassedCheck numbers the check that the branch into b stands for, if it stands for one.
func (n *Numberer) recordPassedCheck(b *ir.Block) {
	from := n.dom.Idom(b)
	if from == nil || from.FailingArm() == nil {
		return
	}
	condition, failed := nonnull.BranchInto(b, n.dom)
	if check := from.AsCheck(); check != nil && condition != nil && !failed {
		check.Block = b
		match.ResolveArgs(check)
		*n.slot(check, passedKey(check)) = numbered{check, passedKey(check), n.here}
	}
}

// dropRepeatedCheck decides b's branch, if it stands for a check that has passed before.
func (n *Numberer) dropRepeatedCheck(b *ir.Block) {
	check := b.AsCheck()
	if check == nil {
		return
	}
	check.Block = b
	match.ResolveArgs(check)
	if n.isAvailable(n.slot(check, passedKey(check)), check) || n.isAvailable(n.slot(check, 0), check) {
		b.Term().Args[0] = n.c.Literals.Boolean(false)
		n.merged++
	}
}

// place notes b's line, and the filter that isolates it.
func (n *Numberer) place(b *ir.Block) {
	info := &n.blocks[b.ID]
	info.lineStart = int32(n.dom.Index(b))
	if idom := n.dom.Idom(b); idom != nil {
		info.barrier = n.blocks[idom.ID].barrier
		if idom.NextInLine() == b {
			info.lineStart = n.blocks[idom.ID].lineStart
		}
	}
	info.startsFilter = n.isIsolatedFilter(b)
	if info.startsFilter {
		info.barrier = info.lineStart
	}
}

// isIsolatedFilter reports whether b starts a filter that has no guard. Such a filter runs before
// the code that dominates it has finished, so it shares only memory with the rest of its function.
func (n *Numberer) isIsolatedFilter(b *ir.Block) bool {
	return b.IsPad() && b.Scope.Kind == ir.ScopeFilter && b.Scope.Region.Guard == nil &&
		n.c.Heeds(eh.FilterValues)
}

func (n *Numberer) visit(v *ir.Value) {
	switch {
	case v.Op.IsLiteral():
	case v.Op.IsPure() || v.Op == ir.OpPhi:
		if n.merge(v, 0) {
			n.merged++
		}
	case v.Op == ir.OpLoad:
		n.visitLoad(v)
	case v.Op == ir.OpNew:
		n.record(write{by: v})
	default:
		if set := n.c.Program.Writes(v); set != 0 {
			n.record(write{by: v, set: set})
		}
	}
}

// merge replaces v by an equal instruction, or else enters it in the table. An entry that does not
// dominate v dominates nothing later in the preorder either, so v takes its place.
func (n *Numberer) merge(v *ir.Value, write int32) bool {
	slot := n.slot(v, write)
	switch {
	case !n.isAvailable(slot, v):
		*slot = numbered{v, write, n.here}
		if n.here.PastThrow && v.MayThrow() {
			slot.from = n.c.PointAfterThrow(v.Block)
		}
		return false
	case v.Type == ir.Void:
		v.Delete()
	default:
		v.Forward(slot.value)
	}
	return true
}

// isAvailable keeps a comparison in the line of its branch, where the two fuse.
func (n *Numberer) isAvailable(earlier *numbered, v *ir.Value) bool {
	if earlier.value == nil {
		return false
	}
	home := earlier.value.Block
	switch v.Op {
	case ir.OpPhi:
		return home == v.Block
	case ir.OpCmp:
		return n.blocks[home.ID].lineStart == n.blocks[v.Block.ID].lineStart
	}
	isBehindBarrier := n.dom.Index(home) < int(n.blocks[v.Block.ID].barrier)
	return !isBehindBarrier && n.dom.Covers(earlier.from, v.Block)
}

// slot finds the entry for instructions equal to v, or the empty one that it would take.
func (n *Numberer) slot(v *ir.Value, write int32) *numbered {
	const mix = 0x9e3779b97f4a7c15
	hash := uint64(v.Op) + uint64(v.Imm)<<8 + uint64(write)<<32
	for _, arg := range v.Args {
		id := uint64(arg.ID+1) * mix
		hash += id ^ id>>29 // a sum, so that the order of the operands does not count
	}
	mask := uint64(len(n.table) - 1)
	for i := hash * mix >> 32 & mask; ; i = (i + 1) & mask {
		if slot := &n.table[i]; slot.value == nil || slot.write == write && isEqual(slot.value, v) {
			return slot
		}
	}
}

func isEqual(a, b *ir.Value) bool {
	if a.Op != b.Op || !a.Type.Accepts(b.Type) || a.Imm != b.Imm || a.Mem != b.Mem || a.Cond != b.Cond || a.Sym != b.Sym {
		return false
	}
	return slices.Equal(a.Args, b.Args) || a.Op.Commutes() && a.Args[0] == b.Args[1] && a.Args[1] == b.Args[0]
}
