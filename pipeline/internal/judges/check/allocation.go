package check

import (
	"fmt"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// Allocation proves, without running f, that every use finds its value in the register or slot
// that it reads, on every path of the true flow: from each throwing instruction through the
// filters of the first pass and the finallys of the second to each catch, and through finallys on
// the normal path. A finally is checked once for each way in, and each goes on only to its own way out.
func Allocation(f *mir.Func) error {
	c := &allocation{f: f, visits: make([][]*visit, len(f.Blocks)), filterWrites: findFilterWrites(f)}
	c.reach(f.Blocks[0], nil, nil)
	// Facts only shrink, so a use that fails on the way fails at the fixed point too.
	for c.stale > 0 {
		for _, b := range f.Blocks {
			for i := 0; i < len(c.visits[b.ID]); i++ {
				if err := c.refresh(c.visits[b.ID][i]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// maxEntries bounds the ways of being inside finallys, which multiply when one finally holds another.
const maxEntries = 1 << 14

type allocation struct {
	f *mir.Func
	// visits holds, by block, the contexts in which it has been reached.
	visits  [][]*visit
	stale   int
	entries map[entry]*entry
	// filterWrites holds, by scope, the slots that a filter writes.
	filterWrites [][]mir.Operand

	// now is the facts at the instruction being checked, and spare a buffer for those of an edge.
	now, spare facts
}

// entry says how the innermost running finally or fault was entered, and so on outwards.
type entry struct {
	handler *ir.Scope
	leave   *mir.Block // nil if it was entered at its pad
	outer   *entry
}

// visit is a block in one context, with the facts at its start.
type visit struct {
	block   *mir.Block
	running *entry
	facts   facts
	stale   bool
}

// reach records a path to b on which s holds.
func (c *allocation) reach(b *mir.Block, running *entry, s facts) {
	for _, v := range c.visits[b.ID] {
		if v.running != running {
			continue
		}
		before := len(v.facts)
		if v.facts = v.facts.intersect(s); len(v.facts) < before && !v.stale {
			v.stale = true
			c.stale++
		}
		return
	}
	c.visits[b.ID] = append(c.visits[b.ID], &visit{b, running, slices.Clone(s), true})
	c.stale++
}

func (c *allocation) refresh(v *visit) error {
	if !v.stale {
		return nil
	}
	v.stale = false
	c.stale--
	if len(c.entries) > maxEntries {
		return fmt.Errorf("@%s: %w: nested finallys are entered in over %d ways", c.f.Source.Name, ErrGaveUp, maxEntries)
	}
	c.now = append(c.now[:0], v.facts...)
	// A handler learns nothing from a second throw unless a slot was written in between.
	slotsChanged := true
	for i := range v.block.Insts {
		in := &v.block.Insts[i]
		if err := c.read(in); err != nil {
			return fmt.Errorf("@%s: m%d: %s: %w", c.f.Source.Name, v.block.ID, c.f.Describe(in), err)
		}
		c.now = c.now.destroy(in.Op.Clobbers())
		if in.MayThrow() && slotsChanged {
			slotsChanged = c.throw(v, in)
		}
		slots := len(c.now.inSlots())
		c.write(in)
		slotsChanged = slotsChanged || in.Dst.Loc.IsSlot() || len(c.now.inSlots()) != slots
	}
	return c.exit(v)
}

// read checks an instruction's operands.
func (c *allocation) read(in *mir.Inst) error {
	if in.Op == mir.Move {
		return c.placeable(in.Dst.Loc)
	}
	for i, src := range in.Src {
		if src.V == 0 {
			continue
		}
		switch {
		case !c.now.has(src):
			return c.missing(src)
		case src.Loc.IsSlot() && !in.Op.ReadsSlot(i) && (in.Op != mir.Cmp || readsOtherMemory(in)):
			return fmt.Errorf("cannot read v%d from a slot", src.V)
		case !src.Loc.IsSlot() && !in.Op.IsCall() && in.Op.Clobbers().Has(src.Loc):
			return fmt.Errorf("destroys %v before it reads v%d there", src.Loc, src.V)
		case in.Op.ReadsLate(i) && in.Dst.V != 0 && src.Loc == in.Dst.Loc && in.Src[mir.A].Loc != src.Loc:
			return fmt.Errorf("writes %v before it reads v%d there", src.Loc, src.V)
		}
	}
	for _, arg := range c.f.ArgsOf(in) {
		if in.Op != mir.Enter && arg.V != 0 && !c.now.has(arg) {
			return c.missing(arg)
		}
	}
	switch to := in.Dst.Loc; {
	case in.Dst.V == 0 || in.Op == mir.Undef:
		return nil
	case to.IsSlot() && (!in.Op.UpdatesSlot() || to != in.Src[mir.A].Loc || readsOtherMemory(in)):
		return fmt.Errorf("cannot write v%d to a slot", in.Dst.V)
	}
	return c.placeable(in.Dst.Loc)
}

// readsOtherMemory reports whether B is in memory, which bars A from being there too.
func readsOtherMemory(in *mir.Inst) bool {
	return in.Area != mir.NoMemory || in.Src[mir.B].Loc.IsSlot()
}

func (c *allocation) missing(o mir.Operand) error {
	return fmt.Errorf("on some path %v does not hold v%d", o.Loc, o.V)
}

// placeable checks that the function may write l.
func (c *allocation) placeable(l mir.Loc) error {
	switch {
	case l == 0:
		return fmt.Errorf("the result has no place")
	case l.IsSlot():
		if l.SlotIndex() >= c.f.Slots {
			return fmt.Errorf("%v is outside the frame", l)
		}
	case l == mir.RSP, l == mir.RBP && c.f.FramePointer:
		return fmt.Errorf("%v is reserved", l)
	case mir.CalleeSaved.Has(l) && !c.f.Used.Has(l):
		return fmt.Errorf("writes %v, which the function does not save", l)
	}
	return nil
}

// write applies an instruction's results.
func (c *allocation) write(in *mir.Inst) {
	switch {
	case in.Op == mir.Move:
		c.now = c.now.move(in.Dst.Loc, in.Src[mir.A].Loc)
		if in.Dst.Loc.IsSlot() && in.Src[mir.A].Loc.IsSlot() {
			c.now = c.now.destroy(mir.Scratch.Set())
		}
	case in.Op == mir.Enter:
		for _, param := range c.f.ArgsOf(in) {
			c.now = c.now.write(param)
		}
	case in.Dst.V == 0:
	case isConstant(in):
		c.now = c.now.write(in.Dst)
	default:
		c.now = c.now.forget(in.Dst.V).write(in.Dst)
	}
}

// isConstant reports whether in yields the same each time, so that the allocator may repeat it.
func isConstant(in *mir.Inst) bool {
	return in.Op == mir.Const || in.Op == mir.Lea && in.Src[mir.Base].V == 0 && in.Src[mir.Index].V == 0
}

// exit passes the facts at the end of a block to wherever control goes next.
func (c *allocation) exit(v *visit) error {
	b, running, targets := v.block, v.running, v.block.Targets
	switch b.Term().Op {
	case mir.Unwind:
		c.secondPass(b.Scope, running, c.now.inSlots())
	case mir.Leave:
		running = c.enter(b.Scope.Region.Handlers[0], b, running)
	case mir.Dispatch:
		if running == nil {
			return fmt.Errorf("@%s: m%d: dispatches while no finally is running", c.f.Source.Name, b.ID)
		}
		leave := running.leave
		switch running = running.outer; {
		case leave == nil:
			targets = targets[:1]
		case leave.Continuation == nil || int64(slices.Index(targets, leave.Continuation)) != leave.Term().Imm:
			return fmt.Errorf("@%s: m%d: the leave's number does not dispatch to its continuation", c.f.Source.Name, leave.ID)
		default:
			targets = []*mir.Block{leave.Continuation}
		}
	}
	for _, target := range targets {
		if err := c.cross(b, target, running); err != nil {
			return err
		}
	}
	return nil
}

// cross follows one edge. All the phis at its end take their arguments at once.
func (c *allocation) cross(from, to *mir.Block, running *entry) error {
	if len(to.Phis) == 0 {
		c.reach(to, running, c.now)
		return nil
	}
	edge := slices.Index(to.Preds, from)
	if edge < 0 {
		return fmt.Errorf("@%s: m%d: is entered from m%d, for which its phis have no argument", c.f.Source.Name, to.ID, from.ID)
	}
	s := c.spare[:0]
	for _, f := range c.now {
		renewed := false
		for i := range to.Phis {
			phi := &to.Phis[i]
			renewed = renewed || phi.Dst.V == f.value()
			if phi.Args[edge] == f.value() {
				s = append(s, holds(f.place(), phi.Dst.V))
			}
		}
		if !renewed {
			s = append(s, f)
		}
	}
	slices.Sort(s)
	c.spare = s
	c.reach(to, running, s)
	return nil
}
