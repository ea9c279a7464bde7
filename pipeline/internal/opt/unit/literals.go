package unit

import (
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// LiteralPool keeps one copy of each constant and address, at the top of the entry block. There a
// literal dominates every use and is in no pass's way, and equal literals are the same value.
// The backend makes each anew where it is used.
type LiteralPool struct {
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

func (p *LiteralPool) Reset(f *ir.Func) {
	*p = LiteralPool{
		f:       f,
		consts:  container.Emptied(p.consts),
		globals: container.Emptied(p.globals),
		addrs:   p.addrs[:0],
		pending: p.pending[:0],
	}
}

// Constant is imm as a value of type t.
func (p *LiteralPool) Constant(t ir.Type, imm int64) *ir.Value {
	if t == ir.I32 {
		imm = int64(int32(imm))
	}
	if p.isSmall(imm) {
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

func (p *LiteralPool) Undefined(t ir.Type) *ir.Value {
	if isGone(p.undefs[t]) {
		p.undefs[t] = p.add(ir.OpUndef, t)
	}
	return p.undefs[t]
}

func (p *LiteralPool) Boolean(b bool) *ir.Value {
	if b {
		return p.Constant(ir.I32, 1)
	}
	return p.Constant(ir.I32, 0)
}

func (p *LiteralPool) Global(t ir.Type, sym ir.Symbol) *ir.Value {
	key := globalKey{sym, t}
	v := p.globals[key]
	if isGone(v) {
		v = p.add(ir.OpGlobal, t)
		v.Sym = sym
		p.globals[key] = v
	}
	return v
}

func (p *LiteralPool) Address(l *ir.Local) *ir.Value {
	p.addrs = container.Extended(p.addrs, int(l.ID)+1)
	if isGone(p.addrs[l.ID]) {
		p.addrs[l.ID] = p.add(ir.OpAddr, ir.Ptr)
		p.addrs[l.ID].Local = l
	}
	return p.addrs[l.ID]
}

// intern is the pool's copy of the literal v.
func (p *LiteralPool) intern(v *ir.Value) *ir.Value {
	switch v.Op {
	case ir.OpConst:
		return p.Constant(v.Type, v.Imm)
	case ir.OpUndef:
		return p.Undefined(v.Type)
	case ir.OpGlobal:
		return p.Global(v.Type, v.Sym)
	}
	return p.Address(v.Local)
}

// isGone reports whether an entry of the pool was never made, or has since been removed by dce.
func isGone(v *ir.Value) bool { return v == nil || v.Op == ir.OpDeleted }

func (p *LiteralPool) add(op ir.Op, t ir.Type) *ir.Value {
	v := p.f.NewValue(op, t)
	v.Block = p.f.Entry()
	p.pending = append(p.pending, v)
	return v
}

// Flush lists the new literals in the entry block.
func (p *LiteralPool) Flush() {
	if len(p.pending) > 0 {
		p.f.Entry().Insert(0, p.pending...)
		p.pending = p.pending[:0]
	}
}

// Gather replaces each literal by the pool's, and tells by ID which locals have their address taken.
func (p *LiteralPool) Gather() (exposed []bool) {
	f := p.f
	exposed = make([]bool, f.NumLocals())
	// The walk sweeps as it goes. That is not enough if it meets a use before its literal, or what
	// an earlier pass left to be swept.
	needsSweep := false
	for _, b := range f.Blocks {
		kept := b.Values[:0]
		for _, v := range b.Values {
			if v.Op == ir.OpAddr {
				exposed[v.Local.ID] = true
			}
			if v.Op.IsLiteral() {
				v.Forward(p.intern(v))
				continue
			}
			for i, arg := range v.Args {
				if arg.Op == ir.OpForward {
					v.Args[i] = arg.Resolve()
				}
				needsSweep = needsSweep || arg.Op.IsLiteral()
			}
			needsSweep = needsSweep || match.IsGoing(v)
			kept = append(kept, v)
		}
		b.Values = kept
	}
	if needsSweep {
		f.Sweep()
	}
	return exposed
}

// GatherSince is Gather for a function in which only the literals with IDs from first on are not the pool's.
func (p *LiteralPool) GatherSince(first int) {
	last := p.f.NumValues()
	found := false
	for _, b := range p.f.Blocks {
		for _, v := range b.Values {
			if int(v.ID) >= first && int(v.ID) < last && v.Op.IsLiteral() {
				v.Forward(p.intern(v))
				found = true
			}
		}
	}
	if found {
		p.f.Sweep()
	}
}
