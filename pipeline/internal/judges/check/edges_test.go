package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/backend/regalloc"
	"ehlab/pipeline/internal/judges/check"
	"ehlab/reprs/unwindedge"
)

// In twoSites the catch gets $seen by a phi: %a if the first division throws, and its result if the
// second does.
const twoSites = `func @f(%a i64, %b i64, %which i32) i64 {
  local $seen i64
  set $seen, %a
  guard try, catch caught
try:
  %first = div i64 %a, %b
  set $seen, %first
  %second = div i64 %b, %first
  set $seen, %second
  leave done
caught:
  %seen = get $seen
  call @print(%seen)
  leave done
done:
  switch %which, zero, one, two
zero:
  return 0
one:
  return 1
two:
  %result = get $seen
  return %result
}`

func padWithPhi(t *testing.T, f *mir.Func) *mir.Block {
	t.Helper()
	return find(t, f, func(p place) bool { return p.inst().Op == mir.Pad && len(p.block.Phis) == 1 }).block
}

// endOfUnwindEdge is the jump that ends the copies on the unwind edge of the first division.
func endOfUnwindEdge(t *testing.T, f *mir.Func) place {
	t.Helper()
	site := findOp(t, f, mir.Div).block
	if !site.Landing.OnUnwindEdge {
		t.Fatalf("the unwind edge has no block of its own:\n%v", f)
	}
	return place{site.Landing, len(site.Landing.Insts) - 1}
}

var edgeCorruptions = map[string]func(*testing.T, *mir.Func){
	"the phi's place is overwritten on one unwind edge": func(t *testing.T, f *mir.Func) {
		endOfUnwindEdge(t, f).insertBefore(scribble(padWithPhi(t, f).Phis[0].Dst.Loc))
	},
	"the phi's arguments are swapped": func(t *testing.T, f *mir.Func) {
		args := padWithPhi(t, f).Phis[0].Args
		args[0], args[1] = args[1], args[0]
	},
	"the result of the division is used on its own unwind edge": func(t *testing.T, f *mir.Func) {
		result := findOp(t, f, mir.Div).inst().Dst
		edge := endOfUnwindEdge(t, f).block
		place{edge, 0}.insertBefore(mir.Inst{Op: mir.Test, Src: [4]mir.Operand{result}})
	},
	"the pad trusts a caller-saved register that was filled before the throw": func(t *testing.T, f *mir.Func) {
		division := findOp(t, f, mir.Div)
		copied := mir.Operand{V: division.inst().Src[mir.A].V, Loc: mir.R11}
		division.insertBefore(mir.Inst{Op: mir.Move, Size: 8, Dst: copied, Src: [4]mir.Operand{division.inst().Src[mir.A]}})
		f.Used |= mir.R11.Set()
		place{padWithPhi(t, f), 0}.insertBefore(mir.Inst{Op: mir.Test, Src: [4]mir.Operand{copied}})
	},
	"a switch reads another register": func(t *testing.T, f *mir.Func) {
		findOp(t, f, mir.Switch).inst().Src[mir.A].Loc = mir.R11
	},
	"a return's operand is overwritten": func(t *testing.T, f *mir.Func) {
		findOp(t, f, mir.Return).insertBefore(scribble(mir.RAX))
	},
}

func TestCorruptedEdgesAndTerminatorsAreRejected(t *testing.T) {
	for name, corrupt := range edgeCorruptions {
		t.Run(name, func(t *testing.T) {
			f := allocate(t, twoSites, unwindedge.Encoding{}, regalloc.Options{})
			require.NoError(t, check.Allocation(f))
			corrupt(t, f)
			assert.ErrorContains(t, check.Allocation(f), "does not hold", f)
		})
	}
}
