package types

import (
	"cmp"
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/ir"
)

// Once a universe borrows from .NET's class library, one name can have several definitions: the core
// library's, .NET's, and patches, which are classes of ours that replace methods of .NET's.
// They are the sides of a family, and make one type. Every token resolves to the primary side, which
// gives the layout and the base class, and every method to the one that choose picks.
//
//	type       primary   Length   Substring   FastAllocateString
//	String     ours      ours     .NET's      the patch's
type family struct {
	primary *Def
	patches []*Def
	ours    *Def // may be nil
	theirs  *Def
	sides   []*Def // all of them
	keeps   Keep
	chosen  map[*MethodDef]*MethodDef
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
	// Fields gives the primary side's name for an instance field of another side, unless it is the same but for a leading _.
	Fields map[string]string
}

// borrower is a loan, with an index of the core library.
type borrower struct {
	Loan
	public  map[string]meta.Token
	patches map[string][]patch
	// targets holds the name of the family of each patch.
	targets map[patch]string
}

const typeVisibility, typePublic, typeNestedPublic = 7, 1, 2

// patch is the TypeDef of one.
type patch struct {
	assembly *meta.Assembly
	token    meta.Token
}

// Borrow must come before anything is loaded. The adapter counts as a part of the core library.
func (u *Universe) Borrow(loan Loan, adapter *meta.Assembly) {
	b := &borrower{Loan: loan, public: map[string]meta.Token{}, patches: map[string][]patch{}, targets: map[patch]string{}}
	for _, a := range []*meta.Assembly{adapter, u.core.Assembly} {
		for row := 1; row <= a.Rows(meta.TypeDef); row++ {
			if arguments, isPatch := a.Attribute(meta.TypeDef.Token(row), "PatchAttribute"); isPatch {
				arguments.Skip(2)
				p, target := patch{a, meta.TypeDef.Token(row)}, string(arguments.Bytes(arguments.Compressed()))
				b.patches[target] = append(b.patches[target], p)
				b.targets[p] = target
			}
		}
	}
	core := NewUniverse(u.core.Assembly, u.find).core // in which loading a type starts no family
	for row := 1; row <= core.Rows(meta.TypeDef); row++ {
		if d := core.Def(meta.TypeDef.Token(row)); d.isPublic() {
			b.public[d.fullName()] = d.Token
		}
	}
	u.borrower, u.adapter = b, u.Module(adapter)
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
		name := cmp.Or(b.targets[patch{d.Module.Assembly, d.Token}], d.fullName())
		if b.public[name] != 0 || b.patches[name] != nil {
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
	f := &family{primary: theirs, theirs: theirs, chosen: map[*MethodDef]*MethodDef{}}
	for _, p := range b.patches[name] {
		f.patches = append(f.patches, u.Module(p.assembly).side(p.token))
	}
	f.sides = slices.Clone(f.patches)
	if token := b.public[name]; token != 0 {
		outermost, _, _ := strings.Cut(name, "+")
		f.ours = u.core.side(token)
		f.sides = append(f.sides, f.ours)
		f.keeps = b.Keeps[outermost]
	}
	if f.keeps != KeepNothing {
		f.primary = f.ours
	}
	f.sides = append(f.sides, f.theirs)
	for _, side := range f.sides {
		side.family = f
	}
}

// lent is the class library's own definition of a type, or nil. The adapter borrows the core library's internals in the same way.
func (u *Universe) lent(fullName string) *Def {
	if m, token := u.core.followPath(fullName); token != 0 && strings.HasPrefix(fullName, "Internal.") {
		return m.side(token)
	}
	for _, facade := range u.borrower.Facades {
		if m, token := u.Module(u.find(facade)).followPath(fullName); token != 0 {
			return m.side(token)
		}
	}
	return nil
}

// Lent is a type of the class library, which need not be public.
func (u *Universe) Lent(fullName string) *Def {
	d := u.lent(fullName)
	if d == nil {
		bail.Out("this version of .NET has no %s", fullName)
	}
	return u.unite(d)
}

// Declaration is the side whose metadata .NET has for d.
func (d *Def) Declaration() *Def {
	if d.family != nil {
		return d.family.theirs
	}
	return d
}

// Declaration is the version of d that .NET has, or else d.
func (d *MethodDef) Declaration() *MethodDef {
	if d.Class.family == nil {
		return d
	}
	return cmp.Or(version(d.Class.family.theirs, d), d)
}

// isPrimary reports whether d, which may be nil, stands for a family.
func (d *Def) isPrimary() bool { return d != nil && d.family != nil && d.family.primary == d }

// contracts lists the definitions whose interfaces and explicit overrides d has.
func (d *Def) contracts() []*Def {
	switch {
	case !d.isPrimary():
		return []*Def{d}
	case d.family.keeps == KeepAll:
		return []*Def{d, d.family.theirs}
	}
	return []*Def{d.family.theirs}
}

// Home is the module that .NET has d in.
func (d *Def) Home() *Module { return d.Declaration().Module }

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
	if slices.Contains(f.patches, side) || !d.IsVirtual() || d.flags&methodNewSlot != 0 {
		return false
	}
	if side == f.ours {
		return f.keeps != KeepAll && version(f.theirs, d) == nil
	}
	return f.keeps == KeepAll
}

// version is side's method with the name and the signature of d, or nil. side may be nil.
func version(side *Def, d *MethodDef) *MethodDef {
	return side.findOwnMethod(d.Name, func(other *MethodDef) bool { return other.declared.equals(&d.declared) })
}

// choose picks the one that counts among the sides' versions of d.
func (f *family) choose(d *MethodDef) *MethodDef {
	if f.chosen[d] != nil {
		return f.chosen[d]
	}
	var patch *MethodDef
	for _, side := range f.patches {
		if found := version(side, d); found != nil && (patch == nil || !patch.HasBody()) {
			patch = found
		}
	}
	ours, theirs := version(f.ours, d), version(f.theirs, d)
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
	if isStatic := method.Owner.IsAbstract() && method.Owner.IsSealed(); m == m.u.core && isStatic && method.side == f.ours &&
		method.HasBody() {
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
		if same := primary.Field(name); same != nil && !same.IsStatic() && areHeldAlike(same.declared, field.declared) {
			return same
		}
	}
	return primary.opaqueField(field.Name, field.declared)
}

// areHeldAlike reports whether two sides can mean one field by these types.
func areHeldAlike(a, b *Type) bool {
	return a == b || a.Mem == b.Mem && (a.Mem == ir.Ptr || a.Mem == ir.Ref)
}

func (t *Type) ownField(name string) *Field {
	if i := slices.IndexFunc(t.Fields(), func(f *Field) bool { return f.Name == name }); i >= 0 {
		return t.fields[i]
	}
	return nil
}
