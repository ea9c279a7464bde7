package types

import (
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/ir"
)

// Once a universe borrows from .NET's class library, one name can have several definitions: the core
// library's, .NET's, and a patch, which is a class of the core library that replaces methods of .NET's.
// They are the sides of a family, and make one type. Every token resolves to the primary side, which
// gives the layout and the base class, and every method to the one that choose picks.
//
//	type       primary   Length   Substring   FastAllocateString
//	String     ours      ours     .NET's      the patch's
type family struct {
	primary     *Def
	patch, ours *Def   // either may be nil
	theirs      []*Def // one, unless we have one type where .NET has several
	sides       []*Def // all of them
	keeps       Keep
	chosen      map[*MethodDef]*MethodDef
}

// Keep is how much of the core library's definition counts where .NET has one too.
type Keep uint8

const (
	// KeepNothing leaves only the methods that .NET has no IL for, and those marked [Kept].
	KeepNothing Keep = iota
	// KeepLayout also keeps the fields and the base class.
	KeepLayout
	// KeepAll also keeps every method. .NET's definition adds those that ours lacks.
	KeepAll
)

// Loan says how to borrow from a class library. Types are named as Type.FullName does.
type Loan struct {
	// Facades are the assemblies that define or forward the types which the core library has too.
	Facades []string
	// Keeps holds for a type's nested types too.
	Keeps map[string]Keep
	// Absorbs lists more of .NET's types that are all the same one of ours.
	Absorbs map[string][]string
	// Fields gives our name for an instance field of .NET's, unless it is the same but for a leading _.
	Fields map[string]string
}

// borrower is a loan, with an index of the core library.
type borrower struct {
	Loan
	public  map[string]meta.Token
	patches map[string]meta.Token
	// renamed holds the family's name for a patch or an absorbed type.
	renamed map[string]string
}

const typeVisibility, typePublic, typeNestedPublic = 7, 1, 2

// Borrow must come before anything is loaded.
func (u *Universe) Borrow(loan Loan) {
	b := &borrower{Loan: loan, public: map[string]meta.Token{}, patches: map[string]meta.Token{}, renamed: map[string]string{}}
	core := NewUniverse(u.core.Assembly, u.find).core // in which loading a type starts no family
	for row := 1; row <= core.Rows(meta.TypeDef); row++ {
		d := core.Def(meta.TypeDef.Token(row))
		if arguments, isPatch := core.Attribute(d.Token, "PatchAttribute"); isPatch {
			arguments.Skip(2)
			target := string(arguments.Bytes(arguments.Compressed()))
			b.patches[target] = d.Token
			b.renamed[d.fullName()] = target
		} else if d.isPublic() {
			b.public[d.fullName()] = d.Token
		}
	}
	for name, absorbed := range loan.Absorbs {
		for _, other := range absorbed {
			b.renamed[other] = name
		}
	}
	u.borrower = b
}

func (d *Def) isPublic() bool {
	if d.Outer != nil {
		return d.flags&typeVisibility == typeNestedPublic && d.Outer.isPublic()
	}
	return d.flags&typeVisibility == typePublic
}

// side is the definition in a TypeDef row, even if its family's primary is another.
func (m *Module) side(token meta.Token) *Def {
	if m.sides.Get(token) == nil {
		m.sides.Set(token, m.loadDef(m.Check(token, meta.TypeDef)))
	}
	return m.sides.Get(token)
}

// sideOwning is the definition that holds a row of a list of members, with its family.
func (m *Module) sideOwning(list meta.Column, row int) *Def {
	token := meta.TypeDef.Token(m.Owner(list, row))
	m.Def(token)
	return m.side(token)
}

// unite gives the primary side of d's family, or d if it has none.
func (u *Universe) unite(d *Def) *Def {
	if b := u.borrower; b != nil && d.family == nil {
		name := d.fullName()
		if shared, renamed := b.renamed[name]; renamed {
			name = shared
		}
		if b.public[name] != 0 || b.patches[name] != 0 {
			u.startFamily(name)
		}
	}
	if d.family == nil {
		return d
	}
	return d.family.primary
}

