package unit

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Call runs a method of the encoding, under the eye of Supervise if there is one.
func (c *Context) Call(method string, run func()) {
	if c.Supervise == nil {
		run()
		return
	}
	c.Supervise(method, run)
}

// DefendMethod is the one that may add instructions of any kind.
const DefendMethod = "Defend"

// BadShape is the panic with which an encoding's graph is refused.
type BadShape struct{ Rule error }

// Rewire lets a method of the encoding change the function, and tidies up. It reports whether anything changed.
func (c *Context) Rewire(method string, rewrite func(*ir.Func)) (changed bool) {
	f := c.Func
	version, values, locals := f.GraphVersion(), f.NumValues(), f.NumLocals()
	c.HeldRegions = true
	c.regions = len(f.Regions)
	c.Call(method, func() { rewrite(f) })
	if c.Supervise != nil {
		rule := eh.CheckShape(f)
		if rule == nil && method != DefendMethod {
			rule = checkNoWorkAdded(f, values, locals)
		}
		if rule != nil {
			panic(BadShape{rule})
		}
	}
	changed = f.GraphVersion() != version || f.NumValues() != values
	c.hadThrowEdges = c.hadThrowEdges || f.HasThrowEdges()
	f.RemoveUnreachable()
	if f.NumValues() != values {
		c.Literals.GatherSince(values)
	}
	c.PruneThrowEdges()
	return changed
}

// checkNoWorkAdded looks at the instructions from the given ID on, but for those that pass a value through a new local.
// A harmless copy beside each handler would hide the missing edges from the probes, and then be optimized away at no cost.
func checkNoWorkAdded(f *ir.Func, firstValue, firstLocal int) error {
	work := []ir.Op{ir.OpLoad, ir.OpStore, ir.OpCopy, ir.OpZero, ir.OpGet, ir.OpSet, ir.OpCall, ir.OpCallIndirect}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			isOwn := v.Local != nil && int(v.Local.ID) >= firstLocal
			if int(v.ID) >= firstValue && !isOwn && slices.Contains(work, v.Op) {
				return fmt.Errorf("it adds a %v to block %d: an encoding draws edges, and only its Defend may touch memory or the "+
					"program's locals", v.Op, b.ID)
			}
		}
	}
	return nil
}
