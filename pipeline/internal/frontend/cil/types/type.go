package types

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/ir"
)

// Kind says how values of a type are represented.
type Kind uint8

// The kinds.
const (
	Nothing Kind = iota // void
	Scalar              // a primitive or an enum
	Struct
	Class  // or interface
	Vector // T[]
	Array  // T[,] and so on
	Pointer
	ByRef
	// Opaque is a type that could not be resolved. It may be a class or a value; either way it takes one word.
	Opaque
	typeVariable
	methodVariable
)

// Element is a type's code in a signature (II.23.1.16).
type Element uint8

// The codes of the types that have a name.
const (
	Void Element = iota + 1
	Boolean
	Char
	SByte
	Byte
	Int16
	UInt16
	Int32
	UInt32
	Int64
	UInt64
	Single
	Double
	String
	IntPtr  Element = 0x18
	UIntPtr Element = 0x19
	Object  Element = 0x1C

	elementLimit = Object + 1
)

var primitives = [elementLimit]struct {
	name, keyword string
	kind          Kind
	mem           ir.Type
}{
	Void: {"Void", "void", Nothing, ir.Void}, Boolean: {"Boolean", "bool", Scalar, ir.U8},
	Char: {"Char", "char", Scalar, ir.U16}, SByte: {"SByte", "sbyte", Scalar, ir.I8},
	Byte: {"Byte", "byte", Scalar, ir.U8}, Int16: {"Int16", "short", Scalar, ir.I16},
	UInt16: {"UInt16", "ushort", Scalar, ir.U16}, Int32: {"Int32", "int", Scalar, ir.I32},
	UInt32: {"UInt32", "uint", Scalar, ir.I32}, Int64: {"Int64", "long", Scalar, ir.I64},
	UInt64: {"UInt64", "ulong", Scalar, ir.I64}, Single: {"Single", "float", Scalar, ir.F32},
	Double: {"Double", "double", Scalar, ir.F64}, String: {"String", "string", Class, ir.Ref},
	IntPtr: {"IntPtr", "nint", Scalar, ir.I64}, UIntPtr: {"UIntPtr", "nuint", Scalar, ir.I64},
	Object: {"Object", "object", Class, ir.Ref},
}

// Type is a type with all its arguments.
type Type struct {
	Kind Kind
	// Code is that of a primitive, or of an enum's underlying type; otherwise 0.
	Code Element
	// Mem is how a value lies in memory; Void for a struct.
	Mem  ir.Type
	Def  *Def
	Args []*Type
	Elem *Type // of an array, pointer or byref
	Rank int   // of an array; the number of a type variable

	u            *Universe
	open         bool // mentions a variable
	depth, parts int

	vector, pointer, byRef *Type

	name          string
	base          *Type
	interfaces    []*Type
	initializer   *Method
	fields        []*Field
	layout        *layout
	opaqueMembers map[string][]*MethodDef
	opaqueFields  map[string]*Field
	known         facts
}

// facts says which of a type's cached answers, whose zero value is an answer too, are filled in.
type facts uint8

const (
	knowsBase facts = 1 << iota
	knowsInterfaces
	knowsInitializer
	knowsLoads
)

// Primitive is the type of a code.
func (u *Universe) Primitive(code Element) *Type {
	if u.elements[code] == nil {
		u.elements[code] = u.Named("System", primitives[code].name).Of()
	}
	return u.elements[code]
}

// list is an interned sequence of types; nil is the empty one.
type list struct{ types []*Type }

type listKey struct {
	prefix *list
	last   *Type
}

func (u *Universe) intern(types []*Type) (l *list) {
	if len(types) > maxTypeParts {
		bail.Out("more than %d type arguments", maxTypeParts)
	}
	for _, t := range types {
		key := listKey{l, t}
		if l = u.lists[key]; l == nil {
			l = &list{}
			u.lists[key] = l
		}
	}
	if l != nil && l.types == nil {
		l.types = slices.Clone(types)
	}
	return l
}

type instanceKey struct {
	def  *Def
	args *list
}

// Of is d with the given type arguments.
func (d *Def) Of(args ...*Type) *Type {
	if len(args) == 0 {
		if d.plain == nil {
			d.plain = d.newType(nil)
		}
		return d.plain
	}
	key := instanceKey{d, d.u.intern(args)}
	t := d.u.instances[key]
	if t == nil {
		t = d.newType(key.args.types)
		d.u.instances[key] = t
	}
	return t
}

func (d *Def) newType(args []*Type) *Type {
	t := &Type{Kind: d.kind, Code: d.code, Mem: primitives[d.code].mem, Def: d, Args: args, u: d.u, parts: 1}
	switch d.kind {
	case Class:
		t.Mem = ir.Ref
	case Opaque:
		t.Mem = ir.I64
	}
	for _, arg := range args {
		t.mention(arg)
	}
	return t
}

func (t *Type) mention(part *Type) {
	t.open = t.open || part.open
	t.depth, t.parts = max(t.depth, part.depth+1), t.parts+part.parts
	if t.depth > maxTypeDepth || t.parts > maxTypeParts {
		bail.Out("a type is nested more than %d deep or has more than %d parts; generics are instantiated ahead of time, so "+
			"they must not grow without end",
			maxTypeDepth, maxTypeParts)
	}
}

