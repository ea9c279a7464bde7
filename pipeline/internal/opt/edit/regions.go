package edit

import (
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// DetachHandlers removes every edge that leads to r's handlers.
func DetachHandlers(c *unit.Context, r *ir.Region) {
	c.Call("RemoveRegion", func() { c.Encoding.RemoveRegion(c.Func, r) })
	if r.Guard != nil {
		JumpInstead(r.Guard, 0)
	}
}
