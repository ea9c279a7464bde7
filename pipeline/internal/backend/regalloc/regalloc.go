// Package regalloc assigns registers and spill slots. It reads liveness from the graph that the
// encoding built, and asks the safeguards for the rest. It knows no encoding.
//
// # Method
//
// Values joined by phis are coalesced into webs where their lifetimes do not meet. Each web has at
// most one spill slot, its home. Then come two rounds.
//
// The first is global. In order of loop-weighted use, each web reserves a register for its whole
// lifetime if one is free and worth having.
//
// The second walks forwards through the code and decides where each value is at each instruction,
// which is what splits live ranges. A value is resident in a register, or else in its home.
//
//   - A call sends the values in caller-saved registers home, and each comes back when it is next used.
//   - A value without a reservation is a guest: it may stay in any register until that is needed.
//   - A join keeps the values that its frequent predecessors have in registers, and a loop's header
//     those that the loop uses. The other edges into it get the copies that make them agree. So
//     a cold path, or an unwind edge, pays for its own stores and reloads.
//
// Last, each web that has to be stored chooses between the points at which it left its register and
// its definitions, whichever are estimated to run less often.
//
// With splitting off, a web is in its reserved register everywhere, and is reloaded straight after
// each call; one without a reservation lives in its home.
//
// # Invariants
//
//   - A web with a callee-saved register never leaves it.
//   - A virtual edge can carry no copy. So whatever lives along one is pinned: from the edge's start
//     it stays in its callee-saved register, or else in its home.
//   - If the unwinder clobbers, whatever a landing needs is in its home when an exception starts. A
//     web with a callee-saved register is then away from it until it is next used.
//   - A filter runs while its try is suspended. It finds what it needs in homes, and what it defines
//     shares no web and no slot with anything outside it.
package regalloc

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/mir"
)

// MinRegisters is the fewest registers of each kind with which every instruction can be allocated.
const MinRegisters = 4

// Options say how to allocate. The zero value uses everything.
type Options struct {
	// Registers limits the registers of each kind, unless it is zero.
	Registers int
	// WholeRanges turns the splitting of live ranges off.
	WholeRanges bool
	// InexactPaths makes liveness believe the paths through a finally that cannot run.
	InexactPaths bool
	// UnwinderClobbers lets no register survive into a landing.
	UnwinderClobbers bool
}

// Allocator keeps storage from one function to the next. Its zero value is ready.
type Allocator struct {
	f       *mir.Func
	ledger  *eh.Ledger
	options Options

	values []value     // by virtual register
	blocks []blockInfo // by block ID
	spans  []span      // storage for lifetimes
	copies []phiCopy

	numbering
	liveness
	reservations
	placement
	rewriter
}

// value is a virtual register. The first value of a web also holds the web's state.
type value struct {
	block *mir.Block // of the definition
	def   position
	// firstUse and lastUse are in numbering.uses. cursor is the first use that a walk has not passed.
	firstUse, lastUse, cursor int32

	// remake is set for a constant that only fills an argument or a phi. It has no lifetime: it is
	// made where it is wanted.
	remake *mir.Inst

	// live is where the value must be at hand. held adds where only its pinned place must last.
	live, held []span

	weight   float32 // how often it is read or written
	callFreq float32 // of the calls that it lives across
	// pinned is set if it lives along a virtual edge into a handler, and inFilter if into a filter.
	pinned, inFilter bool
	// lands is set if it lives along an unwind edge.
	lands bool
	// passesFinally is set if it is live in a finally but not on every way in. On the other ways
	// its register holds nothing, so a store from there could spoil its home.
	passesFinally bool

	hint          mir.Loc
	firstAffinity int32 // in numbering.affinities

	// in is the register in which the value is resident at the point being placed, or zero.
	in mir.Loc
	// present sums the frequencies of the ways into a join on which it is resident.
	present float32

	leader, nextMember mir.VReg
	web
}

// blockInfo is what the allocator knows of one block.
type blockInfo struct {
	span  span
	index int32 // in numbering.order
	// throwsAt is the position of its last instruction that may throw, if it has a throw edge.
	throwsAt position
	// feeds is the block whose phis take their arguments at feedIndex from this one's end.
	feeds     *mir.Block
	feedIndex int

	blockLiveness
	blockPlacement
}

// Stats counts the instructions that write and read spill slots.
type Stats struct {
	Spills, Reloads int
}

// Allocate rewrites f in place. The new instructions are valid until the next call.
func (a *Allocator) Allocate(f *mir.Func, ledger *eh.Ledger, o Options) Stats {
	a.f = f
	a.ledger = ledger
	a.options = o
	f.UnwinderClobbers = o.UnwinderClobbers
	a.values = mir.Cleared(a.values, len(f.Types))
	a.blocks = mir.Cleared(a.blocks, len(f.Blocks))
	a.spans = a.spans[:0]

	a.number()
	a.findLifetimes()
	a.coalesce()
	a.reserveRegisters()
	a.placeValues()
	a.planHomes()
	return a.rewrite()
}

func (a *Allocator) info(b *mir.Block) *blockInfo { return &a.blocks[b.ID] }
