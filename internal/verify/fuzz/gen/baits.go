package gen

// The statements in this file set up what backward and code-moving passes get wrong. Each is written
// around a construct of two parts, so that it also appears in functions without regions.

// construct is the way in which a second part relates to a first.
type construct string

const (
	withFinally construct = "finally"
	withFault   construct = "fault"
	withCatch   construct = "catch"
	withElse    construct = "else" // no region: one of the two runs
)

func (f *function) pickConstruct(choices ...construct) construct {
	if f.profile.Flat {
		return withElse
	}
	return pick(f, choices...)
}

// twoParts writes a construct, marks its second part if that is a handler, and opens the block after it.
func (f *function) twoParts(c construct, shape Shape, first, second func()) {
	other, after := f.fresh(string(c)), f.fresh("after")
	if c == withElse {
		f.whenElse(f.condition(), other, func() {
			first()
			f.emit("jump %s", after)
		})
	} else {
		f.guard([]string{string(c) + " " + other}, context{finally: c == withFinally}, func() {
			first()
			f.emit("leave %s", after)
		})
	}
	f.arm(other, func() {
		switch c {
		case withElse:
			second()
			f.emit("jump %s", after)
		case withCatch:
			f.mark(shape)
			f.within(context{position: inCatch}, second)
			f.emit("leave %s", after)
		default:
			f.mark(shape)
			f.within(context{position: inCleanup}, second)
			f.emit("resume")
		}
	})
	f.open(after)
}

// whenElse branches to an arm that ends by itself, or else to a label that the caller opens.
func (f *function) whenElse(condition, otherwise string, write func()) {
	then := f.fresh("then")
	f.emit("branch %s, %s, %s", condition, then, otherwise)
	f.arm(then, write)
}

// storesAround stores one place before a construct, in each part and after it, with little else
// in between. A store then looks dead to whoever misses one of the paths.
func (f *function) storesAround() {
	p := pick(f, place{"i32 @g", ""}, place{"i32 @h+32", " !9"}, place{"i32 @g+4", ""}, f.place(i32))
	store := func() { f.emit("store %s, %d%s", p.access, 1+f.IntN(1000), p.alias) }
	read := func() {
		f.show(f.value("load %s%s", p.access, p.alias), i32)
	}
	c := f.pickConstruct(withFinally, withFinally, withFinally, withFinally, withFinally, withFault, withCatch, withElse)
	shape := StoresAroundFinally
	if c != withFinally {
		shape = ""
	}
	f.sometimes(60, store)
	f.twoParts(c, shape, func() {
		f.sometimes(15, f.body)
		f.sometimes(30, store)
		f.sometimes(85, f.oftenThrow)
		f.sometimes(75, store)
	}, func() {
		f.sometimes(30, f.bulk)
		f.sometimes(65, read)
		f.sometimes(75, store)
	})
	f.sometimes(10, read)
	f.sometimes(90, store)
	f.sometimes(30, read)
}

// bulk is plain arithmetic, enough that a finally which holds it is not cloned.
func (f *function) bulk() {
	const steps = 16
	x := f.leaf(i32)
	for range steps {
		x = f.value("xor i32 %s, %%p0", f.value("mul i32 %s, %d", x, 3+2*f.IntN(20)))
	}
	f.assignFrom(x, i32)
}

// promotableLoop counts in memory, in a loop without calls that an exception may end. The handler
// stands around the loop or in it.
func (f *function) promotableLoop() {
	if f.trips > maxTrips {
		return
	}
	p, l := pick(f, place{"i32 @g", ""}, place{"i32 @h+4", " !2"}), f.newLoop("0")
	c := f.pickConstruct(withCatch, withCatch, withFinally, withElse)
	round := func() {
		f.bump(p)
		stop := f.value("cmp eq %s, %s", f.value("get %s", l.counter), f.value("and i32 %%p0, 7"))
		switch f.IntN(4) {
		case 0:
			f.emit("check bounds %s", stop)
		case 1, 2:
			f.when(stop, func() { f.emit("throw %s", f.value("new @A")) })
		}
		f.sometimes(40, func() { f.bump(p) })
	}
	handler := func() {
		f.sometimes(50, func() { f.observe(p) })
		f.sometimes(40, func() { f.bump(p) })
	}
	repeat := func(write func()) {
		f.fallInto(l.head)
		f.within(context{position: inLoop}, write)
		f.emit("branch %s, %s, %s", f.value("cmp lt %s, 4", f.step(l, 1)), l.head, l.done)
		f.open(l.done)
	}
	switch {
	case f.chance(40):
		f.twoParts(c, PromotableLoop, func() { repeat(round) }, handler)
	case c == withCatch:
		repeat(func() { f.catchThatBreaks(l, round, handler) })
	default:
		repeat(func() { f.twoParts(c, PromotableLoop, round, handler) })
	}
	f.observe(p)
}

func (f *function) catchThatBreaks(l loop, try, catch func()) {
	caught := f.fresh("catch")
	f.guard([]string{"catch " + caught}, context{}, func() {
		try()
		f.emit("leave %s", l.latch)
	})
	f.arm(caught, func() {
		f.mark(PromotableLoop, LoopExitFromCatch)
		catch()
		f.emit("leave %s", l.done)
	})
	f.open(l.latch)
}

