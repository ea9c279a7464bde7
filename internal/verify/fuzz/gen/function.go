package gen

import (
	"fmt"
	"slices"
	"strings"
)

// kind is what a value is for. The scalars are named as their types.
type kind string

const (
	none   kind = ""
	i32    kind = "i32"
	i64    kind = "i64"
	f32    kind = "f32"
	f64    kind = "f64"
	record kind = "record" // points to recordSize bytes laid out as fields
	cell   kind = "cell"   // points to an i32
	object kind = "object" // null or a @Node, which holds a record after its header
	array  kind = "array"  // null or an @Array.i32
	depth  kind = "depth"  // an i32 from 0 to maxDepth
	thrown kind = "thrown" // an exception that was caught or is being filtered
)

func (k kind) isFloat() bool { return k == f32 || k == f64 }

func (k kind) irType() string {
	switch k {
	case record, cell:
		return "ptr"
	case object, array, thrown:
		return "ref"
	case depth:
		return "i32"
	}
	return string(k)
}

type signature struct {
	name   string
	params []kind
	result kind
	hint   string
	cost   int
}

// variable is a local or a value, by its text.
type variable struct {
	name string
	kind kind
	// recipe is, for a value that can be computed again, its instruction.
	recipe string
}

// function writes one function.
type function struct {
	*program
	*signature
	declarations, entry, code strings.Builder
	names                     int
	label                     string // of the open block

	locals  []variable // those that statements may assign
	structs []string
	cursor  string // if not empty, a local that points to a record
	arrays  []arrayLocal
	// values are those that the open block may use: they dominate it, in a scope that encloses it.
	values []variable
	// contexts are the constructs around the open block, outermost first.
	contexts []context

	style
	budget int // statements left to write
	trips  int // how often the open block may run in one call
}

// style is drawn for each function, so that some are dense in features that others lack.
type style struct {
	scalars []kind
	weights []int // by statement
	memory  int   // percentage of operands that are loaded
	faults  int   // percentage of checks that are left able to fail
	exposes bool  // whether the addresses of locals are passed on
	quiet   bool  // whether printing is left to the end
}

func (p *program) newFunction(s *signature) *function {
	f := &function{program: p, signature: s, label: "entry", trips: 1}
	f.style = style{
		scalars: pick(p, []kind{i32}, []kind{i32}, []kind{i64, i32}, []kind{i32, i32, i64, f64, f32}, []kind{i32, f64}),
		memory:  pick(p, 0, 10, 25, 50), faults: pick(p, 0, 15, 40), exposes: p.chance(40), quiet: p.chance(25),
	}
	for _, s := range statements {
		f.weights = append(f.weights, p.weightOf(s))
	}
	f.weights[0]++
	return f
}

// define writes a function of about size statements.
func (p *program) define(s *signature, size int) *signature {
	f := p.newFunction(s)
	f.budget = size
	f.prologue(size)
	f.within(context{target: "exit", shape: Return}, func() {
		for f.budget > 0 {
			f.statement()
		}
	})
	f.emit("jump exit")
	f.finishAtExit(len(s.params))
	return s
}

// finishAtExit writes the block named exit, in which only the parameters are still defined.
func (f *function) finishAtExit(params int) {
	f.values = f.values[:params]
	f.open("exit")
	f.epilogue()
	f.finish()
}

func (f *function) prologue(size int) {
	for i, k := range f.params {
		f.values = append(f.values, variable{name: fmt.Sprintf("%%p%d", i), kind: k})
	}
	for range 1 + f.IntN(1+min(size/2, 6)) {
		k := pick(f, f.scalars...)
		l := variable{name: f.local(k.irType()), kind: k}
		if f.chance(80) {
			f.emit("set %s, %s", l.name, f.expression(k, 1))
		}
		f.locals = append(f.locals, l)
	}
}

// epilogue observes most of the locals, and lets the others die early.
func (f *function) epilogue() {
	sum := "0"
	for _, l := range f.locals {
		if l.kind != object && f.chance(75) {
			sum = f.mix(sum, f.value("get %s", l.name), l.kind)
		}
	}
	for _, s := range f.structs {
		fld := f.fieldOf(pick(f, f.scalars...))
		sum = f.mix(sum, f.value("load %s &%s+%d", fld.mem, s[1:], fld.offset), fld.kind)
	}
	if f.result == none {
		f.emit("call @print(%s)", sum)
		f.emit("return")
		return
	}
	f.emit("return %s", f.convert(f.value("xor i64 %s, 1", sum), i64, f.result))
}

func (f *function) finish() {
	params := make([]string, len(f.params))
	for i, k := range f.params {
		params[i] = fmt.Sprintf("%%p%d %s", i, k.irType())
		if (k == record || k == cell) && f.chance(50) {
			params[i] += " nonnull"
		}
	}
	fmt.Fprintf(&f.text, "\nfunc @%s(%s) %s%s {\n%sentry:\n%s%s}\n",
		f.name, strings.Join(params, ", "), f.result.irType(), f.hint, &f.declarations, &f.entry, &f.code)
}

func (f *function) fresh(prefix string) string {
	f.names++
	return fmt.Sprint(prefix, f.names)
}

func (f *function) local(irType string) string {
	name := f.fresh("$l")
	fmt.Fprintf(&f.declarations, "  local %s %s\n", name, irType)
	return name
}

func (f *function) emit(format string, args ...any) { fmt.Fprintf(&f.code, "  "+format+"\n", args...) }

// value emits an instruction whose result only its caller uses.
func (f *function) value(format string, args ...any) string {
	name := f.fresh("%v")
	f.emit("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

// shared emits an instruction that later ones may use, or repeat.
func (f *function) shared(k kind, format string, args ...any) string {
	recipe := fmt.Sprintf(format, args...)
	name := f.value("%s", recipe)
	f.values = append(f.values, variable{name, k, recipe})
	return name
}

func (f *function) offer(name string, k kind) string {
	f.values = append(f.values, variable{name: name, kind: k})
	return name
}

func (f *function) open(label string) {
	f.label = label
	fmt.Fprintf(&f.code, "%s:\n", label)
}

// fallInto ends the open block with a jump to a new one.
func (f *function) fallInto(label string) {
	f.emit("jump %s", label)
	f.open(label)
}

// arm writes blocks that do not dominate what follows them.
func (f *function) arm(label string, write func()) {
	available := len(f.values)
	f.open(label)
	write()
	f.values = f.values[:available]
}

func (f *function) mark(shapes ...Shape) {
	at := Place{f.name, f.label}
	for _, s := range shapes {
		if s != "" && !slices.Contains(f.marks[at], s) {
			f.marks[at] = append(f.marks[at], s)
		}
	}
}

// choose picks a variable of kind k, if there is one.
func (f *function) choose(from []variable, k kind) (chosen variable, ok bool) {
	seen := 0
	for _, v := range from {
		if v.kind == k {
			if seen++; f.IntN(seen) == 0 {
				chosen = v
			}
		}
	}
	return chosen, seen > 0
}
