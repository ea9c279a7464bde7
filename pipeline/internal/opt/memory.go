package opt

import (
	"ehlab/pipeline/ir"
)

// memorySet approximates a part of memory: a bit for each group of alias classes, and one for
// what is written to the frame without a class.
type memorySet uint64

const (
	frameMemory memorySet = 1 << 63
	allMemory             = ^memorySet(0)
)

// place is the bytes that an instruction reads or writes.
type place struct {
	base         *ir.Value
	offset, size int64
	alias        ir.Alias
}

// splitAddress takes the constants off an address.
func splitAddress(v *ir.Value) (base *ir.Value, offset int64) {
	for v.Op == ir.OpAdd && v.Args[1].Op == ir.OpConst {
		v, offset = v.Args[0], offset+v.Args[1].Imm
	}
	return v, offset
}

// placeOf is what a load reads, or what a store, copy or zero writes.
func placeOf(v *ir.Value) place {
	base, offset := splitAddress(v.Args[0])
	if v.Op == ir.OpCopy || v.Op == ir.OpZero {
		return place{base, offset, v.Imm, ir.AliasAny}
	}
	return place{base, offset + v.Imm, int64(v.Mem.Size()), v.Alias}
}

func sourceOf(copied *ir.Value) place {
	base, offset := splitAddress(copied.Args[1])
	return place{base, offset, copied.Imm, ir.AliasAny}
}

// object is the local, static or object that p lies in, or nil if its address does not tell.
func (p place) object() *ir.Value {
	v := p.base
	if v.Op == ir.OpAdd {
		v, _ = splitAddress(v.Args[0])
	}
	if v.Op == ir.OpAddr || v.Op == ir.OpGlobal || v.Type == ir.Ref && v.Op != ir.OpConst {
		return v
	}
	return nil
}

func (p place) inFrame() bool {
	o := p.object()
	return o != nil && o.Op == ir.OpAddr
}

func (p place) covers(q place) bool {
	return p.base == q.base && p.offset <= q.offset && q.offset+q.size <= p.offset+p.size
}

func (p place) mayOverlap(q place) bool {
	if p.base == q.base {
		return p.offset < q.offset+q.size && q.offset < p.offset+p.size
	}
	if p.alias > 0 && q.alias > 0 && p.alias != q.alias {
		return false
	}
	a, b := p.object(), q.object()
	switch {
	case a == nil || b == nil || a == b:
		return true
	case a.Op == ir.OpAddr || b.Op == ir.OpAddr:
		return false
	case a.Op == ir.OpGlobal && b.Op == ir.OpGlobal:
		return a.Sym == b.Sym
	}
	return !isDistinctObject(a) || !isDistinctObject(b)
}

func isDistinctObject(v *ir.Value) bool {
	return v.Op == ir.OpNew || v.Op == ir.OpNewArray || v.Op == ir.OpGlobal
}

// written is the set that a write to p changes.
func (p place) written() memorySet {
	if p.alias > 0 {
		return 1 << (p.alias % 63)
	} else if p.inFrame() {
		return frameMemory
	}
	return allMemory
}

// read is the set whose change may change p.
func (p place) read() memorySet {
	set := allMemory
	if p.alias > 0 {
		set = p.written() | frameMemory
	}
	if o := p.object(); o != nil && o.Op != ir.OpAddr {
		set &^= frameMemory
	}
	return set
}

// writes is what v may change. p may be nil.
func (p *Facts) writes(v *ir.Value) memorySet {
	switch v.Op {
	case ir.OpStore, ir.OpCopy, ir.OpZero:
		return placeOf(v).written()
	case ir.OpCall, ir.OpCallIndirect:
		if callee := p.callee(v); callee != nil {
			return callee.writes
		}
		return allMemory
	case ir.OpCatchCopy:
		return frameMemory
	case ir.OpCopyValue, ir.OpRethrow, ir.OpDestroy, ir.OpEndCatch:
		return allMemory // a count, and whatever a deinit writes
	}
	return 0
}

func (p *Facts) blockWrites(b *ir.Block) (set memorySet) {
	for _, v := range b.Values {
		set |= p.writes(v)
		if set == allMemory {
			break
		}
	}
	return set
}
