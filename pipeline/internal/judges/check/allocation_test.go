package check_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/backend/mirtest"
	"ehlab/pipeline/internal/backend/regalloc"
	"ehlab/pipeline/internal/judges/check"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// allocate compiles a function with no optimization but promotion, so that its regions stay.
func allocate(t *testing.T, text string, e eh.Encoding, o regalloc.Options, without ...eh.Safeguard) *mir.Func {
	t.Helper()
	m, ledger := mirtest.Select(irtest.Parse(t, text).Funcs[0], e, without...)
	new(regalloc.Allocator).Allocate(m, ledger, o)
	return m
}

// subject has a value for each path of the true flow: %kept is read in the filter, the catch and
// the finally, and %first and %second each cross the finally on the way to one continuation.
const subject = `func @f(%p i64, %which i32) i64 {
  local $result i64
  local $i i64
  %kept = mul i64 %p, %p
  guard outer, filter ask caught
outer:
  guard loop, finally cleanup
loop:
  %i = get $i
  %next = add i64 %i, %p
  set $i, %next
  call @print(%next)
  %more = cmp lt %next, 100
  branch %more, loop, choose
choose:
  branch %which, one, two
one:
  %first = div i64 %next, %p
  set $result, %first
  leave afterOne
two:
  %second = sub i64 %next, %kept
  set $result, %second
  leave afterTwo
cleanup:
  call @print(%kept)
  resume
afterOne:
  leave done
afterTwo:
  %again = get $result
  call @print(%again)
  leave done
ask:
  %verdict = cmp gt %kept, 5
  resume %verdict
caught:
  set $result, %kept
  leave done
done:
  %result = get $result
  return %result
}`

// place is an instruction and its block.
type place struct {
	block *mir.Block
	index int
}

func (p place) inst() *mir.Inst { return &p.block.Insts[p.index] }

func (p place) in(kind ir.ScopeKind) bool { return p.block.Scope != nil && p.block.Scope.Kind == kind }

func (p place) insertBefore(in mir.Inst) {
	p.block.Insts = slices.Insert(slices.Clone(p.block.Insts), p.index, in)
}

func (p place) remove() {
	p.block.Insts = slices.Delete(slices.Clone(p.block.Insts), p.index, p.index+1)
}

func find(t *testing.T, f *mir.Func, holds func(place) bool) place {
	t.Helper()
	for _, b := range f.Blocks {
		for i := range b.Insts {
			if p := (place{b, i}); holds(p) {
				return p
			}
		}
	}
	t.Fatalf("nothing to corrupt in:\n%v", f)
	return place{}
}

func findOp(t *testing.T, f *mir.Func, op mir.Op) place {
	t.Helper()
	return find(t, f, func(p place) bool { return p.inst().Op == op })
}

// scribble is a move that destroys what l holds.
func scribble(l mir.Loc) mir.Inst {
	return mir.Inst{Op: mir.Move, Size: 8, Dst: mir.Operand{V: 1, Loc: l}, Src: [4]mir.Operand{{V: 1, Loc: mir.Scratch}}}
}

// reloadIn finds where a handler takes a value from its home slot.
func reloadIn(t *testing.T, f *mir.Func, kind ir.ScopeKind) (place, mir.Loc) {
	t.Helper()
	p := find(t, f, func(p place) bool { return p.in(kind) && p.inst().Src[mir.A].Loc.IsSlot() })
	return p, p.inst().Src[mir.A].Loc
}

