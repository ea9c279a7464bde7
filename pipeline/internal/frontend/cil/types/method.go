package types

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/ir"
)

// MethodDef is the definition of a method.
type MethodDef struct {
	// Module is nil if the method could not be resolved, or belongs to an array.
	Module *Module
	Token  meta.Token
	Class  *Def
	Name   string

	side             *Def // whose rows hold it: Class, or another of that one's family
	flags, implFlags int
	declared         Signature // with its variables
	slot             *MethodDef
	plain            *Method
}

// Method is a method with the type arguments of its class and its own.
type Method struct {
	*MethodDef
	Owner *Type
	Args  []*Type
	// External is where the importer keeps a symbol without a body for the method.
	External *ir.Func

	signature *Signature
	name      string
}

const (
	accessMask, accessPublic, memberStatic = 7, 6, 0x10

	methodFinal, methodVirtual, methodNewSlot, methodAbstract = 0x20, 0x40, 0x100, 0x400
	noInlining, noOptimization, aggressiveInlining            = 0x08, 0x40, 0x100
)

// IsVirtual reports whether d may be overridden or implements something that may.
func (d *MethodDef) IsVirtual() bool { return d.flags&methodVirtual != 0 }

// IsFinal reports whether d may not be overridden any further.
func (d *MethodDef) IsFinal() bool { return d.flags&methodFinal != 0 }

// IsAbstract reports whether d only declares a slot.
func (d *MethodDef) IsAbstract() bool { return d.flags&methodAbstract != 0 }

// HasBody reports whether d has IL.
func (d *MethodDef) HasBody() bool { return d.Module != nil && d.Module.HasBody(d.Token.Row()) }

// Body reads the IL of a method that has some.
func (d *MethodDef) Body() meta.Body { return d.Module.Body(d.Token.Row()) }

// InlineHint is what d's MethodImplAttribute asks for.
func (d *MethodDef) InlineHint() ir.InlineHint {
	switch {
	case d.implFlags&(noInlining|noOptimization) != 0:
		return ir.InlineNever
	case d.implFlags&aggressiveInlining != 0:
		return ir.InlineAlways
	}
	return ir.InlineDefault
}

type methodKey struct {
	def   *MethodDef
	owner *Type
	args  *list
}

// In is d as a member of owner, with the given type arguments.
func (d *MethodDef) In(owner *Type, args ...*Type) *Method {
	if len(args) == 0 && owner.Def != nil && owner == owner.Def.plain && owner.Def == d.Class {
		if d.plain == nil {
			d.plain = &Method{MethodDef: d, Owner: owner}
		}
		return d.plain
	}
	key := methodKey{d, owner, owner.u.intern(args)}
	m := owner.u.methods[key]
	if m == nil {
		m = &Method{MethodDef: d, Owner: owner}
		if key.args != nil {
			m.Args = key.args.types
		}
		owner.u.methods[key] = m
	}
	return m
}

// Context is what the tokens in m's body are resolved with.
func (m *Method) Context() Context { return Context{m.Owner.Args, m.Args} }

// Signature has m's type arguments filled in.
func (m *Method) Signature() *Signature {
	if m.signature == nil {
		m.signature = m.declared.mapped(m.Context().close)
	}
	return m.signature
}

// Method resolves a MethodDef, MemberRef or MethodSpec token.
func (m *Module) Method(token meta.Token, c Context) *Method {
	method := m.chosenFor(m.openMethod(token))
	if !method.Owner.open && len(method.Args) == 0 {
		return method
	}
	if method.Owner.IsArray() { // whose methods are declared in terms of the caller's variables
		return c.close(method.Owner).opaqueMethod(method.Name, *method.declared.mapped(c.close))
	}
	var room [4]*Type
	args := room[:0]
	for _, arg := range method.Args {
		args = append(args, c.close(arg))
	}
	return method.In(c.close(method.Owner), args...)
}

func (m *Module) openMethod(token meta.Token) *Method {
	method := m.methods.Get(token)
	if method != nil {
		return method
	}
	switch token.Table() {
	case meta.MemberRef:
		method = m.resolveMethodRef(token.Row())
	case meta.MethodSpec:
		generic := m.openMethod(m.Ref(meta.MethodSpecMethod, token.Row()))
		r := m.signature(meta.MethodSpecArguments, token.Row())
		r.expect(signatureArguments)
		method = generic.In(generic.Owner, r.values(nil, r.Count(), 0)...)
	default:
		row := m.Check(token, meta.MethodDef)
		return m.sideOwning(meta.TypeMethods, row).method(row).plain
	}
	m.methods.Set(token, method)
	return method
}

func (d *Def) method(row int) *MethodDef {
	m, token := d.Module, meta.MethodDef.Token(row)
	if known := m.methods.Get(token); known != nil {
		return known.MethodDef
	}
	name := m.String(meta.MethodName, row)
	def := &MethodDef{
		Module: m, Token: token, Class: d.classFor(name), Name: name, side: d,
		declared: m.methodSignature(meta.MethodSignature, row),
		flags:    m.Int(meta.MethodFlags, row), implFlags: m.Int(meta.MethodImplFlags, row),
	}
	m.methods.Set(token, def.In(def.Class.Of()))
	return def
}

