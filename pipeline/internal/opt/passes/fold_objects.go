package passes

import (
	"encoding/binary"
	"slices"

	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/analysis/numbers"
	"ehlab/pipeline/ir"
)

// This file holds fold's rules for loads and stores, and for objects whose definition is in sight.

// access simplifies a load or store.
func (o *folder) access(v *ir.Value) bool {
	address := v.Args[0]
	if address.Op == ir.OpAdd && address.Args[1].Op == ir.OpConst {
		// load (add p, 8) => load p+8, while the offset fits a displacement.
		offset := v.Imm + address.Args[1].Imm
		if numbers.TypeSpans[ir.I32].Has(offset) {
			v.Imm = offset
			return setOperand(v, 0, address.Args[0])
		}
	}
	switch v.Op {
	case ir.OpStore:
		// The store drops the high bits itself.
		x := v.Args[1]
		if x.Op == ir.OpNarrow && x.Mem.Size() >= v.Mem.Size() {
			return setOperand(v, 1, x.Args[0])
		}
	case ir.OpLoad:
		// Word 0 of an object is its class.
		class := match.ExactClass(address)
		if class != nil && v.Imm == 0 && v.Type.IsWord() {
			return o.replace(v, o.Global(ir.Ptr, class))
		}
	}
	return false
}

func (o *folder) length(v *ir.Value) bool {
	array := v.Args[0]
	if array.Op == ir.OpNewArray {
		return o.replace(v, array.Args[0])
	}
	if length, ok := staticLength(array); ok {
		return o.replaceByConstant(v, length)
	}
	return false
}

// staticLength reads the length of an array or string that is laid out in static data.
func staticLength(v *ir.Value) (length int64, ok bool) {
	data, isData := v.Sym.(*ir.Data)
	if v.Op != ir.OpGlobal || !isData || len(data.Bytes) < ir.LengthOffset+4 {
		return 0, false
	}
	length = int64(int32(binary.LittleEndian.Uint32(data.Bytes[ir.LengthOffset:])))
	return length, length > 0
}

func (o *folder) typeTest(v *ir.Value) bool {
	object := v.Args[0]
	if match.IsConst(object, 0) {
		return o.replace(v, o.Boolean(false))
	}
	if class := match.ExactClass(object); class != nil {
		return o.replace(v, o.Boolean(class.IsA(v.Sym.(*ir.Class))))
	}
	return false
}

func (o *folder) methodLookup(v *ir.Value) bool {
	class := match.ExactClass(v.Args[0])
	if class == nil {
		return false
	}
	target := class.Lookup(v.Sym.(*ir.Selector))
	if target == nil {
		return false
	}
	return o.replace(v, o.Global(ir.Ptr, target))
}

func (o *folder) indirectCall(v *ir.Value) bool {
	pointer := v.Args[0]
	if pointer.Op != ir.OpGlobal {
		return false
	}
	callee, _ := pointer.Sym.(*ir.Func)
	changed := callDirectly(v, callee)
	o.hasNewCallee = o.hasNewCallee || changed
	return changed
}

// callDirectly turns an indirect call into a call of callee, which may be nil, if their types agree.
func callDirectly(v *ir.Value, callee *ir.Func) bool {
	if callee == nil || !callee.Result.Accepts(v.Type) {
		return false
	}
	accepts := func(t ir.Type, arg *ir.Value) bool { return t.Accepts(arg.Type) }
	if !slices.EqualFunc(callee.Params, v.Args[1:], accepts) {
		return false
	}
	v.Op = ir.OpCall
	v.Sym = callee
	v.Args = slices.Delete(v.Args, 0, 1)
	return true
}
