package types

import (
	"fmt"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
)

// LoadError is the message of the TypeLoadException that .NET throws for a type.
type LoadError string

func (e LoadError) Error() string { return string(e) }

func cannotLoad(format string, args ...any) { bail.Out("%w", LoadError(fmt.Sprintf(format, args...))) }

// Load bails out with a LoadError if t can have objects, but lacks a method of an interface or of a base.
func (t *Type) Load() {
	if t.known&knowsLoads != 0 || t.Def == nil || t.Def.Module == nil || t.IsAbstract() || t.IsGenericDefinition() {
		return
	}
	contracts := t.Interfaces()
	for base := t.Base(); base != nil; base = base.Base() {
		if base.Kind == Opaque {
			return // which may have any method
		}
		contracts = append(contracts[:len(contracts):len(contracts)], base)
	}
	for _, contract := range contracts {
		if !contract.IsAbstract() || contract.Def.Module.IsCore() {
			continue // what the core library leaves abstract, .NET's side may implement
		}
		for _, m := range contract.Methods() {
			if m.IsAbstract() && !m.IsFinal() && m.declared.HasThis && t.Resolve(m) == nil {
				cannotLoad("Method '%s' in type '%s' from assembly '%s' does not have an implementation.",
					m.Name, t.Def.fullName(), t.Def.Module.FullName())
			}
		}
	}
	t.known |= knowsLoads
}

// Methods lists those that t declares on .NET. One that is generic has no arguments.
func (t *Type) Methods() (methods []*Method) {
	side := t.Def.Declaration()
	for row, end := side.members(meta.TypeMethods); row < end; row++ {
		methods = append(methods, t.MethodAt(meta.MethodDef.Token(row)))
	}
	return methods
}

// MethodAt is the method that stands for a row of t's declaration.
func (t *Type) MethodAt(token meta.Token) *Method {
	return t.Def.Declaration().Module.Method(token, Context{}).In(t)
}

// FieldAt is the field that stands for a row of t's declaration. It is opaque if t's layout is ours, and lacks it.
func (t *Type) FieldAt(token meta.Token) *Field {
	side := t.Def.Declaration()
	return side.Module.adopt(side.Of(t.Args...).fieldAt(token.Row()))
}

// HasClosedSignature reports whether m's parameters and result do without type parameters that it has no arguments for.
func (m *Method) HasClosedSignature() bool {
	return !m.declared.mapped(m.Context().substitute).isOpen()
}

// Arity is the number of d's own type parameters.
func (d *MethodDef) Arity() int { return d.declared.Arity }

// IsPublic reports whether any code may call d.
func (d *MethodDef) IsPublic() bool { return d.flags&accessMask == accessPublic }

// Flags is d's TypeAttributes.
func (d *Def) Flags() int { return d.flags }

// Depth is how deeply t's arguments and elements nest.
func (t *Type) Depth() int { return t.depth }

// IsOpen reports whether t mentions a type parameter.
func (t *Type) IsOpen() bool { return t.open }

// IsUnimplemented reports whether m is only declared: a P/Invoke, or what the core library leaves to .NET's.
func (m *Method) IsUnimplemented() bool {
	return !m.HasBody() && !m.IsAbstract() && !m.Owner.IsDelegate()
}
