package check

import (
	"fmt"

	"ehlab/pipeline/internal/backend/mir"
)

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
	to := in.Dst.Loc
	switch {
	case in.Dst.V == 0 || in.Op == mir.Undef:
		return nil
	case to.IsSlot() && in.Op != mir.Const && (!in.Op.UpdatesSlot() || to != in.Src[mir.A].Loc || readsOtherMemory(in)):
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
	case in.IsConstant() || in.Op == mir.Undef:
		c.now = c.now.write(in.Dst)
		if in.Dst.Loc.IsSlot() && in.Op == mir.Const {
			c.now = c.now.destroy(mir.Scratch.Set())
		}
	default:
		c.now = c.now.forget(in.Dst.V).write(in.Dst)
	}
}
