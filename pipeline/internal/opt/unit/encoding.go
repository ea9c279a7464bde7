package unit

import (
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

// BadShape is the panic with which an encoding's graph is refused.
type BadShape struct{ Rule error }

// Rewire lets a method of the encoding change the function, and tidies up. It reports whether anything changed.
func (c *Context) Rewire(method string, rewrite func(*ir.Func)) (changed bool) {
	f := c.Func
	version, values := f.GraphVersion(), f.NumValues()
	c.HeldRegions = true
	c.regions = len(f.Regions)
	c.Call(method, func() { rewrite(f) })
	if c.Supervise != nil {
		if rule := eh.CheckShape(f); rule != nil {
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
