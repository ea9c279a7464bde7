package gen

import (
	"fmt"
	"slices"
	"strings"
)

// position is the part of a construct that holds a block.
type position uint8

const (
	inArm position = iota
	inLoop
	inTry
	inCatch
	inFilter
	inCleanup // a finally or fault
)

// context is a construct around the open block.
type context struct {
	position position
	// target is a label, just inside the construct, to which a statement may jump, and shape what that counts as.
	target string
	shape  Shape
	// finally tells whether leaving runs one.
	finally bool
}

func (f *function) within(c context, write func()) {
	f.contexts = append(f.contexts, c)
	write()
	f.contexts = f.contexts[:len(f.contexts)-1]
}

func (f *function) inside(positions ...position) bool {
	return slices.ContainsFunc(f.contexts, func(c context) bool { return slices.Contains(positions, c.position) })
}

// when writes an arm that ends by itself, and goes on in a block for the other case.
func (f *function) when(condition string, write func()) {
	then, otherwise := f.fresh("then"), f.fresh("on")
	f.emit("branch %s, %s, %s", condition, then, otherwise)
	f.arm(then, write)
	f.open(otherwise)
}

func (f *function) mayExit() {
	f.when(pick(f, f.rarely, f.condition)(), func() {
		f.sometimes(40, f.assign)
		if !f.exit() {
			f.throw()
		}
	})
}

// exit ends the open block with a way out to some construct around it, if it can reach one.
func (f *function) exit() bool {
	var targets []int
	for i, c := range slices.Backward(f.contexts) {
		if c.position == inFilter || c.position == inCleanup {
			break
		}
		if c.target != "" {
			targets = append(targets, i)
		}
	}
	if len(targets) == 0 {
		return false
	}
	f.exitTo(pick(f, targets...))
	return true
}

// exitTo leaves each region inside contexts[depth], and jumps to that context's target.
func (f *function) exitTo(depth int) {
	to, finallys, regions, fromCatch := f.contexts[depth], 0, 0, false
	for _, c := range f.contexts[depth+1:] {
		if c.position == inTry || c.position == inCatch {
			regions++
		}
		if c.finally {
			finallys++
		}
		fromCatch = fromCatch || c.position == inCatch
	}
	if regions == 0 {
		f.emit("jump %s", to.target)
		return
	}
	f.mark(to.shape)
	if finallys > 1 {
		f.mark(LeaveSeveralFinallys)
	}
	if fromCatch && to.shape == Break {
		f.mark(LoopExitFromCatch)
	}
	for range regions - 1 {
		next := f.fresh("out")
		f.emit("leave %s", next)
		f.open(next)
	}
	f.emit("leave %s", to.target)
}

// bodyThen writes statements and the given terminator, or now and then another way out.
func (f *function) bodyThen(format string, args ...any) {
	f.body()
	if f.inside(inLoop) && f.inside(inTry) && f.chance(20) {
		f.mayExit()
	}
	switch n := f.IntN(100); {
	case n < 4 && f.exit():
	case n >= 96:
		f.throw()
	default:
		f.emit(format, args...)
	}
}

func (f *function) conditional() {
	labels := []string{f.fresh("then"), f.fresh("else")}
	f.emit("branch %s, %s, %s", f.condition(), labels[0], labels[1])
	f.arms(labels)
}

func (f *function) multiway() {
	labels := make([]string, 2+f.IntN(3))
	for i := range labels {
		labels[i] = f.fresh("case")
	}
	table := slices.Clone(labels)
	for range f.IntN(5) {
		table = append(table, pick(f, labels...))
	}
	f.mark(Switch)
	f.emit("switch %s, %s", f.value("sub i32 %s, 1", f.value("and i32 %s, 7", f.leaf(i32))), strings.Join(table, ", "))
	f.arms(labels)
}

// arms writes alternatives that meet again. Some are empty, and some fall into the next.
func (f *function) arms(labels []string) {
	join := f.fresh("join")
	for i, label := range labels {
		next := join
		if i+1 < len(labels) && f.chance(10) {
			next = labels[i+1]
		}
		f.arm(label, func() {
			if i > 0 && f.chance(40) {
				f.emit("jump %s", next)
				return
			}
			f.within(context{target: join, shape: Goto}, func() { f.bodyThen("jump %s", next) })
		})
	}
	f.open(join)
}

// loop is the labels and the counter of a loop. Only the loop itself changes the counter.
type loop struct{ counter, head, body, latch, done string }

