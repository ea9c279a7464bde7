package types

import (
	"slices"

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

// IsOpaque reports whether f could not be resolved, and so has no known offset.
func (f *Field) IsOpaque() bool { return f.row == 0 }

// IsStatic reports whether f belongs to its type rather than to an instance.
func (f *Field) IsStatic() bool { return f.flags&memberStatic != 0 }

// IsThreadStatic reports whether each thread has its own f.
func (f *Field) IsThreadStatic() bool {
	if !f.IsStatic() {
		return false
	}
	_, marked := f.Owner.Def.Module.Attribute(f.Token(), "ThreadStaticAttribute")
	return marked
}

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