func (u *Universe) startFamily(name string) {
	b := u.borrower
	theirs := u.lent(name)
	if theirs == nil || theirs.family != nil {
		return
	}
	f := &family{primary: theirs, theirs: []*Def{theirs}, chosen: map[*MethodDef]*MethodDef{}}
	for _, other := range b.Absorbs[name] {
		if absorbed := u.lent(other); absorbed != nil {
			f.theirs = append(f.theirs, absorbed)
		}
	}
	if token := b.patches[name]; token != 0 {
		f.patch = u.core.side(token)
		f.sides = append(f.sides, f.patch)
	}
	if token := b.public[name]; token != 0 {
		outermost, _, _ := strings.Cut(name, "+")
		f.ours = u.core.side(token)
		f.sides = append(f.sides, f.ours)
		f.keeps = b.Keeps[outermost]
	}
	if f.keeps != KeepNothing {
		f.primary = f.ours
	}
	f.sides = append(f.sides, f.theirs...)
	for _, side := range f.sides {
		side.family = f
	}
}

// lent is the class library's own definition of a type, or nil.
func (u *Universe) lent(fullName string) *Def {
	path := strings.Split(fullName, "+")
	dot := strings.LastIndexByte(path[0], '.')
	namespace, name := path[0][:max(dot, 0)], path[0][dot+1:]
	for _, facade := range u.borrower.Facades {
		m, token := u.Module(u.find(facade)).follow(namespace, name)
		for _, inner := range path[1:] {
			if token != 0 {
				token = m.FindType(token.Row(), "", inner)
			}
		}
		if token != 0 {
			return m.side(token)
		}
	}
	return nil
}

// isPrimary reports whether d, which may be nil, stands for a family.
func (d *Def) isPrimary() bool { return d != nil && d.family != nil && d.family.primary == d }

// contracts lists the definitions whose interfaces and explicit overrides d has.
func (d *Def) contracts() []*Def {
	switch {
	case !d.isPrimary():
		return []*Def{d}
	case d.family.keeps == KeepAll:
		return append([]*Def{d}, d.family.theirs...)
	}
	return d.family.theirs
}

// Home is the module that .NET has d in.
func (d *Def) Home() *Module {
	if d.family != nil {
		return d.family.theirs[0].Module
	}
	return d.Module
}

// Declarer is the full name of the side that defines d.
func (d *MethodDef) Declarer() string {
	if d.Class.family != nil {
		return d.Module.sideOwning(meta.TypeMethods, d.Token.Row()).fullName()
	}
	return d.Class.fullName()
}

// classFor is the class that d's method of a name belongs to. A side that is not the primary keeps
// only its static constructor, and stands as a class of its own for the fields that this sets.
func (d *Def) classFor(method string) *Def {
	if d.family == nil || method == ".cctor" {
		return d
	}
	return d.family.primary
}

// findMethod is Def.findMethod for all sides.
func (f *family) findMethod(name string, accept func(*MethodDef) bool) *MethodDef {
	for _, side := range f.sides {
		found := side.findOwnMethod(name, func(d *MethodDef) bool {
			return f.choose(d) == d && !f.hides(side, d) && accept(d)
		})
		if found != nil {
			return found
		}
	}
	return nil
}

// hides reports whether d overrides a base's method on the losing side only, and so needs fields that do not exist.
func (f *family) hides(side *Def, d *MethodDef) bool {
	if side == f.patch || !d.IsVirtual() || d.flags&methodNewSlot != 0 {
		return false
	}
	if side == f.ours {
		return f.keeps != KeepAll && f.theirVersion(d) == nil
	}
	return f.keeps == KeepAll
}

// version is side's method with the name and the signature of d, or nil. side may be nil.
func version(side *Def, d *MethodDef) *MethodDef {
	return side.findOwnMethod(d.Name, func(other *MethodDef) bool { return other.declared.equals(&d.declared) })
}

