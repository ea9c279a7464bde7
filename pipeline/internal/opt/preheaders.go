package opt

import (
	"slices"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// addPreheaders gives each loop one way in, from a block that leads nowhere else.
func addPreheaders(c *Context) {
	forest := c.Loops()
	entries := make([][]*ir.Block, len(forest.All()))
	for i, l := range forest.All() {
		entries[i] = entriesOf(forest, l)
	}
	for i, l := range forest.All() {
		if from := entries[i]; !isLanding(l.Header) && (len(from) > 1 || from[0].Term().Op != ir.OpJump || from[0].Landing() != nil) {
			addPreheader(l.Header, from)
			c.changed = true
		}
	}
}

// entriesOf lists the start of each edge that enters l.
func entriesOf(forest *flow.Loops, l *flow.Loop) []*ir.Block {
	return slices.DeleteFunc(slices.Clone(l.Header.Preds), func(b *ir.Block) bool { return forest.Contains(l, b) })
}

func addPreheader(header *ir.Block, entries []*ir.Block) *ir.Block {
	pre := header.Func.NewBlock(header.Scope)
	for _, phi := range header.Phis() {
		merged := header.Func.NewValue(ir.OpPhi, phi.Type)
		for _, from := range entries {
			merged.Args = append(merged.Args, argumentFrom(phi, from))
		}
		if only := soleArgument(merged); only != nil {
			merged = only
		} else {
			pre.Append(merged)
		}
		phi.Args = append(phi.Args, merged)
	}
	pre.End(ir.OpJump, nil, header)
	for _, from := range entries {
		redirect(from, header, pre)
	}
	return pre
}
