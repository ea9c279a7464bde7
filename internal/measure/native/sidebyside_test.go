package native_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ehlab/internal/base/child"
	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native"
)

// busy spins until the wall clock has gone on by 200 ms, and prints when it began and ended.
const busy = `
func @main() {
  %start = call @rt.now()
  jump wait
wait:
  %now = call @rt.now()
  %taken = sub i64 %now, %start
  %early = cmp lt %taken, 200000000
  branch %early, wait, done
done:
  call @print(%start)
  call @print(%now)
  return
}`

// On one core, the programs' own times cannot add up to more than the time that passed. They would if
// any read the wall clock, or ran on another core.
func TestProgramsSideBySideShareOneCoreAndTimeOnlyTheirOwnTurns(t *testing.T) {
	build := compile(t, irtest.Load(t, busy))
	runner := native.Runner{Scratch: t.TempDir(), Limits: child.Limits{Time: time.Minute, OutputBytes: 100}}
	runs := must(runner.RunSideBySide(t.Context(), native.Cores()[0], []native.Entry{{build, 1}, {build, 2}, {build, 3}}))(t)

	var own time.Duration
	var clocks []int
	for _, run := range runs {
		if run.Ending != child.Exited || run.Elapsed <= 0 {
			t.Fatalf("got %+v", run)
		}
		own += run.Elapsed
		for _, field := range strings.Fields(run.Stdout) {
			clocks = append(clocks, must(strconv.Atoi(field))(t))
		}
	}
	passed := time.Duration(slices.Max(clocks) - slices.Min(clocks))
	if len(clocks) != 6 || own > passed+passed/4 {
		t.Errorf("the programs took %v of their own in %v, with the clock at %v", own, passed, clocks)
	}
}

// Linking and starting so many takes longer than the limit, and the first must wait for the last.
func TestTheWaitForTheOthersDoesNotCountAgainstTheTimeLimit(t *testing.T) {
	build := compile(t, irtest.Load(t, "func @main() {\n  return\n}"))
	runner := native.Runner{Scratch: t.TempDir(), Limits: child.Limits{Time: 150 * time.Millisecond, OutputBytes: 100}}
	entries := slices.Repeat([]native.Entry{{build, 1}}, 200)
	for _, run := range must(runner.RunSideBySide(t.Context(), native.Cores()[0], entries))(t) {
		require.Equal(t, child.Exited, run.Ending, run.Detail)
	}
}
