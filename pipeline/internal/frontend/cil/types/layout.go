package types

import (
	"cmp"
	"math/bits"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
)

// Structs are laid out as on .NET, because programs see their sizes. The collector reads only aligned
// words, so a pointer that it must find lies at a multiple of 8, in a type whose size is one too:
//
//	layout       without pointers                  with pointers
//	sequential   in order, with Pack and Size      automatic
//	explicit     as stated, with Pack and Size     as stated, and rounded up; a pointer out of line cannot be loaded
//	automatic    the widest first, structs last    the same

// HeaderSize is where the fields of an object, or the value in a box, start.
const HeaderSize = 8

const wordSize = 8

type layout struct {
	size, align   int
	hasReferences bool
	hasPointers   bool // references, or byrefs
	hasSpare      bool // bytes that belong to no field, and are not padding
}

// wideAlignments holds the structs of the class library that ask for more than their fields do.
var wideAlignments = map[string]int{
	"System.Int128": 16, "System.UInt128": 16, "System.Runtime.Intrinsics.Vector128`1": 16,
	"System.Runtime.Intrinsics.Vector256`1": 32, "System.Runtime.Intrinsics.Vector512`1": 64,
}

// Size is the number of bytes that a variable of type t takes.
func (t *Type) Size() int {
	if t.Kind == Struct {
		return t.laidOut().size
	}
	return t.Mem.Size()
}

// InstanceSize is the size of an object or a box of type t, with its header but without padding at its end.
func (t *Type) InstanceSize() int {
	if t.Kind == Class {
		return t.laidOut().size
	}
	return HeaderSize + t.Size()
}

// HasOverlaps reports whether t's fields may share memory.
func (t *Type) HasOverlaps() bool { return t.Def != nil && t.Def.flags&layoutMask == explicitLayout }

// IsJustItsFields reports whether copying each field of the struct t copies all of it.
func (t *Type) IsJustItsFields() bool { return !t.HasOverlaps() && !t.laidOut().hasSpare }

// HoldsReferences reports whether a value of type t is, or has a field that is, an object.
func (t *Type) HoldsReferences() bool {
	return t.IsReference() || t.Kind == Struct && t.laidOut().hasReferences
}

// holdsPointers reports whether the collector must be able to read a value of type t.
func (t *Type) holdsPointers() bool {
	return t.IsReference() || t.Kind == ByRef || t.Kind == Struct && t.laidOut().hasPointers
}

// isPointer reports whether f is a reference or a byref. That of the core library's spans is declared as T*.
func (f *Field) isPointer() bool {
	typ, owner := f.Type(), f.Owner.Def
	return typ.IsReference() || typ.Kind == ByRef ||
		typ.Kind == Pointer && (owner.Is("System", "Span`1") || owner.Is("System", "ReadOnlySpan`1"))
}

func (t *Type) alignment() int {
	if t.Kind == Struct {
		return t.laidOut().align
	}
	return max(t.Mem.Size(), 1)
}

func roundUp(n, to int) int { return (n + to - 1) / to * to }

func (t *Type) laidOut() *layout {
	if t.layout == nil {
		t.u.enter()
		defer t.u.leave()
		t.layout = t.layOut()
	}
	return t.layout
}

// InstanceFields lists t's own fields that are not static.
func (t *Type) InstanceFields() []*Field {
	return slices.DeleteFunc(slices.Clone(t.Fields()), (*Field).IsStatic)
}

func (t *Type) layOut() *layout {
	l := &layout{align: 1}
	if t.Kind == Scalar {
		return l // its one field is the value itself
	}
	if t.Kind != Struct {
		l.size = HeaderSize
		if base := t.Base(); base != nil {
			l.size = base.laidOut().size
		}
	}
	fields := t.InstanceFields()
	for _, f := range fields {
		l.hasReferences = l.hasReferences || f.Type().HoldsReferences()
		l.hasPointers = l.hasPointers || f.isPointer() || f.Type().holdsPointers()
	}
	if t.HasOverlaps() || t.has(layoutMask) && !l.hasPointers {
		t.placeAsDeclared(l, fields)
	} else {
		t.placeFreely(l, fields)
	}
	if l.size > MaxValueSize || l.size*t.InlineLength() > MaxValueSize {
		bail.Out("%v is larger than %d bytes", t, MaxValueSize)
	}
	l.size *= t.InlineLength()
	l.hasSpare = l.hasSpare || t.InlineLength() > 1
	return l
}

