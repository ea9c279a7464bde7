package cil

import (
	"slices"

	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// letAllocationsThrow makes every allocation one that can throw, if the program's own assembly
// catches or tests for OutOfMemoryException.
//
// In the IR, making an object or an array of constant length never throws, so that the optimizer may
// move it, drop it, or drop a try around it. When the heap is full it ends the program. Only a
// program that expects the exception pays for it, with a call for each such allocation.
func (p *program) letAllocationsThrow() {
	if !p.expectsOutOfMemory() {
		return
	}
	allocate := p.external("rt.new", ir.Ref, ir.Ptr, ir.I32, ir.I64)
	allocate.Runtime = true
	for _, f := range p.module.Funcs {
		if f.Name == ir.FaultFunc || f.Name == runtime.TraceFunc {
			continue // they run in order to throw
		}
		for _, b := range f.Blocks {
			callToAllocate(b, allocate)
		}
	}
}

func (p *program) expectsOutOfMemory() bool {
	exception := p.classes[p.u.Named("System", "OutOfMemoryException").Of()]
	if exception == nil {
		return false
	}
	for _, m := range p.reached {
		if m.Module == p.entry.Module && testsFor(p.funcs[m], &exception.Class) {
			return true
		}
	}
	return false
}

func testsFor(f *ir.Func, class *ir.Class) bool {
	catches := func(h *ir.Scope) bool { return h.Class == class }
	tests := func(v *ir.Value) bool { return v.Op == ir.OpIsInst && v.Sym == class }
	return slices.ContainsFunc(f.Regions, func(r *ir.Region) bool { return slices.ContainsFunc(r.Handlers, catches) }) ||
		slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool { return slices.ContainsFunc(b.Values, tests) })
}

// callToAllocate turns each allocation of b that cannot throw into allocate(class, length, size).
func callToAllocate(b *ir.Block, allocate *ir.Func) {
	e, values := emitter{b.Func, b}, b.Values
	b.Values = nil
	for _, v := range values {
		if v.Op == ir.OpNew || v.Op == ir.OpNewArray && !v.MayThrow() {
			class := v.Sym.(*ir.Class)
			length, size := int64(0), int64(class.Size)
			if v.Op == ir.OpNewArray {
				length = v.Args[0].Imm
				size = ir.ElementsOffset + length*int64(class.ElemSize)
			}
			v.Reset(ir.OpCall, e.symbolic(ir.OpGlobal, ir.Ptr, class), e.constant(ir.I32, length), e.constant(ir.I64, size))
			v.Sym, v.NonNull = allocate, true
		}
		b.Values = append(b.Values, v)
	}
}
