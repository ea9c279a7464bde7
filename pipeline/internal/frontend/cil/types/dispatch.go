package types

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/meta"
)

// Slot is the method that first declared the virtual method which m overrides, or m.
func (m *Method) Slot() *Method {
	slot := m.findSlot()
	owner := m.Owner
	for owner != nil && owner.Def != slot.Class {
		owner = owner.Base()
	}
	if slot == m.MethodDef || owner == nil {
		return m
	}
	return slot.In(owner, m.Args...)
}

// findSlot compares signatures before instantiation, which could make two different ones equal.
func (d *MethodDef) findSlot() *MethodDef {
	if d.slot != nil {
		return d.slot
	}
	slot := d
	if d.Module != nil && d.flags&methodNewSlot == 0 {
		d.Class.u.enter()
		defer d.Class.u.leave()
		if overridden := d.Class.generic().inheritedMatch(d.Name, d.declared.exact(), (*MethodDef).IsVirtual); overridden != nil {
			slot = overridden.findSlot()
		}
	}
	d.slot = slot
	return slot
}

// inheritedMatch searches t's bases for a virtual method with the signature s. Type arguments can give
// that signature to several, and .NET then takes the one whose slot was declared last.
func (t *Type) inheritedMatch(name string, s *Signature, eligible func(*MethodDef) bool) (best *MethodDef) {
	for base := t.Base(); base != nil; base = base.Base() {
		base.Def.findMethod(name, func(d *MethodDef) bool {
			if eligible(d) && d.matches(base, s) && (best == nil || d.findSlot().comesAfter(best.findSlot())) {
				best = d
			}
			return false
		})
	}
	return best
}

// comesAfter orders the methods of one chain of classes, from the root down.
func (d *MethodDef) comesAfter(other *MethodDef) bool {
	if d.Class == other.Class {
		return d.Module == other.Module && d.Token > other.Token
	}
	for base := d.Class.generic().Base(); base != nil; base = base.Base() {
		if base.Def == other.Class {
			return true
		}
	}
	return false
}

// Resolve is the method that a virtual or interface call of m runs on an object of type t, or the
// implementation in t of a static virtual method. It is nil if t has none.
func (t *Type) Resolve(m *Method) *Method {
	class := t.behaviour()
	var found *Method
	if m.Owner.IsInterface() {
		if t.listsElementsAs(m.Owner) {
			class = m.Owner.Args[0].VectorOf().behaviour()
		}
		found = class.resolveInterface(m)
	} else {
		found = class.resolveSlot(m.findSlot())
	}
	if found == nil || found.IsAbstract() {
		return nil
	}
	return found.In(found.Owner, m.Args...)
}

func (t *Type) resolveSlot(slot *MethodDef) *Method {
	t.u.enter()
	defer t.u.leave()
	for class := t; class != nil; class = class.Base() {
		body := class.explicitOverride(slot.Name, func(declaration *MethodDef, _ []*Type) bool { return declaration.findSlot() == slot })
		if body != nil && body.findSlot() != slot {
			return t.resolveSlot(body.findSlot())
		}
		def := class.Def.findMethod(slot.Name, func(d *MethodDef) bool { return d.IsVirtual() && d.findSlot() == slot })
		if def != nil {
			return def.In(class)
		}
	}
	return nil
}

// overrideTest picks a MethodImpl row by the method that it overrides, and by the type arguments of
// that method's class, which are in terms of the type parameters of the row's class.
type overrideTest func(declaration *MethodDef, args []*Type) bool

// explicitOverride searches t's MethodImpl rows for the body of a method of the given name.
func (t *Type) explicitOverride(name string, accept overrideTest) *Method {
	for _, side := range t.Def.contracts() {
		if body := t.overrideIn(side, name, accept); body != nil {
			return body
		}
	}
	return nil
}

func (t *Type) overrideIn(side *Def, name string, accept overrideTest) *Method {
	for row, end := side.related(meta.OverrideClass); row < end; row++ {
		m := side.Module
		declaration, column := m.Ref(meta.OverrideDeclaration, row), meta.MemberName
		if declaration.Table() == meta.MethodDef {
			column = meta.MethodName
		}
		if !m.StringIs(column, declaration.Row(), name) {
			continue
		}
		if overridden := m.chosenFor(m.openMethod(declaration)); accept(overridden.MethodDef, overridden.Owner.Args) {
			body := m.Method(m.Ref(meta.OverrideBody, row), t.context())
			if body.Class == t.Def {
				return body.In(t)
			}
			return body
		}
	}
	return nil
}

