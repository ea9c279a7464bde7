package passes

import (
	"cmp"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

const (
	// maxPeeledSize bounds a loop whose first round is copied for the sake of a check.
	maxPeeledSize = 48
	// A loop is unrolled if it runs at most maxUnrolledRounds times, for maxUnrolledSize in all.
	maxUnrolledRounds = 4
	maxUnrolledSize   = 240
)

// PeelLoops copies the first rounds of small inner loops to before them. Copying every round of a
// short counted loop unrolls it. Copying one lets gvn remove an invariant check that licm could not
// hoist, because something before it might have thrown first.
//
//	loop { A; nullcheck %p; B }    =>    A; nullcheck %p; B; loop { A; nullcheck %p; B }
//
// A loop that holds a call or any part of a region is left alone.
func PeelLoops(c *unit.Context, f *ir.Func) {
	forest := c.Loops()
	if len(forest.All()) == 0 {
		return
	}
	bodies := make([][]*ir.Block, len(forest.All()))
	for _, b := range c.Dominators().Preorder() {
		if l := forest.Innermost(b); l != nil && l.IsInnermost() {
			bodies[l.Index] = append(bodies[l.Index], b)
		}
	}
	rounds := make([]int, len(bodies))
	total := 0
	for i, body := range bodies {
		rounds[i] = roundsToPeel(c, forest.All()[i], body)
		total += rounds[i]
	}
	if total == 0 {
		return
	}
	closeLoops(c, bodies, rounds)
	for i, body := range bodies {
		for range rounds[i] {
			peel(f, body)
		}
	}
	c.Achieved("rounds peeled", total, unit.Tidying|unit.Promote|unit.GVN|unit.LICM|unit.PeelLoops)
}

// roundsToPeel takes the blocks of l with the header first.
func roundsToPeel(c *unit.Context, l *flow.Loop, body []*ir.Block) int {
	forest := c.Loops()
	size := 0
	var latches []*ir.Block
	for _, b := range body {
		if !isPeelable(b) {
			return 0
		}
		for _, v := range b.Values {
			size += facts.SizeOf(v)
		}
		if slices.Contains(b.Succs, l.Header) {
			latches = append(latches, b)
		}
	}
	if len(latches) != 1 {
		return 0
	}
	if n := countRounds(l.Header, latches[0]); n > 0 && n*size <= maxUnrolledSize {
		return n
	}
	isInvariantCheck := func(v *ir.Value) bool {
		return v.Op.IsPure() && v.MayThrow() && !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool {
			return forest.Contains(l, arg.Block)
		})
	}
	for b := latches[0]; size <= maxPeeledSize && forest.Contains(l, b); b = c.Dominators().Idom(b) {
		if check := b.AsCheck(); slices.ContainsFunc(b.Values, isInvariantCheck) || check != nil && isInvariantCheck(check) {
			return 1
		}
	}
	return 0
}

func isPeelable(b *ir.Block) bool {
	if op := b.Term().Op; op != ir.OpJump && op != ir.OpBranch || eh.IsLanding(b) {
		return false
	}
	if site := b.Site(); site != nil && site.Type != ir.Void && b.NextInLine() == nil {
		return false // no block follows the result alone, in which to pass it on
	}
	return !slices.ContainsFunc(b.Values, func(v *ir.Value) bool {
		return v.Op == ir.OpCall || v.Op == ir.OpCallIndirect || v.Op == ir.OpAlloca
	})
}

// countRounds is how often a loop runs if a counter between constants ends it soon, and otherwise zero.
func countRounds(header, latch *ir.Block) int {
	if latch.Term().Op != ir.OpBranch || len(header.Preds) != 2 {
		return 0
	}
	test := latch.Term().Args[0]
	if test.Op != ir.OpCmp || match.IsUnsigned(test.Cond) || test.Args[1].Op != ir.OpConst {
		return 0
	}
	next := test.Args[0]
	if next.Op != ir.OpAdd || next.Type != ir.I32 || next.Args[1].Op != ir.OpConst {
		return 0
	}
	counter := next.Args[0]
	back := slices.Index(header.Preds, latch)
	if counter.Op != ir.OpPhi || counter.Block != header || counter.Args[back] != next || counter.Args[1-back].Op != ir.OpConst {
		return 0
	}
	i := int32(counter.Args[1-back].Imm)
	limit := int32(test.Args[1].Imm)
	for n := 1; n <= maxUnrolledRounds; n++ {
		i += int32(next.Args[1].Imm)
		holds := [...]bool{ir.Eq: i == limit, ir.Ne: i != limit, ir.Lt: i < limit, ir.Le: i <= limit, ir.Gt: i > limit, ir.Ge: i >= limit}
		if holds[test.Cond] != (latch.Succs[0] == header) {
			return n
		}
	}
	return 0
}

// closeLoops passes each value that is used after a chosen loop through a local, and gives each
// exit a block of its own, so that the copies need no phis of their own making.
func closeLoops(c *unit.Context, bodies [][]*ir.Block, rounds []int) {
	forest := c.Loops()
	d := edit.NewDemoter(c)
	for _, b := range c.Func.Blocks {
		for _, v := range b.Values {
			for _, arg := range v.Args {
				if l := forest.Innermost(arg.Block); l != nil && rounds[l.Index] > 0 && forest.Innermost(b) != l {
					d.Mark(arg)
				}
			}
		}
	}
	for i, body := range bodies {
		for _, b := range body {
			for edge, succ := range b.NormalSuccs() {
				if rounds[i] > 0 && !slices.Contains(body, succ) {
					b.SplitEdge(edge)
				}
			}
		}
	}
	d.RewriteUses()
	for _, body := range bodies {
		d.AddSets(body)
	}
}

// peel puts one copy of a closed loop on the way into it. Its blocks are in dominator order.
func peel(f *ir.Func, body []*ir.Block) {
	header := body[0]
	blocks := map[*ir.Block]*ir.Block{}
	values := map[*ir.Value]*ir.Value{}
	twinOf := func(v *ir.Value) *ir.Value { return cmp.Or(values[v], v) }
	for _, b := range body {
		blocks[b] = f.NewBlock(b.Scope)
		for _, v := range b.Values {
			twin := f.Copy(v)
			for i, arg := range twin.Args {
				twin.Args[i] = twinOf(arg)
			}
			if v.Op == ir.OpPhi {
				twin.Args = nil
			}
			values[v] = twin
			blocks[b].Append(twin)
		}
	}
	for _, entry := range slices.Clone(header.Preds) {
		if blocks[entry] == nil {
			for _, phi := range header.Phis() {
				values[phi].Args = append(values[phi].Args, edit.ArgumentFrom(phi, entry))
			}
			edit.Redirect(entry, header, blocks[header])
		}
	}
	for _, b := range body {
		for k, succ := range b.Succs {
			to := succ
			if succ != header {
				to = cmp.Or(blocks[succ], succ)
			}
			for i, phi := range succ.Phis() {
				to.Values[i].Args = append(to.Values[i].Args, twinOf(phi.Args[b.Out(k).PredIndex()]))
			}
			blocks[b].AddEdgeLike(b.Out(k), to)
		}
	}
}