var corruptions = map[string]struct {
	corrupt func(*testing.T, *mir.Func)
	want    string
}{
	"a use reads another register": {func(t *testing.T, f *mir.Func) {
		findOp(t, f, mir.Sub).inst().Src[mir.A].Loc = mir.R11
	}, "r11 does not hold"},
	"a value lives across a call in a register that calls destroy": {func(t *testing.T, f *mir.Func) {
		call := find(t, f, func(p place) bool { return p.inst().Op == mir.Call && p.in(ir.ScopeTry) })
		arg := f.ArgsOf(call.inst())[0]
		place{call.block, call.index + 1}.insertBefore(mir.Inst{Op: mir.Test, Src: [4]mir.Operand{arg}})
	}, "rdi does not hold"},
	"the loop's phi is lost on the back edge": {func(t *testing.T, f *mir.Func) {
		head := find(t, f, func(p place) bool { return len(p.block.Phis) > 0 && p.in(ir.ScopeTry) }).block
		latch := slices.MaxFunc(head.Preds, func(a, b *mir.Block) int { return int(a.ID - b.ID) })
		place{latch, len(latch.Insts) - 1}.insertBefore(scribble(head.Phis[0].Dst.Loc))
	}, "does not hold"},
	"the catch trusts a register": {func(t *testing.T, f *mir.Func) {
		reload, _ := reloadIn(t, f, ir.ScopeCatch)
		reload.remove()
	}, "does not hold"},
	"the home is never stored": {func(t *testing.T, f *mir.Func) {
		_, home := reloadIn(t, f, ir.ScopeCatch)
		find(t, f, func(p place) bool { return p.inst().Dst.Loc == home }).remove()
	}, "does not hold"},
	"the home is reused around a division that may fault": {func(t *testing.T, f *mir.Func) {
		_, home := reloadIn(t, f, ir.ScopeCatch)
		division := findOp(t, f, mir.Div)
		borrow(f, division, home)
	}, "does not hold"},
	"the filter overwrites what its catch needs": {func(t *testing.T, f *mir.Func) {
		_, home := reloadIn(t, f, ir.ScopeCatch)
		findOp(t, f, mir.EndFilter).insertBefore(scribble(home))
	}, "does not hold"},
	"unwinding overwrites what the catch needs": {func(t *testing.T, f *mir.Func) {
		_, home := reloadIn(t, f, ir.ScopeCatch)
		findOp(t, f, mir.Unwind).insertBefore(scribble(home))
	}, "does not hold"},
	"the finally overwrites what a continuation needs": {func(t *testing.T, f *mir.Func) {
		end := findOp(t, f, mir.Dispatch)
		for _, l := range mir.SaveOrder[1:f.SavedCount()] {
			end.insertBefore(scribble(l))
		}
		for _, l := range mir.IntArgRegs {
			end.insertBefore(scribble(l))
		}
		end.insertBefore(scribble(mir.RAX))
	}, "does not hold"},
	"two leaves swap their numbers": {func(_ *testing.T, f *mir.Func) {
		for _, r := range f.Regions {
			if len(r.Leaves) == 2 {
				a, b := r.Leaves[0].Term(), r.Leaves[1].Term()
				a.Imm, b.Imm = b.Imm, a.Imm
			}
		}
	}, "does not dispatch to its continuation"},
	"a saved register is not saved": {func(_ *testing.T, f *mir.Func) { f.Used = 0 }, "does not save"},
	"a slot is outside the frame":   {func(_ *testing.T, f *mir.Func) { f.Slots = 0 }, "outside the frame"},
	"the frame pointer is allocated": {func(t *testing.T, f *mir.Func) {
		findOp(t, f, mir.Return).insertBefore(scribble(mir.RBP))
	}, "is reserved"},
	"a result overwrites an operand that is read late": {func(t *testing.T, f *mir.Func) {
		sub := findOp(t, f, mir.Sub).inst()
		sub.Dst.Loc = sub.Src[mir.B].Loc
	}, "before it reads"},
}

// borrow puts junk in a slot for the length of one instruction, so that only an exception sees it.
func borrow(f *mir.Func, p place, slot mir.Loc) {
	aside := mir.Slot(f.Slots)
	f.Slots++
	move := func(to, from mir.Loc) mir.Inst {
		return mir.Inst{Op: mir.Move, Size: 8, Dst: mir.Operand{V: 1, Loc: to}, Src: [4]mir.Operand{{V: 1, Loc: from}}}
	}
	place{p.block, p.index + 1}.insertBefore(move(slot, aside))
	p.insertBefore(scribble(slot))
	p.insertBefore(move(aside, slot))
}

func TestCorruptedAllocationsAreRejected(t *testing.T) {
	for _, e := range reprs.All() {
		require.NoError(t, check.Allocation(allocate(t, subject, e, regalloc.Options{})), e.Name())
		for name, c := range corruptions {
			t.Run(e.Name()+"/"+name, func(t *testing.T) {
				f := allocate(t, subject, e, regalloc.Options{})
				if f.Slots == 0 {
					f = allocate(t, subject, e, regalloc.Options{Registers: regalloc.MinRegisters})
				}
				c.corrupt(t, f)
				assert.ErrorContains(t, check.Allocation(f), c.want, f)
			})
		}
	}
}

// The checker is exact as well as strict: no path reads the junk.
func TestBorrowingASlotWhereNothingThrowsIsAccepted(t *testing.T) {
	f := allocate(t, subject, reprs.All()[0], regalloc.Options{})
	_, home := reloadIn(t, f, ir.ScopeCatch)
	borrow(f, findOp(t, f, mir.Add), home)
	assert.NoError(t, check.Allocation(f))
}

func TestAllocatorWithoutItsSafeguardIsCaught(t *testing.T) {
	const crossesACall = `func @f(%p i64) i64 {
		local $result i64
		guard try, finally cleanup
	try:
		%square = mul i64 %p, %p
		set $result, %square
		leave done
	cleanup:
		call @print(0)
		resume
	done:
		%result = get $result
		return %result
	}`
	for _, e := range reprs.All() {
		if slices.Contains(e.Safeguards(), eh.FinallyLiveness) &&
			check.Allocation(allocate(t, crossesACall, e, regalloc.Options{}, eh.FinallyLiveness)) == nil {
			t.Errorf("%s: accepted without %s", e.Name(), eh.FinallyLiveness)
		}
	}
}