// resolveInterface follows II.12.2: the most derived class that has an exact or a variant
// implementation wins, and default implementations come last.
func (t *Type) resolveInterface(m *Method) *Method {
	for class := t; class != nil; class = class.Base() {
		for _, i := range class.variantsOf(m.Owner) {
			if body := class.implementation(m, i); body != nil {
				return t.overrideOf(body)
			}
		}
	}
	for _, i := range t.variantsOf(m.Owner) {
		if body := t.defaultImplementation(m.In(t.context().substitute(i))); !body.IsAbstract() {
			return body
		}
	}
	return nil
}

// uninstantiated is t with its own type parameters for its arguments.
func (t *Type) uninstantiated() *Type {
	if len(t.Args) == 0 {
		return t
	}
	return t.Def.generic()
}

// variantsOf lists t's interfaces that may stand for wanted, the exact ones first. They are in terms
// of t's type parameters.
func (t *Type) variantsOf(wanted *Type) []*Type {
	var exact, variant []*Type
	for _, i := range t.uninstantiated().Interfaces() {
		if i.Def != wanted.Def {
			continue
		}
		if closed := t.context().substitute(i); closed == wanted {
			exact = append(exact, i)
		} else if closed.variesTo(wanted) {
			variant = append(variant, i)
		}
	}
	return append(exact, variant...)
}

func (t *Type) overrideOf(body *Method) *Method {
	if body.IsVirtual() && body.declared.HasThis {
		return t.resolveSlot(body.findSlot())
	}
	return body
}

// explicitImplementation is t's explicit override of m of the interface i, which is in terms of t's type parameters.
func (t *Type) explicitImplementation(m *Method, i *Type) *Method {
	return t.explicitOverride(m.Name, func(declaration *MethodDef, args []*Type) bool {
		return declaration == m.MethodDef && slices.Equal(args, i.Args)
	})
}

// implementation is the method that t itself chooses for m of the interface i, or nil if it leaves
// the choice to its base. Signatures are compared before t's arguments are put in:
//
//	class B<T> : I<T> { M(int); M(T); }    I<int>.M of a B<int> is M(T)
func (t *Type) implementation(m *Method, i *Type) *Method {
	if body := t.explicitImplementation(m, i); body != nil {
		return body
	}
	open := t.uninstantiated()
	wanted := m.declared.exact().mapped(i.context().substitute)
	own := t.Def.findMethod(m.Name, func(d *MethodDef) bool { return d.isPublicVirtual() && d.matches(open, wanted) })
	inherited := open.Base() != nil && slices.Contains(open.Base().Interfaces(), i)
	if own != nil && (!inherited || slices.Contains(open.listedInterfaces(), i) || t.basesLeaveOpen(m, i)) {
		return own.In(t)
	}
	if inherited {
		return nil
	}
	def := open.inheritedMatch(m.Name, wanted, (*MethodDef).isPublicVirtual)
	for base := t.Base(); def != nil && base != nil; base = base.Base() {
		if base.Def == def.Class {
			return def.In(base)
		}
	}
	return nil
}

func (d *MethodDef) isPublicVirtual() bool {
	return d.IsVirtual() && d.flags&accessMask == accessPublic
}

// basesLeaveOpen reports whether t's base is abstract, and leaves m of the interface i to the classes below it.
func (t *Type) basesLeaveOpen(m *Method, i *Type) bool {
	if !t.Base().IsAbstract() {
		return false
	}
	for base := t.uninstantiated().Base(); base != nil; base = base.Base() {
		for _, own := range base.uninstantiated().Interfaces() {
			if base.context().substitute(own) == i && t.context().substitute(base).implementation(m, own) != nil {
				return false
			}
		}
	}
	return true
}

// defaultImplementation is that of the most specific of t's interfaces, or else the declaration.
func (t *Type) defaultImplementation(declaration *Method) *Method {
	best := declaration
	for _, i := range t.Interfaces() {
		for _, base := range i.uninstantiated().Interfaces() {
			if base.Def != declaration.Owner.Def || i.context().substitute(base) != declaration.Owner {
				continue
			}
			if body := i.explicitImplementation(declaration, base); body != nil && i.IsA(best.Owner) {
				best = body
			}
		}
	}
	return best
}
