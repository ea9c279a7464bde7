package gen

import (
	"fmt"
	"math/bits"
	"slices"

	"ehlab/internal/base/lists"
)

const (
	recordSize   = 40
	objectHeader = 8
	maxLength    = 7 // of an array; also a mask
)

// field is one way to reach a part of a record. Fields overlap only within one alias class, and
// no integer field overlaps a float, whose NaNs may differ from host to host.
type field struct {
	kind          kind
	mem           string
	offset, class int
}

// fields lists, for each kind, the plain field first.
var fields = []field{
	{i32, "i32", 0, 1}, {i32, "i32", 4, 2}, {i64, "i64", 8, 3}, {f64, "f64", 16, 4}, {f32, "f32", 24, 5},
	{i32, "i16", 28, 6}, {i32, "u16", 28, 6}, {i32, "i8", 30, 7}, {i32, "u8", 30, 7}, {i32, "u8", 31, 8},
	{i64, "i64", 32, 9}, {i32, "i32", 32, 9}, {i32, "i32", 36, 9}, {i32, "u8", 33, 9},
}

func (f *function) fieldOf(k kind) field {
	candidates := lists.Filter(fields, func(fld field) bool { return fld.kind == k })
	if f.chance(60) {
		return candidates[0]
	}
	return pick(f, candidates...)
}

// base is where a record starts.
type base struct {
	pointer string
	offset  int
}

func (f *function) recordBase(orStruct bool) base {
	switch n := f.IntN(100); {
	case n < 30 && orStruct:
		f.mark(Struct)
		return base{"&" + f.structLocal()[1:], 0}
	case n < 55:
		if p, ok := f.choose(f.values, record); ok {
			return base{p.name, 0}
		}
	case n < 70:
		o := f.object()
		f.emit("nullcheck %s", o)
		return base{o, objectHeader}
	}
	return base{pick(f, "@g", "@g", "@h"), 0}
}

func (f *function) structLocal() string {
	if len(f.structs) == 0 || len(f.structs) < 3 && f.chance(15) {
		f.structs = append(f.structs, f.local(fmt.Sprint("struct ", recordSize)))
	}
	return pick(f, f.structs...)
}

// place is the text of a load or store, without its opcode and its value.
type place struct{ access, alias string }

func (f *function) place(k kind) place {
	if c, ok := f.choose(f.values, cell); ok && k == i32 && f.chance(40) {
		return place{"i32 " + c.name, ""}
	}
	if k != f32 && f.chance(15) {
		l := f.arrayLocal(f.elementType(k))
		return f.element(l, f.array(l), "")
	}
	b, fld := f.recordBase(true), f.fieldOf(k)
	return place{fmt.Sprintf("%s %s+%d", fld.mem, b.pointer, b.offset+fld.offset), pick(f, "", fmt.Sprint(" !", fld.class))}
}

func (f *function) load(k kind) string {
	p := f.place(k)
	return f.shared(k, "load %s%s", p.access, p.alias)
}

func (f *function) store() {
	k := pick(f, f.scalars...)
	f.storeTo(f.place(k), k)
}

func (f *function) storeTo(p place, k kind) {
	x := f.expression(k, 1)
	if f.chance(30) {
		x = f.value("add %s %s, %s", k, f.shared(k, "load %s%s", p.access, p.alias), x)
	}
	f.emit("store %s, %s%s", p.access, x, p.alias)
	f.values = append(f.values, variable{x, k, "load " + p.access + p.alias})
	if f.inside(inFilter) {
		f.mark(FilterWritesMemory)
	}
}

// copyRecord copies or clears a whole record, or the same part of two.
func (f *function) copyRecord() {
	part := pick(f, [2]int{0, recordSize}, [2]int{0, recordSize}, [2]int{0, 8}, [2]int{4, 12}, [2]int{8, 23})
	at := func() string {
		b := f.recordBase(true)
		if b.offset+part[0] == 0 {
			return b.pointer
		}
		return f.value("add ptr %s, %d", b.pointer, b.offset+part[0])
	}
	switch f.IntN(8) {
	case 0, 1:
		f.emit("zero %s, %d", at(), part[1])
	case 2:
		f.emit("call @rt.move(%s, %s, %d)", at(), at(), part[1])
	default:
		f.emit("copy %s, %s, %d", at(), at(), part[1])
	}
}

// alloca stays out of handlers, as in CIL.
func (f *function) alloca() {
	if f.inside(inCatch, inFilter, inCleanup) {
		return
	}
	size := pick(f, fmt.Sprint(recordSize), f.value("add i32 %s, %d", f.value("and i32 %s, 31", f.leaf(i32)), recordSize))
	f.mark(Alloca)
	f.offer(f.value("alloca %s", size), record)
	f.store()
}

