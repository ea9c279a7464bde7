package opt

import "ehlab/pipeline/ir"

// This file is the last step of sroa, and the only one that changes the function.

func (a *aggregate) makeLocals(f *ir.Func) {
	name := ""
	if a.root.Op == ir.OpAddr {
		name = a.root.Local.Name
	}
	for i := range a.fields {
		a.fields[i].local = newTemp(f, name, a.fields[i].mem.Widened())
	}
}

// rewrite turns b's accesses to split aggregates into gets and sets. It leaves the addresses, now
// unused, to dce.
func (s *splitter) rewrite(b *ir.Block) {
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

func (s *splitter) rewriteAccess(v *ir.Value) {
	b := v.Block
	p := placeOf(v)
	a := s.candidate(p.base)
	if a == nil {
		return
	}
	_, fields := a.within(p.offset, p.size)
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
func (s *splitter) rewriteCopy(v *ir.Value) {
	b := v.Block
	to, from := placeOf(v), sourceOf(v)
	target, source := s.candidate(to.base), s.candidate(from.base)
	switch {
	case target == nil && source == nil:
		return
	case source == nil:
		_, written := target.within(to.offset, to.size)
		for _, f := range written {
			load := s.emit(b, b.Func.NewValue(ir.OpLoad, f.mem.Widened(), v.Args[1]))
			load.Mem = f.mem
			load.Imm = f.offset - to.offset
			s.write(b, f, load)
		}
	case target == nil:
		_, read := source.within(from.offset, from.size)
		for _, f := range read {
			x := s.read(b, f, f.mem)
			store := s.emit(b, b.Func.NewValue(ir.OpStore, ir.Void, v.Args[0], x))
			store.Mem = f.mem
			store.Imm = f.offset - from.offset
		}
	default:
		// alignCopies has made the two lists match.
		_, written := target.within(to.offset, to.size)
		_, read := source.within(from.offset, from.size)
		for i, f := range read {
			s.write(b, written[i], s.read(b, f, f.mem))
		}
	}
	v.Delete()
}

func (s *splitter) emit(b *ir.Block, v *ir.Value) *ir.Value {
	v.Block = b
	s.out = append(s.out, v)
	return v
}

func (s *splitter) clear(b *ir.Block, fields []field) {
	for _, f := range fields {
		s.emit(b, newSet(b.Func, f.local, s.c.literals.constant(f.local.Type, 0)))
	}
}

// read is what a load of type as would yield from f.
func (s *splitter) read(b *ir.Block, f field, as ir.Type) *ir.Value {
	v := s.emit(b, newGet(b.Func, f.local))
	if as == f.mem {
		return v
	}
	return s.convert(b, v, as)
}

func (s *splitter) write(b *ir.Block, f field, x *ir.Value) {
	s.emit(b, newSet(b.Func, f.local, s.convert(b, x, f.mem)))
}

// convert is x as it would be after a trip through memory of type mem.
func (s *splitter) convert(b *ir.Block, x *ir.Value, mem ir.Type) *ir.Value {
	if mem.IsNarrow() {
		x = s.emit(b, b.Func.NewValue(ir.OpNarrow, ir.I32, x))
		x.Mem = mem
	} else if !mem.Accepts(x.Type) {
		x = s.emit(b, b.Func.NewValue(ir.OpBitcast, mem, x))
	}
	return x
}
