package probes

import (
	"slices"

	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// maxThreaded bounds the instructions that are copied for one edge.
const maxThreaded = 12

// threadJumps gives an edge a copy of its target, if the values that it brings decide the target's
// branch. It leaves loop headers alone, which would give a loop a second entry.
//
//	a: jump test                             a: jump copy
//	test: x = phi a: 1, b: y           =>    copy: jump yes
//	      branch x, yes, no                  test: branch y, yes, no
func threadJumps(c *pass.Context, f *ir.Func) {
	for _, b := range slices.Clone(f.Blocks) {
		for _, pred := range slices.Clone(b.Preds) {
			if pass.Choices(b) == 0 || len(b.Values)-len(b.Phis()) > maxThreaded || len(b.Preds) < 2 {
				break
			}
			i := slices.Index(pred.Succs, b)
			if i < 0 || !slices.Contains(b.Preds, pred) || !slices.Contains(f.Blocks, b) || c.Loops().Header(b) == b {
				continue
			}
			if x, known := constantOnEdge(b.Term().Args[0], pred, b); known && b.Term().Args[0].Block == b && c.Permitted() {
				copied := c.Copy([]*ir.Block{b})
				copied.Divert(pred, i)
				pass.Decide(copied.Twin(b), pass.Chosen(b, x))
				copied.Finish()
				c.Count("edges threaded", 1)
			}
		}
	}
}

// constantOnEdge evaluates v for control that has come into b from pred.
func constantOnEdge(v *ir.Value, pred, b *ir.Block) (imm int64, known bool) {
	if v.Op == ir.OpPhi && v.Block == b {
		v = pass.Argument(v, pred)
		return v.Imm, v.Op == ir.OpConst
	}
	if v.Op == ir.OpConst || v.Block != b {
		return v.Imm, v.Op == ir.OpConst
	}
	var operands []int64
	for _, arg := range v.Args {
		x, known := constantOnEdge(arg, pred, b)
		if !known {
			return 0, false
		}
		operands = append(operands, x)
	}
	return pass.Evaluate(v, operands...)
}
