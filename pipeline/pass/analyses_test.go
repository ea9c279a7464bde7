package pass_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
	"ehlab/reprs"
)

// onGenerated shows check some generated functions after a pass, under each encoding.
func onGenerated(t *testing.T, after string, check func(*pass.Context, *ir.Func)) {
	for seed := range uint64(6) {
		program := irtest.Load(t, gen.Profile{Small: true}.Generate(seed).Text)
		for _, e := range reprs.All() {
			with := []pass.Pass{{Name: "check", After: after, Early: true, Run: check}}
			_, err := program.Compile(pipeline.Options{Encoding: e, Skip: []string{"clone-finally"}, With: with})
			require.NoError(t, err)
		}
	}
}

// reaches reports whether a path from b meets a block that is wanted, before one that blocks it.
func reaches(b *ir.Block, wanted, blocks func(*ir.Block) bool) bool {
	seen := map[*ir.Block]bool{b: true}
	for work := []*ir.Block{b}; len(work) > 0; work = work[1:] {
		if wanted(work[0]) {
			return true
		}
		for _, succ := range work[0].Succs {
			if !seen[succ] && !blocks(work[0]) {
				seen[succ] = true
				work = append(work, succ)
			}
		}
	}
	return false
}

func TestPostDominatorsFollowTheirDefinition(t *testing.T) {
	onGenerated(t, "encode", func(c *pass.Context, f *ir.Func) {
		post := c.PostDominators()
		if slices.ContainsFunc(f.Blocks, post.Endless) {
			return // then the tree depends on which block of a cycle is taken for its exit
		}
		for _, a := range f.Blocks {
			isA := func(b *ir.Block) bool { return b == a }
			for _, b := range f.Blocks {
				avoids := reaches(b, func(end *ir.Block) bool { return len(end.Succs) == 0 && end != a }, isA)
				if post.PostDominates(a, b) == avoids {
					t.Errorf("b%d over b%d in\n%s", a.ID, b.ID, f)
				}
			}
		}
	})
}

func TestFrontiersFollowTheirDefinition(t *testing.T) {
	onGenerated(t, "encode", func(c *pass.Context, f *ir.Func) {
		dom := c.Dominators()
		for _, a := range f.Blocks {
			for _, b := range f.Blocks {
				feeds := slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return dom.Dominates(a, pred) })
				if want := feeds && (a == b || !dom.Dominates(a, b)); slices.Contains(c.Frontier(a), b) != want {
					t.Errorf("b%d in the frontier of b%d in\n%s", b.ID, a.ID, f)
				}
			}
		}
	})
}

func TestALocalIsLiveWhereAGetComesBeforeAnySet(t *testing.T) {
	onGenerated(t, "encode", func(c *pass.Context, f *ir.Func) {
		liveness := c.Liveness()
		for _, l := range f.Locals {
			startsWith := func(op ir.Op) func(*ir.Block) bool {
				return func(b *ir.Block) bool {
					first := slices.IndexFunc(b.Values, func(v *ir.Value) bool { return v.Local == l })
					return first >= 0 && b.Values[first].Op == op
				}
			}
			live := liveness.Local(l)
			for _, b := range f.Blocks {
				if live.In(b) != reaches(b, startsWith(ir.OpGet), startsWith(ir.OpSet)) || live.Out(b) != slices.ContainsFunc(b.Succs, live.In) {
					t.Errorf("$%s at b%d in\n%s", l.Name, b.ID, f)
				}
			}
		}
	})
}

func TestAValueIsLiveWhereAUseComesBeforeItsDefinition(t *testing.T) {
	onGenerated(t, "promote", func(c *pass.Context, f *ir.Func) {
		liveness, uses := c.Liveness(), pass.Uses(f)
		for _, home := range f.Blocks {
			for _, v := range home.Values {
				reads := func(b *ir.Block) bool {
					return b != home && slices.ContainsFunc(uses[v.ID], func(u pass.Use) bool { return u.Block() == b })
				}
				live := liveness.Value(v)
				for _, b := range f.Blocks {
					if live.In(b) != reaches(b, reads, func(b *ir.Block) bool { return b == home }) {
						t.Errorf("%%v%d at b%d in\n%s", v.ID, b.ID, f)
					}
				}
			}
		}
	})
}
