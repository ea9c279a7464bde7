package gen

import (
	"fmt"
	"slices"
)

// The statements in this file set up what one optimization looks for, which chance alone seldom does.

func (f *function) integerKind() kind {
	if k := pick(f, f.scalars...); !k.isFloat() {
		return k
	}
	return i32
}

// nearEdge is a constant close to zero or to where a comparison or a sum wraps.
func (f *function) nearEdge(k kind) string {
	edge := pick[int64](f, 0, 0, 4, 1<<31, 1<<32, -1<<63)
	n := edge + int64(f.IntN(5)-2)
	if k == i32 {
		n = int64(int32(n))
	}
	return fmt.Sprintf("%d:%s", n, k)
}

// related is x, or something whose range follows from that of x.
func (f *function) related(k kind, x, y string) string {
	switch f.IntN(6) {
	case 0, 1:
		return x
	case 2:
		return f.shared(k, "%s %s %s, %d", pick(f, "add", "sub", "add.ovf"), k, x, f.IntN(5)-2)
	case 3:
		return f.shared(k, "%s %s %s, %d", pick(f, "shr", "ushr", "shl"), k, x, pick(f, 0, 1, 2, 31))
	case 4:
		return f.shared(k, "%s %s %s, %s", pick(f, "and", "or", "mul", "sub", "add"), k, x, pick(f, y, f.nearEdge(k)))
	}
	return f.shared(k, "%s %s %s, %s", pick(f, "rem", "urem", "div", "udiv"), k, x, pick(f, y, "3", "4", "-4"))
}

// relate tests something whose outcome may or may not follow from what is known of x and y.
func (f *function) relate(k kind, x, y string) {
	a, b := f.related(k, x, y), pick(f, f.related(k, y, x), y, f.nearEdge(k))
	if f.inside(inTry) && f.chance(30) {
		f.emit("boundscheck %s, %s", a, b)
		return
	}
	f.show(f.value("cmp %s %s, %s", pick(f, conditions...), a, b), i32)
}

// ranges branches on two integers, and then tests their relatives.
func (f *function) ranges() {
	k := f.integerKind()
	operand := func() string {
		small := f.convert(f.value("sub i32 %s, %d", f.value("and i32 %s, 7", f.leaf(i32)), f.IntN(5)), i32, k)
		return f.shared(k, "add %s %s, %s", k, pick(f, small, small, f.leaf(k)), pick(f, "0", f.nearEdge(k)))
	}
	x, y := operand(), operand()
	then, join := f.fresh("then"), f.fresh("join")
	f.emit("branch %s, %s, %s", f.value("cmp %s %s, %s", pick(f, conditions...), x, pick(f, y, y, f.nearEdge(k))), then, join)
	f.arm(then, func() {
		if f.chance(50) {
			inner := f.fresh("then")
			f.emit("branch %s, %s, %s", f.value("cmp %s %s, %s", pick(f, conditions...), pick(f, x, y), f.nearEdge(k)), inner, join)
			f.open(inner)
		}
		f.relate(k, x, y)
		f.relate(k, x, y)
		f.emit("jump %s", join)
	})
	f.open(join)
}

// wrappingLoop has an induction variable that may wrap or run the wrong way. A second counter ends it.
func (f *function) wrappingLoop() {
	if f.trips > maxTrips {
		return
	}
	k := f.integerKind()
	induction, bound := f.local(k.irType()), pick(f, f.leaf(k), f.nearEdge(k))
	f.emit("set %s, %s", induction, pick(f, f.leaf(k), f.nearEdge(k), f.nearEdge(k)))
	l := f.newLoop("0")
	f.fallInto(l.head)
	i := f.offer(f.value("get %s", induction), k)
	f.emit("branch %s, %s, %s", f.value("cmp %s %s, %s", pick(f, conditions[1:]...), i, bound), l.body, l.done)
	f.loopBody(l, 4, func() { f.relate(k, i, bound) })
	f.open(l.latch)
	f.emit("set %s, %s", induction, f.value("%s %s %s, %d", pick(f, "add", "add", "sub", "add.ovf"), k, i, pick(f, 1, 1, 2, -1)))
	f.emit("branch %s, %s, %s", f.value("cmp lt %s, 4", f.step(l, 1)), l.head, l.done)
	f.open(l.done)
}

// flag records in a local which way control went, and later branches on it.
func (f *function) flag() {
	flag := f.local("i32")
	f.emit("set %s, %d", flag, f.IntN(2))
	assignable := f.locals
	f.locals = append(slices.Clip(f.locals), variable{name: flag, kind: i32})
	then, join := f.fresh("then"), f.fresh("join")
	f.emit("branch %s, %s, %s", f.condition(), then, join)
	f.arm(then, func() {
		f.emit("set %s, %d", flag, f.IntN(3))
		f.bodyThen("jump %s", join)
	})
	f.locals = assignable
	f.open(join)
	f.sometimes(40, f.assign)
	value, labels := f.offer(f.value("get %s", flag), i32), []string{f.fresh("case"), f.fresh("case")}
	switch f.IntN(3) {
	case 0:
		f.emit("switch %s, %s, %s, %[2]s", value, labels[0], labels[1])
	case 1:
		value = f.value("cmp %s %s, 1", pick(f, conditions...), value)
		fallthrough
	default:
		f.emit("branch %s, %s, %s", value, labels[0], labels[1])
	}
	f.arms(labels)
}

