package interp

import (
	"slices"

	"ehlab/pipeline/ir"
)

// loans is what the interpreter knows of an owned object besides its count. The verifier rules
// out most of what it traps on; it is a second judge, and the only one of give and take.
type loans struct {
	borrows int
	given   int // owners that have been given, and not yet taken
}

// dialect runs an instruction of typed catches or ownership. A token and a borrow are the object's address.
func (m *machine) dialect(fr *frame, in *instr, x, y int64) int64 {
	switch v := in.value; in.op {
	case ir.OpNewOwned:
		return m.newCounted(in)
	case ir.OpNewException:
		return m.newException(in, x)
	case ir.OpBeginCatch:
		x = fr.regions[v.Block.Scope.Region.ID].object
		m.count(v, x, 0)
	case ir.OpCatchPtr:
		m.count(v, x, 0)
		return x + ir.PayloadOffset
	case ir.OpCatchCopy:
		m.count(v, y-ir.PayloadOffset, 0)
		m.move(x, y, int64(v.Args[1].Caught().Holds.Size))
	case ir.OpCopyValue, ir.OpRethrow:
		m.count(v, x, 1)
	case ir.OpDestroy, ir.OpEndCatch:
		if m.count(v, x, -1) == 0 {
			m.deinit(x)
		}
	default:
		m.lend(v, x)
	}
	return x
}

func (m *machine) newCounted(in *instr) int64 {
	object := m.newObject(in.imm, int64(in.value.Sym.(*ir.Class).Size))
	m.write(ir.I64, object+ir.CountOffset, 1)
	return object
}

func (m *machine) newException(in *instr, value int64) int64 {
	object := m.newCounted(in)
	if holds := in.value.Sym.(*ir.Class).Holds; holds.Type == ir.Void {
		m.move(object+ir.PayloadOffset, value, int64(holds.Size))
	} else {
		m.write(holds.Type, object+ir.PayloadOffset, value)
	}
	return object
}

// count changes the number of an object's owners, of which it must have one.
func (m *machine) count(v *ir.Value, object, by int64) int64 {
	owners := m.read(ir.I64, object+ir.CountOffset)
	if owners <= 0 {
		trap("%v of a @%s that has been released", v.Op, m.classOf(object).Name)
	}
	m.write(ir.I64, object+ir.CountOffset, owners+by)
	return owners + by
}

func (m *machine) lend(v *ir.Value, object int64) {
	m.count(v, object, 0)
	l := m.loans[object]
	switch v.Op {
	case ir.OpBeginBorrow:
		l.borrows++
	case ir.OpEndBorrow:
		l.borrows--
	case ir.OpGive:
		l.given++
	case ir.OpTake:
		l.given--
	}
	switch {
	case l.borrows < 0:
		trap("end_borrow of a @%s that is not borrowed", m.classOf(object).Name)
	case l.given < 0:
		trap("take of a @%s that was not given", m.classOf(object).Name)
	case l == loans{}:
		delete(m.loans, object)
	case m.loans == nil:
		m.loans = map[int64]loans{object: l}
	default:
		m.loans[object] = l
	}
}

// deinit has no caller to throw to.
func (m *machine) deinit(object int64) {
	class := m.classOf(object)
	if m.loans[object].borrows > 0 {
		trap("a borrow of a @%s outlives its owner", class.Name)
	}
	for c := class; c != nil; c = c.Base {
		if i := slices.IndexFunc(c.Methods, func(m ir.Method) bool { return m.Selector.Name == ir.DeinitSelector }); i >= 0 {
			if _, thrown := m.invoke(nil, m.function(c.Methods[i].Func), object); thrown != nil {
				trap("the deinit of @%s throws", class.Name)
			}
			return
		}
	}
}

// A phi's argument travels in a second register, so that the phis of a block all change at once.
func (fn *function) carrier(phi *ir.Value) int32 { return fn.register(phi) + int32(fn.NumValues()) }

func (fn *function) carriers() int { return fn.NumValues() * int(truth(fn.Dialects)) }

// carries is what runs before v, if that is a terminator, for the phis of its successors.
func (fn *function) carries(v *ir.Value) (moves []instr) {
	if !fn.Dialects || !v.Op.IsTerminator() {
		return nil
	}
	for _, succ := range v.Block.Succs {
		for _, phi := range succ.Phis() {
			arg := phi.Args[slices.Index(succ.Preds, v.Block)]
			moves = append(moves, instr{op: opMove, to: fn.carrier(phi), x: fn.register(arg), value: phi})
		}
	}
	return moves
}
