package fuzz

import (
	"slices"

	"ehlab/internal/results"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// tally counts the places that stand for a shape, and those of them that the interpreter ran.
type tally struct{ generated, executed int }

type coverage map[gen.Shape]tally

// throwShapes are told from the instructions. One counts as executed only if an exception came out of it.
var throwShapes = []struct {
	name  gen.Shape
	holds func(*ir.Value) bool
}{
	{"explicit throw", func(v *ir.Value) bool { return v.Op == ir.OpThrow }},
	{"fault in the middle of a block", func(v *ir.Value) bool { return v.Op != ir.OpThrow && !isCall(v) }},
	{"throw from a callee into a try", func(v *ir.Value) bool { return isCall(v) && directlyIn(v, ir.ScopeTry) }},
	{"throw from a catch", func(v *ir.Value) bool { return directlyIn(v, ir.ScopeCatch) }},
	{"throw from a filter", func(v *ir.Value) bool { return directlyIn(v, ir.ScopeFilter) }},
	{"throw from a finally or fault", func(v *ir.Value) bool { return directlyIn(v, ir.ScopeFinally, ir.ScopeFault) }},
}

func isCall(v *ir.Value) bool { return v.Op == ir.OpCall || v.Op == ir.OpCallIndirect }

func directlyIn(v *ir.Value, kinds ...ir.ScopeKind) bool {
	return v.Block.Scope != nil && slices.Contains(kinds, v.Block.Scope.Kind)
}

// trace is what one run of the interpreter reached.
type trace struct {
	entered map[*ir.Block]bool
	threw   map[*ir.Value]bool
}

func newTrace() trace { return trace{map[*ir.Block]bool{}, map[*ir.Value]bool{}} }

func (t trace) hooks() pipeline.InterpretOptions {
	return pipeline.InterpretOptions{
		Visit:  func(b *ir.Block) { t.entered[b] = true },
		Unwind: func(v *ir.Value) { t.threw[v] = true },
	}
}

func (t trace) coverage(m *ir.Module, marks map[gen.Place][]gen.Shape) coverage {
	c := coverage{}
	for _, f := range m.Funcs {
		for _, b := range f.Blocks {
			for _, shape := range marks[gen.Place{Func: f.Name, Label: b.Name}] {
				c.count(shape, t.entered[b])
			}
			for _, v := range b.Values {
				t.countThrow(c, v)
			}
		}
	}
	return c
}

func (t trace) countThrow(c coverage, v *ir.Value) {
	if callee, ok := v.Sym.(*ir.Func); !v.MayThrow() || ok && callee.Runtime {
		return
	}
	for _, shape := range throwShapes {
		if shape.holds(v) {
			c.count(shape.name, t.threw[v])
		}
	}
}

func (c coverage) count(shape gen.Shape, executed bool) {
	t := c[shape]
	if t.generated++; executed {
		t.executed++
	}
	c[shape] = t
}

func (c coverage) add(other coverage) {
	for shape, t := range other {
		c[shape] = tally{c[shape].generated + t.generated, c[shape].executed + t.executed}
	}
}

// table has a row for every shape, reached or not.
func (c coverage) table() (rows []results.Shape) {
	shapes := slices.Clone(gen.Shapes)
	for _, shape := range throwShapes {
		shapes = append(shapes, shape.name)
	}
	for _, shape := range shapes {
		rows = append(rows, results.Shape{Name: string(shape), Generated: c[shape].generated, Executed: c[shape].executed})
	}
	return rows
}
