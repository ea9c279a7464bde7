package symbols

import (
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// passedAs is the IR type of an argument of type t.
func passedAs(t *types.Type) ir.Type {
	if t.Kind == types.Struct {
		return ir.Ptr
	}
	return t.Mem.Widened()
}

// ThisType is the type of `this` in t's methods.
func ThisType(t *types.Type) *types.Type {
	if t.IsValue() {
		return t.ByRefTo()
	}
	return t
}

// Lower gives the IR form of a signature. owner is needed only if it has a `this`.
func Lower(s *types.Signature, owner *types.Type) (params []ir.Type, result ir.Type) {
	params = make([]ir.Type, 0, len(s.Params)+2)
	if s.HasThis {
		params = append(params, passedAs(ThisType(owner)))
	}
	for _, p := range s.Params {
		params = append(params, passedAs(p))
	}
	if s.Result.Kind == types.Struct {
		return append(params, ir.Ptr), ir.Void
	}
	return params, s.Result.Mem.Widened()
}
