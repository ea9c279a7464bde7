package passes

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/internal/opt/analysis/nonnull"
	"ehlab/pipeline/internal/opt/analysis/writes"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Run is loop-invariant code motion. It moves what a loop does not change to before the loop.
//
//	loop { nullcheck %a; %n = length %a; ... }    =>    nullcheck %a; %n = length %a; loop { ... }
//
// Arithmetic may run early at no risk, and so may the read of a field of an object that is not
// null. Any other read must be sure to run in the first round. An instruction that can throw must
// also come before all the loop's effects, and stay in its region.
func (m *LoopMotion) Run(c *unit.Context, f *ir.Func) {
	if len(c.Loops().All()) == 0 {
		return
	}
	edit.AddPreheaders(c)
	h := hoister{LoopMotion: m, c: c, forest: c.Loops(), dom: c.Dominators(), branches: container.Zeroed(&c.Marks, f.NumBlocks())}
	h.rounds = make([]firstRound, len(h.forest.All()))
	h.speculated = make([]bool, f.NumValues())
	m.effects.Reset(c)
	m.nonNull.Reset(c)
	for _, b := range h.dom.Preorder() {
		h.visit(b)
	}
	h.moveThrowEdges()
	c.Achieved("instructions hoisted", h.hoisted, unit.GVN|unit.Simplify)
}

const (
	// maxBranches is how many decisions within a round may lead to a block that is worth hoisting from.
	maxBranches = 2
	// maxSpeculatedOffset keeps a read past the end of an object close to it.
	maxSpeculatedOffset = 256
)

// LoopMotion is the pass licm.
type LoopMotion struct {
	effects writes.Summary
	nonNull nonnull.Facts
}

// hoister is one run of it.
type hoister struct {
	*LoopMotion

	c        *unit.Context
	forest   *flow.Loops
	dom      *flow.Dominators
	branches []int32      // by block ID: the decisions between its loop's header and it
	rounds   []firstRound // by loop
	// speculated marks, by ID, what was read before the tests that vouch for it. It may be garbage.
	speculated []bool
	hoisted    int

	siteMover
}

// firstRound follows the straight line of blocks with which a loop starts.
type firstRound struct {
	next *ir.Block
	// certain holds while nothing met can throw, and quiet while nothing met has an effect.
	certain, quiet bool
	// observed holds once a region has been entered, or a local that a handler may read was set.
	observed bool
	// passed holds the values met that stay in the loop, if the function has throw edges.
	passed []*ir.Value
}

func (h *hoister) visit(b *ir.Block) {
	h.nonNull.Enter(b)
	l := h.forest.Innermost(b)
	round := new(firstRound)
	if l != nil {
		h.countBranches(b, l)
		if b == l.Header {
			h.rounds[l.Index] = firstRound{next: b, certain: true, quiet: true}
		}
		if h.rounds[l.Index].next == b {
			round = &h.rounds[l.Index]
		}
	}
	here := flow.Point{Block: b}
	kept := b.Values[:0]
	for _, v := range b.Values {
		if b.Landing() != nil && v.MayThrow() {
			here = h.c.PointAfterThrow(b)
		}
		if v.Op == ir.OpBranch && l != nil && h.hoistBranch(b, l, round) {
			kept = append(kept, v)
			break
		}
		moved := l != nil && h.hoist(v, l, round)
		if !moved {
			kept = append(kept, v)
			h.pass(round, v)
		}
		if v.Op == ir.OpNullCheck || v.Op == ir.OpLength {
			h.learnFrom(v, here)
		}
	}
	b.Values = kept
}

// learnFrom takes a null check or a length that stood at here, and may have been hoisted.
func (h *hoister) learnFrom(v *ir.Value, here flow.Point) {
	known := &h.nonNull
	switch {
	case v.Block == here.Block:
		known.Learn(v.Args[0], here)
	case !h.hasMovedSite(v.Block):
		known.Learn(v.Args[0], flow.Point{Block: v.Block})
	default:
		// The preheader still seems to dominate the handler, which its new throw edge will lead to.
		known.Learn(v.Args[0], here)
		h.checkedAhead = append(h.checkedAhead, v)
	}
}

// isNonNullAhead reports whether v is known not to be null at the end of l's preheader.
func (h *hoister) isNonNullAhead(v *ir.Value, l *flow.Loop) bool {
	preheader := h.dom.Idom(l.Header)
	checks := func(check *ir.Value) bool { return check.Block == preheader && check.Args[0] == v }
	return h.nonNull.Holds(v, preheader) || slices.ContainsFunc(h.checkedAhead, checks)
}

