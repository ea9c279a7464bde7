// Package alias tells which bytes an instruction touches, and whether two may touch the same.
package alias

import (
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/ir"
)

// Set approximates a part of memory: a bit for each group of alias classes, and one for
// what is written to the frame without a class.
type Set uint64

const (
	Frame Set = 1 << 63
	All       = ^Set(0)
)

// Place is the bytes that an instruction reads or writes.
type Place struct {
	Base         *ir.Value
	Offset, Size int64
	Alias        ir.Alias
}

// PlaceOf is what a load reads, or what a store, copy or zero writes.
func PlaceOf(v *ir.Value) Place {
	base, offset := match.SplitAddress(v.Args[0])
	if v.Op == ir.OpCopy || v.Op == ir.OpZero {
		return Place{base, offset, v.Imm, ir.AliasAny}
	}
	return Place{base, offset + v.Imm, int64(v.Mem.Size()), v.Alias}
}

func SourceOf(copied *ir.Value) Place {
	base, offset := match.SplitAddress(copied.Args[1])
	return Place{base, offset, copied.Imm, ir.AliasAny}
}

// object is the local, static or object that p lies in, or nil if its address does not tell.
func (p Place) object() *ir.Value {
	v := p.Base
	if v.Op == ir.OpAdd {
		v, _ = match.SplitAddress(v.Args[0])
	}
	if v.Op == ir.OpAddr || v.Op == ir.OpGlobal || v.Type == ir.Ref && v.Op != ir.OpConst {
		return v
	}
	return nil
}

func (p Place) InFrame() bool {
	o := p.object()
	return o != nil && o.Op == ir.OpAddr
}

func (p Place) Covers(q Place) bool {
	return p.Base == q.Base && p.Offset <= q.Offset && q.Offset+q.Size <= p.Offset+p.Size
}

func (p Place) MayOverlap(q Place) bool {
	if p.Base == q.Base {
		return p.Offset < q.Offset+q.Size && q.Offset < p.Offset+p.Size
	}
	if p.Alias > 0 && q.Alias > 0 && p.Alias != q.Alias {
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

// Written is the set that a write to p changes.
func (p Place) Written() Set {
	if p.Alias > 0 {
		return 1 << (p.Alias % 63)
	} else if p.InFrame() {
		return Frame
	}
	return All
}

// Read is the set whose change may change p.
func (p Place) Read() Set {
	set := All
	if p.Alias > 0 {
		set = p.Written() | Frame
	}
	if o := p.object(); o != nil && o.Op != ir.OpAddr {
		set &^= Frame
	}
	return set
}
