package passes

import (
	"cmp"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

const maxInvertedSize = 16

// InvertLoops is loop inversion, also called rotation. It copies the test at the top of a loop to
// before it, which leaves the original at the bottom. Each round then takes one jump, and the body
// is sure to run once the loop is entered.
//
//	while (test) body    =>    if (test) do body while (test)
func InvertLoops(c *unit.Context, _ *ir.Func) {
	forest := c.Loops()
	var tests []edit.Line
	var entries [][]*ir.Block // the blocks from which each loop is entered
	for _, l := range forest.All() {
		if test := edit.LineFrom(l.Header, nil); isTopTested(forest, l, test) {
			tests = append(tests, test)
			entries = append(entries, edit.EntriesOf(forest, l))
		}
	}
	if len(tests) == 0 {
		return
	}
	// Splitting an edge keeps its place among the predecessors, so the places are taken first.
	places := make([]int, len(tests))
	for i, test := range tests {
		entry := entries[i][0]
		if len(entries[i]) > 1 {
			entry = edit.AddPreheader(test[0], entries[i])
		}
		places[i] = edit.EdgeBetween(entry, test[0]).PredIndex()
	}
	// A successor that heads another loop must not gain a second entry.
	for _, test := range tests {
		for i, succ := range test.Last().NormalSuccs() {
			if len(succ.Preds) > 1 {
				test.Last().SplitEdge(i)
			}
		}
	}
	edit.MakeCopyable(c, tests)
	for i, test := range tests {
		twin := edit.Duplicate(c, test, places[i])
		for edge := range twin.NormalSuccs() {
			twin.SplitEdge(edge) // one of the two is the loop's preheader
		}
	}
	c.Achieved("loops inverted", len(tests), unit.Tidying|unit.Promote|unit.GVN)
}

// isTopTested reports whether l starts with a small test that leaves it, and does not end with one.
// A test that makes a call stays, since the jump is little beside it and a copy would double the call.
// A test that may throw to a handler in the loop stays: its copy would enter the loop there.
func isTopTested(forest *flow.Loops, l *flow.Loop, test edit.Line) bool {
	exits := func(b *ir.Block) bool {
		return b.Term().Op == ir.OpBranch && b.FailingArm() == nil && forest.Contains(l, b) &&
			forest.Contains(l, b.Succs[0]) != forest.Contains(l, b.Succs[1])
	}
	landsInLoop := func(b *ir.Block) bool {
		way := cmp.Or(b.Landing(), b.FailingArm())
		return way != nil && forest.Contains(l, way)
	}
	return exits(test.Last()) && test.IsSmall(maxInvertedSize) && !slices.ContainsFunc(l.Header.Preds, exits) &&
		!slices.ContainsFunc(test, landsInLoop) && !slices.ContainsFunc(test, makesCall) && !eh.IsLanding(l.Header)
}

func makesCall(b *ir.Block) bool {
	return slices.ContainsFunc(b.Values, func(v *ir.Value) bool { return v.Op == ir.OpCall || v.Op == ir.OpCallIndirect })
}
