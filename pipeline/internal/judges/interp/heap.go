package interp

import (
	"fmt"
)

const (
	// addressable is as far as the offset of an address reaches.
	addressable = 1<<segmentShift - 1
	// leastBudget is allocated before the first collection, and at least between two.
	leastBudget = 16 << 20
	// largeBlock is the size from which a block looks for a gap, and does not give up those that it passes.
	largeBlock = 512
)

// heap divides the heap segment, after the static data, into blocks. Like the native collector,
// its own is conservative and moves nothing, but the two share no code.
type heap struct {
	staticEnd int64
	blocks    []extent // sorted only by a collection
	gaps      []extent // free, in order
	budget    int64    // bytes until the next collection
	marker    *marker  // of the collection in progress
	live      int64    // the bytes that the last collection kept
	// The bytes allocated in all: so far, at the last collection, and when the program was last told to observe one.
	allocated, allocatedAtCollection, allocatedAtObservation int64
	// isObserved says that the program can tell which objects are collected.
	isObserved bool
	// refused says that the program was thrown an exception for lack of memory.
	refused bool
	// refusing asks that the call of the host that is returning throw one.
	refusing bool
}

// extent is the offsets from start up to end.
type extent struct{ start, end uint32 }

func (e extent) size() int64 { return int64(e.end - e.start) }

// static adds n zero bytes that are never freed. All of them precede the first block.
func (m *machine) static(n int64) int64 {
	if n > addressable-m.staticEnd-int64(len(m.junk))-wordSize {
		panic(halt{err: fmt.Errorf("%w: too much static data", ErrMemory)})
	}
	m.segments[heapSegment] = append(m.segments[heapSegment], m.junk...)
	start := m.grow(heapSegment, roundToWord(n))
	m.staticEnd = int64(len(m.segments[heapSegment]))
	m.budget = leastBudget
	return address(heapSegment, int(start))
}

// isImpossible reports whether n bytes would not fit even in an empty heap.
func (m *machine) isImpossible(n int64) bool { return n < 0 || n > m.HeapLimit }

// allocate gives n zero bytes. When the heap is full the interpreter gives up, and throws nothing,
// because a native program would fill it at another moment.
func (m *machine) allocate(n int64) int64 {
	size := int64(len(m.junk)) + roundToWord(max(n, 1))
	start, found := int64(0), false
	if size <= m.budget {
		start, found = m.take(size)
	}
	if !found {
		m.markRoots()
		m.finishCollection()
		start, found = m.take(size)
	}
	if !found {
		panic(halt{err: fmt.Errorf("%w: the live objects exceed the heap's limit", ErrMemory)})
	}
	m.budget -= size
	m.allocated += size
	m.blocks = append(m.blocks, extent{uint32(start), uint32(start + size)})
	copy(m.segments[heapSegment][start:], m.junk)
	return address(heapSegment, int(start)+len(m.junk))
}

// allocateArray adds a byte, so that a pointer just past the n others still keeps them.
func (m *machine) allocateArray(n int64) int64 { return m.allocate(n + 1) }

// take finds size zero bytes in a gap, or else at the end.
func (m *machine) take(size int64) (start int64, found bool) {
	for size < largeBlock && len(m.gaps) > 0 && m.gaps[0].size() < size {
		m.gaps = m.gaps[1:]
	}
	for i := range m.gaps {
		if gap := &m.gaps[i]; gap.size() >= size {
			start = int64(gap.start)
			gap.start += uint32(size)
			clear(m.segments[heapSegment][start : start+size])
			return start, true
		}
	}
	if size > min(m.staticEnd+m.HeapLimit, addressable)-int64(len(m.segments[heapSegment])) {
		return 0, false
	}
	return m.grow(heapSegment, size), true
}
