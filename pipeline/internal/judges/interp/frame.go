package interp

import (
	"fmt"
	"slices"

	"ehlab/pipeline/ir"
)

// frame is one call in progress. Its handlers and filters run in it too.
type frame struct {
	fn *function
	// caller is the frame that called this one. While a filter runs, that need not be the one below.
	caller *frame
	// site is the instruction that called or threw last.
	site      *ir.Value
	registers []int64
	regions   []regionState // by ID
	// The length of the stack segment, and the thread's stackUsed, before the call.
	stackMark int
	usedMark  int64
}

// frameBytes is what a call takes of the stack besides its locals in memory: as much as a small native frame.
const frameBytes = 32

// push makes the frame of a call. The caller fills in the parameters.
func (m *machine) push(caller *frame, fn *function, args int) *frame {
	if fn.code == nil {
		m.decode(fn)
	}
	if args != len(fn.Params) {
		trap("@%s takes %d arguments and is called with %d", fn.Name, len(fn.Params), args)
	}
	if m.depth == len(m.frames) {
		m.addFrame()
	}
	fr := m.frames[m.depth]
	m.depth++
	fr.fn, fr.caller, fr.stackMark = fn, caller, len(m.segments[m.segment])
	fr.usedMark = m.stackUsed
	m.chargeStack(frameBytes)
	variables := args + fn.NumLocals()
	fr.registers = resized(fr.registers, variables+fn.NumValues()+fn.carriers())
	fr.regions = resized(fr.regions, fn.NumRegions())
	clear(fr.registers[:variables])
	if m.isObserved { // what an earlier call left would keep objects alive
		clear(fr.registers)
		clear(fr.regions)
	}
	for _, l := range fn.inMemory {
		fr.registers[fn.local(l)] = m.reserve(int64(max(l.Size, 1)))
	}
	return fr
}

// maxDepth bounds the interpreter's own memory, whatever stack a thread asks for.
const maxDepth = 2_500_000

func (m *machine) addFrame() {
	if len(m.frames) == maxDepth {
		panic(halt{err: fmt.Errorf("%w: the interpreter holds at most %d calls", ErrDepth, maxDepth)})
	}
	m.frames = append(m.frames, new(frame))
}

// chargeStack accounts for n bytes of the stack, which is as large as a native thread's.
func (m *machine) chargeStack(n int64) {
	if n < 0 || n > m.stackBytes-m.stackUsed {
		panic(halt{err: fmt.Errorf("%w: the stack is limited to %d MiB", ErrDepth, m.stackBytes>>20)})
	}
	m.stackUsed += n
}

// reserve takes n zero bytes from the stack.
func (m *machine) reserve(n int64) int64 {
	m.chargeStack(n)
	m.segments[m.segment] = append(m.segments[m.segment], m.junk...)
	return address(m.segment, int(m.grow(m.segment, roundToWord(n))))
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// finish runs the frame on top to its end, and pops it.
func (m *machine) finish(fr *frame) (result int64, thrown *exception) {
	switch {
	case fr.fn.host != nil:
		result = fr.fn.host(m, fr.registers)
	case m.depth%callsPerGoroutine == 0:
		result, thrown = m.executeOnNewGoroutine(fr)
	default:
		result, thrown = m.execute(fr, 0)
	}
	m.depth--
	m.segments[m.segment] = m.segments[m.segment][:fr.stackMark]
	m.stackUsed = fr.usedMark
	return result, thrown
}

// callsPerGoroutine keeps a deep recursion of the program far from the limit of a Go stack.
const callsPerGoroutine = 1 << 13

func (m *machine) executeOnNewGoroutine(fr *frame) (result int64, thrown *exception) {
	ended := make(chan any)
	go func() {
		defer func() { ended <- recover() }()
		result, thrown = m.execute(fr, 0)
	}()
	if stop := <-ended; stop != nil {
		panic(stop)
	}
	return result, thrown
}

// invoke calls a function on the interpreter's own behalf.
func (m *machine) invoke(caller *frame, fn *function, args ...int64) (int64, *exception) {
	fr := m.push(caller, fn, len(args))
	copy(fr.registers, args)
	return m.finish(fr)
}

// call runs the call instruction site.
func (m *machine) call(caller *frame, site *ir.Value, target int64, args []*ir.Value) (int64, *exception) {
	caller.site = site
	fr := m.push(caller, m.functionAt(target), len(args))
	for i, arg := range args {
		fr.registers[i] = caller.registers[caller.fn.register(arg)]
	}
	result, thrown := m.finish(fr)
	if m.refusing {
		m.refusing = false
		thrown = m.raise(caller, site, ir.FaultMemory)
	}
	return result, thrown
}

// alloca takes from the heap while a filter runs, because the frames above the filter's own are
// popped before it is.
func (m *machine) alloca(size int64) int64 {
	if m.filters > 0 {
		m.chargeStack(size)
		return m.allocateArray(size)
	}
	return m.reserve(size)
}
