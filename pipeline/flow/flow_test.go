package flow_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// randomGraph may be irreducible, and has no edge to its entry.
func randomGraph(seed uint64) *ir.Func {
	random, f := rand.New(rand.NewPCG(seed, 0)), new(ir.Func)
	for range 2 + random.IntN(14) {
		f.NewBlock(nil)
	}
	for _, b := range f.Blocks {
		b.End(ir.OpSwitch, nil)
		for range 1 + random.IntN(3) {
			b.AddEdge(f.Blocks[1+random.IntN(len(f.Blocks)-1)])
		}
	}
	f.RemoveUnreachable()
	return f
}

// reaches reports whether a path leads from one block to another without touching avoid.
func reaches(from, to, avoid *ir.Block) bool {
	seen := []*ir.Block{from}
	for i := 0; i < len(seen) && from != avoid; i++ {
		for _, succ := range seen[i].Succs {
			if succ != avoid && !slices.Contains(seen, succ) {
				seen = append(seen, succ)
			}
		}
	}
	return from != avoid && slices.Contains(seen, to)
}

func TestDominatorsMatchTheirDefinition(t *testing.T) {
	var dom flow.Dominators
	for seed := range uint64(400) {
		f := randomGraph(seed)
		dom.Compute(f)
		for _, a := range f.Blocks {
			for _, b := range f.Blocks {
				want := !reaches(f.Entry(), b, a)
				if dom.Dominates(a, b) != want || a != b && want != (b != f.Entry() && dom.Dominates(a, dom.Idom(b))) {
					t.Fatalf("seed %d: that b%d dominates b%d should be %v", seed, a.ID, b.ID, want)
				}
				if slices.Contains(a.Succs, b) && dom.Index(b) <= dom.Index(a) && !reaches(b, a, nil) {
					t.Fatalf("seed %d: b%d comes before its predecessor b%d, and they are on no cycle", seed, b.ID, a.ID)
				}
			}
		}
	}
}

func TestLoopsMatchTheirDefinition(t *testing.T) {
	for seed := range uint64(400) {
		f := randomGraph(seed)
		dom, loops := flow.FindDominators(f), flow.FindLoops(f, nil)
		for _, b := range f.Blocks {
			var headers []*ir.Block // outermost first
			for _, header := range dom.Preorder() {
				if dom.Dominates(header, b) && slices.ContainsFunc(header.Preds, func(latch *ir.Block) bool {
					return dom.Dominates(header, latch) && (b == header || reaches(b, latch, header))
				}) {
					headers = append(headers, header)
				}
			}
			if loops.Depth(b) != len(headers) || len(headers) > 0 && loops.Header(b) != headers[len(headers)-1] {
				t.Fatalf("seed %d: b%d is in %d loops, not %d, or in another", seed, b.ID, len(headers), loops.Depth(b))
			}
			for _, l := range loops.All() {
				if loops.Contains(l, b) != slices.Contains(headers, l.Header) {
					t.Fatalf("seed %d: wrong about b%d in the loop of b%d", seed, b.ID, l.Header.ID)
				}
			}
		}
	}
}

// finallyInLoop is a prepared function whose loop holds one try and its finally.
func finallyInLoop() (f *ir.Func, finally *ir.Block) {
	f = &ir.Func{Encoded: true}
	entry, header, guard, next := f.NewBlock(nil), f.NewBlock(nil), f.NewBlock(nil), f.NewBlock(nil)
	r := f.NewRegion(nil)
	try, handler := f.NewBlock(r.Try), f.AddHandler(r, ir.ScopeFinally, nil)
	finally = f.NewBlock(handler)
	entry.End(ir.OpJump, nil, header)
	header.End(ir.OpJump, nil, guard)
	guard.EndGuard(r, try)
	try.End(ir.OpLeave, nil, next)
	try.Continuation = next
	handler.Entry.End(ir.OpJump, nil, finally)
	finally.End(ir.OpResume, nil)
	next.End(ir.OpJump, nil, header)
	return f, finally
}

func TestFinallyIsInTheLoopAroundIt(t *testing.T) {
	for _, e := range reprs.All() {
		f, finally := finallyInLoop()
		e.Encode(f)
		assert.Equal(t, 1, flow.FindLoops(f, eh.NewLedger(e, nil, false)).Depth(finally), e.Name())
		if slices.Contains(e.Safeguards(), eh.FalseLoops) {
			assert.Equal(t, 2, flow.FindLoops(f, eh.NewLedger(e, []eh.Safeguard{eh.FalseLoops}, false)).Depth(finally), e.Name())
		}
	}
}
