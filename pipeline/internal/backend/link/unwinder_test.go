package link_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/amd64"

	linker "ehlab/pipeline/internal/backend/link"
	"ehlab/pipeline/internal/backend/mirtest"
	"ehlab/pipeline/internal/backend/regalloc"
	"ehlab/pipeline/internal/judges/check"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// keptAcrossAThrow reads %kept so often that it gets a callee-saved register.
const keptAcrossAThrow = `
func @quotient(%x i64, %y i64) i64 {
  %q = div i64 %x, %y
  return %q
}
func @main() {
  %kept = call @quotient(42, 2)
  guard try, catch caught
try:
  call @quotient(%kept, 1)
  call @quotient(%kept, 3)
  call @quotient(%kept, 7)
  call @quotient(%kept, 0)
  leave done
caught:
  call @print(%kept)
  leave done
done:
  return
}`

// runWithUnwinder allocates for one unwinder, and then checks and runs the code with another.
func runWithUnwinder(t *testing.T, e eh.Encoding, allocatorKnows, clobbers bool) (output string, complaint error) {
	t.Helper()
	program := irtest.Load(t, keptAcrossAThrow)
	image, err := linker.Gather(program.Module(), amd64.Stubs(false), func(f *ir.Func) (*amd64.Object, error) {
		machine, ledger := mirtest.Select(new(ir.Arena).Clone(f), e)
		new(regalloc.Allocator).Allocate(machine, ledger, regalloc.Options{UnwinderClobbers: allocatorKnows})
		machine.UnwinderClobbers = clobbers
		if f.Name == ir.MainFunc {
			complaint = check.Allocation(machine)
		}
		return new(amd64.Emitter).Emit(machine, false), nil
	})
	require.NoError(t, err)
	executable, err := image.Link(linker.Options{HeapLimit: pipeline.DefaultHeapLimit})
	require.NoError(t, err)
	path, err := native.WriteTemp(t.TempDir(), executable)
	require.NoError(t, err)
	got := nativetest.Execute(t, path)
	require.Zero(t, got.Status)
	return got.Stdout, complaint
}

func TestAClobberingUnwinderLeavesNoRegister(t *testing.T) {
	for _, e := range reprs.All() {
		for _, c := range []struct{ allocatorKnows, clobbers bool }{{false, false}, {false, true}, {true, true}} {
			output, complaint := runWithUnwinder(t, e, c.allocatorKnows, c.clobbers)
			if right := c.allocatorKnows == c.clobbers; (output == "21\n") != right || (complaint == nil) != right {
				t.Errorf("%s with %+v prints %q, and the checker says: %v", e.Name(), c, output, complaint)
			}
		}
	}
}
