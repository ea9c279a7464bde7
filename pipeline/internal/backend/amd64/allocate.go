package amd64

import (
	"strconv"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// An allocation bumps the cursor of its size class. When the run of free cells is used up, it
// calls a stub that changes no register, so that the allocator need not know of the call:
//
//	retry:  mov dst, [cursor]        refill:  call rt.refill.24
//	        cmp dst, [limit]                  jmp retry
//	        jae refill
//	        add [cursor], 24
//	        mov [dst], class
//
// NewByCall leaves all but the last line to a stub. There is one for each size class and register.
type refillStub struct {
	entry, retry label
	cell         int
}

// detour is the number of instructions that a refill adds to the function that needs it.
const detour = 5

// refillFuncs names the stub of each size class, by the size of its cells.
var refillFuncs = nameRefills()

func nameRefills() map[int]*ir.Func {
	funcs := map[int]*ir.Func{}
	for _, cell := range runtime.CellSizes {
		funcs[cell] = &ir.Func{Name: "rt.refill." + strconv.Itoa(cell)}
	}
	return funcs
}

var refillWithRegisters = &ir.Func{Name: "rt.refill_with_registers"}

// A taker is a stub that takes a cell, and gives its address in a register.
type taker struct {
	cell int
	dst  mir.Loc
}

var takerFuncs = nameTakers()

func nameTakers() map[taker]*ir.Func {
	funcs := map[taker]*ir.Func{}
	for _, t := range takers() {
		funcs[t] = &ir.Func{Name: "rt.new." + strconv.Itoa(t.cell) + "." + t.dst.String()}
	}
	return funcs
}

func takers() (all []taker) {
	for _, cell := range runtime.CellSizes {
		for dst := mir.RAX; dst <= mir.R15; dst++ {
			if dst != mir.RSP {
				all = append(all, taker{cell, dst})
			}
		}
	}
	return all
}

func (t taker) write(a *assembler) {
	refill := a.takeCell(t.cell, t.dst)
	a.ret()
	a.bind(refill.entry)
	a.callRefill(refill)
}

func (e *Emitter) allocate(in *mir.Inst) {
	dst := in.Dst.Loc
	cell, _ := runtime.SizeClass(int(in.Imm))
	if in.Op == mir.NewByCall {
		e.transfer(takerFuncs[taker{cell, dst}], callRel)
	} else {
		e.refills = append(e.refills, e.takeCell(cell, dst))
	}
	e.encode(movImm, 8, 0, at(dst, 0))
	e.field(Address, e.f.Symbols[in.Sym], 0)
}

// takeCell leaves its caller to write the refill.
func (a *assembler) takeCell(cell int, dst mir.Loc) refillStub {
	_, record := runtime.SizeClass(cell)
	cursor := global(runtime.SizeClasses, record+runtime.CursorOffset)
	stub := refillStub{entry: a.newLabel(), retry: a.newLabel(), cell: cell}
	a.bind(stub.retry)
	a.load(8, dst, cursor)
	a.arith(aluCmp, 8, dst, global(runtime.SizeClasses, record+runtime.LimitOffset))
	a.jump(mir.AboveEqual, stub.entry)
	a.arithImm(aluAdd, 8, cursor, int64(cell))
	return stub
}

func (a *assembler) callRefill(stub refillStub) {
	a.transfer(refillFuncs[stub.cell], callRel)
	a.jump(always, stub.retry)
}

func (e *Emitter) emitRefills() {
	for _, stub := range e.refills {
		e.bind(stub.entry)
		e.startCold()
		e.callRefill(stub)
	}
}

// memoryStubs are the stubs of the allocator and the collector.
func memoryStubs() []stub {
	stubs := []stub{
		{refillWithRegisters.Name, (*assembler).refillWithRegisters},
		{"rt.mark_roots", (*assembler).markRoots},
		{"rt.scrub_stack", (*assembler).scrubStack},
		{"rt.clear", (*assembler).clearWords},
	}
	for _, cell := range runtime.CellSizes {
		stubs = append(stubs, stub{refillFuncs[cell].Name, func(a *assembler) { a.refill(cell) }})
	}
	return stubs
}

// refill pushes RDI, and passes the record of a size class in it.
func (a *assembler) refill(cell int) {
	_, record := runtime.SizeClass(cell)
	a.push(mir.RDI)
	a.describeFrame(mir.RSP, 8, 0)
	a.constant32(mir.RDI, Address, runtime.SizeClasses, record)
	a.transfer(refillWithRegisters, jumpRel)
}

// refillWithRegisters puts the other caller-saved registers on the stack, where the collector sees them.
func (a *assembler) refillWithRegisters() {
	var saved []mir.Loc
	for reg := mir.RAX; reg <= mir.Scratch; reg++ {
		if mir.CallerSaved.Has(reg) && reg != mir.RSP && reg != mir.RDI {
			saved = append(saved, reg)
		}
	}
	size := int32(8 * len(saved))
	a.describeFrame(mir.RSP, 8, 0)
	a.arithImm(aluSub, 8, register(mir.RSP), int64(size))
	a.describeFrame(mir.RSP, size+8, 0)
	for i, reg := range saved {
		a.store(8, at(mir.RSP, int32(8*i)), reg)
	}
	if a.counted {
		// How often a program refills depends on what the collector kept, so the detour is charged
		// to the collector. These two instructions count among it. The symbol is a second one for
		// the program's counters, which CountApart leaves alone.
		a.arithImm(aluSub, 8, global(&ir.Data{Name: runtime.Counters.Name}, 0), detour)
		a.arithImm(aluAdd, 8, global(runtime.CollectorCounters, 0), detour-2)
	}
	a.constant(4, mir.RSI, 0) // it may not throw
	a.transfer(&ir.Func{Name: "rt.refill"}, callRel)
	for i, reg := range saved {
		a.load(8, reg, at(mir.RSP, int32(8*i)))
	}
	a.arithImm(aluAdd, 8, register(mir.RSP), int64(size))
	a.describeFrame(mir.RSP, 8, 0)
	a.pop(mir.RDI)
	a.describeFrame(mir.RSP, 0, 0)
	a.ret()
}

func (a *assembler) markRoots() {
	a.pushSaved(mir.SaveOrder[:])
	a.load(8, mir.RDI, register(mir.RSP))
	a.transfer(&ir.Func{Name: "rt.mark_roots_from"}, callRel)
	a.popSaved(mir.SaveOrder[:])
	a.ret()
}

// scrubStack zeroes what calls that have returned left below the stack pointer. The frames of later
// calls would otherwise show it to the collector, in the slots that they have not yet written.
func (a *assembler) scrubStack() {
	const depth = 1024
	a.op(lea, 8, mir.RDI, at(mir.RSP, -depth))
	a.load(8, mir.RSI, register(mir.RSP))
	a.transfer(&ir.Func{Name: "rt.clear"}, jumpRel)
}

// clearWords zeroes the words from its first argument up to its second, if that is higher.
func (a *assembler) clearWords() {
	bursts, words, done := a.newLabel(), a.newLabel(), a.newLabel()
	a.op(xorps, 4, vector(0), register(vector(0)))
	a.op(lea, 8, mir.RAX, at(mir.RSI, -burst*sse2Bytes))
	a.arith(aluCmp, 8, mir.RDI, register(mir.RAX))
	a.jump(mir.Above, words)
	a.bind(bursts)
	for i := range int32(burst) {
		a.op(storeWide, 4, vector(0), at(mir.RDI, i*sse2Bytes))
	}
	a.arithImm(aluAdd, 8, register(mir.RDI), burst*sse2Bytes)
	a.arith(aluCmp, 8, mir.RDI, register(mir.RAX))
	a.jump(mir.BelowEqual, bursts)
	a.bind(words)
	a.arith(aluCmp, 8, mir.RDI, register(mir.RSI))
	a.jump(mir.AboveEqual, done)
	a.storeImm(8, at(mir.RDI, 0), 0)
	a.arithImm(aluAdd, 8, register(mir.RDI), 8)
	a.jump(always, words)
	a.bind(done)
	a.ret()
}