func (t *Type) derive(cache **Type, kind Kind, mem ir.Type, rank int) *Type {
	if *cache == nil {
		derived := &Type{Kind: kind, Mem: mem, Elem: t, Rank: rank, u: t.u, parts: 1}
		derived.mention(t)
		*cache = derived
	}
	return *cache
}

// VectorOf is t[].
func (t *Type) VectorOf() *Type { return t.derive(&t.vector, Vector, ir.Ref, 1) }

// PointerTo is t*.
func (t *Type) PointerTo() *Type { return t.derive(&t.pointer, Pointer, ir.Ptr, 0) }

// ByRefTo is t&.
func (t *Type) ByRefTo() *Type { return t.derive(&t.byRef, ByRef, ir.Ptr, 0) }

type numberedKey struct {
	kind   Kind
	elem   *Type
	number int
}

// ArrayOf is t[*], t[,] and so on.
func (t *Type) ArrayOf(rank int) *Type {
	key := numberedKey{Array, t, rank}
	array := t.u.numbered[key]
	t.u.numbered[key] = t.derive(&array, Array, ir.Ref, rank)
	return array
}

func (u *Universe) variable(kind Kind, number int) *Type {
	key := numberedKey{kind, nil, number}
	if u.numbered[key] == nil {
		u.numbered[key] = &Type{Kind: kind, Rank: number, u: u, open: true, parts: 1}
	}
	return u.numbered[key]
}

// Context holds the arguments of the type and of the method in which a token stands.
type Context struct {
	Type, Method []*Type
}

// substitute replaces the variables for which c has arguments.
func (c Context) substitute(t *Type) *Type {
	switch {
	case !t.open:
		return t
	case t.Kind == typeVariable && t.Rank < len(c.Type):
		return c.Type[t.Rank]
	case t.Kind == methodVariable && t.Rank < len(c.Method):
		return c.Method[t.Rank]
	case t.Def != nil:
		var room [4]*Type
		return t.Def.Of(c.substituteAll(room[:0], t.Args)...)
	case t.Kind == Vector:
		return c.substitute(t.Elem).VectorOf()
	case t.Kind == Array:
		return c.substitute(t.Elem).ArrayOf(t.Rank)
	case t.Kind == Pointer:
		return c.substitute(t.Elem).PointerTo()
	case t.Kind == ByRef:
		return c.substitute(t.Elem).ByRefTo()
	}
	return t
}

func (c Context) substituteAll(to, from []*Type) []*Type {
	for _, t := range from {
		to = append(to, c.substitute(t))
	}
	return to
}

// close is substitute where no variable may remain.
func (c Context) close(t *Type) *Type {
	if t = c.substitute(t); t.open {
		bail.Out("damaged metadata: %v names a type parameter that does not exist", t)
	}
	return t
}

func (t *Type) context() Context { return Context{Type: t.Args} }

// IsValue reports whether t is known to be a value type.
func (t *Type) IsValue() bool { return t.Kind == Scalar || t.Kind == Struct }

// IsReference reports whether values of t are known to be objects.
func (t *Type) IsReference() bool { return t.Mem == ir.Ref }

// IsArray reports whether t is an array of any rank.
func (t *Type) IsArray() bool { return t.Kind == Vector || t.Kind == Array }

func (t *Type) has(flag int) bool { return t.Def != nil && t.Def.flags&flag != 0 }

// IsInterface reports whether t is an interface.
func (t *Type) IsInterface() bool { return t.has(typeInterface) }

// IsAbstract reports whether t has no instances of its own.
func (t *Type) IsAbstract() bool { return t.has(typeAbstract) }

// IsSealed reports whether no class derives from t.
func (t *Type) IsSealed() bool { return t.has(typeSealed) || t.IsArray() }

// IsEnum reports whether t is an enum.
func (t *Type) IsEnum() bool { return t.Def != nil && t.Def.isEnum }

// IsNullable reports whether t is a Nullable<T>.
func (t *Type) IsNullable() bool {
	return t.Kind == Struct && len(t.Args) == 1 && t.Def.Is("System", "Nullable`1")
}

// IsDelegate reports whether t is a delegate type.
func (t *Type) IsDelegate() bool {
	return t.Kind == Class && t.Base() != nil && t.Base().Def.Is("System", "MulticastDelegate")
}

// Underlying is an enum's underlying type, and any other type itself.
func (t *Type) Underlying() *Type {
	if t.IsEnum() {
		return t.u.Primitive(t.Code)
	}
	return t
}

// Boxed is the type of the objects that stand for values of type t.
func (t *Type) Boxed() *Type {
	if t.IsNullable() {
		return t.Args[0]
	}
	return t
}

// Referent is what a byref points at, and any other type itself.
func (t *Type) Referent() *Type {
	if t.Kind == ByRef {
		return t.Elem
	}
	return t
}

// IsByRefLike reports whether t is a ref struct.
func (t *Type) IsByRefLike() bool {
	return t.Kind == Struct && t.Def.Declaration().HasAttribute("IsByRefLikeAttribute")
}
