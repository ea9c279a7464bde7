package passes

import (
	"slices"

	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Run is scalar replacement of aggregates. It splits into scalar locals each local in the frame,
// and each new object, whose address is used only to reach constant offsets.
//
//	store i32 &p, %x            set $p0, %x
//	store i32 &p+4, %y    =>    set $p4, %y
//	%a = load i32 &p+4          %a = get $p4
//
// It needs no safeguard: the new locals are ordinary ones, and promotion finds out for itself
// which of them cross into a handler.
func (s *Splitter) Run(c *unit.Context, f *ir.Func) {
	s.findUses(c, f)
	s.alignCopies()
	locals, objects := 0, 0
	for i := range s.aggregates {
		a := &s.aggregates[i]
		if a.escapes || !a.accessed {
			continue
		}
		a.makeLocals(f)
		if a.root.Op == ir.OpNew {
			objects++
		} else {
			locals++
		}
	}
	if locals+objects > 0 {
		for _, b := range f.Blocks {
			s.rewrite(b)
		}
		f.Sweep()
	}
	c.Achieved("locals split", locals, unit.Tidying|unit.Promote)
	c.Achieved("objects replaced", objects, unit.Tidying|unit.Promote)
}

const (
	maxFields     = 32 // in one aggregate
	maxSplitCopy  = 64 // bytes
	maxAlignments = 12 // rounds of shareAllFields
	objectHeader  = 8  // bytes: the class word, which is no field
)

// Splitter is the pass sroa.
type Splitter struct {
	c          *unit.Context
	aggregates []aggregate
	index      []int32     // by the ID of a root: its place in aggregates plus one, or zero
	copies     []*ir.Value // the copy and zero instructions that touch an aggregate
	out        []*ir.Value // the new instruction list of the block being rewritten
	changed    bool        // in this round of shareAllFields
}

// aggregate is a local or an object that might be split.
type aggregate struct {
	root       *ir.Value // an addr or a new
	start, end int64     // the offsets between which fields may lie
	fields     []field   // by offset; none overlap
	accessed   bool
	// escapes marks one that must stay whole: its address is passed on, or its accesses do not
	// fall into separate fields.
	escapes bool
}

// field is the bytes of an aggregate that become one local.
type field struct {
	offset int64
	mem    ir.Type
	local  *ir.Local
}

func (f field) end() int64 { return f.offset + int64(f.mem.Size()) }

// findUses is the escape analysis. It finds the aggregates, and the fields that loads and stores reach.
func (s *Splitter) findUses(c *unit.Context, f *ir.Func) {
	s.c = c
	s.aggregates = s.aggregates[:0]
	s.copies = s.copies[:0]
	s.index = s.index[:0]
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			for i, arg := range v.Args {
				if arg.Op == ir.OpAddr || arg.Op == ir.OpNew || arg.Op == ir.OpAdd {
					s.use(v, i)
				}
			}
		}
	}
}

// use records what v does with one of its operands, if that points into an aggregate.
func (s *Splitter) use(v *ir.Value, operand int) {
	root, offset := match.SplitAddress(v.Args[operand])
	if root.Op != ir.OpAddr && root.Op != ir.OpNew {
		return
	}
	a := s.aggregateFor(root)
	if a.escapes {
		return
	}
	switch {
	case match.HasConstantOperand(v, ir.OpAdd):
		// Another address in a, which is judged by its own uses.
	case v.Op == ir.OpLoad, v.Op == ir.OpStore && operand == 0:
		s.addField(a, offset+v.Imm, v.Mem)
	case v.Op == ir.OpZero, v.Op == ir.OpCopy && v.Imm <= maxSplitCopy:
		a.accessed = true
		a.escapes = offset < a.start || offset+v.Imm > a.end
		listed := len(s.copies) > 0 && s.copies[len(s.copies)-1] == v // for its other operand
		if !listed {
			s.copies = append(s.copies, v)
		}
	default:
		a.escapes = true
	}
}

// aggregateFor finds or adds root's aggregate. The pointer is good until the next call.
func (s *Splitter) aggregateFor(root *ir.Value) *aggregate {
	if len(s.index) == 0 {
		container.Zeroed(&s.index, s.c.Func.NumValues()) // only now, as most functions have no aggregate
	}
	if s.index[root.ID] != 0 {
		return &s.aggregates[s.index[root.ID]-1]
	}
	// Reslicing, unlike append, keeps the storage for fields that an earlier function left there.
	n := len(s.aggregates)
	s.aggregates = slices.Grow(s.aggregates, 1)[:n+1]
	s.index[root.ID] = int32(n + 1)
	a := &s.aggregates[n]
	*a = aggregate{root: root, fields: a.fields[:0]}
	if root.Op == ir.OpNew {
		a.start = objectHeader
		a.end = int64(root.Sym.(*ir.Class).Size)
	} else {
		a.end = int64(root.Local.Size)
	}
	return a
}

// candidate is the aggregate at base, if it can still be split.
func (s *Splitter) candidate(base *ir.Value) *aggregate {
	if int(base.ID) >= len(s.index) || s.index[base.ID] == 0 {
		return nil
	}
	a := &s.aggregates[s.index[base.ID]-1]
	if a.escapes {
		return nil
	}
	return a
}

// within lists the fields that overlap size bytes at offset. first is where they start in a.fields.
func (a *aggregate) within(offset, size int64) (first int, fields []field) {
	for first < len(a.fields) && a.fields[first].end() <= offset {
		first++
	}
	last := first
	for last < len(a.fields) && a.fields[last].offset < offset+size {
		last++
	}
	return first, a.fields[first:last]
}

// addField records an access to a. It must match a field exactly, or else overlap none.
func (s *Splitter) addField(a *aggregate, offset int64, mem ir.Type) {
	added := field{offset: offset, mem: mem}
	at, others := a.within(offset, int64(mem.Size()))
	a.accessed = true
	switch {
	case len(others) == 1 && others[0].offset == offset && others[0].end() == added.end():
		if others[0].mem == ir.Ref && mem != ir.Ref {
			others[0].mem = ir.I64 // it may hold what is no object
		}
	case len(others) > 0 || offset < a.start || added.end() > a.end || len(a.fields) == maxFields:
		s.giveUp(a)
	default:
		a.fields = slices.Insert(a.fields, at, added)
		s.changed = true
	}
}

func (s *Splitter) giveUp(a *aggregate) {
	a.escapes = true
	s.changed = true
}
