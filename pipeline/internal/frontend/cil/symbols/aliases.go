package symbols

import (
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// aliasKey names a class of memory by the path to it: a field, on its own or inside a struct that
// lies in another class, or the elements of arrays.
type aliasKey struct {
	within  ir.Alias
	field   *types.Field
	element *types.Type
	scalar  ir.Type
}

func (l *Linker) alias(key aliasKey) ir.Alias {
	a := l.aliases[key]
	if a == ir.AliasAny {
		a = ir.Alias(len(l.aliases) + 1)
		l.aliases[key] = a
	}
	return a
}

// FieldAlias is the class of f in an object, or in a struct that lies in class within.
func (l *Linker) FieldAlias(within ir.Alias, f *types.Field) ir.Alias {
	switch owner := f.Owner; {
	case f.IsStatic():
		return l.alias(aliasKey{field: f})
	case owner.Kind == types.Scalar:
		return within
	case owner.HasOverlaps(), owner.Code == types.String && l.watcher != nil: // whose characters are also read as an array's
		return ir.AliasAny
	case owner.Kind != types.Struct:
		if l.watcher != nil && l.watcher.Fills(f) {
			return ir.AliasConst
		}
		return l.alias(aliasKey{field: f})
	case within == ir.AliasAny:
		return ir.AliasAny
	}
	return l.alias(aliasKey{within: within, field: f})
}

// ElementAlias gives one class to all arrays that may be cast to each other.
func (l *Linker) ElementAlias(element *types.Type) ir.Alias {
	switch mem := element.Mem; mem {
	case ir.Void:
		return l.alias(aliasKey{element: element})
	case ir.U8:
		return l.alias(aliasKey{scalar: ir.I8})
	case ir.U16:
		return l.alias(aliasKey{scalar: ir.I16})
	case ir.Ptr:
		return l.alias(aliasKey{scalar: ir.I64})
	default:
		if element.Kind == types.Opaque {
			return ir.AliasAny
		}
		return l.alias(aliasKey{scalar: mem})
	}
}

// PrivateAlias is a class of memory that no code of the program touches.
func (l *Linker) PrivateAlias() ir.Alias { return l.alias(aliasKey{field: new(types.Field)}) }
