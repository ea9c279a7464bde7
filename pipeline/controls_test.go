package pipeline_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// waiting spins for 5 ms, and prints how many nanoseconds that really took.
const waiting = `
func @main() i32 {
  %start = call @rt.now()
  jump wait
wait:
  %now = call @rt.now()
  %taken = sub i64 %now, %start
  %early = cmp lt %taken, 5000000
  branch %early, wait, done
done:
  call @print(%taken)
  return 3
}`

func TestASlowedProgramDoesTheSameAndTakesLonger(t *testing.T) {
	program := irtest.Load(t, waiting)
	options := pipeline.Options{Encoding: reprs.All()[0]}
	build, err := program.AssembleSlowed(options, 0.5, func(f *ir.Func) (*pipeline.Func, error) { return program.CompileFunc(f, options) })
	require.NoError(t, err)
	run := nativetest.Run(t, native.Runner{}, build, 1)
	own, err := strconv.Atoi(strings.TrimSpace(run.Stdout))
	if err != nil || run.Status != 3 || run.Instructions != 1 || run.Elapsed < time.Duration(own)*3/2 {
		t.Errorf("got %+v (%v)", run, err)
	}
}
