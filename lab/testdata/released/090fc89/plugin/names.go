package main

import (
	"time"

	"ehlab/lab"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
	"ehlab/reprs"
)

// The rest of the Go names that those docs show. This file only has to compile.

type stating struct{}

func (stating) ExitEffects(*ir.Block) eh.Effects {
	return eh.Effects{Reads: true, Writes: true, Throws: true}
}
func (stating) EntryEffects(*ir.Block) eh.Effects   { return eh.Effects{} }
func (stating) EscapingLocals(*ir.Func) []*ir.Local { return nil }

var (
	_ eh.Describer = stating{}
	_ eh.Escaper   = stating{}

	_ = pass.Pass{Name: "p", Summary: "s", After: "gvn", Early: true, Limit: time.Second}
	_ = pipeline.LoadAssemblyWith
	_ = reprs.All
	_ = (*flow.Dominators).Covers
	_ = ir.Edge.PredIndex
)

func encodingNames(b *ir.Block, r *ir.Region) {
	lab.Main(Encoding{})
	eh.SkipCleanup(r)
	b.Split(1).AddThrowEdge(b, ir.EdgeUnwind)
	b.In(0)
}

func passNames(c *pass.Context, f *ir.Func, b *ir.Block, v *ir.Value, loop *flow.Loop) {
	c.Dominators()
	c.Frontier(b)
	c.PostDominators()
	c.Loops()
	c.Body(loop)
	c.Liveness()
	c.Escaping()
	c.EntryEffects(b)
	c.EffectsOn(v, pass.PlaceOf(v))
	c.Speculable(v)
	c.Copy([]*ir.Block{b})
	c.NewVariable(v.Type)
	c.Promote(v.Type, []*ir.Value{v})
	c.Refuse("exits-read")
	pass.Uses(f)
	pass.Anchored(v)
	pass.SameOperation(v, v)
	pass.Evaluate(v, 1, 2)
	pass.Choices(b)
	pass.Decide(b, pass.Chosen(b, 1))
}
