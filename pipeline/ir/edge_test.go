package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/pipeline/ir"
)

// modelEdge is what an edge must be. Its tag is the argument that it gives the phi at its end, which
// tells it from other edges between the same blocks.
type modelEdge struct {
	to      *ir.Block
	kind    ir.EdgeKind
	isThrow bool
	tag     *ir.Value
}

// rank is the order of a block's edges: the normal ones, the throw edge, and the other virtual ones.
func (e modelEdge) rank() int {
	switch {
	case e.isThrow:
		return 1
	case e.kind == ir.EdgeVirtual:
		return 2
	}
	return 0
}

// edgeModel edits a graph at random, and keeps plain lists of what the edges must be.
type edgeModel struct {
	random *rand.Rand
	f      *ir.Func
	joins  []*ir.Block
	out    map[*ir.Block][]modelEdge
}

func newEdgeModel(seed uint64) *edgeModel {
	m := &edgeModel{random: rand.New(rand.NewPCG(seed, 0)), f: new(ir.Func), out: map[*ir.Block][]modelEdge{}}
	for range 4 {
		b := m.f.NewBlock(nil)
		b.Add(ir.OpPhi, ir.I32)
		b.End(ir.OpSwitch, nil)
		m.joins = append(m.joins, b)
	}
	return m
}

func (m *edgeModel) anyJoin() *ir.Block { return m.joins[m.random.IntN(len(m.joins))] }

// tagNewEdge extends the phi of to, as whoever adds an edge must.
func (m *edgeModel) tagNewEdge(to *ir.Block) *ir.Value {
	tag := m.f.NewValue(ir.OpUndef, ir.I32)
	to.Values[0].Args = append(to.Values[0].Args, tag)
	return tag
}

func (m *edgeModel) add(b *ir.Block) {
	e := modelEdge{to: m.anyJoin(), kind: ir.EdgeKind(m.random.IntN(3))}
	switch {
	case e.kind != ir.EdgeNormal && b.Landing() == nil:
		e.isThrow = true
		b.AddThrowEdge(e.to, e.kind)
	case e.kind == ir.EdgeVirtual:
		b.AddVirtualEdge(e.to)
	default:
		e.kind = ir.EdgeNormal
		b.AddEdge(e.to)
	}
	e.tag = m.tagNewEdge(e.to)
	m.out[b] = append(m.out[b], e)
	slices.SortStableFunc(m.out[b], func(x, y modelEdge) int { return x.rank() - y.rank() })
}

func (m *edgeModel) edit() {
	b := m.anyJoin()
	choice := m.random.IntN(8)
	if choice < 4 || len(b.Succs) == 0 {
		m.add(b)
		return
	}
	i := m.random.IntN(len(b.Succs))
	e := &m.out[b][i]
	switch {
	case choice == 4:
		e.to = m.anyJoin()
		b.Redirect(i, e.to)
		e.tag = m.tagNewEdge(e.to)
	case choice == 5 && e.kind != ir.EdgeVirtual:
		middle := b.SplitEdge(i)
		m.out[middle] = []modelEdge{{to: e.to, tag: e.tag}}
		e.to = middle
		e.tag = nil
	default:
		b.RemoveEdge(i)
		m.out[b] = slices.Delete(m.out[b], i, i+1)
	}
}

func (m *edgeModel) agreesAt(b *ir.Block) bool {
	for j, pred := range b.Preds {
		if e := b.In(j); e.From != pred || e.To() != b || e.PredIndex() != j {
			return false
		}
	}
	for i, want := range m.out[b] {
		e := b.Out(i)
		got := modelEdge{to: e.To(), kind: e.Kind(), isThrow: e.IsThrow()}
		for _, phi := range e.To().Phis() {
			got.tag = phi.Args[e.PredIndex()]
		}
		if got != want || e.To().In(e.PredIndex()) != e {
			return false
		}
	}
	return len(b.Succs) == len(m.out[b])
}

func TestEdgesKeepTheirKindsIndexesAndPhiArguments(t *testing.T) {
	for seed := range uint64(100) {
		m := newEdgeModel(seed)
		for step := range 120 {
			m.edit()
			for _, b := range m.f.Blocks {
				if !m.agreesAt(b) {
					t.Fatalf("seed %d, edit %d: the edges of b%d are not what the edits made", seed, step, b.ID)
				}
			}
		}
	}
}

func TestVerifierRejectsDirectWritesToEdges(t *testing.T) {
	f := parse(t, "func @f(%a i32) {\nswitch %a, one, two, join\none:\njump join\ntwo:\njump join\njoin:\nreturn\n}").Funcs[0]
	slices.Reverse(f.Entry().Succs)
	assert.ErrorContains(t, ir.Verify(f), "only through the methods")
}