func (f *family) theirVersion(d *MethodDef) *MethodDef {
	for _, side := range f.theirs {
		if found := version(side, d); found != nil {
			return found
		}
	}
	return nil
}

// choose picks the one that counts among the sides' versions of d.
func (f *family) choose(d *MethodDef) *MethodDef {
	if f.chosen[d] != nil {
		return f.chosen[d]
	}
	patch, ours, theirs := version(f.patch, d), version(f.ours, d), f.theirVersion(d)
	winner := theirs
	switch {
	case patch != nil && patch.HasBody() && !patch.isDefaultConstructor():
		winner = patch
	case ours != nil && (theirs == nil || f.keeps == KeepAll || ours.hasAttribute("KeptAttribute")):
		winner = ours
	case ours != nil && ours.HasBody() && !theirs.HasBody() && !theirs.IsAbstract():
		winner = ours
	case theirs == nil:
		winner = patch
	}
	if theirs != nil && winner != theirs {
		winner.standFor(theirs)
	}
	f.chosen[d] = winner
	return winner
}

// isDefaultConstructor reports whether d may be one that the C# compiler added.
func (d *MethodDef) isDefaultConstructor() bool {
	return d.Name == ".ctor" && len(d.declared.Params) == 0
}

func (d *MethodDef) hasAttribute(name string) bool {
	_, found := d.Module.Attribute(d.Token, name)
	return found
}

// standFor gives d the modifiers of the method that it replaces, and its place in the virtual table.
func (d *MethodDef) standFor(replaced *MethodDef) {
	d.declared = replaced.declared
	if !d.IsVirtual() && replaced.IsVirtual() {
		d.flags = replaced.flags &^ methodAbstract
	}
}

// chosenFor is the version of method that the code of m calls. The core library keeps to its own static
// classes, which take type arguments that .NET's constraints rule out.
func (m *Module) chosenFor(method *Method) *Method {
	if m.u.borrower == nil || method.Module == nil || !method.Class.isPrimary() || method.Name == ".cctor" {
		return method
	}
	f := method.Class.family
	if m.IsCore() && method.Owner.IsAbstract() && method.Owner.IsSealed() && version(f.ours, method.MethodDef) == method.MethodDef {
		return method
	}
	return f.choose(method.MethodDef).In(method.Owner, method.Args...)
}

// findField is the field that the code of m means by a name in owner, whose definition is f's, or nil.
func (f *family) findField(m *Module, owner *Type, name string, declared *Type) *Field {
	var found *Field
	for _, side := range f.sides {
		field := side.Of(owner.Args...).ownField(name)
		if field != nil && field.declared == declared && (found == nil || side.Module == m) {
			found = field
		}
	}
	return found
}

// adopt is the field that stands for one of any side when the code of m uses it.
func (m *Module) adopt(field *Field) *Field {
	side := field.Owner.Def
	if side == nil || side.family == nil || side.isPrimary() {
		return field
	}
	f := side.family
	primary := f.primary.Of(field.Owner.Args...)
	if field.IsStatic() {
		same := primary.ownField(field.Name)
		if same == nil || same.declared != field.declared || side.Module == m && field.Owner.Initializer() != nil {
			return field
		}
		return same
	}
	for _, name := range []string{field.Name, strings.TrimPrefix(field.Name, "_"), m.u.borrower.Fields[field.Name]} {
		same := primary.ownField(name)
		if same != nil && !same.IsStatic() && (same.declared == field.declared || same.declared.Mem == ir.Ptr && field.declared.Mem == ir.Ptr) {
			return same
		}
	}
	return primary.opaqueField(field.Name, field.declared)
}

func (t *Type) ownField(name string) *Field {
	if i := slices.IndexFunc(t.Fields(), func(f *Field) bool { return f.Name == name }); i >= 0 {
		return t.fields[i]
	}
	return nil
}
