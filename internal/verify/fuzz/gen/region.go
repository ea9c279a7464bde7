package gen

import (
	"fmt"
	"strings"
)

var (
	raised = []string{"@A", "@A", "@B", "@C", "@Exception"}
	caught = []string{"@A", "@B", "@C", "@Marked", "@Exception", "@DivideByZero", "@Overflow", "@IndexOutOfRange", "@NullReference"}
)

// throw ends the open block.
func (f *function) throw() {
	if e, ok := f.choose(f.values, thrown); ok && f.chance(50) {
		f.mark(Rethrow)
		f.emit("throw %s", e.name)
		return
	}
	e := f.value("new %s", pick(f, raised...))
	if f.chance(40) {
		f.emit("store i32 %s+8, %s", e, f.leaf(i32))
	}
	f.emit("throw %s", e)
}

func (f *function) mayThrow() {
	if f.inside(inTry) && f.chance(50) {
		f.when(f.condition(), f.throw)
	} else {
		f.when(f.rarely(), f.throw)
	}
}

// guard ends the open block with a guard, and writes its try.
func (f *function) guard(handlers []string, c context, write func()) {
	for _, in := range []struct {
		position position
		shape    Shape
	}{{inTry, RegionInTry}, {inLoop, RegionInLoop}, {inCatch, RegionInCatch}, {inFilter, RegionInFilter}, {inCleanup, RegionInCleanup}} {
		if f.inside(in.position) {
			f.mark(in.shape)
		}
	}
	try := f.fresh("try")
	f.emit("guard %s, %s", try, strings.Join(handlers, ", "))
	c.position = inTry
	f.arm(try, func() { f.within(c, write) })
}

// hazard is a statement that may well throw.
func (f *function) hazard() {
	pick(f, f.mayThrow, f.mayFault, f.call, f.oftenThrow, f.oftenThrow, f.oftenThrow, f.replacement)()
}

// oftenThrow depends on the first parameter, which differs from call to call.
func (f *function) oftenThrow() {
	bit := f.value("and i32 %%p0, %d", pick(f, 1, 1, 2, 3))
	if f.chance(50) {
		f.emit("check %s %s", pick(f, "null", "bounds", "divide", "overflow"), bit)
	} else {
		f.when(bit, f.throw)
	}
}

// tryBody mostly holds something that throws, with effects on either side of it.
func (f *function) tryBody(after string) {
	f.sometimes(40, f.body)
	f.sometimes(85, f.hazard)
	f.bodyThen("leave %s", after)
}

// clause is a catch, with its filter if it has one.
type clause struct{ class, filter, catch string }

func (f *function) clauses() (clauses []clause, texts []string) {
	for n := pick(f, 1, 1, 1, 1, 1, 2, 2, 3); n > 0; n-- {
		c := clause{catch: f.fresh("catch")}
		switch {
		case f.chance(35):
			c.filter = f.fresh("filter")
			texts = append(texts, fmt.Sprintf("filter %s %s", c.filter, c.catch))
		case n > 1 || f.chance(30):
			c.class = pick(f, caught...)
			fallthrough
		default:
			texts = append(texts, fmt.Sprintf("catch %s %s", c.class, c.catch))
		}
		clauses = append(clauses, c)
	}
	return clauses, texts
}

// handlers writes the clauses of a region. end writes the rest of each catch.
func (f *function) handlers(clauses []clause, end func()) {
	for i, c := range clauses {
		if c.filter != "" {
			f.arm(c.filter, func() { f.within(context{position: inFilter}, f.filter) })
		}
		f.arm(c.catch, func() {
			f.mark(Catch)
			if i > 0 {
				f.mark(SiblingCatch)
			}
			f.receive()
			f.within(context{position: inCatch}, end)
		})
	}
}

func (f *function) receive() {
	if f.chance(50) {
		e := f.offer(f.value("exception"), thrown)
		if f.chance(50) {
			f.shared(i32, "load i32 %s+8", e)
		}
	}
}

