package types

import (
	"cmp"
	"slices"
	"strconv"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
)

// Signature is what a method takes and returns.
type Signature struct {
	HasThis bool
	Arity   int // the number of type parameters
	Params  []*Type
	Result  *Type

	// modified is the same signature with its custom modifiers, or nil if it has none. They tell
	// methods apart, as `in int` from `ref int`, and mean nothing else here (II.7.1.1).
	modified *Signature
}

// The codes that build a type from what follows them, and the first bytes of signatures.
const (
	codePointer, codeByRef, codeValueType, codeClass = 0x0F, 0x10, 0x11, 0x12
	codeTypeVariable, codeArray, codeInstance        = 0x13, 0x14, 0x15
	codeTypedReference, codeFunction, codeVector     = 0x16, 0x1B, 0x1D
	codeMethodVariable, codeRequired, codeOptional   = 0x1E, 0x1F, 0x20
	codeSentinel, codePinned                         = 0x41, 0x45

	signatureGeneric, signatureHasThis, signatureExplicitThis = 0x10, 0x20, 0x40
	signatureField, signatureLocals, signatureArguments       = 0x06, 0x07, 0x0A

	maxRank = 32
)

// signatureReader reads types as they are written, with their variables.
type signatureReader struct {
	meta.Reader
	m *Module
	// keepModifiers makes `int modreq(M)` the type modreq<int,M>, which is good only for comparing.
	// Otherwise modifiers are dropped, and sawModifier says so.
	keepModifiers, sawModifier bool
}

func (m *Module) signature(c meta.Column, row int) signatureReader {
	return signatureReader{Reader: m.Blob(c, row), m: m}
}

// methodSignature reads the signature of a MethodDef or MemberRef.
func (m *Module) methodSignature(c meta.Column, row int) Signature {
	r := m.signature(c, row)
	again := r
	s := r.method(0)
	if r.sawModifier {
		again.keepModifiers = true
		modified := again.method(0)
		s.modified = &modified
	}
	return s
}

// fieldSignature reads the type of a Field or MemberRef, without and with its modifiers.
func (m *Module) fieldSignature(c meta.Column, row int) (plain, modified *Type) {
	r := m.signature(c, row)
	r.expect(signatureField)
	again := r
	plain = r.value(0)
	if !r.sawModifier {
		return plain, plain
	}
	again.keepModifiers = true
	return plain, again.value(0)
}

func (r *signatureReader) expect(first byte) {
	if got := r.U8(); got != first {
		bail.Out("damaged metadata: a signature starts with %#02x instead of %#02x", got, first)
	}
}

func (r *signatureReader) method(depth int) Signature {
	first := r.U8()
	s := Signature{HasThis: first&(signatureHasThis|signatureExplicitThis) == signatureHasThis}
	if first&signatureGeneric != 0 {
		s.Arity = r.Compressed()
	}
	count := r.Count()
	s.Result = r.typeAt(depth)
	s.Params = r.values(make([]*Type, 0, count), count, depth)
	return s
}

func (r *signatureReader) values(list []*Type, count, depth int) []*Type {
	for range count {
		list = append(list, r.value(depth))
	}
	return list
}

func (r *signatureReader) value(depth int) *Type {
	t := r.typeAt(depth)
	if t.Kind == Nothing {
		bail.Out("damaged metadata: a signature has void in the place of a value")
	}
	return t
}

func (r *signatureReader) typeAt(depth int) *Type {
	if depth++; depth > 2*maxTypeDepth {
		bail.Out("a signature is nested more than %d deep", 2*maxTypeDepth)
	}
	u, code := r.m.u, r.U8()
	if Element(code) < elementLimit && primitives[code].name != "" {
		return u.Primitive(Element(code))
	}
	switch code {
	case codeClass, codeValueType:
		return r.def(code).Of()
	case codeInstance:
		var room [4]*Type
		def := r.def(r.U8())
		return def.Of(r.values(room[:0], r.Count(), depth)...)
	case codeTypeVariable:
		return u.variable(typeVariable, r.Compressed())
	case codeMethodVariable:
		return u.variable(methodVariable, r.Compressed())
	case codePointer:
		return r.typeAt(depth).PointerTo()
	case codeByRef:
		return r.typeAt(depth).ByRefTo()
	case codeVector:
		return r.value(depth).VectorOf()
	case codeArray:
		return r.value(depth).ArrayOf(r.shape())
	case codeTypedReference:
		return u.Named("System", "TypedReference").Of()
	case codeFunction:
		return r.function(depth).PointerTo()
	case codeRequired:
		return r.modifier("modreq", depth)
	case codeOptional:
		return r.modifier("modopt", depth)
	case codeSentinel, codePinned:
		return r.typeAt(depth)
	}
	bail.Out("damaged metadata: a signature holds the unknown code %#02x", code)
	return nil
}