func (h *hoister) countBranches(b *ir.Block, l *flow.Loop) {
	if b == l.Header {
		return
	}
	idom := h.dom.Idom(b)
	for h.forest.Innermost(idom) != l {
		idom = h.dom.Idom(h.forest.Header(idom))
	}
	n := h.branches[idom.ID]
	op := idom.Term().Op
	isExceptional := b.IsPad() && (b.Scope.Kind != ir.ScopeFinally || b.Func.HasThrowEdges()) || b.Term().Op == ir.OpPick
	switch {
	case isExceptional, op == ir.OpSwitch && len(b.Preds) == 1:
		n += maxBranches + 1
	case op == ir.OpBranch && len(b.Preds) == 1 && h.forest.Contains(l, idom.Succs[0]) && h.forest.Contains(l, idom.Succs[1]):
		n++
	}
	h.branches[b.ID] = n
}

// pass steps over an instruction that stays in the loop.
func (h *hoister) pass(r *firstRound, v *ir.Value) {
	b := v.Block
	if r.certain && r.quiet && v.Type != ir.Void && b.Func.HasThrowEdges() {
		r.passed = append(r.passed, v)
	}
	switch {
	case v.Op == ir.OpJump && (len(b.Succs[0].Preds) == 1 || b.Succs[0].IsGuard()):
		r.next = b.Succs[0]
	case v.Op == ir.OpGuard:
		r.next = b.Succs[0]
		r.observed = true
		if h.c.StatedExit(b).Throws {
			r.quiet = false
			r.certain = false
		}
	case v.Op == ir.OpSet && (b.Func.HasThrowEdges() || h.c.Blind):
		r.quiet = false // it is an effect like any other
	case v.Op == ir.OpSet:
		r.observed = r.observed || b.Scope != nil
	case v.HasEffect():
		r.quiet = false
		r.certain = r.certain && !v.MayThrow()
	}
}

// hoist moves v out of as many loops as it can, starting with l.
// A comparison stays, to fuse with its user, and so does the lookup of a method.
func (h *hoister) hoist(v *ir.Value, l *flow.Loop, round *firstRound) (moved bool) {
	if !v.Op.IsPure() && v.Op != ir.OpLoad || v.Op == ir.OpCmp || v.Op == ir.OpMethod {
		return false
	}
	from := v.Block
	for ; l != nil && h.branches[v.Block.ID] <= maxBranches && !eh.IsLanding(l.Header); l = l.Parent {
		if !h.isInvariant(v, l) || !h.isSafe(v, l, round) {
			break
		}
		if v.MayThrow() && v.Block.Func.HasThrowEdges() && (from.Landing() == nil || h.c.IsSiteFixed(from)) {
			h.noteMovedSite(v, from, l, round)
		}
		v.Block = h.dom.Idom(l.Header)
		round = &firstRound{}
		moved = true
	}
	if moved {
		v.Block.Append(v)
		h.hoisted++
	}
	return moved
}

func (h *hoister) isInvariant(v *ir.Value, l *flow.Loop) bool {
	for _, arg := range v.Args {
		if h.forest.Contains(l, arg.Block) {
			return false
		}
	}
	return v.Op != ir.OpLoad || v.Alias == ir.AliasConst || alias.PlaceOf(v).Read()&h.effects.OfLoop(l) == 0
}

func (h *hoister) isSafe(v *ir.Value, l *flow.Loop, round *firstRound) bool {
	if v.MayThrow() {
		if !round.certain || !round.quiet || round.observed && h.c.Forbids(eh.HandlerLoops) {
			return false
		}
		return !h.c.IsSiteFixed(v.Block) || !h.c.IsInterrupted(v.Block) && h.canMoveEdge(v.Block.ThrowEdge(), l, round)
	}
	if round.certain && (v.Alias != ir.AliasConst || round.quiet) {
		return true
	}
	suspect := slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return h.speculated[arg.ID] })
	switch v.Op {
	case ir.OpLoad:
		if suspect || !h.canReadEarly(alias.PlaceOf(v), l) {
			return false
		}
		suspect = true
		v.NonNull = false
	case ir.OpLength:
		if suspect || !h.isNonNullAhead(v.Args[0], l) || v.Args[0].Type != ir.Ref {
			return false
		}
	case ir.OpIsInst:
		return false
	}
	h.speculated[v.ID] = suspect
	return !v.NoFault
}

func (h *hoister) canReadEarly(p alias.Place, l *flow.Loop) bool {
	if p.Alias == ir.AliasConst && h.effects.OfLoop(l) == alias.All {
		return false // the loop may be where it is initialized
	}
	size := 0
	if data, ok := p.Base.Sym.(*ir.Data); ok && p.Base.Op == ir.OpGlobal {
		size = data.Size
	} else if p.Base.Op == ir.OpAddr {
		size = p.Base.Local.Size
	} else if p.Base.Type == ir.Ref && h.isNonNullAhead(p.Base, l) {
		size = maxSpeculatedOffset
	}
	return p.Offset >= 0 && p.Offset+p.Size <= int64(size)
}
