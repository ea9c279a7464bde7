package regalloc

import (
	"ehlab/pipeline/internal/backend/mir"
)

// placement is the state of the second round, which decides where each value is at each instruction.
type placement struct {
	now    registerFile
	usable mir.RegSet // those that a guest may take without making the prologue longer
	block  *mir.Block
	at     position

	// edits holds the moves around instructions, in the order of the numbering.
	edits []edit
	// after tells that new edits follow the current instruction.
	after bool

	residents []resident // storage for the states that are put aside
	ways      []way
	edgeMoves []move
	// edgeBlocks holds the blocks that were put on edges.
	edgeBlocks []edgeBlock
}

// inHome stands for the home of a value's web, until homes have been given out.
const inHome = mir.Loc(-1)

func (a *Allocator) placeValues() {
	a.usable = mir.CallerSaved | a.saved()
	a.now = registerFile{}
	a.edits = a.edits[:0]
	a.residents = a.residents[:0]
	a.ways = mir.Cleared(a.ways, 1)
	a.edgeMoves = a.edgeMoves[:0]
	a.edgeBlocks = a.edgeBlocks[:0]
	for _, r := range a.defined {
		a.values[r].cursor = a.values[r].firstUse
	}
	a.findLoops()
	for _, b := range a.order {
		a.block = b
		a.at = a.info(b).span.from
		a.enterBlock(b)
		for i := range b.Insts {
			a.at = a.positionOf(b, i)
			a.after = false
			a.placeInstruction(&b.Insts[i])
		}
		a.leaveBlock(b)
	}
}

// placeInstruction follows the order in which mir says that an instruction acts.
func (a *Allocator) placeInstruction(in *mir.Inst) {
	if in.Dst.V != 0 && a.values[in.Dst.V].remake != nil {
		return
	}
	if in.Op == mir.Enter {
		a.placeParameters(in)
		return
	}
	b := a.block
	throws := b.Landing != nil && in.MayThrow()
	if throws && !b.Unwinds {
		a.pin(b.Landing)
	}
	if isGuard(b) && in == b.Term() {
		for _, h := range b.Region.Handlers {
			a.pin(a.f.Pads[h.ID])
		}
	}
	a.placeSources(in)
	var arguments []move
	if in.ArgEnd > in.ArgStart {
		arguments = a.gatherArguments(in)
	}
	var destroyed []resident
	if destroysCallerSaved(in) {
		destroyed = a.vacateCallerSaved(throws)
	} else if in.Op == mir.Pad && a.options.WholeRanges {
		destroyed = a.lostAtPad(b)
	}
	// A check makes its edge's copies before it raises the fault, so only a call's find no register.
	landsWithoutRegisters := throws && b.Unwinds && a.f.UnwinderClobbers && destroysCallerSaved(in)
	if landsWithoutRegisters {
		a.cleanFor(b.Landing)
	}
	a.editInParallel(arguments)
	if landsWithoutRegisters {
		a.leaveBy(b.Landing, nil)
	} else if throws && b.Unwinds {
		a.leaveBy(b.Landing, a.putAside())
	}
	if in == b.Term() {
		return // what it and the phis read is still there for the edges
	}
	a.placeResult(in)
	if a.options.WholeRanges {
		a.returnToOnePlace(destroyed)
	}
}

// pin puts what a handler needs where a virtual edge expects it: in its callee-saved register, or else in its home.
func (a *Allocator) pin(landing *mir.Block) {
	var expected mir.RegSet
	for _, r := range a.landingState(landing) {
		expected |= r.reg.Set()
		if a.values[r.value].in == 0 {
			a.reload(r.value, r.reg)
		}
	}
	for reg := range each(a.now.dirty) {
		r := a.now.holds[reg]
		isExpected := expected.Has(reg) && a.isFixed(r)
		if !isExpected && a.isLiveInto(r, landing) {
			a.clean(reg)
		}
	}
}

// cleanFor makes sure that all which a landing or its phis need is in its home too.
func (a *Allocator) cleanFor(landing *mir.Block) {
	for reg := range each(a.now.dirty) {
		if r := a.now.holds[reg]; a.isLiveInto(r, landing) && !a.isPhiOf(r, landing) {
			a.clean(reg)
		}
	}
	for _, phi := range landing.Phis {
		if reg := a.values[a.argumentOf(phi, a.block)].in; reg != 0 {
			a.clean(reg)
		}
	}
}

// whereIs is r's register, or else its home.
func (a *Allocator) whereIs(r mir.VReg) mir.Loc {
	if reg := a.values[r].in; reg != 0 {
		return reg
	}
	if a.values[r].remake == nil {
		a.webOf(r).needsHome = true
	}
	return inHome
}

