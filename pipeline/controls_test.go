package pipeline_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"ehlab/internal/base/child"
	"ehlab/internal/measure/native"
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
	if !pipeline.CanRunNative {
		t.Skip("native code needs linux/amd64")
	}
	program, err := pipeline.LoadText("waiting.ehir", []byte(waiting))
	if err != nil {
		t.Fatal(err)
	}
	options := pipeline.Options{Encoding: reprs.All()[0]}
	build, err := program.AssembleSlowed(options, 0.5, func(f *ir.Func) (*pipeline.Func, error) { return program.CompileFunc(f, options) })
	if err != nil {
		t.Fatal(err)
	}
	runner := native.Runner{Scratch: t.TempDir(), Limits: child.Limits{Time: time.Minute, OutputBytes: 100}}
	run, err := runner.Run(t.Context(), build, 1)
	if err != nil {
		t.Fatal(err)
	}
	own, err := strconv.Atoi(strings.TrimSpace(run.Stdout))
	if err != nil || run.Status != 3 || run.Instructions != 1 || run.Elapsed < time.Duration(own)*3/2 {
		t.Errorf("got %+v (%v)", run, err)
	}
}
