package regalloc

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// move copies a value. Either end may be inHome: the source is then the value's own home, and the
// target that of dest.
type move struct {
	value, dest mir.VReg
	to, from    mir.Loc
	when        condition
}

// condition says under which of its web's policies a store is made.
type condition uint8

const (
	always  condition = iota
	ifLazy            // the web is stored where it leaves its register
	ifEager           // the web is stored where it is defined
)

// edit is a move before the instruction that reads at a position, or after the one that writes there.
type edit struct {
	move
	at position
	// parallel joins the edit to the neighbours that have it too: they all read before any writes.
	parallel bool
}

func (a *Allocator) editPosition() position {
	if a.after {
		return a.at + 1
	}
	return a.at
}

func (a *Allocator) edit(m move) { a.edits = append(a.edits, edit{move: m, at: a.editPosition()}) }

func (a *Allocator) editInParallel(moves []move) {
	for i := range moves {
		a.edits = append(a.edits, edit{})
		e := &a.edits[len(a.edits)-1]
		e.move = moves[i]
		e.at = a.editPosition()
		e.parallel = true
	}
}

// storeCost weighs a store in b. Each costs a little wherever it is, so that of two plans that
// are as quick the shorter wins. On an exception's way to its handler, only that counts.
func storeCost(b *mir.Block) float32 {
	const presence = 1.0 / 1024
	if b.OnUnwindEdge || b.IsLanding {
		return presence
	}
	return b.Freq + presence
}

// lazyStore sends r home from a register, in or on the way to b.
func (a *Allocator) lazyStore(r mir.VReg, from mir.Loc, b *mir.Block) move {
	w := a.webOf(r)
	w.needsHome = true
	w.lazyCost += storeCost(b)
	return move{value: r, dest: r, to: inHome, from: from, when: ifLazy}
}

// eagerStore puts r in the home of dest, if that web turns out to be stored where it is defined.
func eagerStore(r, dest mir.VReg, from mir.Loc) move {
	return move{value: r, dest: dest, to: inHome, from: from, when: ifEager}
}

func (a *Allocator) moveFromHome(r mir.VReg, to mir.Loc) move {
	if a.values[r].remake == nil {
		a.webOf(r).needsHome = true
	}
	return move{value: r, to: to, from: inHome}
}

// settle gives m its slots, and reports whether it is needed at all.
func (a *Allocator) settle(m *move) bool {
	if m.to == inHome {
		w := a.webOf(m.dest)
		if m.when != always && (!w.needsHome || w.storesEagerly != (m.when == ifEager)) {
			return false
		}
		m.to = w.home
	}
	if m.from == inHome {
		m.from = a.webOf(m.value).home // zero for a value that is made anew
	}
	return m.to != m.from
}

func (m move) isBetweenSlots() bool { return m.to.IsSlot() && m.from.IsSlot() }

// emitMove takes a move that has been settled.
func (a *Allocator) emitMove(m move) {
	if m.from == 0 {
		a.emitRemake(m)
		return
	}
	if m.isBetweenSlots() {
		a.emitMove(move{value: m.value, to: mir.Scratch, from: m.from})
		m.from = mir.Scratch
	}
	if m.to.IsSlot() {
		a.stats.Spills++
	} else if m.from.IsSlot() {
		a.stats.Reloads++
	}
	in := a.nextInstruction()
	in.Op = mir.Move
	in.Size = uint8(a.f.Types[m.value].Size())
	in.Dst = mir.Operand{V: m.value, Loc: m.to}
	in.Src[mir.A] = mir.Operand{V: m.value, Loc: m.from}
}

func (a *Allocator) emitRemake(m move) {
	in := a.nextInstruction()
	*in = *a.values[m.value].remake
	in.Dst.Loc = m.to
	if m.to.IsSlot() && in.Op != mir.Undef {
		a.stats.Spills++
	}
}

// emitParallel performs the pending moves as if all read before any wrote.
func (a *Allocator) emitParallel() {
	todo := a.pending
	a.pending = a.pending[:0]
	if len(todo) > manyMoves {
		todo = a.emitIndependent(todo)
	}
	for len(todo) > 0 {
		ready := 0
		for ready < len(todo) && isRead(todo[ready].to, todo) {
			ready++
		}
		if ready < len(todo) {
			a.emitMove(todo[ready])
			// The moves before it close the gap: there are seldom any.
			for ; ready > 0; ready-- {
				todo[ready] = todo[ready-1]
			}
			todo = todo[1:]
			continue
		}
		// Only cycles are left, and each is finished before the next is broken.
		aside := mir.Scratch
		if slices.ContainsFunc(todo, func(m move) bool { return m.isBetweenSlots() || m.from == 0 }) {
			aside = a.freshSlot()
		}
		first := slices.IndexFunc(todo, func(m move) bool { return m.from != 0 })
		a.emitMove(move{value: todo[first].value, to: aside, from: todo[first].from})
		todo[first].from = aside
	}
}

func isRead(place mir.Loc, moves []move) bool {
	for i := range moves {
		if moves[i].from == place {
			return true
		}
	}
	return false
}

// manyMoves is where a search through all the moves, for each of them, starts to cost.
const manyMoves = 32

// emitIndependent emits the moves whose targets no move reads, and returns the rest.
func (a *Allocator) emitIndependent(moves []move) []move {
	read := map[mir.Loc]bool{}
	for _, m := range moves {
		read[m.from] = true
	}
	return slices.DeleteFunc(moves, func(m move) bool {
		if !read[m.to] {
			a.emitMove(m)
		}
		return !read[m.to]
	})
}
