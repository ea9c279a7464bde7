package probes

import (
	"slices"

	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// shareSlots colours the frame as Chaitin does registers. Two locals interfere if one is set while
// the other is live, and locals of one type that do not interfere get one slot.
//
//	set $a, 1; print(get $a)           set $a, 1; print(get $a)
//	set $b, 2; print(get $b)     =>    set $a, 2; print(get $a)
func shareSlots(c *pass.Context, f *ir.Func) {
	conflicts := interferences(c, f)
	escapes := c.Escaping()
	slotOf := make([]*ir.Local, f.NumLocals())
	var slots [][]*ir.Local
	for _, l := range f.Locals {
		slotOf[l.ID] = l
		if escapes[l.ID] || l.Type == ir.Void {
			continue
		}
		clashes := func(other *ir.Local) bool { return other.Type != l.Type || conflicts[pair{l, other}] }
		free := slices.IndexFunc(slots, func(tenants []*ir.Local) bool { return !slices.ContainsFunc(tenants, clashes) })
		if free < 0 || !c.Permitted() {
			slots = append(slots, []*ir.Local{l})
			continue
		}
		slots[free] = append(slots[free], l)
		slotOf[l.ID] = slots[free][0]
		c.Count("slots saved", 1)
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Local != nil {
				v.Local = slotOf[v.Local.ID]
			}
		}
	}
}

type pair [2]*ir.Local

func interferences(c *pass.Context, f *ir.Func) map[pair]bool {
	liveness := c.Liveness()
	conflicts := map[pair]bool{}
	for _, l := range f.Locals {
		liveRange := liveness.Local(l)
		for _, b := range f.Blocks {
			live := liveRange.Out(b)
			for _, v := range slices.Backward(b.Values) {
				if v.Local == l && v.Op != ir.OpAddr {
					live = v.Op != ir.OpSet
				} else if live && v.Op == ir.OpSet {
					conflicts[pair{l, v.Local}] = true
					conflicts[pair{v.Local, l}] = true
				}
			}
		}
	}
	return conflicts
}