// object is a reference that is seldom null.
func (f *function) object() string {
	if l, ok := f.choose(f.locals, object); ok && f.chance(50) {
		return f.orNew(f.value("get %s", l.name))
	}
	if v, ok := f.choose(f.values, object); ok && f.chance(80) {
		return v.name
	}
	if f.chance(25) {
		return f.orNew(f.value("load ref @root"))
	}
	return f.newObject()
}

func (f *function) newObject() string {
	f.mark(Object)
	return f.offer(f.value("new %s", pick(f, "@Node", "@Leaf", "@Twig")), object)
}

func (f *function) orNew(o string) string {
	if f.risky() {
		return o
	}
	return f.offer(f.value("select ref %s, %s, %s", f.value("cmp ne %s, null", o), o, f.newObject()), object)
}

func (f *function) testObject() string {
	if f.chance(50) {
		return f.value("isinst %s, %s", pick(f, "@Leaf", "@Twig", "@Marked", "@Node"), f.object())
	}
	return f.value("cmp %s %s, %s", pick(f, "eq", "ne"), f.object(), pick(f, "null", f.object()))
}

// assignObject keeps an object in a local, or lets it escape.
func (f *function) assignObject() {
	o := "null"
	if f.chance(85) {
		o = f.object()
	}
	if f.chance(25) {
		f.emit("store ref @root, %s", o)
		return
	}
	l, ok := f.choose(f.locals, object)
	if !ok {
		l = variable{name: f.local("ref"), kind: object}
		f.locals = append(f.locals, l)
	}
	f.emit("set %s, %s", l.name, o)
}

// arrayLocal is a local that holds null or an array with elements of type mem.
type arrayLocal struct{ name, mem string }

var elements = map[string]struct {
	kind        kind
	size, class int
}{"i32": {i32, 4, 10}, "u8": {i32, 1, 11}, "i16": {i32, 2, 12}, "i64": {i64, 8, 13}, "f64": {f64, 8, 14}}

func (f *function) elementType(k kind) string {
	if k == i32 || k == f32 {
		return pick(f, "i32", "i32", "i32", "u8", "i16")
	}
	return string(k)
}

func (f *function) arrayLocal(mem string) arrayLocal {
	if i := slices.IndexFunc(f.arrays, func(l arrayLocal) bool { return l.mem == mem }); i >= 0 {
		return f.arrays[i]
	}
	l := arrayLocal{f.local("ref"), mem}
	f.arrays = append(f.arrays, l)
	fmt.Fprintf(&f.entry, "  %%%[1]s = newarray @Array.%[2]s, %[3]d\n  set $%[1]s, %%%[1]s\n", l.name[1:], mem, 4+f.IntN(maxLength-3))
	return l
}

func (f *function) array(l arrayLocal) string {
	if v, ok := f.choose(f.values, array); ok && l.mem == "i32" && f.chance(70) {
		return v.name
	}
	return f.value("get %s", l.name)
}

// assignArray keeps at least four elements, unless it takes a risk.
func (f *function) assignArray() {
	l, length := f.arrayLocal(f.elementType(pick(f, f.scalars...))), f.value("and i32 %s, %d", f.leaf(i32), maxLength)
	switch {
	case !f.risky():
		length = f.value("or i32 %s, 4", length)
	case f.chance(25):
		f.emit("set %s, null", l.name)
		return
	default:
		length = f.value("sub i32 %s, 1", length)
	}
	f.emit("set %s, %s", l.name, f.value("newarray @Array.%s, %s", l.mem, length))
}

// element checks an index, or makes one up, and addresses its element.
func (f *function) element(l arrayLocal, a, index string) place {
	switch {
	case index != "":
	case f.risky():
		index = pick(f, f.leaf(i32), f.value("and i32 %s, %d", f.leaf(i32), maxLength))
	default:
		index = pick(f, fmt.Sprint(f.IntN(4)), f.value("and i32 %s, 3", f.leaf(i32)))
	}
	e := elements[l.mem]
	f.emit("boundscheck %s, %s", index, f.length(a))
	wide := f.value("%s i64 %s", pick(f, "zext", "sext"), index)
	op, by := "mul", e.size
	if f.chance(50) {
		op, by = "shl", bits.TrailingZeros(uint(e.size))
	}
	scaled := f.value("%s i64 %s, %d", op, wide, by)
	return place{fmt.Sprintf("%s %s+16", l.mem, f.value("add ptr %s, %s", a, scaled)), pick(f, "", fmt.Sprint(" !", e.class))}
}

func (f *function) length(a string) string {
	f.emit("nullcheck %s", a)
	return f.value("length %s", a)
}
