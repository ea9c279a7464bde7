package passes

import (
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Encode hands the function to the encoding.
func Encode(c *unit.Context, f *ir.Func) {
	if regions := len(f.Regions); regions > 0 {
		c.Encoding.Encode(f)
		c.Rewired(regions)
	}
}
