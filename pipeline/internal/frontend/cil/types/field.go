package types

import (
	"cmp"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
)

// Field is a field of a type with all its arguments.
type Field struct {
	Owner *Type
	Name  string

	row      int // 0 if the field could not be resolved
	flags    int
	declared *Type
	modified *Type // declared, with its custom modifiers
	offset   int
}

const fieldInitOnly, fieldLiteral, fieldHasData = 0x20, 0x40, 0x100

// HeaderSize is where the fields of an object, or the value in a box, start.
const HeaderSize = 8

// IsOpaque reports whether f could not be resolved, and so has no known offset.
func (f *Field) IsOpaque() bool { return f.row == 0 }

// IsStatic reports whether f belongs to its type rather than to an instance.
func (f *Field) IsStatic() bool { return f.flags&memberStatic != 0 }

// IsReadOnly reports whether only constructors write f.
func (f *Field) IsReadOnly() bool { return f.flags&fieldInitOnly != 0 }

// Type is the type of f's values.
func (f *Field) Type() *Type { return f.Owner.context().close(f.declared) }

// Offset counts from the start of an object, or of a value that is not boxed.
func (f *Field) Offset() int {
	f.Owner.laidOut()
	return f.offset
}

func (f *Field) String() string { return f.Owner.String() + "." + f.Name }

// Data is what a static field holds before any code runs, or nil for zeros.
func (f *Field) Data() []byte {
	if f.flags&fieldHasData == 0 {
		return nil
	}
	m := f.Owner.Def.Module
	return m.At(uint32(m.Int(meta.FieldData, m.FindOne(meta.FieldDataOwner, meta.Field.Token(f.row))))).Bytes(f.Type().Size())
}

// Token is f's row in the module of its owner.
func (f *Field) Token() meta.Token { return meta.Field.Token(f.row) }

// Literal gives the bytes of a constant, such as a member of an enum.
func (f *Field) Literal() (value []byte, isLiteral bool) {
	if f.flags&fieldLiteral == 0 {
		return nil, false
	}
	m := f.Owner.Def.Module
	r := m.Blob(meta.ConstantValue, m.FindOne(meta.ConstantParent, meta.Field.Token(f.row)))
	return r.Bytes(r.Len()), true
}

// Fields lists t's own fields, static ones too, in the order of their declaration.
func (t *Type) Fields() []*Field {
	if t.fields != nil {
		return t.fields
	}
	if first, end := t.Def.members(meta.TypeFields); first < end {
		m, pool, fields := t.Def.Module, make([]Field, end-first), make([]*Field, end-first)
		for i := range fields {
			row := first + i
			f := &pool[i]
			*f = Field{Owner: t, Name: m.String(meta.FieldName, row), row: row, flags: m.Int(meta.FieldFlags, row)}
			f.declared, f.modified = m.fieldSignature(meta.FieldSignature, row)
			fields[i] = f
		}
		t.fields = fields
	}
	return t.fields
}

// Field finds a field of t or of a base by its name, or nil.
func (t *Type) Field(name string) *Field {
	return t.findField(func(f *Field) bool { return f.Name == name })
}

func (t *Type) findField(accept func(*Field) bool) *Field {
	for ; t != nil; t = t.Base() {
		if i := slices.IndexFunc(t.Fields(), accept); i >= 0 {
			return t.fields[i]
		}
	}
	return nil
}

func (t *Type) opaqueField(name string, declared *Type) *Field {
	if t.opaqueFields == nil {
		t.opaqueFields = map[string]*Field{}
	}
	if t.opaqueFields[name] == nil {
		t.opaqueFields[name] = &Field{Owner: t, Name: name, declared: declared}
	}
	return t.opaqueFields[name]
}

// NamesField reports whether token is a field, and not a method or a type.
func (m *Module) NamesField(token meta.Token) bool {
	if token.Table() != meta.MemberRef {
		return token.Table() == meta.Field
	}
	r := m.Blob(meta.MemberSignature, token.Row())
	return r.U8() == signatureField
}

// Field resolves a Field or MemberRef token.
func (m *Module) Field(token meta.Token, c Context) *Field {
	f := m.fields.Get(token)
	if f == nil {
		f = m.adopt(m.resolveField(token))
		m.fields.Set(token, f)
	}
	switch {
	case !f.Owner.open:
		return f
	case f.IsOpaque():
		return c.close(f.Owner).opaqueField(f.Name, f.declared)
	}
	return c.close(f.Owner).fieldAt(f.row)
}

func (t *Type) fieldAt(row int) *Field { return t.Fields()[row-t.Fields()[0].row] }

func (m *Module) resolveField(token meta.Token) *Field {
	if token.Table() != meta.MemberRef {
		row := m.Check(token, meta.Field)
		return m.sideOwning(meta.TypeFields, row).Of().fieldAt(row)
	}
	name := m.String(meta.MemberName, token.Row())
	declared, modified := m.fieldSignature(meta.MemberSignature, token.Row())
	owner := m.openType(m.Ref(meta.MemberParent, token.Row()))
	if owner.Def.isPrimary() {
		if f := owner.Def.family.findField(m, owner, name, declared); f != nil {
			return f
		}
	}
	if f := owner.findField(func(f *Field) bool { return f.Name == name && f.modified == modified }); f != nil {
		return f
	}
	if f := owner.findField(func(f *Field) bool { return f.Name == name && f.declared == declared }); f != nil {
		return f
	}
	return owner.opaqueField(name, declared)
}

type layout struct {
	size, align   int
	hasReferences bool
	hasSpare      bool // bytes that belong to no field, and are not padding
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

func (t *Type) alignment() int {
	if t.Kind == Struct {
		return t.laidOut().align
	}
	return max(t.Mem.Size(), 1)
}

// HoldsReferences reports whether a value of type t is, or has a field that is, an object.
func (t *Type) HoldsReferences() bool {
	return t.IsReference() || t.Kind == Struct && t.laidOut().hasReferences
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
	start := l.size
	packing, declaredSize := t.declaredLayout()
	for _, f := range t.placementOrder(l) {
		align := min(f.Type().alignment(), packing)
		if f.offset = roundUp(l.size, align); t.HasOverlaps() {
			f.offset = start + f.declaredOffset()
		}
		l.size, l.align = max(l.size, f.offset+f.Type().Size()), max(l.align, align)
	}
	if declaredSize != 0 {
		l.size = max(l.size, start+declaredSize)
	} else if t.Kind == Struct {
		l.size = roundUp(max(l.size, 1), l.align)
	}
	if l.size > MaxValueSize || l.size*t.InlineLength() > MaxValueSize {
		bail.Out("%v is larger than %d bytes", t, MaxValueSize)
	}
	l.size, l.hasSpare = l.size*t.InlineLength(), declaredSize != 0 || t.InlineLength() > 1
	return l
}

// placementOrder puts the most aligned fields first, unless the program can see the order.
func (t *Type) placementOrder(l *layout) []*Field {
	fields := slices.DeleteFunc(slices.Clone(t.Fields()), (*Field).IsStatic)
	l.hasReferences = slices.ContainsFunc(fields, func(f *Field) bool { return f.Type().HoldsReferences() })
	if l.hasReferences || !t.has(layoutMask) {
		slices.SortStableFunc(fields, func(a, b *Field) int { return cmp.Compare(b.Type().alignment(), a.Type().alignment()) })
	}
	return fields
}

func (t *Type) declaredLayout() (packing, size int) {
	const widest = 8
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
