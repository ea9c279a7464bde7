package interp

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"ehlab/pipeline/ir"
)

// The routines that native code does with vectors, here one element at a time. The adapter's Vectors class says
// what each does. All but rt.fill take a block first, as its address and its number of elements.

var vectorRoutines = sync.OnceValue(func() map[string]external {
	routines := map[string]external{"rt.fill": {3, (*machine).hostFill}}
	for _, size := range []lane{1, 2, 4, 8} {
		add := func(name string, operands int, run func(*machine, []int64) int64) {
			routines[fmt.Sprintf("rt.%s.%d", name, size)] = external{2 + operands, run}
		}
		searches := func(name string, operands int, c criterion) {
			add("First"+name, operands, c.first)
			add("Last"+name, operands, c.last)
		}
		for _, n := range []int{1, 2, 3, 5} {
			searches(fmt.Sprint("Of", n), n, size.oneOf)
			searches(fmt.Sprint("NotOf", n), n, not(size.oneOf))
		}
		searches("InRange", 2, size.inRange)
		searches("NotInRange", 2, not(size.inRange))
		searches("Pair", 3, size.pair)
		add("FirstDifference", 1, criterion(size.differs).first)
		add("Count", 1, size.count)
		add("ListOf3", 4, size.list)
		add("Replace", 3, size.replace)
	}
	return routines
})

// hostFill takes an address, a number of bytes, and a word to repeat.
func (m *machine) hostFill(args []int64) int64 {
	if args[1] == 0 {
		return 0
	}
	block := m.bytes(args[0], args[1])
	for done := copy(block, binary.LittleEndian.AppendUint64(nil, uint64(args[2]))); done < len(block); {
		done += copy(block[done:], block[:done])
	}
	return 0
}

// lane is the size of an element.
type lane int64

// cut keeps as many of the low bytes of x as an element has.
func (l lane) cut(x int64) uint64 { return uint64(x) << (64 - 8*l) >> (64 - 8*l) }

func (l lane) typ() ir.Type { return [...]ir.Type{1: ir.U8, 2: ir.U16, 4: ir.I32, 8: ir.I64}[l] }

func (l lane) element(m *machine, block, i int64) uint64 {
	return l.cut(m.read(l.typ(), block+i*int64(l)))
}

// A criterion reports whether the element of an index matches, given a routine's arguments.
type criterion func(m *machine, args []int64, i int64) bool

func not(c criterion) criterion {
	return func(m *machine, args []int64, i int64) bool { return !c(m, args, i) }
}

func (l lane) oneOf(m *machine, args []int64, i int64) bool {
	x := l.element(m, args[0], i)
	return slices.ContainsFunc(args[2:], func(value int64) bool { return l.cut(value) == x })
}

// inRange wraps around if the high value is the smaller, as .NET's does.
func (l lane) inRange(m *machine, args []int64, i int64) bool {
	low, high := args[2], args[3]
	return l.cut(int64(l.element(m, args[0], i))-low) <= l.cut(high-low)
}

func (l lane) pair(m *machine, args []int64, i int64) bool {
	return l.element(m, args[0], i) == l.cut(args[3]) && l.element(m, args[0], i+args[2]) == l.cut(args[4])
}

func (l lane) differs(m *machine, args []int64, i int64) bool {
	return l.element(m, args[0], i) != l.element(m, args[2], i)
}

func (c criterion) first(m *machine, args []int64) int64 {
	for i := range args[1] {
		if c(m, args, i) {
			return i
		}
	}
	return -1
}

func (c criterion) last(m *machine, args []int64) int64 {
	for i := args[1] - 1; i >= 0; i-- {
		if c(m, args, i) {
			return i
		}
	}
	return -1
}

func (l lane) count(m *machine, args []int64) (n int64) {
	for i := range args[1] {
		if l.oneOf(m, args, i) {
			n++
		}
	}
	return n
}

func (l lane) list(m *machine, args []int64) (n int64) {
	for i := range args[1] {
		if l.oneOf(m, args[:5], i) {
			m.write(ir.I32, args[5]+4*n, i)
			n++
		}
	}
	return n
}

func (l lane) replace(m *machine, args []int64) int64 {
	old, replacement, to := args[2], args[3], args[4]
	for i := range args[1] {
		x := l.element(m, args[0], i)
		if x == l.cut(old) {
			x = uint64(replacement)
		}
		m.write(l.typ(), to+i*int64(l), int64(x))
	}
	return 0
}
