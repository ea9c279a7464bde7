package probes

import (
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// unrollLoops unrolls each innermost loop once. Both copies of the body keep their exits, and the
// back edges of each lead to the header of the other.
//
//	loop: work; branch c, loop, out    =>    loop: work; branch c, copy, out
//	                                         copy: work; branch c, loop, out
func unrollLoops(c *pass.Context, _ *ir.Func) {
	var innermost []*ir.Block
	for _, l := range c.Loops().All() {
		if l.IsInnermost() && c.Permitted() {
			innermost = append(innermost, l.Header)
		}
	}
	for _, header := range innermost {
		body := c.Body(c.Loops().Innermost(header))
		copied := c.Copy(body)
		for _, b := range body {
			for i, succ := range b.Succs {
				if succ == header {
					copied.Divert(b, i)
					copied.Divert(copied.Twin(b), i)
				}
			}
		}
		copied.Finish()
		c.Count("loops unrolled", 1)
	}
}
