package passes

import (
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/nonnull"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// NullChecks is the pass null-checks.
type NullChecks struct{ known nonnull.Facts }

// Run drops the checks of, and the tests on, references that an earlier check or
// branch has shown not to be null.
//
//	nullcheck %p;  ...  nullcheck %p;  %c = cmp eq %p, null    =>    nullcheck %p;  ...  %c = 0
func (n *NullChecks) Run(c *unit.Context, f *ir.Func) {
	known := &n.known
	known.Reset(c)
	checks, tests, casts := 0, 0, 0
	for _, b := range known.Dom.Preorder() {
		known.Enter(b)
		for _, v := range b.Values {
			casts += n.bypassCasts(v)
			switch {
			case v.Op == ir.OpNullCheck && known.Holds(v.Args[0], b):
				v.Delete()
				checks++
			case v.Op == ir.OpNullCheck:
				known.Learn(v.Args[0], c.PointAfterThrow(b))
			case v.Op == ir.OpPhi && v.Type.IsWord() && known.HoldsOfArguments(v):
				known.Learn(v, flow.Point{Block: b})
			case nonnull.IsComparisonWithZero(v) && known.Holds(v.Args[0], b):
				v.Forward(c.Literals.Boolean(v.Cond == ir.Ne))
				tests++
			case v.Op == ir.OpBranch && v.Args[0].Op != ir.OpConst && known.Holds(v.Args[0], b):
				v.Args[0] = c.Literals.Boolean(true)
				tests++
			}
		}
	}
	if checks+tests > 0 {
		f.Sweep()
	}
	c.Achieved("checks removed", checks, unit.Tidying)
	c.Achieved("tests decided", tests, unit.Tidying)
	c.Achieved("casts bypassed", casts, unit.Tidying)
}

// bypassCasts lets v use x for "x as T" where the test has passed.
func (n *NullChecks) bypassCasts(v *ir.Value) (bypassed int) {
	if v.Op == ir.OpPhi {
		return 0 // its arguments are used in other blocks
	}
	for i, arg := range v.Args {
		if isCastOrNull(arg) && n.known.Holds(arg.Args[0], v.Block) {
			v.Args[i] = arg.Args[1]
			bypassed++
		}
	}
	return bypassed
}
