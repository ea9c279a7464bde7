package passes

import (
	"slices"

	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Run is mark-and-sweep dead code elimination. It removes the instructions that no effect depends
// on, and the locals that nothing names. A set is an effect only if its local has a get that is needed.
//
//	%a = add %x, 1
//	set $unread, %a    =>
//	return %x                return %x
func (s *DeadCode) Run(c *unit.Context, f *ir.Func) {
	s.mark(f)
	if s.unneeded > 0 {
		s.sweep(f)
	}
	f.Locals = slices.DeleteFunc(f.Locals, func(l *ir.Local) bool { return !s.locals[l.ID].needed })
	c.Achieved("instructions removed", s.unneeded, unit.Simplify|unit.EmptyFinally|unit.ThreadJumps)
}

func (s *DeadCode) sweep(f *ir.Func) {
	for _, b := range f.Blocks {
		kept := 0
		for i, v := range b.Values {
			if s.states[v.ID] != needed {
				v.Op = ir.OpDeleted // tells the literal pool
				continue
			}
			if kept != i { // spares a write barrier
				b.Values[kept] = v
			}
			kept++
		}
		b.Values = b.Values[:kept]
	}
}

// DeadCode is the pass dce.
type DeadCode struct {
	states []need       // by value ID
	locals []sweptLocal // by local ID
	sets   container.Lists[*ir.Value]
	work   []*ir.Value // needed after the walk had passed them, with operands still to mark
	// unneeded counts the values that have been passed, and not needed since.
	unneeded int
}

// need is what is known so far of a value.
type need uint8

const (
	unknown need = iota
	needed
	passed // the walk went by before anything needed it
)

type sweptLocal struct {
	needed bool
	sets   container.List // those that wait for the local to be needed
}

// mark finds what is needed, starting from the effects. It walks backwards, and so meets most values
// after their uses.
func (s *DeadCode) mark(f *ir.Func) {
	states := container.Zeroed(&s.states, f.NumValues())
	container.Zeroed(&s.locals, f.NumLocals())
	s.sets.Reset()
	s.unneeded = 0
	for _, b := range slices.Backward(f.Blocks) {
		for i := len(b.Values) - 1; i >= 0; i-- {
			v := b.Values[i]
			switch {
			case v.Op == ir.OpSet && !s.locals[v.Local.ID].needed:
				s.pass(v)
				s.sets.Push(&s.locals[v.Local.ID].sets, v)
			case states[v.ID] == needed || v.HasEffect():
				states[v.ID] = needed
				s.needOperands(v)
			default:
				s.pass(v)
			}
		}
	}
	for len(s.work) > 0 {
		s.needOperands(container.Pop(&s.work))
	}
}

func (s *DeadCode) pass(v *ir.Value) {
	s.states[v.ID] = passed
	s.unneeded++
}

func (s *DeadCode) need(v *ir.Value) {
	if s.states[v.ID] == passed {
		s.unneeded--
		s.work = append(s.work, v)
	}
	s.states[v.ID] = needed
}

// needOperands marks v's operands, and its local with the sets that were waiting for it.
func (s *DeadCode) needOperands(v *ir.Value) {
	for _, arg := range v.Args {
		s.need(arg)
	}
	if v.Local != nil && !s.locals[v.Local.ID].needed {
		l := &s.locals[v.Local.ID]
		l.needed = true
		for set := range s.sets.All(l.sets) {
			s.need(set)
		}
	}
}