func (r *signatureReader) modifier(kind string, depth int) *Type {
	token := r.TypeToken()
	t := r.typeAt(depth)
	r.sawModifier = true
	if !r.keepModifiers {
		return t
	}
	return r.m.u.opaqueDef(nil, "", kind).Of(t, r.m.openType(token))
}

// function is what a function pointer points at: Internal.Function<parameters..., result>. As on .NET,
// the unmanaged conventions make one type, and differ only as modifiers do (II.14.5).
func (r *signatureReader) function(depth int) *Type {
	ahead := r.Reader
	convention := int(ahead.U8())
	s := r.method(depth)
	args := append(s.Params, s.Result)
	switch {
	case convention == 0:
		return r.m.u.Named("Internal", "Function").Of(args...)
	case r.keepModifiers:
		return r.m.u.opaqueDef(nil, "", "convention"+strconv.Itoa(convention)).Of(args...)
	}
	r.sawModifier = true
	return r.m.u.Named("Internal", "UnmanagedFunction").Of(args...)
}

func (r *signatureReader) def(code byte) *Def {
	def := r.m.Def(r.TypeToken())
	def.UsedAsValue = def.UsedAsValue || code == codeValueType
	return def
}

// shape reads an array's rank, and skips its sizes and lower bounds.
func (r *signatureReader) shape() int {
	rank := r.Compressed()
	if rank < 1 || rank > maxRank {
		bail.Out("damaged metadata: an array has rank %d", rank)
	}
	for range 2 {
		for range r.Count() {
			r.Compressed()
		}
	}
	return rank
}

// exact is s with its modifiers.
func (s *Signature) exact() *Signature { return cmp.Or(s.modified, s) }

// equals ignores the modifiers, unless both signatures come from exact.
func (s *Signature) equals(other *Signature) bool {
	return s.HasThis == other.HasThis && s.Arity == other.Arity && s.Result == other.Result && slices.Equal(s.Params, other.Params)
}

func (s *Signature) isOpen() bool {
	return s.Result.open || slices.ContainsFunc(s.Params, func(t *Type) bool { return t.open })
}

func (s *Signature) mapped(f func(*Type) *Type) *Signature {
	if !s.isOpen() {
		return s
	}
	mapped := &Signature{HasThis: s.HasThis, Arity: s.Arity, Params: make([]*Type, len(s.Params)), Result: f(s.Result)}
	for i, t := range s.Params {
		mapped.Params[i] = f(t)
	}
	return mapped
}

// Type resolves a TypeDef, TypeRef or TypeSpec token.
func (m *Module) Type(token meta.Token, c Context) *Type { return c.close(m.openType(token)) }

func (m *Module) openType(token meta.Token) *Type {
	if token.Table() != meta.TypeSpec {
		return m.Def(token).Of()
	}
	t := m.specs.Get(token)
	if t == nil {
		r := m.signature(meta.TypeSpecSignature, token.Row())
		t = r.typeAt(0)
		m.specs.Set(token, t)
	}
	return t
}

// Locals gives the types of a body's local variables.
func (m *Module) Locals(token meta.Token, c Context) []*Type {
	if token == 0 {
		return nil
	}
	r := m.signature(meta.StandAloneSignature, m.Check(token, meta.StandAloneSig))
	r.expect(signatureLocals)
	count := r.Count()
	locals := r.values(make([]*Type, 0, count), count, 0)
	for i, t := range locals {
		locals[i] = c.close(t)
	}
	return locals
}

// CallSite resolves the token of a calli.
func (m *Module) CallSite(token meta.Token, c Context) *Signature {
	r := m.signature(meta.StandAloneSignature, m.Check(token, meta.StandAloneSig))
	s := r.method(0)
	return s.mapped(c.close)
}