// pointer makes a record's address flow through a local or a select, so that it may alias several.
func (f *function) pointer() {
	if f.cursor == "" {
		f.cursor = f.local("ptr")
		fmt.Fprintf(&f.entry, "  set %s, @g\n", f.cursor)
	}
	switch f.IntN(3) {
	case 0:
		f.emit("set %s, %s", f.cursor, f.argument(record))
	case 1:
		f.offer(f.value("select ptr %s, %s, %s", f.condition(), f.argument(record), f.argument(record)), record)
	default:
		f.offer(f.value("get %s", f.cursor), record)
	}
	f.store()
}

// replacement calls a function in which a fault replaces the exception. The filters around the
// call have then run, although the call returns or throws something else.
func (f *function) replacement() {
	k := pick(f, f.scalars...)
	p := f.place(k)
	f.storeTo(p, k)
	f.mark(ReplacedException)
	f.emit("call %s(%s)", pick(f, "@replace", "@replace.and.catch"), f.value("and i32 %%p0, %d", 1+f.IntN(2)))
	f.assignFrom(f.shared(k, "load %s%s", p.access, p.alias), k)
}

// watchedPlace is often one that a caller's filter changes.
func (f *function) watchedPlace() place {
	return pick(f, place{"i32 @g", ""}, place{"i32 @g", " !1"}, f.place(i32))
}

func (f *function) observe(p place) { f.assignFrom(f.value("load %s%s", p.access, p.alias), i32) }

// bump changes p, and nothing else in memory.
func (f *function) bump(p place) {
	f.emit("store %s, %s%s", p.access, f.value("add i32 %s, 1", f.value("load %s%s", p.access, p.alias)), p.alias)
}

// watchedRegion reads one place before a region, in its handler and after it. No call comes in
// between, so only the true flow of exceptions keeps the reads apart.
func (f *function) watchedRegion() {
	p, handler, after := f.watchedPlace(), f.fresh("watch"), f.fresh("after")
	part := pick(f, "finally", "fault", "catch")
	perhapsBump := func() {
		if f.chance(35) {
			f.bump(p)
		}
	}
	f.observe(p)
	f.guard([]string{part + " " + handler}, context{finally: part == "finally"}, func() {
		perhapsBump()
		f.oftenThrow()
		perhapsBump()
		f.emit("leave %s", after)
	})
	f.arm(handler, func() {
		f.emit("store i32 @h+4, %s !2", f.value("load %s%s", p.access, p.alias))
		perhapsBump()
		if part == "catch" {
			f.emit("leave %s", after)
		} else {
			f.emit("resume")
		}
	})
	f.open(after)
	f.observe(p)
}

// watchedRetry reads a place in a loop, and changes it only in a block that ends by throwing.
func (f *function) watchedRetry() {
	p, l := f.watchedPlace(), f.newLoop("0")
	f.emit("jump %s", l.head)
	f.arm(l.head, func() {
		f.observe(p)
		f.guard([]string{"catch " + l.latch}, context{}, func() {
			f.when(f.value("cmp lt %s, 3", f.step(l, 1)), func() {
				f.bump(p)
				f.emit("throw %s", f.value("new @A"))
			})
			f.emit("leave %s", l.done)
		})
		f.open(l.latch)
		f.mark(RetryFromCatch)
		f.emit("leave %s", l.head)
	})
	f.open(l.done)
}

// recursive writes a function that calls itself a few times, as its last act or not.
func (p *program) recursive(name string) *signature {
	s := p.signature(name, 4)
	lendsFrame := p.chance(30)
	if lendsFrame {
		s.params = append(s.params, record)
	}
	s.params = append(s.params, depth)
	f := p.newFunction(s)
	f.trips = maxDepth + 1
	f.prologue(2)
	left := fmt.Sprintf("%%p%d", len(s.params)-1)
	f.emit("branch %s, deeper, exit", f.value("cmp gt %s, 0", left))
	f.arm("deeper", func() {
		f.statement()
		var args []string
		for _, k := range s.params[:len(s.params)-1] {
			args = append(args, f.argument(k))
		}
		if lendsFrame {
			own := "&" + f.structLocal()[1:]
			f.emit("store i32 %s, %s", own, left)
			f.show(f.value("load i32 %%p%d", len(args)-1), i32)
			args[len(args)-1] = own
		}
		f.mark(Recursion)
		result := f.callTo(s, append(args, f.value("sub i32 %s, 1", left)))
		if f.chance(70) {
			f.emit("return %s", result)
			return
		}
		if s.result != none {
			f.assignFrom(result, s.result)
		}
		f.emit("jump exit")
	})
	f.finishAtExit(len(s.params))
	return s
}

const maxDepth = 3 // of recursion; also a mask