func (f *function) newLoop(start string) loop {
	l := loop{f.local("i32"), f.fresh("head"), f.fresh("body"), f.fresh("latch"), f.fresh("done")}
	f.emit("set %s, %s", l.counter, start)
	return l
}

// repeated writes the inside of a loop that runs at most trips times.
func (f *function) repeated(l loop, trips int, write func()) {
	f.trips *= trips
	f.within(context{position: inLoop, target: l.done, shape: Break}, func() {
		f.within(context{target: l.latch, shape: Continue}, write)
	})
	f.trips /= trips
}

func (f *function) loopBody(l loop, trips int, first func()) {
	f.arm(l.body, func() {
		if f.inside(inTry) {
			f.mark(LoopInTry)
		}
		if f.inside(inCatch, inFilter, inCleanup) {
			f.mark(LoopInHandler)
		}
		f.repeated(l, trips, func() {
			first()
			f.bodyThen("jump %s", l.latch)
		})
	})
}

func (f *function) step(l loop, by int) string {
	next := f.value("add i32 %s, %d", f.value("get %s", l.counter), by)
	f.emit("set %s, %s", l.counter, next)
	return next
}

const maxTrips = 64

func (f *function) countedLoop() {
	if f.trips > maxTrips {
		return
	}
	bound := pick(f, fmt.Sprint(1+f.IntN(4)), f.value("and i32 %s, 3", f.leaf(i32)))
	l, testFirst := f.newLoop("0"), f.chance(60)
	f.fallInto(l.head)
	i := f.offer(f.value("get %s", l.counter), i32)
	if testFirst {
		f.emit("branch %s, %s, %s", f.value("cmp lt %s, %s", i, bound), l.body, l.done)
	} else {
		f.emit("jump %s", l.body)
	}
	f.loopBody(l, 4, func() {})
	f.open(l.latch)
	if next := f.step(l, 1); testFirst {
		f.emit("jump %s", l.head)
	} else {
		f.emit("branch %s, %s, %s", f.value("cmp lt %s, %s", next, bound), l.head, l.done)
	}
	f.open(l.done)
}

// arrayLoop walks an array up or down. When it takes a risk, it is off by one somewhere.
func (f *function) arrayLoop() {
	if f.trips > maxTrips {
		return
	}
	local := f.arrayLocal(f.elementType(pick(f, f.scalars...)))
	a, slip := f.array(local), -1
	if f.risky() {
		slip = f.IntN(3)
	}
	off := func(where int) int {
		if slip == where {
			return 1
		}
		return 0
	}
	start, by, test := fmt.Sprint(-off(0)), pick(f, 1, 1, 1, 2, -1), []string{"lt", "le"}[off(1)]
	if by < 0 {
		start, test = f.value("sub i32 %s, %d", f.length(a), 1-off(0)), "gt"
	}
	l := f.newLoop(start)
	f.fallInto(l.head)
	i, bound := f.offer(f.value("get %s", l.counter), i32), fmt.Sprint(-1-off(1))
	if by > 0 {
		bound = f.length(a)
	}
	f.emit("branch %s, %s, %s", f.value("cmp %s %s, %s", test, i, bound), l.body, l.done)
	f.loopBody(l, maxLength, func() {
		f.mark(ArrayLoop)
		f.visitElement(local, pick(f, a, a, a, f.array(local)), f.value("add i32 %s, %d", i, off(2)))
	})
	f.open(l.latch)
	f.step(l, by)
	f.emit("jump %s", l.head)
	f.open(l.done)
}

func (f *function) visitElement(l arrayLocal, a, index string) {
	p, k := f.element(l, a, index), elements[l.mem].kind
	if f.chance(50) {
		f.storeTo(p, k)
	} else {
		f.assignFrom(f.shared(k, "load %s%s", p.access, p.alias), k)
	}
}

// tangledLoop has two entries, so it is irreducible.
func (f *function) tangledLoop() {
	if f.trips > maxTrips {
		return
	}
	l := f.newLoop("0")
	f.emit("branch %s, %s, %s", f.condition(), l.body, l.latch)
	f.loopBody(l, 3, func() { f.mark(IrreducibleLoop) })
	f.arm(l.latch, func() {
		f.assign()
		f.emit("branch %s, %s, %s", f.value("cmp lt %s, 3", f.step(l, 1)), l.body, l.done)
	})
	f.open(l.done)
}

// sometimes runs write with a chance in percent.
func (f *function) sometimes(percent int, write func()) {
	if f.chance(percent) {
		write()
	}
}