// equalTails ends blocks in both parts of a construct, and after it, in the same instructions.
func (f *function) equalTails() {
	x, class, offset := f.leaf(i32), pick(f, raised...), 4*f.IntN(2)
	tail := pick(f,
		func() { f.emit("store i32 @h+%d, %s", offset, x) },
		func() { f.show(x, i32) },
		func() { f.emit("check divide %s", f.value("and i32 %s, 1", x)) })
	tailThenThrow := func() {
		f.when(f.value("and i32 %%p0, %d", 1<<f.IntN(3)), func() {
			tail()
			f.emit("throw %s", f.value("new %s", class))
		})
	}
	part := func() {
		f.sometimes(30, f.assign)
		f.sometimes(40, tailThenThrow)
		f.sometimes(25, f.oftenThrow)
		f.sometimes(80, tail)
	}
	f.twoParts(f.pickConstruct(withCatch, withCatch, withCatch, withFinally, withElse), EqualTails, part, part)
	f.sometimes(40, tailThenThrow)
}

// testedFlag records how far the first part came, as `lock` does, and branches on that later.
func (f *function) testedFlag() {
	flag := f.local("i32")
	set := func(to int) func() { return func() { f.emit("set %s, %d", flag, to) } }
	test := func() {
		then, join := f.fresh("then"), f.fresh("join")
		f.emit("branch %s, %s, %s", f.value("get %s", flag), then, join)
		f.arm(then, func() {
			f.emit("call @print(%d)", f.IntN(100))
			f.emit("jump %s", join)
		})
		f.open(join)
	}
	set(0)()
	f.twoParts(f.pickConstruct(withFinally, withFinally, withCatch, withElse), FlagInHandler, func() {
		f.sometimes(80, f.oftenThrow)
		set(1)()
		f.sometimes(30, f.oftenThrow)
	}, func() {
		f.sometimes(70, test)
		f.sometimes(30, set(f.IntN(2)))
	})
	f.sometimes(70, test)
}

// shortLives gives each part of a construct a local of its own, and has one more that is read after it.
// Their lives seem apart to whoever misses a path.
func (f *function) shortLives() {
	set := func(l string) string {
		f.emit("set %s, %s", l, f.value("add i32 %%p0, %d", f.IntN(100)))
		return l
	}
	born := func() string { return set(f.local("i32")) }
	use := func(l string) { f.show(f.value("get %s", l), i32) }
	forSecond, forAfter := born(), born()
	f.twoParts(f.pickConstruct(withCatch, withCatch, withFinally, withFault, withElse), OnlyHandlerReads, func() {
		f.sometimes(30, f.oftenThrow)
		forFirst := born()
		f.sometimes(80, f.oftenThrow)
		use(forFirst)
		f.sometimes(50, func() { set(forSecond) })
	}, func() {
		use(forSecond)
		f.sometimes(50, func() { use(born()) })
	})
	f.sometimes(50, func() { use(forAfter) })
}

// repeatedOperation does one thing that often throws, and does it again in the second part or after the construct.
// The repeat looks redundant to whoever takes the first for done.
func (f *function) repeatedOperation() {
	// Some earlier statement may have thrown on the low bits, so these are drawn anew.
	x := f.value("and i32 %s, %d", f.value("add i32 %%p0, %d", f.IntN(4)), pick(f, 1, 2, 3))
	object := f.value("select ref %s, %s, null", x, f.value("new @Node"))
	operation := pick(f,
		func() { f.emit("nullcheck %s", object) },
		func() { f.emit("boundscheck %s, 1", x) },
		func() { f.emit("check overflow %s", x) },
		func() { f.assignFrom(f.value("div i32 %%p0, %s", x), i32) })
	announce := func() { f.emit("call @print(%d)", f.IntN(100)) }
	f.twoParts(f.pickConstruct(withCatch, withCatch, withFinally, withFault, withElse), RepeatedOperation, func() {
		f.sometimes(25, f.oftenThrow)
		operation()
		f.sometimes(50, announce)
	}, func() {
		f.sometimes(75, operation)
		announce()
	})
	f.sometimes(50, operation)
}

// heldValues has values that no local holds: one for the second part, one for afterwards, and some that each part
// makes for itself. Their lives seem apart to whoever misses a path.
func (f *function) heldValues() {
	born := func() string { return f.value("mul i64 %s, %d", f.value("sext i64 %%p0"), 3+f.IntN(100)) }
	use := func(x string) { f.emit("call @print(%s)", x) }
	forSecond, forAfter := born(), born()
	f.twoParts(f.pickConstruct(withCatch, withCatch, withFinally, withFinally, withFault, withElse), ValueHeldAcross, func() {
		own := born()
		f.sometimes(80, f.oftenThrow)
		use(own)
	}, func() {
		f.sometimes(50, func() { use(forSecond) })
		use(born())
	})
	f.sometimes(70, func() { use(forAfter) })
}
