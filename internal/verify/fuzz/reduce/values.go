package reduce

import (
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/pipeline/ir"
)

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

func dropCalls(m *module, offer func(edit)) {
	for _, v := range m.values() {
		if m.isOwnCall(v) {
			offer(func() { becomeConstant(v, 0) })
		}
	}
}

func dropEffects(m *module, offer func(edit)) {
	for _, v := range m.values() {
		if !v.Op.IsTerminator() && v.Type == ir.Void {
			offer(v.Delete)
		}
	}
}

// useObserved replaces a value with its first or last result, which often keeps the run as it was.
func useObserved(which int) finder {
	return func(m *module, offer func(edit)) {
		seen := m.oracle.Observe(m.Module)
		for _, v := range m.values() {
			if results := seen[v]; isComputed(v) && isScalar(v.Type) && (which == 0 || results[0] != results[1]) {
				offer(func() { becomeConstant(v, results[which]) })
			}
		}
	}
}

func useConstant(n int64) finder {
	return func(m *module, offer func(edit)) {
		for _, v := range m.values() {
			if isComputed(v) && v.Type.IsFloat() {
				offer(func() { becomeConstant(v, ir.FloatBits(v.Type, float64(n))) })
			} else if isComputed(v) && (isScalar(v.Type) || n == 0) {
				offer(func() { becomeConstant(v, n) })
			}
		}
	}
}

func useOperand(i int) finder {
	return func(m *module, offer func(edit)) {
		for _, v := range m.values() {
			if i < len(v.Args) && v.Args[i].Type == v.Type {
				offer(func() { v.Forward(v.Args[i]) })
			}
		}
	}
}

// useEarlier replaces a value with a parameter, or with one of the values before it in its block.
func useEarlier(m *module, offer func(edit)) {
	const candidates = 3
	for _, v := range m.values() {
		if !isComputed(v) || v.Op == ir.OpParam {
			continue
		}
		params := lists.Filter(v.Block.Func.Entry().Values, func(w *ir.Value) bool { return w.Op == ir.OpParam })
		earlier := slices.Concat(params, v.Block.Values[:slices.Index(v.Block.Values, v)])
		earlier = slices.DeleteFunc(earlier, func(w *ir.Value) bool { return w.Type != v.Type || !isComputed(w) })
		for _, w := range earlier[max(0, len(earlier)-candidates):] {
			offer(func() { v.Forward(w) })
		}
	}
}

// forwardSets replaces a get with what some set assigns. The verifier rejects it if that is not available.
func forwardSets(m *module, offer func(edit)) {
	for _, get := range m.values() {
		if get.Op != ir.OpGet {
			continue
		}
		for _, set := range m.values() {
			if set.Op == ir.OpSet && set.Local == get.Local && !dependsOn(set.Args[0], get) {
				offer(func() {
					if !dependsOn(set.Args[0], get) {
						get.Forward(set.Args[0])
					}
				})
			}
		}
	}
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
func printInstead(m *module, offer func(edit)) {
	for _, v := range m.values() {
		if v.Op == ir.OpStore || v.Op == ir.OpSet || v.Op == ir.OpCall && len(v.Args) > 0 && !m.isInherited(v.Sym) {
			offer(func() {
				m.printBefore(v, v.Args[len(v.Args)-1])
				becomeConstant(v, 0)
			})
		}
	}
}

// callToBuiltin replaces a call with the least that throws, or that destroys registers and memory.
func callToBuiltin(m *module, offer func(edit)) {
	for _, v := range m.values() {
		if !m.isOwnCall(v) {
			continue
		}
		offer(func() {
			before(v, ir.OpCheck, ir.Void, constantBefore(v, ir.I32, 1)).Imm = int64(ir.FaultOverflow)
			becomeConstant(v, 0)
		})
		offer(func() {
			m.printBefore(v, constantBefore(v, ir.I64, 0))
			becomeConstant(v, 0)
		})
	}
}

func mergeLocals(m *module, offer func(edit)) {
	for _, f := range m.Funcs {
		for i, from := range f.Locals {
			for _, to := range f.Locals[:i] {
				if to.Type == from.Type && to.Size == from.Size {
					offer(func() { m.renameLocal(from, to) })
				}
			}
		}
	}
}

func (m *module) renameLocal(from, to *ir.Local) {
	for _, v := range m.values() {
		if v.Local == from {
			v.Local = to
		}
	}
}

// widenLocals turns every I32 of the module into an I64, which saves the conversions. It is one
// edit, and survives only in programs that are already small.
func widenLocals(m *module, offer func(edit)) {
	widen := func(t *ir.Type) {
		if *t == ir.I32 {
			*t = ir.I64
		}
	}
	offer(func() {
		for _, f := range m.Funcs {
			widen(&f.Result)
			for i := range f.Params {
				widen(&f.Params[i])
			}
			for _, l := range f.Locals {
				widen(&l.Type)
			}
		}
		for _, v := range m.values() {
			if v.Op == ir.OpSExt || v.Op == ir.OpZExt || v.Op == ir.OpTrunc {
				v.Forward(v.Args[0])
			} else if v.Op != ir.OpCmp && !isVerdict(v) {
				widen(&v.Type)
				widen(&v.Mem)
			}
		}
	})
}

func isVerdict(v *ir.Value) bool {
	term := v.Block.Term()
	return term.Op == ir.OpResume && slices.Contains(term.Args, v)
}

func useBaseClass(m *module, offer func(edit)) {
	for _, v := range m.values() {
		if class, ok := v.Sym.(*ir.Class); ok && class.Base != nil {
			offer(func() { v.Sym = class.Base })
		} else if s := v.Block.Scope; v.Op.IsTerminator() && v.Block.IsPad() && s.Class != nil {
			offer(func() { s.Class = nil })
		}
	}
}

// dropPromises removes alias classes and initial contents, which are seldom the point.
func dropPromises(m *module, offer func(edit)) {
	for _, v := range m.values() {
		if v.Alias != ir.AliasAny {
			offer(func() { v.Alias = ir.AliasAny })
		}
	}
	for _, d := range m.Data {
		offer(func() { d.Bytes = nil })
	}
}

func shrinkConstants(m *module, offer func(edit)) {
	for _, v := range m.values() {
		if v.Op == ir.OpConst && v.Type.IsInt() && (v.Imm < 0 || v.Imm >= 10) {
			offer(func() { v.Imm = 2 + v.Imm&7 })
		}
	}
}

// dropLifetimes removes an owned value with all that copies, borrows or ends it. The verifier lets
// none of them go alone.
func dropLifetimes(m *module, offer func(edit)) {
	for _, v := range m.values() {
		if v.Op == ir.OpNewOwned || v.Op == ir.OpCopyValue || v.Op == ir.OpBeginBorrow {
			offer(func() { dropWithUsers(v) })
		}
	}
}

func dropWithUsers(v *ir.Value) {
	becomeConstant(v, 0)
	for _, b := range v.Block.Func.Blocks {
		for _, user := range b.Values {
			if len(user.Args) == 0 || user.Args[0] != v {
				continue
			}
			if user.Op.IsDialect() || user.Op == ir.OpLoad || user.Op == ir.OpStore {
				dropWithUsers(user)
			}
		}
	}
}
