package check

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// fact says that a place holds a value. Facts sort by place, so the slots come last.
type fact uint64

func holds(l mir.Loc, v mir.VReg) fact { return fact(l)<<32 | fact(v) }

func (f fact) place() mir.Loc  { return mir.Loc(f >> 32) }
func (f fact) value() mir.VReg { return mir.VReg(uint32(f)) }

// facts is a sorted set: what is true at one point, however control got there. A place can hold
// several values, because a phi is another name for its argument.
type facts []fact

func (s facts) has(o mir.Operand) bool {
	_, found := slices.BinarySearch(s, holds(o.Loc, o.V))
	return found
}

// span delimits the facts about l.
func (s facts) span(l mir.Loc) (from, to int) {
	from, _ = slices.BinarySearch(s, holds(l, 0))
	for to = from; to < len(s) && s[to].place() == l; to++ {
	}
	return from, to
}

func (s facts) inSlots() facts {
	from, _ := s.span(mir.Slot(0))
	return s[from:]
}

// write makes o's place hold its value and no other.
func (s facts) write(o mir.Operand) facts {
	from, to := s.span(o.Loc)
	return slices.Replace(s, from, to, holds(o.Loc, o.V))
}

// move makes to hold what from holds.
func (s facts) move(to, from mir.Loc) facts {
	moved := make([]fact, 0, 8)
	start, end := s.span(from)
	for _, f := range s[start:end] {
		moved = append(moved, holds(to, f.value()))
	}
	start, end = s.span(to)
	return slices.Replace(s, start, end, moved...)
}

// forget drops the copies of a value that is about to be computed anew.
func (s facts) forget(v mir.VReg) facts {
	return slices.DeleteFunc(s, func(f fact) bool { return f.value() == v })
}

func (s facts) destroy(regs mir.RegSet) facts {
	if regs == 0 {
		return s
	}
	return slices.DeleteFunc(s, func(f fact) bool { return !f.place().IsSlot() && regs.Has(f.place()) })
}

// intersect keeps, in place, the facts that are in other too.
func (s facts) intersect(other facts) facts {
	kept, j := s[:0], 0
	for _, f := range s {
		for j < len(other) && other[j] < f {
			j++
		}
		if j < len(other) && other[j] == f {
			kept = append(kept, f)
		}
	}
	return kept
}
