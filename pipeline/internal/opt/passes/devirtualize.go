package passes

import (
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Devirtualize calls a method directly when the program has only one implementation of it (class
// hierarchy analysis), or when the receiver can only have come from one new (exact type analysis).
//
//	%o = new @Circle
//	%m = method @area, %o
//	%r = calli f64 %m(%o)    =>    %r = call @Circle.area(%o)
func Devirtualize(c *unit.Context, f *ir.Func) {
	var origins origins // found at the first indirect call
	direct := 0
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op != ir.OpCallIndirect {
				continue
			}
			if origins == nil {
				origins = findOrigins(c, f)
			}
			target := targetOf(c, origins.of(v.Args[0]), origins)
			changed := callDirectly(v, target)
			if changed {
				direct++
			}
		}
	}
	c.Achieved("calls made direct", direct, unit.Inline)
}

// targetOf is the function that pointer must be; nil if that is not known.
func targetOf(c *unit.Context, pointer *ir.Value, origins origins) *ir.Func {
	switch pointer.Op {
	case ir.OpGlobal:
		target, _ := pointer.Sym.(*ir.Func)
		return target
	case ir.OpMethod:
		selector := pointer.Sym.(*ir.Selector)
		if class := match.ExactClass(origins.of(pointer.Args[0])); class != nil {
			return class.Lookup(selector)
		}
		if c.Program != nil {
			return c.Program.Sole[selector]
		}
	}
	return nil
}

// origins holds, by local ID, the only set that can make a local other than zero. It holds nil if
// there is none, and an instruction that is no set if there are several or the address is taken.
// It ignores the order of instructions, so it is right on every path, those of exceptions included.
type origins []*ir.Value

func findOrigins(c *unit.Context, f *ir.Func) origins {
	table := container.Zeroed(&c.ValueTable, f.NumLocals()+1) // one more, so that it is never nil
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			mayMakeNonZero := v.Op == ir.OpAddr || v.Op == ir.OpSet && !match.IsConst(v.Args[0], 0)
			if !mayMakeNonZero {
				continue
			}
			if table[v.Local.ID] == nil {
				table[v.Local.ID] = v
			} else {
				table[v.Local.ID] = b.Term() // anything but a set
			}
		}
	}
	return table
}

// of is the instruction that made v, unless v is zero. It looks through copies from local to local.
func (o origins) of(v *ir.Value) *ir.Value {
	const maxCopies = 8 // they may form a cycle
	for i := 0; i < maxCopies && v.Op == ir.OpGet; i++ {
		set := o[v.Local.ID]
		if set == nil || set.Op != ir.OpSet {
			break
		}
		v = set.Args[0]
	}
	return v
}
