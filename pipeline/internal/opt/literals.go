package opt

import "ehlab/pipeline/ir"

// literalPool keeps one copy of each constant and address, at the top of the entry block. There a
// literal dominates every use and is in no pass's way, and equal literals are the same value.
// The backend makes each anew where it is used.
type literalPool struct {
	f       *ir.Func
	consts  map[constKey]*ir.Value
	globals map[globalKey]*ir.Value
	addrs   []*ir.Value               // by local ID
	small   [valueTypes][16]*ir.Value // by type: the constants from 0 to 15, which skip the map
	undefs  [valueTypes]*ir.Value
	pending []*ir.Value // made by the running pass, and in no block's list yet
}

// valueTypes is the length of a table indexed by the type of a value.
const valueTypes = max(ir.I32, ir.I64, ir.F32, ir.F64, ir.Ref, ir.Ptr) + 1

// constKey has no padding, so a map hashes it as plain memory.
type constKey struct{ t, imm int64 }

type globalKey struct {
	sym ir.Symbol
	t   ir.Type
}

func (p *literalPool) reset(f *ir.Func) {
	*p = literalPool{
		f:       f,
		consts:  emptied(p.consts),
		globals: emptied(p.globals),
		addrs:   p.addrs[:0],
		pending: p.pending[:0],
	}
}

// emptied reuses m unless it is large: clearing a map costs as much as it ever held.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 256 {
		return map[K]V{}
	}
	clear(m)
	return m
}

// constant is imm as a value of type t.
func (p *literalPool) constant(t ir.Type, imm int64) *ir.Value {
	if t == ir.I32 {
		imm = int64(int32(imm))
	}
	if imm >= 0 && imm < int64(len(p.small[t])) {
		slot := &p.small[t][imm]
		if isGone(*slot) {
			*slot = p.add(ir.OpConst, t)
			(*slot).Imm = imm
		}
		return *slot
	}
	key := constKey{int64(t), imm}
	v := p.consts[key]
	if isGone(v) {
		v = p.add(ir.OpConst, t)
		v.Imm = imm
		p.consts[key] = v
	}
	return v
}

func (p *literalPool) undefined(t ir.Type) *ir.Value {
	if isGone(p.undefs[t]) {
		p.undefs[t] = p.add(ir.OpUndef, t)
	}
	return p.undefs[t]
}

func (p *literalPool) boolean(b bool) *ir.Value {
	if b {
		return p.constant(ir.I32, 1)
	}
	return p.constant(ir.I32, 0)
}

func (p *literalPool) global(t ir.Type, sym ir.Symbol) *ir.Value {
	key := globalKey{sym, t}
	v := p.globals[key]
	if isGone(v) {
		v = p.add(ir.OpGlobal, t)
		v.Sym = sym
		p.globals[key] = v
	}
	return v
}

func (p *literalPool) address(l *ir.Local) *ir.Value {
	p.addrs = extended(p.addrs, int(l.ID)+1)
	if isGone(p.addrs[l.ID]) {
		p.addrs[l.ID] = p.add(ir.OpAddr, ir.Ptr)
		p.addrs[l.ID].Local = l
	}
	return p.addrs[l.ID]
}

// intern is the pool's copy of the literal v.
func (p *literalPool) intern(v *ir.Value) *ir.Value {
	switch v.Op {
	case ir.OpConst:
		return p.constant(v.Type, v.Imm)
	case ir.OpUndef:
		return p.undefined(v.Type)
	case ir.OpGlobal:
		return p.global(v.Type, v.Sym)
	}
	return p.address(v.Local)
}

// isGone reports whether an entry of the pool was never made, or has since been removed by dce.
func isGone(v *ir.Value) bool { return v == nil || v.Op == ir.OpDeleted }

func (p *literalPool) add(op ir.Op, t ir.Type) *ir.Value {
	v := p.f.NewValue(op, t)
	v.Block = p.f.Entry()
	p.pending = append(p.pending, v)
	return v
}

// flush lists the new literals in the entry block.
func (p *literalPool) flush() {
	if len(p.pending) > 0 {
		p.f.Entry().Insert(0, p.pending...)
		p.pending = p.pending[:0]
	}
}