// placeAsDeclared follows the order of the fields, or their offsets.
func (t *Type) placeAsDeclared(l *layout, fields []*Field) {
	packing, declaredSize := t.declaredLayout()
	if l.hasPointers {
		l.size = roundUp(l.size, wordSize)
	}
	start := l.size
	for _, f := range fields {
		align := min(f.Type().alignment(), packing)
		f.offset = roundUp(l.size, align)
		if t.HasOverlaps() {
			f.offset = start + f.declaredOffset()
		}
		l.size = max(l.size, f.offset+f.Type().Size())
		l.align = max(l.align, align)
	}
	if declaredSize != 0 {
		l.size = max(l.size, start+declaredSize)
		l.hasSpare = true
	} else if t.Kind == Struct {
		l.size = roundUp(max(l.size, 1), l.align)
	}
	l.align = max(l.align, wideAlignments[t.Def.fullName()])
	if l.hasPointers {
		t.checkPointers(fields)
		l.size = roundUp(l.size, wordSize)
		l.align = wordSize
	}
}

// placeFreely ignores Pack and Size.
func (t *Type) placeFreely(l *layout, fields []*Field) {
	slices.SortStableFunc(fields, func(a, b *Field) int { return cmp.Compare(t.precedence(b), t.precedence(a)) })
	for _, f := range fields {
		f.offset = roundUp(l.size, f.Type().alignment())
		l.size = f.offset + f.Type().Size()
		if f.Type().Kind == Struct {
			l.align = max(l.align, f.Type().alignment())
		} else {
			l.align = max(l.align, wordSize)
		}
	}
	if t.Kind != Struct {
		return
	}
	switch l.size = max(l.size, 1); {
	case l.size <= wordSize:
		l.align = 1 << bits.Len(uint(l.size-1))
	case l.hasPointers:
		l.align = wordSize
	}
	l.size = roundUp(l.size, l.align)
}

// precedence is greater for the fields that automatic layout puts first. No program sees a class's order, so that is the tightest.
func (t *Type) precedence(f *Field) int {
	switch typ := f.Type(); {
	case t.Kind != Struct:
		return typ.alignment()
	case typ.Kind == Struct:
		return 0
	case typ.IsReference():
		return wordSize + 1
	default:
		return typ.Size()
	}
}

// checkPointers refuses an explicit layout that misaligns a pointer, or lets other data share its word (II.10.7).
func (t *Type) checkPointers(fields []*Field) {
	for _, f := range fields {
		for _, at := range f.appendPointers(nil, 0) {
			shares := func(other *Field) bool {
				overlaps := other.offset < at+wordSize && at < other.offset+other.Type().Size()
				return overlaps && !slices.Contains(other.appendPointers(nil, 0), at)
			}
			if at%wordSize != 0 || slices.ContainsFunc(fields, shares) {
				cannotLoad("Could not load type '%s' from assembly '%s' because it contains an object field at offset %d "+
					"that is incorrectly aligned or overlapped by a non-object field.", t.Def.fullName(), t.Def.Module.FullName(), f.declaredOffset())
			}
		}
	}
}

// appendPointers adds the offsets of the pointers in f, whose holder lies at base.
func (f *Field) appendPointers(offsets []int, base int) []int {
	typ := f.Type()
	if f.isPointer() {
		return append(offsets, base+f.offset)
	}
	if typ.holdsPointers() {
		for i := range typ.InlineLength() {
			for _, inner := range typ.InstanceFields() {
				offsets = inner.appendPointers(offsets, base+f.offset+i*typ.Size()/typ.InlineLength())
			}
		}
	}
	return offsets
}

func (t *Type) declaredLayout() (packing, size int) {
	const widest = 64
	row, end := t.Def.related(meta.LayoutParent)
	if row == end {
		return widest, 0
	}
	return cmp.Or(t.Def.Module.Int(meta.LayoutPacking, row), widest), t.Def.Module.Int(meta.LayoutSize, row)
}

func (f *Field) declaredOffset() int {
	m := f.Owner.Def.Module
	return m.Int(meta.FieldOffset, m.FindOne(meta.FieldOffsetOwner, meta.Field.Token(f.row)))
}

// InlineLength is how many times an inline array repeats its field; 1 for any other type.
func (t *Type) InlineLength() int {
	if t.Kind != Struct {
		return 1
	}
	arguments, found := t.Def.Module.Attribute(t.Def.Token, "InlineArrayAttribute")
	if !found {
		return 1
	}
	arguments.Skip(2)
	return max(int(arguments.U32()), 1)
}

// OffsetInObject counts from the start of an object, or of a box.
func (f *Field) OffsetInObject() int {
	if f.Owner.IsValue() {
		return HeaderSize + f.Offset()
	}
	return f.Offset()
}

// ObjectsHoldReferences reports whether an object or a box of type t has a field or elements that do.
func (t *Type) ObjectsHoldReferences() bool {
	if t.IsArray() {
		return t.Elem.HoldsReferences()
	}
	for ; t != nil && t.Def != nil && !t.IsGenericDefinition(); t = t.Base() {
		if t.laidOut().hasReferences {
			return true
		}
	}
	return false
}
