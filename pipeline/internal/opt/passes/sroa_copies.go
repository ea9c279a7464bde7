package passes

import (
	"slices"

	"ehlab/pipeline/internal/opt/analysis/alias"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/ir"
)

// alignCopies gives both ends of each copy the same fields, and then covers the bytes that only copies
// touch. After that, a copy can be done field by field.
//
//	store i32 &a, %x     a has a field at 0, so b gets one
//	copy &b, &a, 16      both get a field for the bytes from 8 to 16
//	load i32 &b+4        b has a field at 4, so a gets one
func (s *Splitter) alignCopies() {
	settled := s.shareAllFields()
	if !settled {
		return
	}
	for _, v := range s.copies {
		if v.Op == ir.OpCopy {
			s.fillGaps(alias.PlaceOf(v))
			s.shareFields(v)
			s.fillGaps(alias.SourceOf(v))
		}
	}
	s.shareAllFields()
}

// shareAllFields repeats until nothing changes, or else gives up on whatever is copied.
func (s *Splitter) shareAllFields() (settled bool) {
	for range maxAlignments {
		s.changed = false
		for _, v := range s.copies {
			s.shareFields(v)
		}
		if !s.changed {
			return true
		}
		slices.Reverse(s.copies) // so that fields cross a chain of copies quickly in either direction
	}
	for _, v := range s.copies {
		for _, arg := range v.Args {
			base, _ := match.SplitAddress(arg)
			if a := s.candidate(base); a != nil {
				a.escapes = true
			}
		}
	}
	return false
}

// shareFields gives each end of the copy v the fields of the other. A zero has only one end.
func (s *Splitter) shareFields(v *ir.Value) {
	to := alias.PlaceOf(v)
	if v.Op == ir.OpZero {
		s.project(to, alias.Place{})
		return
	}
	from := alias.SourceOf(v)
	s.project(to, from)
	s.project(from, to)
}

// project adds the fields in from to the same bytes of to, which may be nowhere. It gives up on
// an aggregate with a field that lies only partly in from.
func (s *Splitter) project(from, to alias.Place) {
	a := s.candidate(from.Base)
	if a == nil {
		return
	}
	// Work on a copy of the list: to may be in the same aggregate, whose fields then move.
	var held [maxFields]field
	_, fields := a.within(from.Offset, from.Size)
	n := copy(held[:], fields)
	for _, f := range held[:n] {
		if f.offset < from.Offset || f.end() > from.Offset+from.Size {
			s.giveUp(a)
			return
		}
		if to.Base == nil {
			continue
		}
		if target := s.candidate(to.Base); target != nil {
			s.addField(target, f.offset-from.Offset+to.Offset, f.mem)
		}
	}
}

// fillGaps covers with integer fields the bytes of p that are in no field yet.
func (s *Splitter) fillGaps(p alias.Place) {
	a := s.candidate(p.Base)
	if a == nil {
		return
	}
	at, end := p.Offset, p.Offset+p.Size
	for at < end && !a.escapes {
		_, ahead := a.within(at, end-at)
		switch {
		case len(ahead) == 0:
			s.addField(a, at, widestInteger(at, end))
		case ahead[0].offset > at:
			s.addField(a, at, widestInteger(at, ahead[0].offset))
		default:
			at = ahead[0].end()
		}
	}
}

// widestInteger is the widest integer type that is aligned at the offset start and fits before end.
func widestInteger(start, end int64) ir.Type {
	for _, mem := range [...]ir.Type{ir.I64, ir.I32, ir.U16} {
		size := int64(mem.Size())
		if start%size == 0 && start+size <= end {
			return mem
		}
	}
	return ir.U8
}
