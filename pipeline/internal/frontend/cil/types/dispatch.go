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
		for base := d.Class.generic().Base(); base != nil && slot == d; base = base.Base() {
			if overridden := base.virtualMethod(d.Name, &d.declared); overridden != nil {
				slot = overridden.findSlot()
			}
		}
	}
	d.slot = slot
	return slot
}

func (t *Type) virtualMethod(name string, s *Signature) *MethodDef {
	return t.Def.findMethod(name, func(d *MethodDef) bool { return d.IsVirtual() && d.matches(t, s) })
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
		body := class.explicitOverride(slot.Name, func(declaration *Method) bool { return declaration.findSlot() == slot })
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

// explicitOverride searches t's MethodImpl rows for the body of a method of the given name.
func (t *Type) explicitOverride(name string, accept func(declaration *Method) bool) *Method {
	for row, end := t.Def.related(meta.OverrideClass); row < end; row++ {
		m := t.Def.Module
		declaration, column := m.Ref(meta.OverrideDeclaration, row), meta.MemberName
		if declaration.Table() == meta.MethodDef {
			column = meta.MethodName
		}
		if m.StringIs(column, declaration.Row(), name) && accept(m.Method(declaration, t.context())) {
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
	var candidates []*Method
	for class := t; class != nil; class = class.Base() {
		for _, i := range m.Owner.variantsAmong(class.declaredInterfaces()) {
			if declaration := m.In(i); !slices.Contains(candidates, declaration) {
				candidates = append(candidates, declaration)
			}
		}
		for _, declaration := range candidates {
			if body := class.implementation(declaration); body != nil {
				return t.overrideOf(body)
			}
		}
	}
	for _, declaration := range candidates {
		if body := t.defaultImplementation(declaration); !body.IsAbstract() {
			return body
		}
	}
	return nil
}

// variantsAmong lists the interfaces that may stand for t, with t itself first.
func (t *Type) variantsAmong(interfaces []*Type) (variants []*Type) {
	for _, i := range interfaces {
		if i == t {
			variants = slices.Insert(variants, 0, i)
		} else if i.variesTo(t) {
			variants = append(variants, i)
		}
	}
	return variants
}

func (t *Type) overrideOf(body *Method) *Method {
	if body.IsVirtual() && body.declared.HasThis {
		return t.resolveSlot(body.findSlot())
	}
	return body
}

func (t *Type) explicitImplementation(declaration *Method) *Method {
	return t.explicitOverride(declaration.Name, func(m *Method) bool { return m == declaration })
}

// implementation looks only at t's own methods.
func (t *Type) implementation(declaration *Method) *Method {
	if body := t.explicitImplementation(declaration); body != nil {
		return body
	}
	wanted := declaration.declared.mapped(declaration.Owner.context().substitute)
	def := t.Def.findMethod(declaration.Name, func(d *MethodDef) bool {
		return d.IsVirtual() && d.flags&accessMask == accessPublic && d.matches(t, wanted)
	})
	if def == nil {
		return nil
	}
	return def.In(t)
}

// defaultImplementation is that of the most specific of t's interfaces, or else the declaration.
func (t *Type) defaultImplementation(declaration *Method) *Method {
	best := declaration
	for _, i := range t.Interfaces() {
		if body := i.explicitImplementation(declaration); body != nil && i.IsA(best.Owner) {
			best = body
		}
	}
	return best
}
