package passes

import (
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Encode hands the function to the encoding.
func Encode(c *unit.Context, f *ir.Func) {
	if len(f.Regions) > 0 {
		c.Rewire("Encode", c.Encoding.Encode)
	}
}