// findMethod gives the first of d's own methods with a name that accept likes, or nil.
func (d *Def) findMethod(name string, accept func(*MethodDef) bool) *MethodDef {
	if d.isPrimary() && name != ".cctor" {
		return d.family.findMethod(name, accept)
	}
	return d.findOwnMethod(name, accept)
}

// findOwnMethod leaves out the other sides of d's family.
func (d *Def) findOwnMethod(name string, accept func(*MethodDef) bool) *MethodDef {
	for row, end := d.members(meta.TypeMethods); row < end; row++ {
		if row = d.Module.Search(meta.MethodName, row, end, name); row < end && accept(d.method(row)) {
			return d.method(row)
		}
	}
	return nil
}

func (m *Module) resolveMethodRef(row int) *Method {
	name := m.String(meta.MemberName, row)
	wanted := m.methodSignature(meta.MemberSignature, row)
	parent := m.Ref(meta.MemberParent, row)
	if parent.Table() == meta.MethodDef { // a call with variable arguments
		return m.openMethod(parent).Owner.opaqueMethod(name, wanted)
	}
	owner := m.openType(parent)
	if owner.Def == nil {
		return owner.opaqueMethod(name, wanted)
	}
	found := owner.findInherited(name, func(class *Type, d *MethodDef) bool { return d.matches(class, wanted.exact()) })
	if found == nil {
		// The core library stands in for several frameworks, whose modifiers differ.
		found = owner.findInherited(name, func(class *Type, d *MethodDef) bool {
			return d.Module.IsCore() && d.declared.mapped(class.context().substitute).equals(&wanted)
		})
	}
	if found == nil {
		return owner.opaqueMethod(name, wanted)
	}
	return found
}

// findInherited gives the nearest method of t or of a base that accept likes, or nil. accept sees each
// class in terms of t's type parameters. Constructors are not inherited.
func (t *Type) findInherited(name string, accept func(class *Type, d *MethodDef) bool) *Method {
	for class := t.Def.generic(); class != nil && class.Def != nil; class = class.Base() {
		def := class.Def.findMethod(name, func(d *MethodDef) bool { return accept(class, d) })
		if def != nil {
			return def.In(t.context().substitute(class))
		}
		if name == ".ctor" {
			break
		}
	}
	return nil
}

// matches reports whether d has the wanted signature, which comes from exact, when it is seen as a member of class.
func (d *MethodDef) matches(class *Type, wanted *Signature) bool {
	return len(d.declared.Params) == len(wanted.Params) && d.declared.exact().mapped(class.context().substitute).equals(wanted)
}

// generic is d applied to its own type parameters.
func (d *Def) generic() *Type {
	var args []*Type
	for row, end := d.related(meta.GenericParamOwner); row < end; row++ {
		args = append(args, d.u.variable(typeVariable, len(args)))
	}
	return d.Of(args...)
}

// IsGenericDefinition reports whether t is generic but has no arguments, as in typeof(List<>).
func (t *Type) IsGenericDefinition() bool {
	first, end := t.Def.related(meta.GenericParamOwner)
	return len(t.Args) == 0 && first < end
}

func (t *Type) opaqueMethod(name string, s Signature) *Method {
	for _, def := range t.opaqueMembers[name] {
		if def.declared.equals(&s) {
			return def.In(t)
		}
	}
	if t.opaqueMembers == nil {
		t.opaqueMembers = map[string][]*MethodDef{}
	}
	def := &MethodDef{Class: t.Def, Name: name, declared: s, flags: methodVirtual}
	t.opaqueMembers[name] = append(t.opaqueMembers[name], def)
	return def.In(t)
}

// Method finds t's own method of a name with a number of parameters, or nil. args are its type arguments.
func (t *Type) Method(name string, params int, args ...*Type) *Method {
	def := t.Def.findMethod(name, func(d *MethodDef) bool {
		return len(d.declared.Params) == params && d.declared.Arity == len(args)
	})
	if def == nil {
		return nil
	}
	return def.In(t, args...)
}

// Overload finds t's own method of a name with exactly these parameters, or nil.
func (t *Type) Overload(name string, params []*Type) *Method {
	def := t.Def.findMethod(name, func(d *MethodDef) bool { return slices.Equal(d.declared.Params, params) })
	if def == nil {
		return nil
	}
	return def.In(t)
}

// Initializer is t's static constructor, or nil.
func (t *Type) Initializer() *Method {
	if t.known&knowsInitializer == 0 {
		if t.initializer = t.Method(".cctor", 0); t.initializer != nil && t.initializer.declared.HasThis {
			bail.Out("damaged metadata: the static constructor of %v is not static", t)
		}
		t.known |= knowsInitializer
	}
	return t.initializer
}
