package amd64

import (
	"slices"
	"sync"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// EntryStub is the name of the routine at which the process starts.
const EntryStub = "_start"

// stub is a routine that the runtime declares but cannot write, because it handles the stack
// pointer, the saved registers, the kernel or whole vector registers.
type stub struct {
	name  string
	write func(*assembler)
}

var processStubs = []stub{
	{EntryStub, (*assembler).entry},
	{"rt.syscall", (*assembler).syscall},
	{"rt.end_signal", (*assembler).endSignal},
	{"rt.swap_stacks", (*assembler).swapStacks},
	{"rt.enter_stack", (*assembler).enterStack},
	{"rt.trace_stack", (*assembler).traceStack},
	{runtime.Move.Name, (*assembler).moveBytes},
	{runtime.Zero.Name, (*assembler).zeroBytes},
	{runtime.Fill.Name, (*assembler).fillBytes},
	{runtime.Throw.Name, func(a *assembler) { a.capture(mir.RSI, "rt.search") }},
	{runtime.Resume.Name, func(a *assembler) { a.capture(mir.RDX, "rt.unwind") }},
	{"rt.find_record", (*assembler).findRecord},
	{"rt.land", (*assembler).land},
	{runtime.EnterPad.Name, (*assembler).enterPad},
	{"rt.call_filter", (*assembler).callFilter},
	{runtime.EndFilter.Name, (*assembler).endFilter},
	{runtime.AbortFilter.Name, (*assembler).abortFilter},
}

// Stubs gives the code of all the stubs. It is shared, and must not be changed.
func Stubs(counted bool) []*Object {
	if counted {
		return countedStubs()
	}
	return plainStubs()
}

var (
	plainStubs   = sync.OnceValue(func() []*Object { return assembleStubs(false) })
	countedStubs = sync.OnceValue(func() []*Object { return assembleStubs(true) })
)

func assembleStubs(counted bool) (objects []*Object) {
	for _, s := range slices.Concat(processStubs, searchStubs()) {
		objects = append(objects, s.assemble(counted))
	}
	for _, t := range takers() {
		objects = append(objects, stub{takerFuncs[t].Name, t.write}.assemble(counted))
	}
	for kind, f := range runtime.Faults {
		objects = append(objects, stub{f.Name, func(a *assembler) { a.raiseFault(ir.Fault(kind)) }}.assemble(counted))
	}
	for _, s := range memoryStubs() {
		o := s.assemble(counted)
		o.CountApart()
		objects = append(objects, o)
	}
	return objects
}

func (s stub) assemble(counted bool) *Object {
	var a assembler
	a.reset(0)
	a.counted = counted
	s.write(&a)
	return a.finish(s.name, counted)
}

var filterStack = global(&ir.Data{Name: "rt.filter_stack"}, 0)

func (a *assembler) entry() {
	a.describeFrame(0, 0, 0)
	if !a.counted {
		a.detectAVX2()
	}
	a.load(8, mir.RDI, register(mir.RSP))
	a.transfer(&ir.Func{Name: "rt.prepare"}, callRel)
	a.load(8, mir.RSP, register(mir.RAX))
	a.transfer(&ir.Func{Name: "rt.start"}, callRel)
	a.site(NoRecord)
}

// raiseFault spares each failed check the argument. It jumps, so the unwinder sees a call from the check.
func (a *assembler) raiseFault(kind ir.Fault) {
	a.constant(4, mir.RDI, int64(kind))
	a.transfer(runtime.Fault, jumpRel)
}

// endSignal is where a signal's handler returns to.
func (a *assembler) endSignal() {
	const rtSigreturn = 15
	a.constant(4, mir.RAX, rtSigreturn)
	a.plain(0x0F, 0x05)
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

// swapStacks takes the records of the running stack and of another. Beyond its registers, a thread's
// only exception state is its innermost running filter: all the rest lies in its frames.
func (a *assembler) swapStacks() {
	a.pushSaved(mir.SaveOrder[:])
	a.load(8, mir.RCX, filterStack)
	a.push(mir.RCX)
	a.store(8, at(mir.RDI, 0), mir.RSP)
	a.load(8, mir.RSP, at(mir.RSI, 0))
	a.pop(mir.RCX)
	a.store(8, filterStack, mir.RCX)
	a.popSaved(mir.SaveOrder[:])
	a.ret()
}

// enterStack is the bottom of a new stack, whose one word is its entry.
func (a *assembler) enterStack() {
	a.describeFrame(0, 0, 0)
	a.pop(mir.RDI)
	a.transfer(&ir.Func{Name: "rt.run_stack"}, callRel)
	a.site(NoRecord)
}

// traceStack takes an exception, and gives it the frames of its callers without throwing it.
func (a *assembler) traceStack() {
	a.capture(mir.RSI, "rt.trace_all")
	a.popSaved(mir.SaveOrder[:])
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

// capture saves every callee-saved register as a prologue would, and passes the place of its own
// return address to a routine of the unwinder.
func (a *assembler) capture(argument mir.Loc, unwinder string) {
	a.load(8, argument, register(mir.RSP))
	a.pushSaved(mir.SaveOrder[:])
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

// enterPad goes on from a site's own landing to the clause's pad. It uses RAX, RCX and RDX alone.
func (a *assembler) enterPad() {
	const padInClause = 8
	a.load(8, mir.RAX, global(runtime.InFlight, 0))
	a.load(8, mir.RDX, global(runtime.InFlight, 8))
	a.load(8, mir.RCX, global(runtime.InFlight, 16))
	a.load(4, mir.RCX, at(mir.RCX, padInClause))
	a.jumpIndirect(register(mir.RCX))
}

// callFilter takes the exception, the base of the filter's frame and the filter. It returns from endFilter.
func (a *assembler) callFilter() {
	a.pushSaved(mir.SaveOrder[:])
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
	a.popSaved(mir.SaveOrder[:])
	a.ret()
}

// abortFilter is where an exception lands that escapes a filter. The verdict is false.
func (a *assembler) abortFilter() {
	a.constant(4, mir.RAX, 0)
	a.endFilter()
}
