package gen

const callsPerFunction = 5

// driver writes main, which calls each function with several arguments and prints what came of it.
func (p *program) driver(callees []*signature) {
	hint := " noinline"
	if p.profile.Small || p.profile.Flat {
		hint += libraryHint
	}
	for _, callee := range callees {
		f := p.newFunction(&signature{name: "drive." + callee.name, params: []kind{i32}, hint: hint})
		f.drive(callee)
		f.finish()
	}
	f := p.newFunction(&signature{name: "main"})
	if p.profile.Small {
		f.callEach(callees[0])
		return
	}
	l := f.newLoop("0")
	f.fallInto(l.head)
	input := f.value("add i32 %s, %d", f.value("mul i32 %s, %d", f.value("get %s", l.counter), pick(f, 1, 3, 5, 77773)), f.IntN(9)-4)
	for _, callee := range callees {
		f.emit("call @drive.%s(%s)", callee.name, input)
		f.emit("call @show.memory()")
	}
	f.emit("branch %s, %s, %s", f.value("cmp lt %s, %d", f.step(l, 1), callsPerFunction), l.head, l.done)
	f.open(l.done)
	if f.chance(20) {
		f.offer(input, i32)
		f.callTo(pick(f, callees...), nil) // nothing handles what this throws
	}
	f.emit("return")
	f.finish()
}

// callEach writes a main without a loop, in which a pass finds nothing to change.
func (f *function) callEach(callee *signature) {
	first := f.IntN(9) - 4
	for i := range callsPerFunction {
		f.emit("call @drive.%s(%d)", callee.name, first+i)
		f.emit("call @show.memory()")
	}
	f.emit("return")
	f.finish()
}

// drive calls one function and catches everything. Half of the time, a filter that changes memory comes first.
func (f *function) drive(callee *signature) {
	f.faults = 0
	f.offer("%p0", i32)
	handlers := []string{"catch all"}
	meddles := f.chance(50)
	if meddles {
		handlers = []string{"filter meddle never", "catch all"}
	}
	args := []string{"%p0"}
	for _, k := range callee.params[1:] {
		args = append(args, f.input(k))
	}
	f.guard(handlers, context{}, func() {
		if result := f.callTo(callee, args); callee.result != none {
			f.show(result, callee.result)
		}
		f.emit("leave done")
	})
	if meddles {
		f.open("meddle")
		f.mark(CallersFilter)
		f.emit("call @meddle()")
		f.emit("resume 0")
		f.open("never")
		f.emit("leave done")
	}
	f.open("all")
	f.emit("call @show.exception(%s)", f.value("exception"))
	f.emit("leave done")
	f.open("done")
	f.emit("return")
}

// input is an argument that varies with the driver's own, and whose making cannot throw.
func (f *function) input(k kind) string {
	switch k {
	case record, cell:
		return pick(f, "@g", "@h")
	case object:
		return f.newObject()
	case array:
		return f.value("newarray @Array.i32, %d", 4+f.IntN(maxLength-3))
	}
	return f.convert(f.value("xor i32 %s, %s", f.value("mul i32 %%p0, %d", 1+f.IntN(9)), f.constant(i32)), i32, k)
}
