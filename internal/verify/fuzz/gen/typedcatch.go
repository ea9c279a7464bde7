package gen

import (
	"fmt"
	"slices"
)

// caughtType is a class of dialects.ehir that holds a value.
type caughtType struct {
	class string
	local string // the type of a local that holds one
	// base is a class that also catches it.
	base string
	// pointee is the class that it points to, and targets are addresses of such values.
	pointee string
	targets []string
}

var caughtTypes = []caughtType{
	{class: "@Int", local: "i32"},
	{class: "@Long", local: "i64"},
	{class: "@Real", local: "f64"},
	{class: "@Base", local: "struct 16"},
	{class: "@Derived", local: "struct 24", base: "@Base"},
	{class: "@BasePtr", local: "ptr", pointee: "@Base", targets: []string{"@g", "@h"}},
	{class: "@DerivedPtr", local: "ptr", base: "@BasePtr", pointee: "@Derived", targets: []string{"@g", "@h"}},
	{class: "@LongPtr", local: "ptr", pointee: "@Long", targets: []string{"@g", "@h"}},
	{class: "@LongPtrPtr", local: "ptr", pointee: "@LongPtr", targets: []string{"@to.g"}},
}

func typeNamed(class string) caughtType {
	return caughtTypes[slices.IndexFunc(caughtTypes, func(t caughtType) bool { return t.class == class })]
}

func (t caughtType) isStruct() bool { return t.class == "@Base" || t.class == "@Derived" }

// typedCatch throws straight into its own catches. An untyped catch could throw the exception a
// second time after it has been released.
func (f *function) typedCatch() {
	t := pick(f, caughtTypes...)
	throw := func() {
		f.sometimes(30, f.body)
		f.when(pick(f, "1", f.condition()), func() { f.emit("throw %s", f.value("new_exception %s, %s", t.class, f.payload(t))) })
	}
	if f.chance(30) {
		f.typedRegion(t, false, func() { f.typedRegion(t, true, throw) })
	} else {
		f.typedRegion(t, false, throw)
	}
}

func (f *function) payload(t caughtType) string {
	switch {
	case t.pointee != "":
		return pick(f, t.targets...)
	case t.isStruct():
		l := f.local(t.local)[1:]
		f.emit("store i64 &%s, %s", l, f.leaf(i64))
		f.emit("store i64 &%s+8, %s", l, f.leaf(i64))
		return "&" + l
	}
	return f.leaf(kind(t.local))
}

// typedRegion has a catch that takes thrown, and now and then another before it.
func (f *function) typedRegion(thrown caughtType, rethrows bool, try func()) {
	classes := []string{pick(f, thrown.class, thrown.class, thrown.class, thrown.class, "@Thrown")}
	if thrown.base != "" && f.chance(60) {
		classes[0] = thrown.base
	}
	if f.chance(25) {
		classes = slices.Insert(classes, 0, pick(f, caughtTypes...).class)
	}
	after, labels, handlers := f.fresh("after"), make([]string, len(classes)), make([]string, len(classes))
	for i, class := range classes {
		labels[i] = f.fresh("catch")
		handlers[i] = fmt.Sprintf("catch %s %s", class, labels[i])
	}
	f.guard(handlers, context{}, func() {
		try()
		f.emit("leave %s", after)
	})
	for i, class := range classes {
		f.arm(labels[i], func() {
			if class == thrown.base {
				f.mark(CatchBase)
			}
			f.within(context{position: inCatch}, func() { f.typedHandler(class, rethrows) })
			f.emit("leave %s", after)
		})
	}
	f.open(after)
}

func (f *function) typedHandler(class string, rethrows bool) {
	token, use := f.value("begin_catch %s", class), func() {}
	if class != "@Thrown" {
		use = f.parameter(typeNamed(class), f.value("catch_ptr %s", token))
	}
	end := func() { f.emit("end_catch %s", token) }
	if use(); !rethrows && f.chance(50) {
		end()
		return
	}
	f.protected("", func() {
		pick(f, use, f.hazard, f.body)()
		use()
		if rethrows {
			f.when(pick(f, "1", f.condition()), func() {
				f.mark(TypedRethrow)
				f.emit("throw %s", f.value("rethrow %s", token))
			})
		}
	}, end)
}

// parameter catches by value or by reference. What it returns reads the parameter, and may first
// change the exception, which only a reference sees.
func (f *function) parameter(t caughtType, pointer string) (use func()) {
	address, shape := pointer, CatchByReference
	if f.chance(60) {
		address, shape = "&"+f.local(t.local)[1:], CatchByValue
		f.emit("catch_copy %s, %s", address, pointer)
	}
	if f.mark(shape); t.pointee != "" {
		f.mark(CatchPointer)
	}
	return func() {
		if f.chance(25) {
			f.overwrite(t, pick(f, pointer, pointer, address))
		}
		f.assignFrom(f.readTyped(t, address))
	}
}

func (f *function) overwrite(t caughtType, address string) {
	switch {
	case t.class == "@BasePtr" || t.class == "@DerivedPtr" || t.class == "@LongPtr":
		f.emit("store ptr %s, %s", address, pick(f, t.targets...))
	case t.isStruct():
		f.emit("store i64 %s+%d, %s", address, pick(f, 0, 8), f.constant(i64))
	case t.pointee == "":
		f.emit("store %s %s, %s", t.local, address, f.constant(kind(t.local)))
	}
}

// readTyped follows pointers down to a number.
func (f *function) readTyped(t caughtType, address string) (string, kind) {
	switch {
	case t.pointee != "":
		return f.readTyped(typeNamed(t.pointee), f.value("load ptr %s", address))
	case t.isStruct():
		return f.value("load i64 %s+%d", address, pick(f, 0, 8)), i64
	case address[0] == '&' && f.chance(50):
		return f.value("get $%s", address[1:]), kind(t.local)
	}
	return f.value("load %s %s", t.local, address), kind(t.local)
}
