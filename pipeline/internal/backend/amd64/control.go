package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// maxChain is the most cases that are tested one by one.
const maxChain = 3

func (e *Emitter) control(in *mir.Inst) {
	targets := e.block.Targets
	switch in.Op {
	case mir.Enter:
		e.prologue()
	case mir.Return:
		e.epilogue()
	case mir.Call:
		e.call(e.f.Symbols[in.Sym], e.siteOf(in))
	case mir.CallPtr:
		e.callThrough(register(mir.RAX), e.siteOf(in))
	case mir.CallMethod:
		e.callThrough(operand{base: mir.RAX, reloc: Slot, sym: e.f.Symbols[in.Sym]}, e.siteOf(in))
	case mir.Jump:
		e.goTo(targets[0])
	case mir.Branch:
		e.branch(in.Cond, targets[0], targets[1])
	case mir.Switch:
		e.switchOn(in.Src[mir.A].Loc, targets[0], targets[1:])
	case mir.Unreachable:
		if n := len(e.block.Insts); n < 2 || !e.block.Insts[n-2].Op.IsCall() {
			e.plain(0x0F, 0x0B) // ud2
		}
	default:
		e.handlerControl(in)
	}
}

// handlerControl is the one way in which handlers are entered and left. The unwinder passes the
// exception in RAX and, to a finally, its own state in RDX, which is never a leave's number.
func (e *Emitter) handlerControl(in *mir.Inst) {
	continuation := e.memory(in)
	exception := continuation
	exception.disp += 8
	switch in.Op {
	case mir.Pad:
		if in.Area != mir.NoMemory {
			e.store(8, continuation, mir.RDX)
			e.store(8, exception, mir.RAX)
		} else if e.block.Scope.Kind == ir.ScopeFilter && e.f.OutgoingBytes > 0 {
			e.arithImm(aluSub, 8, register(mir.RSP), int64(e.f.OutgoingBytes))
		}
	case mir.Leave:
		e.storeImm(4, continuation, in.Imm)
		e.goTo(e.block.Targets[0])
	case mir.Dispatch:
		e.dispatch(continuation, 1, len(e.block.Targets), true)
	case mir.Unwind:
		e.load(8, mir.RDI, exception)
		e.load(8, mir.RSI, continuation)
		e.call(runtime.Resume, e.siteOf(in))
	case mir.Pick:
		e.pick()
	case mir.EndFilter:
		e.transfer(runtime.EndFilter, jumpRel)
	}
}

func (e *Emitter) call(callee ir.Symbol, from origin) {
	e.transfer(callee, callRel)
	e.site(e.record(from))
}

func (e *Emitter) callThrough(callee operand, from origin) {
	e.encode(indirect, 4, extCall, callee)
	e.site(e.record(from))
}

func (e *Emitter) labelOf(b *mir.Block) label { return label(e.actual(b).ID) }

func (e *Emitter) goTo(target *mir.Block) {
	if e.leadsToPad(target) {
		e.transfer(runtime.EnterPad, jumpRel)
	} else if e.actual(target) != e.next {
		e.jump(always, e.labelOf(target))
	}
}

// branch falls through where it can, and otherwise takes the one jump to the likelier target.
func (e *Emitter) branch(cond mir.Cond, yes, no *mir.Block) {
	noIsLikelier := e.actual(no).Freq > e.actual(yes).Freq && !e.actual(yes).Cold
	if e.actual(yes) == e.next || e.actual(no) != e.next && noIsLikelier {
		cond = cond.Not()
		yes, no = no, yes
	}
	e.jump(cond, e.labelOf(yes))
	e.goTo(no)
}

func (e *Emitter) switchOn(x mir.Loc, otherwise *mir.Block, cases []*mir.Block) {
	if len(cases) <= maxChain {
		for i, target := range cases {
			e.arithImm(aluCmp, 4, register(x), int64(i))
			e.test(mir.Equal, target, otherwise, i == len(cases)-1)
		}
		return
	}
	e.arithImm(aluCmp, 4, register(x), int64(len(cases)))
	e.jump(mir.AboveEqual, e.labelOf(otherwise))
	e.alignData()
	e.jumpIndirect(operand{index: x, scale: 3, reloc: OwnData, disp: int32(len(e.data))})
	for _, target := range cases {
		e.word(OwnCode, nil, int32(e.labelOf(target)))
		e.word(noReloc, nil, 0)
	}
}

// test is one of a chain of tests; only the last ends the block.
func (e *Emitter) test(cond mir.Cond, yes, otherwise *mir.Block, last bool) {
	if last {
		e.branch(cond, yes, otherwise)
	} else {
		e.jump(cond, e.labelOf(yes))
	}
}

// dispatch searches for the continuation among the targets from first up to end. It has no
// register to spare for a table: every one may be live across the finally.
func (e *Emitter) dispatch(continuation operand, first, end int, last bool) {
	targets := e.block.Targets
	if end-first > maxChain {
		middle := (first + end) / 2
		upper := e.newLabel()
		e.arithImm(aluCmp, 4, continuation, int64(middle))
		e.jump(mir.AboveEqual, upper)
		e.dispatch(continuation, first, middle, false)
		e.bind(upper)
		e.dispatch(continuation, middle, end, last)
		return
	}
	for i := end - 1; i >= first; i-- {
		e.arithImm(aluCmp, 4, continuation, int64(i))
		e.test(mir.Equal, targets[i], targets[0], last && i == first)
	}
	if !last {
		e.jump(always, e.labelOf(targets[0]))
	} else if first == end {
		e.goTo(targets[0])
	}
}
