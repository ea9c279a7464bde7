package types

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
)

// Base is the class that t derives from, or nil.
func (t *Type) Base() *Type {
	if t.known&knowsBase == 0 {
		t.u.enter()
		defer t.u.leave()
		base := t.findBase()
		if base != nil {
			base.Base() // a cycle ends here, so that walks up the chain need not look for one
		}
		t.base = base
		t.known |= knowsBase
	}
	return t.base
}

func (t *Type) findBase() *Type {
	if t.IsArray() {
		return t.u.Named("System", "Array").Of()
	}
	if t.Def == nil || t.Def.Module == nil {
		return nil
	}
	token := t.Def.Module.Ref(meta.TypeExtends, t.Def.Token.Row())
	if token.Row() == 0 {
		return nil
	}
	base := t.Def.Module.openType(token)
	if base.Kind != Class && base.Kind != Opaque {
		bail.Out("damaged metadata: %v derives from %v, which is not a class", t, base)
	}
	return t.context().substitute(base)
}

// behaviour is the class whose virtual methods and interfaces t has.
func (t *Type) behaviour() *Type {
	if !t.IsArray() {
		return t
	}
	lender := "ArrayOf`1"
	if t.Kind == Array {
		lender = "MatrixOf`1"
	}
	if def := t.u.Named("Internal", lender); def.Module != nil {
		return def.Of(t.Elem)
	}
	return t.Base()
}

// listedInterfaces are those that t itself says that it implements.
func (t *Type) listedInterfaces() (listed []*Type) {
	for _, side := range t.Def.contracts() {
		for row, end := side.related(meta.InterfaceClass); row < end; row++ {
			m := side.Module
			listed = append(listed, t.context().substitute(m.openType(m.Ref(meta.InterfaceType, row))))
		}
	}
	return listed
}

func union(set []*Type, more ...*Type) []*Type {
	for _, t := range more {
		if !slices.Contains(set, t) {
			set = append(set, t)
		}
	}
	if len(set) > maxTypeParts {
		bail.Out("a type has more than %d interfaces", maxTypeParts)
	}
	return set
}

// Interfaces lists all that t implements, in the order in which .NET tries variants: those of its base first.
func (t *Type) Interfaces() []*Type {
	if t.known&knowsInterfaces == 0 {
		t.u.enter()
		defer t.u.leave()
		var all []*Type
		if base := t.Base(); base != nil {
			all = slices.Clone(base.Interfaces())
		}
		for _, listed := range t.behaviour().listedInterfaces() {
			all = union(union(all, listed), listed.Interfaces()...)
		}
		t.interfaces = all
		t.known |= knowsInterfaces
	}
	return t.interfaces
}

// DerivesFrom reports whether base is t or one of its base classes.
func (t *Type) DerivesFrom(base *Type) bool {
	for t != nil && t != base {
		t = t.Base()
	}
	return t != nil
}

// IsA reports whether an object, or a box, of type t may be cast to target (I.8.7).
func (t *Type) IsA(target *Type) bool {
	switch {
	case t == target || target.Code == Object:
		return true
	case target.IsArray():
		return (t.Kind == target.Kind || t.Kind == Vector) && t.Rank == target.Rank && t.Elem.isElementOf(target.Elem)
	case target.IsInterface():
		return t.variesTo(target) || t.listsElementsAs(target) ||
			slices.ContainsFunc(t.Interfaces(), func(i *Type) bool { return i == target || i.variesTo(target) })
	}
	return t.DerivesFrom(target) || t.variesTo(target)
}

// listsElementsAs reports whether t is an array, and target an IList<B> or the like that it has through covariance.
func (t *Type) listsElementsAs(target *Type) bool {
	return t.Kind == Vector && len(target.Args) == 1 && t.Elem.isElementOf(target.Args[0]) &&
		slices.ContainsFunc(t.Interfaces(), func(i *Type) bool { return i.Def == target.Def })
}

// isElementOf reports whether an array of t is an array of target too.
func (t *Type) isElementOf(target *Type) bool {
	if t.IsReference() {
		return target.IsReference() && t.IsA(target)
	}
	return t == target || t.Kind == Scalar && target.Kind == Scalar && t.Code.signed() == target.Code.signed()
}

func (e Element) signed() Element {
	switch e {
	case Byte, UInt16, UInt32, UInt64, UIntPtr:
		return e - 1
	}
	return e
}

// variesTo reports whether t and target instantiate one definition, with arguments that its variance allows.
func (t *Type) variesTo(target *Type) bool {
	if t.Def != target.Def || len(t.Args) == 0 || len(t.Args) != len(target.Args) {
		return false
	}
	t.u.enter()
	defer t.u.leave()
	for i, from := range t.Args {
		to, variance := target.Args[i], t.Def.variance(i)
		if variance == contravariant {
			from, to = to, from
		}
		if from != to && (variance == 0 || !from.IsReference() || !from.IsA(to)) {
			return false
		}
	}
	return true
}

func (d *Def) variance(parameter int) int {
	if first, end := d.related(meta.GenericParamOwner); first+parameter < end {
		return d.Module.Int(meta.GenericParamFlags, first+parameter) & (covariant | contravariant)
	}
	return 0
}

// IsExact reports whether every object that may be cast to t is of exactly that type.
func (t *Type) IsExact() bool {
	if t.IsArray() {
		return t.Elem.Kind != Scalar && t.Elem.IsExact() && (t.Kind == Vector || t.Rank > 1)
	}
	for i := range t.Args {
		if t.Def.variance(i) != 0 {
			return false
		}
	}
	return t.IsSealed()
}

// Ancestry lists the definitions of all the classes and interfaces that t may be cast to, each once.
func (t *Type) Ancestry() []*Def {
	const usualBases = 4
	defs := make([]*Def, 0, usualBases+len(t.Interfaces()))
	for base := t; base != nil; base = base.Base() {
		defs = append(defs, base.Def)
	}
	for _, i := range t.Interfaces() {
		if !slices.Contains(defs, i.Def) {
			defs = append(defs, i.Def)
		}
	}
	return defs
}
