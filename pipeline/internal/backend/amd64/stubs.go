package amd64

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// EntryStub is the name of the routine at which the process starts.
const EntryStub = "_start"

// Stubs are the routines that the runtime declares but cannot write, because they handle the
// stack pointer, the saved registers, the kernel or whole SSE registers.
func Stubs(counted bool) []*Object {
	stubs := []struct {
		name  string
		write func(*assembler)
	}{
		{EntryStub, (*assembler).entry}, {"rt.syscall", (*assembler).syscall}, {"rt.find_record", (*assembler).findRecord},
		{runtime.Throw.Name, func(a *assembler) { a.capture(mir.RSI, "rt.search") }},
		{runtime.Resume.Name, func(a *assembler) { a.capture(mir.RDX, "rt.unwind") }},
		{runtime.Move.Name, (*assembler).moveBytes}, {runtime.Zero.Name, (*assembler).zeroBytes},
		{"rt.land", (*assembler).land}, {"rt.call_filter", (*assembler).callFilter},
		{runtime.EndFilter.Name, (*assembler).endFilter},
		{runtime.AbortFilter.Name, func(a *assembler) { a.constant(4, mir.RAX, 0); a.endFilter() }},
	}
	objects := make([]*Object, len(stubs))
	for i, stub := range stubs {
		var a assembler
		a.reset(0)
		stub.write(&a)
		objects[i] = a.finish(stub.name, counted)
	}
	return objects
}

var filterStack = global(&ir.Data{Name: "rt.filter_stack"}, 0)

func (a *assembler) entry() {
	a.load(8, mir.RDI, register(mir.RSP))
	a.transfer(&ir.Func{Name: "rt.start"}, callRel)
	a.site(NoRecord)
}

// syscall takes the call's number and four arguments. Only mmap reads more: no file, and no offset.
func (a *assembler) syscall() {
	for _, m := range [][2]mir.Loc{{mir.RAX, mir.RDI}, {mir.RDI, mir.RSI}, {mir.RSI, mir.RDX}, {mir.RDX, mir.RCX}, {mir.R10, mir.R8}} {
		a.load(8, m[0], register(m[1]))
	}
	a.constant(8, mir.R8, -1)
	a.constant(8, mir.R9, 0)
	a.plain(0x0F, 0x05)
	a.cut()
	a.ret()
}

// findRecord ranks a return address among all sites, in a time that does not depend on the layout.
// The index has, for each 32 bytes of code, a bit for each site and the number of sites before.
func (a *assembler) findRecord() {
	index := func(offset int32) operand {
		return operand{index: mir.RDI, scale: 3, reloc: Address, sym: runtime.SiteIndex, disp: offset}
	}
	a.arithImm(aluSub, 4, register(mir.RDI), TextBase)
	a.load(4, mir.RCX, register(mir.RDI))
	a.shiftImm(mir.Right, 4, mir.RDI, 5)
	a.load(4, mir.RAX, index(0))
	a.encode(unary, 4, extNot, register(mir.RCX))
	a.shiftByCL(mir.Left, 4, mir.RAX)
	a.op(popcnt, 4, mir.RAX, register(mir.RAX))
	a.arith(aluAdd, 4, mir.RAX, index(4))
	a.load(4, mir.RAX, operand{index: mir.RAX, scale: 2, reloc: Address, sym: runtime.SiteRecords, disp: -4})
	a.ret()
}

func (a *assembler) pushSaved() {
	for _, reg := range mir.SaveOrder {
		a.push(reg)
	}
}

// capture saves every callee-saved register as a prologue would, and passes the place of its own
// return address to an unwinder that does not return.
func (a *assembler) capture(argument mir.Loc, unwinder string) {
	a.load(8, argument, register(mir.RSP))
	a.pushSaved()
	a.transfer(&ir.Func{Name: unwinder}, callRel)
}

// land takes the exception, the unwinder's state, the pad, the stack pointer and what capture passed on.
func (a *assembler) land() {
	for i, reg := range mir.SaveOrder {
		a.load(8, reg, at(mir.R8, -8*int32(i+1)))
	}
	a.load(8, mir.RSP, register(mir.RCX))
	a.load(8, mir.RCX, register(mir.RDX))
	a.load(8, mir.RAX, register(mir.RDI))
	a.load(8, mir.RDX, register(mir.RSI))
	a.jumpIndirect(register(mir.RCX))
}

// callFilter takes the exception, the base of the filter's frame and the filter. It returns from endFilter.
func (a *assembler) callFilter() {
	a.pushSaved()
	a.load(8, mir.RCX, filterStack)
	a.push(mir.RCX)
	a.store(8, filterStack, mir.RSP)
	a.load(8, mir.RAX, register(mir.RDI))
	a.load(8, mir.RBP, register(mir.RSI))
	a.jumpIndirect(register(mir.RDX))
}

func (a *assembler) endFilter() {
	a.load(8, mir.RSP, filterStack)
	a.pop(mir.RCX)
	a.store(8, filterStack, mir.RCX)
	for _, reg := range slices.Backward(mir.SaveOrder[:]) {
		a.pop(reg)
	}
	a.ret()
}
