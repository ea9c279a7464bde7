package interp

import "sync"

// thread is one stack of the program. Each has a goroutine, of which only one ever runs: a switch
// wakes the other and waits to be woken. The program knows a thread by its segment's number.
type thread struct {
	frames  []*frame // frames[:depth] are in use; the rest wait to be reused
	depth   int
	filters int // running now

	segment int
	// stackUsed is what the calls in progress are charged against stackBytes.
	stackUsed, stackBytes int64

	// wake is closed to end the goroutine.
	wake chan struct{}
}

type threads struct {
	bySegment    map[int]*thread
	freeSegments []int
	goroutines   sync.WaitGroup
	// stop is what another goroutine panicked with. The first thread panics with it in turn, for Run to recover.
	stop any
}

// dismissal unwinds the goroutine of a thread that will not run again.
type dismissal struct{}

// threadRoutines are those of stacks.ehir, and the tracing of a stack.
func threadRoutines() map[string]external {
	return map[string]external{
		"rt.new_stack":          {2, (*machine).hostNewStack},
		"rt.lack_address_space": {0, func(*machine, []int64) int64 { panic(halt{err: ErrMemory}) }},
		"rt.own_stack":          {0, func(m *machine, _ []int64) int64 { return int64(m.segment) }},
		"rt.switch_stack":       {1, (*machine).hostSwitchStack},
		"rt.free_stack":         {1, (*machine).hostFreeStack},
		"rt.trace_stack":        {1, (*machine).hostTraceStack},
	}
}

func (m *machine) newThread(stackBytes int64) *thread {
	t := &thread{segment: len(m.segments), stackBytes: stackBytes, wake: make(chan struct{})}
	if free := len(m.freeSegments); free > 0 {
		t.segment, m.freeSegments = m.freeSegments[free-1], m.freeSegments[:free-1]
	} else {
		m.segments = append(m.segments, nil)
	}
	if m.bySegment == nil {
		m.bySegment = map[int]*thread{}
	}
	m.bySegment[t.segment] = t
	return t
}

// otherThread is the thread of a number, which must not be the running one's.
func (m *machine) otherThread(number int64) *thread {
	t := m.bySegment[int(number)]
	if t == nil || t == m.thread {
		trap("%d is no waiting stack", number)
	}
	return t
}

func (m *machine) hostNewStack(args []int64) int64 {
	entry := m.functionAt(args[1])
	t, first := m.newThread(min(args[0], addressable/2)), m.bySegment[firstStackSegment]
	m.goroutines.Go(func() {
		defer func() {
			if stop := recover(); stop != (dismissal{}) {
				m.stop = stop
				first.wake <- struct{}{}
			}
		}()
		t.await()
		m.runThread(entry)
		trap("@%s, the entry of a stack, returned", entry.Name)
	})
	return int64(t.segment)
}

func (t *thread) await() {
	if _, woken := <-t.wake; !woken {
		panic(dismissal{})
	}
}

func (m *machine) hostSwitchStack(args []int64) int64 {
	from, to := m.thread, m.otherThread(args[0])
	m.thread = to
	to.wake <- struct{}{}
	from.await()
	if m.stop != nil {
		panic(m.stop)
	}
	return 0
}

func (m *machine) hostFreeStack(args []int64) int64 {
	t := m.otherThread(args[0])
	if t.segment == firstStackSegment {
		trap("the first stack is freed")
	}
	close(t.wake)
	delete(m.bySegment, t.segment)
	m.segments[t.segment] = nil
	m.freeSegments = append(m.freeSegments, t.segment)
	return 0
}

// endThreads leaves no goroutine behind.
func (m *machine) endThreads() {
	for _, t := range m.bySegment {
		close(t.wake)
	}
	m.goroutines.Wait()
}

// hostTraceStack tells the program's trace function of each caller, as a throw of the argument would.
func (m *machine) hostTraceStack(args []int64) int64 {
	innermost := m.frames[m.depth-1].caller
	for fr := innermost; fr != nil && m.trace != nil; fr = fr.caller {
		m.invoke(nil, m.function(m.trace), args[0], m.addressOf(fr.fn.Func), truth(fr == innermost))
	}
	return 0
}
