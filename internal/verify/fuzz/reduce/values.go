package reduce

import (
	"slices"

	"ehlab/pipeline/ir"
)

// eachValue makes a finder from a function that gives an instruction's edit, or nil.
func eachValue(editOf func(*module, *ir.Value) edit) finder {
	return func(m *module) (edits []edit) {
		for v := range m.values() {
			if e := editOf(m, v); e != nil {
				edits = append(edits, e)
			}
		}
		return edits
	}
}

// before puts a new instruction in front of v.
func before(v *ir.Value, op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	w := v.Block.Func.NewValue(op, t, args...)
	v.Block.Insert(slices.Index(v.Block.Values, v), w)
	return w
}

func constantBefore(v *ir.Value, t ir.Type, imm int64) *ir.Value {
	c := before(v, ir.OpConst, t)
	c.Imm = imm
	return c
}

func becomeConstant(v *ir.Value, imm int64) {
	v.Reset(ir.OpConst)
	if v.Imm = imm; v.Type == ir.Void {
		v.Delete()
	}
}

func isScalar(t ir.Type) bool { return t >= ir.I32 && t <= ir.F64 }

// isComputed reports whether v has a line and a result.
func isComputed(v *ir.Value) bool { return v.Type != ir.Void && !v.Op.IsLiteral() }

// isOwnCall reports whether v is a call, other than a direct one into the module's base.
func (m *module) isOwnCall(v *ir.Value) bool {
	return v.Op == ir.OpCallIndirect || v.Op == ir.OpCall && !m.isInherited(v.Sym)
}

var dropCalls = eachValue(func(m *module, v *ir.Value) edit {
	if !m.isOwnCall(v) {
		return nil
	}
	return func() { becomeConstant(v, 0) }
})

var dropEffects = eachValue(func(_ *module, v *ir.Value) edit {
	if v.Op.IsTerminator() || v.Type != ir.Void {
		return nil
	}
	return v.Delete
})

// useObserved replaces a value with its first or last result, which often keeps the run as it was.
func useObserved(which int) finder {
	return func(m *module) []edit {
		seen := m.oracle.Observe(m.Module)
		return eachValue(func(_ *module, v *ir.Value) edit {
			results := seen[v]
			if !isComputed(v) || !isScalar(v.Type) || which == 1 && results[0] == results[1] {
				return nil
			}
			return func() { becomeConstant(v, results[which]) }
		})(m)
	}
}

func useConstant(n int64) finder {
	return eachValue(func(_ *module, v *ir.Value) edit {
		if !isComputed(v) || !isScalar(v.Type) && n != 0 {
			return nil
		}
		if v.Type.IsFloat() {
			return func() { becomeConstant(v, ir.FloatBits(v.Type, float64(n))) }
		}
		return func() { becomeConstant(v, n) }
	})
}

func useOperand(i int) finder {
	return eachValue(func(_ *module, v *ir.Value) edit {
		if i >= len(v.Args) || v.Args[i].Type != v.Type {
			return nil
		}
		return func() { v.Forward(v.Args[i]) }
	})
}

// useEarlier replaces a value with a parameter, or with one of the values before it in its block.
func useEarlier(m *module) (edits []edit) {
	const candidates = 3
	for v := range m.values() {
		if !isComputed(v) || v.Op == ir.OpParam {
			continue
		}
		params := slices.DeleteFunc(slices.Clone(v.Block.Func.Entry().Values), func(w *ir.Value) bool { return w.Op != ir.OpParam })
		earlier := slices.Concat(params, v.Block.Values[:slices.Index(v.Block.Values, v)])
		earlier = slices.DeleteFunc(earlier, func(w *ir.Value) bool { return w.Type != v.Type || !isComputed(w) })
		for _, w := range earlier[max(0, len(earlier)-candidates):] {
			edits = append(edits, func() { v.Forward(w) })
		}
	}
	return edits
}

// forwardSets replaces a get with what some set assigns. The verifier rejects it if that is not available.
func forwardSets(m *module) (edits []edit) {
	for get := range m.values() {
		if get.Op != ir.OpGet {
			continue
		}
		for set := range m.values() {
			if set.Op == ir.OpSet && set.Local == get.Local && !dependsOn(set.Args[0], get) {
				edits = append(edits, func() {
					if !dependsOn(set.Args[0], get) {
						get.Forward(set.Args[0])
					}
				})
			}
		}
	}
	return edits
}