func (f *function) filter() {
	f.mark(Filter)
	f.receive()
	if f.chance(85) {
		pick(f, f.body, f.body, f.assign, f.store)()
	}
	if f.chance(8) && len(f.contexts) <= maxNesting {
		pick(f, f.tryCatch, f.tryCleanup)()
	}
	f.sometimes(12, f.hazard)
	if f.chance(20) {
		f.when(f.condition(), func() { f.emit("resume %d", f.IntN(2)) })
	}
	f.emit("resume %s", pick(f, "1", "1", "0", f.condition(), f.condition()))
}

func (f *function) tryCatch() {
	clauses, texts := f.clauses()
	after := f.fresh("after")
	f.within(context{target: after, shape: Goto}, func() {
		f.guard(texts, context{}, func() { f.tryBody(after) })
		f.handlers(clauses, func() { f.handlerBody("leave %s", after) })
	})
	f.open(after)
}

// handlerBody may nest even if the try has used up the function's statements.
func (f *function) handlerBody(format string, args ...any) {
	if f.budget < 0 && f.chance(25) {
		f.budget = 0
	}
	f.sometimes(6, f.oftenThrow)
	f.bodyThen(format, args...)
}

func (f *function) tryCleanup() {
	shape := pick(f, Finally, Finally, Finally, Fault)
	handler, after := f.fresh(string(shape)), f.fresh("after")
	f.within(context{target: after, shape: Goto}, func() {
		f.guard([]string{string(shape) + " " + handler}, context{finally: shape == Finally}, func() {
			if f.chance(50) {
				f.bodyThen("leave %s", after)
			} else {
				f.tryBody(after)
			}
		})
	})
	f.arm(handler, func() {
		f.mark(shape)
		f.within(context{position: inCleanup}, func() {
			if f.chance(15) {
				f.when(f.condition(), func() { f.emit("resume") })
			}
			f.handlerBody("resume")
		})
	})
	f.open(after)
}

// retryLoop is a loop whose only back edge comes from a catch, or whose only exit is in one.
func (f *function) retryLoop() {
	if f.trips > maxTrips {
		return
	}
	l, untilThrow := f.newLoop("0"), f.chance(40)
	clauses, texts := f.clauses()
	f.emit("jump %s", l.head)
	f.arm(l.head, func() {
		f.offer(f.value("get %s", l.counter), i32)
		if f.chance(50) {
			pick(f, f.assign, f.print)()
		}
		f.trips *= 3
		f.within(context{position: inLoop, target: l.done, shape: Break}, func() {
			if untilThrow {
				f.repeatUntilThrow(l, clauses, texts)
			} else {
				f.repeatWhileThrowing(l, clauses, texts)
			}
		})
		f.trips /= 3
	})
	f.open(l.done)
}

func (f *function) repeatUntilThrow(l loop, clauses []clause, texts []string) {
	f.guard(texts, context{}, func() {
		f.emit("boundscheck %s, 3", f.step(l, 1))
		f.bodyThen("leave %s", l.head)
	})
	f.handlers(clauses, func() {
		f.mark(LoopExitFromCatch)
		f.bodyThen("leave %s", l.done)
	})
}

func (f *function) repeatWhileThrowing(l loop, clauses []clause, texts []string) {
	f.guard(texts, context{}, func() {
		pick(f, f.store, f.assign, f.body)()
		if f.chance(50) {
			f.emit("check overflow %s", f.value("cmp lt %s, 2", f.value("get %s", l.counter)))
		} else {
			f.hazard()
		}
		f.emit("leave %s", l.done)
	})
	f.handlers(clauses, func() {
		f.sometimes(50, f.body)
		f.when(f.value("cmp lt %s, 3", f.step(l, 1)), func() {
			f.mark(RetryFromCatch)
			f.emit("leave %s", l.head)
		})
		f.emit("leave %s", l.done)
	})
}