// gatherArguments lists the moves that fill in's fixed registers. They are valid until the next call.
func (a *Allocator) gatherArguments(in *mir.Inst) []move {
	a.pending = a.pending[:0]
	for _, arg := range a.f.ArgsOf(in) {
		from := a.whereIs(arg.V)
		if from != arg.Loc {
			a.pending = append(a.pending, move{value: arg.V, to: arg.Loc, from: from})
		}
	}
	return a.pending
}

// vacateCallerSaved sends home what is needed after a call, or by its handler. If ranges are not
// split, it lists those that must come straight back.
func (a *Allocator) vacateCallerSaved(throws bool) (destroyed []resident) {
	start := len(a.residents)
	for reg := range each(a.now.occupied & mir.CallerSaved) {
		r := a.now.holds[reg]
		survives := a.now.until[reg] > a.at+1
		if survives || throws && a.isLiveInto(r, a.block.Landing) {
			a.clean(reg)
		}
		if survives && a.options.WholeRanges {
			a.residents = append(a.residents, resident{value: r, reg: reg})
		}
		a.release(reg)
	}
	return a.residents[start:]
}

func (a *Allocator) placeResult(in *mir.Inst) {
	a.releaseDead(a.at + 1)
	r := in.Dst.V
	switch {
	case r == 0:
	case in.Dst.Loc != 0:
		a.placeFixedResult(r, in.Dst.Loc)
	case a.updatesHome(in):
		in.Dst.Loc = inHome
	default:
		in.Dst.Loc = a.webOf(r).reg
		if in.Dst.Loc == 0 {
			in.Dst.Loc = a.guestResultRegister(in)
		}
		a.evict(in.Dst.Loc)
		a.noteDefinition(r, in.Dst.Loc)
	}
	a.releaseDead(a.at + 2)
}

func (a *Allocator) guestResultRegister(in *mir.Inst) mir.Loc {
	var avoid mir.RegSet
	for i, src := range in.Src {
		if src.V != 0 && src.Loc != inHome && in.Op.ReadsLate(i) {
			avoid |= src.Loc.Set()
		}
	}
	hint := in.Op.Result()
	if tied := in.Src[mir.A].Loc; hint == 0 && in.Op.IsTied() && tied != inHome {
		hint = tied
	}
	if in.Op == mir.ShiftVar {
		avoid |= in.Op.Clobbers()
	}
	return a.guestRegister(in.Dst.V, a.at+1, avoid, hint)
}

// updatesHome reports whether in can work on the slot that its result and its first source share.
func (a *Allocator) updatesHome(in *mir.Inst) bool {
	x := in.Src[mir.A]
	w := a.webOf(in.Dst.V)
	if !in.Op.UpdatesSlot() || x.Loc != inHome || w.reg != 0 || a.webOf(x.V) != w {
		return false
	}
	return in.Area == mir.NoMemory && in.Src[mir.B].Loc != inHome
}

// placeFixedResult takes a result that appears in a given register on to its reserved one.
func (a *Allocator) placeFixedResult(r mir.VReg, appears mir.Loc) {
	reg := a.webOf(r).reg
	if reg == 0 || reg == appears {
		a.noteDefinition(r, appears)
		return
	}
	a.evict(reg)
	a.after = true
	a.edit(move{value: r, to: reg, from: appears})
	a.noteDefinition(r, reg)
}

func (a *Allocator) noteDefinition(r mir.VReg, reg mir.Loc) {
	a.webOf(r).eagerCost += storeCost(a.block)
	a.admit(r, reg, a.at+1, true)
}

// placeParameters lets a parameter without a reservation stay in the register that it came in, if it can.
func (a *Allocator) placeParameters(in *mir.Inst) {
	params := a.f.ArgsOf(in)
	var claimed mir.RegSet
	for _, param := range params {
		claimed |= a.webOf(param.V).reg.Set()
	}
	moves := a.pending[:0]
	for _, param := range params {
		reg := a.webOf(param.V).reg
		if reg == 0 && !a.options.WholeRanges && (a.classOf(param.V) &^ claimed).Has(param.Loc) {
			reg = param.Loc
		}
		if reg == 0 {
			a.webOf(param.V).needsHome = true
			moves = append(moves, move{value: param.V, to: inHome, from: param.Loc, dest: param.V})
			continue
		}
		moves = append(moves, move{value: param.V, to: reg, from: param.Loc}, eagerStore(param.V, param.V, param.Loc))
		a.noteDefinition(param.V, reg)
	}
	a.after = true
	a.editInParallel(moves)
	a.releaseDead(a.at + 2)
}

// returnToOnePlace ends an instruction when ranges are not split. Guests go home, and what a call
// destroyed comes back.
func (a *Allocator) returnToOnePlace(destroyed []resident) {
	a.after = true
	for reg := range each(a.now.occupied) {
		if a.webOf(a.now.holds[reg]).reg != reg {
			a.evict(reg)
		}
	}
	for _, r := range destroyed {
		a.reload(r.value, r.reg)
	}
}
