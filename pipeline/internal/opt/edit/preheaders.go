package edit

import (
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// AddPreheaders gives each loop one way in, from a block that leads nowhere else.
func AddPreheaders(c *unit.Context) {
	forest := c.Loops()
	entries := make([][]*ir.Block, len(forest.All()))
	for i, l := range forest.All() {
		entries[i] = EntriesOf(forest, l)
	}
	for i, l := range forest.All() {
		if from := entries[i]; !eh.IsLanding(l.Header) && (len(from) > 1 || from[0].Term().Op != ir.OpJump || from[0].Landing() != nil) {
			AddPreheader(l.Header, from)
			c.Changed(unit.GVN | unit.Simplify)
		}
	}
}

// EntriesOf lists the start of each edge that enters l.
func EntriesOf(forest *flow.Loops, l *flow.Loop) []*ir.Block {
	return slices.DeleteFunc(slices.Clone(l.Header.Preds), func(b *ir.Block) bool { return forest.Contains(l, b) })
}

func AddPreheader(header *ir.Block, entries []*ir.Block) *ir.Block {
	pre := header.Func.NewBlock(header.Scope)
	for _, phi := range header.Phis() {
		merged := header.Func.NewValue(ir.OpPhi, phi.Type)
		for _, from := range entries {
			merged.Args = append(merged.Args, ArgumentFrom(phi, from))
		}
		if only := SoleArgument(merged); only != nil {
			merged = only
		} else {
			pre.Append(merged)
		}
		phi.Args = append(phi.Args, merged)
	}
	pre.End(ir.OpJump, nil, header)
	for _, from := range entries {
		Redirect(from, header, pre)
	}
	return pre
}
