package types

import (
	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
)

// Def is the definition of a class, interface, struct or enum.
type Def struct {
	// Module is nil in an opaque definition, of which only the name is known.
	Module          *Module
	Token           meta.Token
	Namespace, Name string
	Outer           *Def
	// UsedAsValue records that some signature calls an opaque definition a value type.
	UsedAsValue bool
	// Absent names the assembly of an opaque definition, if that was not found.
	Absent string

	u      *Universe
	flags  int
	kind   Kind
	code   Element
	isEnum bool
	plain  *Type
	family *family // nil unless the name has several definitions
	// overloaded holds the names that several of its methods have, as places in the heap. It is nil until needed.
	overloaded []uint32
}

const (
	layoutMask, explicitLayout = 0x18, 0x10

	typeInterface, typeAbstract, typeSealed = 0x20, 0x80, 0x100
	typeBeforeFieldInit                     = 0x100000
)

func (m *Module) loadDef(row int) *Def {
	d := &Def{
		Module: m, Token: meta.TypeDef.Token(row), u: m.u, flags: m.Int(meta.TypeFlags, row), kind: Class,
		Namespace: m.String(meta.TypeNamespace, row), Name: m.String(meta.TypeName, row),
	}
	if nesting := m.FindOne(meta.NestedInner, d.Token); nesting != 0 {
		d.Outer = m.Def(m.Ref(meta.NestedOuter, nesting))
	}
	switch base := m.Ref(meta.TypeExtends, row); {
	case m.IsCore() && d.adoptElement():
	case m.namesSystemType(base, "Enum"):
		d.kind, d.code, d.isEnum = Scalar, d.underlying(), true
	case m.namesSystemType(base, "ValueType") && !d.Is("System", "Enum"):
		d.kind = Struct
	}
	return d
}

// namesSystemType does not resolve token, which may lead back to the type being loaded.
func (m *Module) namesSystemType(token meta.Token, name string) bool {
	switch row := token.Row(); {
	case row == 0 || token.Table() == meta.TypeSpec:
		return false
	case token.Table() == meta.TypeRef:
		return m.StringIs(meta.TypeRefName, row, name) && m.StringIs(meta.TypeRefNamespace, row, "System")
	default:
		return m.StringIs(meta.TypeName, row, name) && m.StringIs(meta.TypeNamespace, row, "System")
	}
}

func (d *Def) underlying() Element {
	for row, end := d.Module.Members(meta.TypeFields, d.Token.Row()); row < end; row++ {
		if d.Module.Int(meta.FieldFlags, row)&memberStatic == 0 {
			r := d.Module.Blob(meta.FieldSignature, row)
			r.Skip(1)
			if code := Element(r.U8()); code < elementLimit && primitives[code].kind == Scalar {
				return code
			}
		}
	}
	bail.Out("damaged metadata: enum %s has no underlying type", d.Name)
	return 0
}

// adoptElement recognizes the types that signatures name by a code of their own.
func (d *Def) adoptElement() bool {
	if d.Namespace != "System" {
		return false
	}
	for code, p := range &primitives {
		if p.name != "" && p.name == d.Name {
			d.kind, d.code = p.kind, Element(code)
			return true
		}
	}
	return false
}

type opaqueKey struct {
	outer           *Def
	namespace, name string
}

func (u *Universe) opaqueDef(outer *Def, namespace, name string) *Def {
	key := opaqueKey{outer, namespace, name}
	if u.opaque[key] == nil {
		d := &Def{Namespace: namespace, Name: name, Outer: outer, u: u, kind: Opaque}
		d.adoptElement()
		u.opaque[key] = d
	}
	return u.opaque[key]
}

func (d *Def) nested(namespace, name string) *Def {
	for _, side := range d.contracts() {
		if side.Module == nil {
			continue
		}
		if token := side.Module.FindType(side.Token.Row(), namespace, name); token != 0 {
			return side.Module.Def(token)
		}
	}
	return d.u.opaqueDef(d, namespace, name)
}

// Is reports whether d, which may be nil, has the given name.
func (d *Def) Is(namespace, name string) bool {
	return d != nil && d.Name == name && d.Namespace == namespace
}

// IsBeforeFieldInit reports whether d's static constructor may run at any time before a static field is used.
func (d *Def) IsBeforeFieldInit() bool { return d.flags&typeBeforeFieldInit != 0 }

// HasAttribute reports whether d has a custom attribute whose class has the given simple name.
func (d *Def) HasAttribute(name string) bool {
	if d.Module == nil {
		return false
	}
	_, found := d.Module.Attribute(d.Token, name)
	return found
}

// members gives the rows of d's fields or methods.
func (d *Def) members(list meta.Column) (first, end int) {
	if d == nil || d.Module == nil {
		return 0, 0
	}
	return d.Module.Members(list, d.Token.Row())
}

// related gives the rows of another table that belong to d.
func (d *Def) related(key meta.Column) (first, end int) {
	if d == nil || d.Module == nil {
		return 0, 0
	}
	return d.Module.Find(key, d.Token)
}

const (
	covariant, contravariant = 1, 2
	valueTypeConstraint      = 8
)

// canonicalArguments are int for each of owner's type parameters that must be a value type, and object for the others.
func (m *Module) canonicalArguments(owner meta.Token) (args []*Type) {
	for row, end := m.Find(meta.GenericParamOwner, owner); row < end; row++ {
		code := Object
		if m.Int(meta.GenericParamFlags, row)&valueTypeConstraint != 0 {
			code = Int32
		}
		args = append(args, m.u.Primitive(code))
	}
	return args
}

// Canonical is the one instantiation that stands for a MethodDef, which may be generic or in a generic type.
func (m *Module) Canonical(token meta.Token) *Method {
	def := m.Method(token, Context{}).MethodDef
	owner := def.Class.Of(m.canonicalArguments(def.Class.Token)...)
	return def.In(owner, m.canonicalArguments(token)...)
}

// globalType is <Module>, whose static constructor runs before any other code of its assembly.
var globalType = meta.TypeDef.Token(1)

// Globals is m's type <Module>.
func (m *Module) Globals() *Type { return m.Def(globalType).Of() }

// IsGlobals reports whether t is the type <Module> of its assembly.
func (t *Type) IsGlobals() bool { return t.Def != nil && t.Def.Token == globalType }
