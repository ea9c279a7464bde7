// Package types is the CLI's type system: it resolves tokens across assemblies, instantiates
// generics, lays out objects and finds overrides. It knows nothing of method bodies.
//
// Types, methods and fields are interned, so pointers compare them. Everything is loaded when it
// is first asked for, and what is loaded never depends on the order of the questions. A name that
// cannot be resolved gives an opaque definition, not an error; damage is reported through package bail.
package types

import (
	"cmp"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
)

// The limits. Ahead-of-time instantiation would never end on a method that calls itself with an
// ever larger type argument.
const (
	// maxTypeDepth bounds how deeply type arguments and element types nest.
	maxTypeDepth = 64
	// maxTypeParts bounds the number of types that a type's full name mentions.
	maxTypeParts = 2000
	// MaxValueSize bounds a struct or an object, in bytes.
	MaxValueSize = 1 << 24
	// maxNesting bounds chains of base classes, of structs in structs and of forwarded types.
	maxNesting = 500
)

// Universe is a set of assemblies that see each other. It is not safe for concurrent use.
type Universe struct {
	find    func(name string) *meta.Assembly
	core    *Module
	adapter *Module // nil unless Borrow was called
	modules map[*meta.Assembly]*Module
	nesting int
	// borrower is nil unless Borrow was called.
	borrower *borrower

	elements  [elementLimit]*Type
	lists     map[listKey]*list
	instances map[instanceKey]*Type
	numbered  map[numberedKey]*Type
	methods   map[methodKey]*Method
	opaque    map[opaqueKey]*Def
}

// NewUniverse makes a universe whose primitive types come from core, which may be nil. find gives
// the assembly of a simple name, always the same one, or nil.
func NewUniverse(core *meta.Assembly, find func(name string) *meta.Assembly) *Universe {
	u := &Universe{
		find: find, modules: map[*meta.Assembly]*Module{}, lists: map[listKey]*list{},
		instances: map[instanceKey]*Type{}, numbered: map[numberedKey]*Type{},
		methods: map[methodKey]*Method{}, opaque: map[opaqueKey]*Def{},
	}
	u.core = u.Module(core)
	return u
}

// Module is an assembly's view of a universe.
type Module struct {
	*meta.Assembly
	u *Universe

	defs       meta.TokenMap[Def]
	sides      meta.TokenMap[Def]
	specs      meta.TokenMap[Type]
	methods    meta.TokenMap[Method]
	fields     meta.TokenMap[Field]
	references map[meta.Token]*Module
}

// Module is the module of a, or nil if a is.
func (u *Universe) Module(a *meta.Assembly) *Module {
	if a != nil && u.modules[a] == nil {
		u.modules[a] = &Module{Assembly: a, u: u, references: map[meta.Token]*Module{}}
	}
	return u.modules[a]
}

// IsCore reports whether m, which may be nil, is the core library or the adapter.
func (m *Module) IsCore() bool { return m != nil && (m == m.u.core || m == m.u.adapter) }

// Named is a top-level type of the core library or of the adapter, opaque if there is none.
func (u *Universe) Named(namespace, name string) *Def {
	for _, m := range [...]*Module{u.core, u.adapter} {
		if def := m.topLevel(namespace, name); def != nil {
			return def
		}
	}
	return u.opaqueDef(nil, namespace, name)
}

// enter guards a recursion that damaged metadata could make endless. Defer leave after it.
func (u *Universe) enter() {
	if u.nesting >= maxNesting {
		bail.Out("a type contains or derives from itself, or does so more than %d levels deep", maxNesting)
	}
	u.nesting++
}

func (u *Universe) leave() { u.nesting-- }

func (m *Module) topLevel(namespace, name string) *Def {
	home, token := m.follow(namespace, name)
	if token == 0 {
		return nil
	}
	return home.Def(token)
}

// follow finds a top-level type's TypeDef through the forwarders. The token is 0 if there is none.
func (m *Module) follow(namespace, name string) (*Module, meta.Token) {
	if m == nil {
		return nil, 0
	}
	m.u.enter()
	defer m.u.leave()
	switch token := m.FindType(0, namespace, name); token.Table() {
	case meta.TypeDef:
		return m, token
	case meta.ExportedType:
		return m.reference(m.Ref(meta.ExportedScope, token.Row())).follow(namespace, name)
	}
	return nil, 0
}

// followPath is follow for a name as Type.FullName gives it.
func (m *Module) followPath(fullName string) (*Module, meta.Token) {
	path := strings.Split(fullName, "+")
	dot := strings.LastIndexByte(path[0], '.')
	m, token := m.follow(path[0][:max(dot, 0)], path[0][dot+1:])
	for _, inner := range path[1:] {
		if token != 0 {
			token = m.FindType(token.Row(), "", inner)
		}
	}
	return m, token
}

// DefNamed finds a type as a custom attribute of m names it. Without an assembly it is m's, or one of .NET's core.
func (m *Module) DefNamed(assembly, fullName string) *Def {
	for _, name := range []string{cmp.Or(assembly, m.Name), "System.Private.CoreLib"} {
		if home, token := m.u.Module(m.u.find(name)).followPath(fullName); token != 0 {
			return home.Def(token)
		}
	}
	return m.u.opaqueDef(nil, "", fullName)
}

func (m *Module) reference(token meta.Token) *Module {
	other, known := m.references[token]
	if !known {
		other = m.u.Module(m.u.find(m.String(meta.AssemblyRefName, token.Row())))
		m.references[token] = other
	}
	return other
}

// Def resolves a TypeDef or TypeRef token.
func (m *Module) Def(token meta.Token) *Def {
	if def := m.defs.Get(token); def != nil {
		return def
	}
	m.u.enter()
	defer m.u.leave()
	var def *Def
	if token.Table() == meta.TypeRef {
		def = m.resolveTypeRef(token.Row())
	} else {
		def = m.u.unite(m.side(token))
	}
	m.defs.Set(token, def)
	return def
}

func (m *Module) resolveTypeRef(row int) *Def {
	namespace, name := m.String(meta.TypeRefNamespace, row), m.String(meta.TypeRefName, row)
	home, scope := m, m.Ref(meta.TypeRefScope, row)
	switch scope.Table() {
	case meta.TypeRef:
		return m.Def(scope).nested(namespace, name)
	case meta.AssemblyRef:
		home = m.reference(scope)
	}
	if def := home.topLevel(namespace, name); def != nil {
		return def
	}
	def := m.u.Named(namespace, name)
	if home == nil && def.Module == nil {
		def.Absent = m.String(meta.AssemblyRefName, scope.Row())
	}
	return def
}
