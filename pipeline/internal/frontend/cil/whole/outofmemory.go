package whole

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// letAllocationsThrow makes every allocation one that can throw, if the program's own assembly
// catches or tests for OutOfMemoryException.
//
// In the IR, making an object or an array of constant length never throws, so that the optimizer may
// move it, drop it, or drop a try around it. When the heap is full it ends the program. Only a
// program that expects the exception pays for it, with a call for each such allocation.
func letAllocationsThrow(l *symbols.Linker, own *types.Module) {
	if !expectsOutOfMemory(l, own) {
		return
	}
	allocate := l.External("rt.new", ir.Ref, ir.Ptr, ir.I32, ir.I64)
	allocate.Runtime = true
	for _, f := range l.Module.Funcs {
		if f.Name == ir.FaultFunc || f.Name == runtime.TraceFunc {
			continue // they run in order to throw
		}
		for _, b := range f.Blocks {
			callToAllocate(b, allocate)
		}
	}
}

func expectsOutOfMemory(l *symbols.Linker, own *types.Module) bool {
	exception := l.Classes[l.Types.Named("System", "OutOfMemoryException").Of()]
	if exception == nil {
		return false
	}
	for _, m := range l.Reached {
		if m.Module == own && testsFor(l.Funcs[m], &exception.Class) {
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
	e, values := emit.Emitter{Func: b.Func, Block: b}, b.Values
	b.Values = nil
	for _, v := range values {
		if v.Op == ir.OpNew || v.Op == ir.OpNewArray && !v.MayThrow() {
			class := v.Sym.(*ir.Class)
			length, size := int64(0), int64(class.Size)
			if v.Op == ir.OpNewArray {
				length = v.Args[0].Imm
				size = ir.ElementsOffset + length*int64(class.ElemSize)
			}
			v.Reset(ir.OpCall, e.Symbolic(ir.OpGlobal, ir.Ptr, class), e.Constant(ir.I32, length), e.Constant(ir.I64, size))
			v.Sym, v.NonNull = allocate, true
		}
		b.Values = append(b.Values, v)
	}
}