func dependsOn(v, on *ir.Value) bool {
	for ; v != on; v = v.Args[0] {
		if v.Op != ir.OpForward {
			return false
		}
	}
	return true
}

// printBefore prints x, if it is an integer, in front of v.
func (m *module) printBefore(v, x *ir.Value) {
	if x.Type == ir.I32 {
		x = before(v, ir.OpSExt, ir.I64, x)
	}
	if x.Type == ir.I64 {
		before(v, ir.OpCall, ir.Void, x).Sym = m.Func("print")
	}
}

// printInstead shows a value where it is computed, so that what carried it to the output can go.
var printInstead = eachValue(func(m *module, v *ir.Value) edit {
	if v.Op != ir.OpStore && v.Op != ir.OpSet && (v.Op != ir.OpCall || len(v.Args) == 0 || m.isInherited(v.Sym)) {
		return nil
	}
	return func() {
		m.printBefore(v, v.Args[len(v.Args)-1])
		becomeConstant(v, 0)
	}
})

// callToBuiltin replaces a call with the least that throws, or that destroys registers and memory.
func callToBuiltin(m *module) (edits []edit) {
	for v := range m.values() {
		if !m.isOwnCall(v) {
			continue
		}
		edits = append(edits, func() {
			before(v, ir.OpCheck, ir.Void, constantBefore(v, ir.I32, 1)).Imm = int64(ir.FaultOverflow)
			becomeConstant(v, 0)
		}, func() {
			m.printBefore(v, constantBefore(v, ir.I64, 0))
			becomeConstant(v, 0)
		})
	}
	return edits
}

func mergeLocals(m *module) (edits []edit) {
	for _, f := range m.Funcs {
		for i, from := range f.Locals {
			for _, to := range f.Locals[:i] {
				if to.Type == from.Type && to.Size == from.Size {
					edits = append(edits, func() { m.renameLocal(from, to) })
				}
			}
		}
	}
	return edits
}

func (m *module) renameLocal(from, to *ir.Local) {
	for v := range m.values() {
		if v.Local == from {
			v.Local = to
		}
	}
}

// widenLocals turns every I32 of the module into an I64, which saves the conversions. It is one
// edit, and survives only in programs that are already small.
func widenLocals(m *module) []edit {
	widen := func(t *ir.Type) {
		if *t == ir.I32 {
			*t = ir.I64
		}
	}
	return []edit{func() {
		for _, f := range m.Funcs {
			widen(&f.Result)
			for i := range f.Params {
				widen(&f.Params[i])
			}
			for _, l := range f.Locals {
				widen(&l.Type)
			}
		}
		for v := range m.values() {
			if v.Op == ir.OpSExt || v.Op == ir.OpZExt || v.Op == ir.OpTrunc {
				v.Forward(v.Args[0])
			} else if v.Op != ir.OpCmp && !isVerdict(v) {
				widen(&v.Type)
				widen(&v.Mem)
			}
		}
	}}
}

func isVerdict(v *ir.Value) bool {
	term := v.Block.Term()
	return term.Op == ir.OpResume && slices.Contains(term.Args, v)
}

var useBaseClass = eachValue(func(_ *module, v *ir.Value) edit {
	if class, ok := v.Sym.(*ir.Class); ok && class.Base != nil {
		return func() { v.Sym = class.Base }
	}
	if s := v.Block.Scope; v.Op.IsTerminator() && v.Block.IsPad() && s.Class != nil {
		return func() { s.Class = nil }
	}
	return nil
})

// dropPromises removes alias classes and initial contents, which are seldom the point.
func dropPromises(m *module) (edits []edit) {
	for v := range m.values() {
		if v.Alias != ir.AliasAny {
			edits = append(edits, func() { v.Alias = ir.AliasAny })
		}
	}
	for _, d := range m.Data {
		edits = append(edits, func() { d.Bytes = nil })
	}
	return edits
}

var shrinkConstants = eachValue(func(_ *module, v *ir.Value) edit {
	if v.Op != ir.OpConst || !v.Type.IsInt() || v.Imm >= 0 && v.Imm < 10 {
		return nil
	}
	return func() { v.Imm = 2 + v.Imm&7 }
})
