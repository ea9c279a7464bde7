package passes

import (
	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/internal/opt/edit"
	"ehlab/pipeline/ir"
)

// This file is the last step of sroa, and the only one that changes the function.

func (a *aggregate) makeLocals(f *ir.Func) {
	name := ""
	if a.root.Op == ir.OpAddr {
		name = a.root.Local.Name
	}
	for i := range a.fields {
		a.fields[i].local = edit.NewTemp(f, name, a.fields[i].mem.Widened())
	}
}

// rewrite turns b's accesses to split aggregates into gets and sets. It leaves the addresses, now
// unused, to dce.
func (s *Splitter) rewrite(b *ir.Block) {
	s.out = s.out[:0]
	for _, v := range b.Values {
		switch v.Op {
		case ir.OpNew:
			if a := s.candidate(v); a != nil && a.accessed {
				s.clear(b, a.fields) // a new object is zeroed
			}
		case ir.OpCopy:
			s.rewriteCopy(v)
		case ir.OpLoad, ir.OpStore, ir.OpZero:
			s.rewriteAccess(v)
		}
		s.out = append(s.out, v)
	}
	if len(s.out) > len(b.Values) {
		b.Values = append(b.Values[:0], s.out...)
	}
}

func (s *Splitter) rewriteAccess(v *ir.Value) {
	b := v.Block
	p := alias.PlaceOf(v)
	a := s.candidate(p.Base)
	if a == nil {
		return
	}
	_, fields := a.within(p.Offset, p.Size)
	switch v.Op {
	case ir.OpLoad:
		v.Forward(s.read(b, fields[0], v.Mem))
	case ir.OpStore:
		s.write(b, fields[0], v.Args[1])
		v.Delete()
	case ir.OpZero:
		s.clear(b, fields)
		v.Delete()
	}
}

// rewriteCopy copies field by field, if either end is split.
func (s *Splitter) rewriteCopy(v *ir.Value) {
	b := v.Block
	to, from := alias.PlaceOf(v), alias.SourceOf(v)
	target, source := s.candidate(to.Base), s.candidate(from.Base)
	switch {
	case target == nil && source == nil:
		return
	case source == nil:
		_, written := target.within(to.Offset, to.Size)
		for _, f := range written {
			load := s.emit(b, b.Func.NewValue(ir.OpLoad, f.mem.Widened(), v.Args[1]))
			load.Mem = f.mem
			load.Imm = f.offset - to.Offset
			s.write(b, f, load)
		}
	case target == nil:
		_, read := source.within(from.Offset, from.Size)
		for _, f := range read {
			x := s.read(b, f, f.mem)
			store := s.emit(b, b.Func.NewValue(ir.OpStore, ir.Void, v.Args[0], x))
			store.Mem = f.mem
			store.Imm = f.offset - from.Offset
		}
	default:
		// alignCopies has made the two lists match.
		_, written := target.within(to.Offset, to.Size)
		_, read := source.within(from.Offset, from.Size)
		for i, f := range read {
			s.write(b, written[i], s.read(b, f, f.mem))
		}
	}
	v.Delete()
}

func (s *Splitter) emit(b *ir.Block, v *ir.Value) *ir.Value {
	v.Block = b
	s.out = append(s.out, v)
	return v
}

func (s *Splitter) clear(b *ir.Block, fields []field) {
	for _, f := range fields {
		s.emit(b, edit.NewSet(b.Func, f.local, s.c.Literals.Constant(f.local.Type, 0)))
	}
}

// read is what a load of type as would yield from f.
func (s *Splitter) read(b *ir.Block, f field, as ir.Type) *ir.Value {
	v := s.emit(b, edit.NewGet(b.Func, f.local))
	if as == f.mem {
		return v
	}
	return s.convert(b, v, as)
}

func (s *Splitter) write(b *ir.Block, f field, x *ir.Value) {
	s.emit(b, edit.NewSet(b.Func, f.local, s.convert(b, x, f.mem)))
}

// convert is x as it would be after a trip through memory of type mem.
func (s *Splitter) convert(b *ir.Block, x *ir.Value, mem ir.Type) *ir.Value {
	if mem.IsNarrow() {
		x = s.emit(b, b.Func.NewValue(ir.OpNarrow, ir.I32, x))
		x.Mem = mem
	} else if !mem.Accepts(x.Type) {
		x = s.emit(b, b.Func.NewValue(ir.OpBitcast, mem, x))
	}
	return x
}
