// Package regalloc assigns registers and spill slots. It reads liveness from the graph that the
// encoding built, and asks the safeguards for the rest. It knows no encoding.
//
// # Method
//
// Values joined by phis are coalesced into webs where their lifetimes do not meet. Webs are then
// given registers in order of loop-weighted use, and each keeps one register, or none, for its
// whole life. So no edge ever needs a copy except for a phi, which is what lets virtual edges and
// finallys that run unseen go without. A spilled web is read from its slot where the instruction
// allows, and otherwise through a temporary, which may evict the cheapest web in its way.
//
// # Invariants
//
//   - A web has at most one slot, its home.
//   - Calls destroy the caller-saved registers and pads destroy all. A value that lives across
//     either in such a register is reloaded from its home straight after. It is stored there when it
//     is defined, or else before each such call and guard, whichever is estimated to run less often.
//   - A filter runs while its try is suspended, so what it defines shares no web and no slot with
//     anything outside it.
package regalloc

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/mir"
)

// MinRegisters is the fewest registers of each kind with which every instruction can be allocated.
const MinRegisters = 4

// Allocator keeps storage from one function to the next. Its zero value is ready.
type Allocator struct {
	f      *mir.Func
	ledger *eh.Ledger

	numbering
	liveness
	assignment
	rewriter

	values []value // by virtual register
	copies []phiCopy
	spans  []span // storage for lifetimes
}

// value is a virtual register. The first value of a web also holds the web's state.
type value struct {
	block    *mir.Block // of the definition
	def      position
	firstUse int32 // in numbering.uses

	// live is where the value must be in its register. held adds where only its home must last.
	live, held []span

	weight    float32 // how often it is read or written
	callFreq  float32 // of the calls that it lives across
	guardFreq float32 // of the guards whose pads it is live into; zero if none
	// unseen is set if it lives across a finally that the graph does not show. On the
	// exceptional path its register then holds nothing, so it must not be stored from there.
	unseen      bool
	storedAtDef bool
	hint        mir.Loc
	firstBond   int32 // in numbering.bonds

	leader, nextMember mir.VReg
	web
}

// Stats counts the instructions that write and read spill slots.
type Stats struct {
	Spills, Reloads int
}

// Allocate rewrites f in place, using at most registers of each kind, or all if that is zero.
// The new instructions are valid until the next call.
func (a *Allocator) Allocate(f *mir.Func, ledger *eh.Ledger, registers int) Stats {
	a.f, a.ledger = f, ledger
	a.values, a.spans = mir.Cleared(a.values, len(f.Types)), a.spans[:0]
	a.number()
	a.findLifetimes()
	a.coalesce()
	a.assignRegisters(registers)
	a.placeTemporaries()
	a.planHomes()
	return a.rewrite()
}
