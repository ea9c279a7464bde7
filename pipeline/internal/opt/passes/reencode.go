package passes

import (
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Reencode hands the function to the encoding again: for one of its stages, or for its defence. It reports
// whether the encoding changed anything.
func Reencode(c *unit.Context, method string, rewrite func(*ir.Func)) (changed bool) {
	edit.ForwardTrivialPhis(c.Func)
	changed = c.Rewire(method, rewrite)
	if changed {
		c.Changed(unit.Tidying | unit.Promote)
	}
	return changed
}
