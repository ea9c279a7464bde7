package regalloc

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/backend/mirtest"
	"ehlab/pipeline/internal/judges/check"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

var modes = map[string]Options{
	"":              {},
	"whole-ranges":  {WholeRanges: true},
	"inexact-paths": {InexactPaths: true},
	"clobbers":      {UnwinderClobbers: true},
	"few-registers": {Registers: MinRegisters},
}

// allocateChecked fails the test unless the checker proves the allocation right.
func allocateChecked(t *testing.T, a *Allocator, f *ir.Func, e eh.Encoding, mode string) *mir.Func {
	t.Helper()
	options, known := modes[mode]
	if !known {
		t.Fatalf("the allocator has no mode %q", mode)
	}
	machine, ledger := mirtest.Select(f, e)
	a.Allocate(machine, ledger, options)
	require.NoError(t, check.Allocation(machine), "%s, mode %q", e.Name(), mode)
	return machine
}

// One allocator serves all the cases, as it does all the functions of a program.
func TestAllocation(t *testing.T) {
	var a Allocator
	mirtest.Run(t, reprs.All(), func(t *testing.T, f *ir.Func, e eh.Encoding, mode string) *mir.Func {
		return allocateChecked(t, &a, f, e, mode)
	})
}

// steps are the pieces of a long function. Each goes from its own label to the next, and # is its number.
var steps = map[string]string{
	"branches": `%c# = load i32 %p
		branch %c#, side#, NEXT
	side#:
		call @print(#)
		jump NEXT`,
	"loops": `jump head#
	head#:
		call @print(#)
		%c# = load i32 %p
		branch %c#, head#, NEXT`,
	"catches": `guard try#, catch caught#
	try#:
		call @print(#)
		leave NEXT
	caught#:
		call @print(0)
		leave NEXT`,
	"filters": `guard try#, filter ask# caught#
	try#:
		call @print(#)
		leave NEXT
	ask#:
		%verdict# = load i32 %p
		resume %verdict#
	caught#:
		leave NEXT`,
	"finallys": `guard try#, finally cleanup#
	try#:
		call @print(#)
		leave NEXT
	cleanup#:
		call @print(0)
		resume`,
}

// longFunction has more values than registers. Half are born before n steps and half in their
// middle, and all are used after the last.
func longFunction(step string, n int) string {
	const values = 24
	var text strings.Builder
	define := func(from, to int) {
		for v := from; v < to; v++ {
			fmt.Fprintf(&text, "%%v%d = load %s %%p+%d\n", v, typeOfValue(v), 8*v)
		}
	}
	text.WriteString("func @f(%p ptr) {\n")
	define(0, values/2)
	text.WriteString("jump step0\n")
	for i := range n {
		fmt.Fprintf(&text, "step%d:\n", i)
		if i == n/2 {
			define(values/2, values)
		}
		numbered := strings.NewReplacer("#", fmt.Sprint(i), "NEXT", fmt.Sprint("step", i+1))
		text.WriteString(numbered.Replace(step) + "\n")
	}
	fmt.Fprintf(&text, "step%d:\n", n)
	for v := range values {
		fmt.Fprintf(&text, "store %s %%p+%d, %%v%d\n", typeOfValue(v), 8*v+8, v)
	}
	return text.String() + "return\n}"
}

func typeOfValue(v int) ir.Type {
	if v%3 == 0 {
		return ir.F64
	}
	return ir.I64
}

// enteredFromAZone finds a block by which a value would walk back into a zone, instead of skipping it.
// A zone of twice the least length had no better end.
func enteredFromAZone(a *Allocator) *mir.Block {
	for _, b := range a.order {
		for _, pred := range b.Preds {
			if z := a.info(pred).zone; z != nil && a.info(b).index > z.to && z.to-z.from < 2*zoneLength {
				return b
			}
		}
	}
	return nil
}

// Liveness steps over a zone without looking inside. The checker has no such shortcut.
func TestValuesSurviveZones(t *testing.T) {
	for name, step := range steps {
		t.Run(name, func(t *testing.T) {
			blocksPerStep := 1 + strings.Count(step, ":")
			text := longFunction(step, 5*zoneLength/blocksPerStep)
			f := mirtest.Parse(t, text, "f")
			for _, e := range reprs.All() {
				for mode := range modes {
					var a Allocator
					allocateChecked(t, &a, f.Clone(), e, mode)
					if len(a.zones) < 2 {
						t.Errorf("%s: %d zones in %d blocks", e.Name(), len(a.zones), len(a.order))
					}
					if b := enteredFromAZone(&a); b != nil {
						t.Errorf("%s: block %d is entered from a zone that ended before it", e.Name(), b.ID)
					}
				}
			}
		})
	}
}

// A value that is live after a zone is taken to be live in all of it, which differs from the plain walk
// only in blocks that never come to the zone's end, as a resume may not.
func TestZonesAgreeWithThePlainWalk(t *testing.T) {
	for name, step := range steps {
		blocksPerStep := 1 + strings.Count(step, ":")
		f := mirtest.Parse(t, longFunction(step, 5*zoneLength/blocksPerStep), "f")
		for _, e := range reprs.All() {
			var zoned Allocator
			plain := Allocator{liveness: liveness{neverZones: true}}
			for _, a := range []*Allocator{&zoned, &plain} {
				m, ledger := mirtest.Select(f.Clone(), e)
				a.Allocate(m, ledger, Options{})
			}
			for r := range plain.values {
				got, want := zoned.values[r].live, plain.values[r].live
				if !slices.Equal(normalize(slices.Concat(got, want)), normalize(got)) {
					t.Fatalf("%s, %s: with zones v%d is live in %v, which misses some of %v", name, e.Name(), r, got, want)
				}
				if !strings.Contains(step, "resume") && !slices.Equal(normalize(got), normalize(want)) {
					t.Fatalf("%s, %s: with zones v%d is live in %v, and without in %v", name, e.Name(), r, got, want)
				}
			}
		}
	}
}
