package experiment

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ehlab/internal/base/child"
	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// An oracle knows what one workload must do.
type oracle struct {
	output string
	status int
	// clocked marks a program that reads the clock. Its numbers cannot be checked, only the text around them.
	clocked bool
}

// failures gives the status of each ending but an exit.
var failures = map[child.Ending]results.Status{child.Crashed: results.Crash, child.TimedOut: results.Timeout, child.Flooded: results.Flood}

var number = regexp.MustCompile(`-?[0-9][0-9.,]*`)

// judge holds a run against the oracle.
func (o oracle) judge(run child.Result) (results.Status, string) {
	if status, failed := failures[run.Ending]; failed {
		return status, run.Detail
	}
	want, got := strings.Split(o.output, "\n"), strings.Split(run.Stdout, "\n")
	for i := range max(len(want), len(got)) {
		if a, b := line(want, i), line(got, i); a != b && (!o.clocked || number.ReplaceAllString(a, "0") != number.ReplaceAllString(b, "0")) {
			return results.Wrong, fmt.Sprintf("line %d of the output is %.200q, but should be %.200q", i+1, b, a)
		}
	}
	if run.Status != o.status {
		return results.Wrong, fmt.Sprintf("the exit status is %d, but should be %d", run.Status, o.status)
	}
	return results.OK, ""
}

// line treats a missing line as empty, and CRLF as LF: editors do both to a recorded output.
func line(lines []string, i int) string {
	if i >= len(lines) {
		return ""
	}
	return strings.TrimSuffix(lines[i], "\r")
}

// consult finds out what a workload must do. It trusts an embedded one's recorded output. For a user's
// it asks the interpreter, so that a program at fault is told from an encoding at fault.
func (e *Experiment) consult(ctx context.Context, s *subject) error {
	if s.File == "" {
		s.oracle = oracle{output: *s.Recorded}
		return nil
	}
	run, clocked, err := e.interpret(ctx, s.Program)
	judge := "the interpreter"
	if err == nil && run.Ending == child.TimedOut && pipeline.CanRunNative {
		judge = "a build with no optimization"
		run, err = e.runUnoptimized(ctx, s.Program)
	}
	if err != nil {
		return err
	}
	s.oracle = oracle{run.Stdout, run.Status, clocked}
	if status, failed := failures[run.Ending]; failed {
		s.breakDown(status, fmt.Sprintf("in %s: %s", judge, run.Detail))
		return nil
	}
	if s.Recorded != nil {
		if status, detail := (oracle{*s.Recorded, run.Status, clocked}).judge(run); status != results.OK {
			s.breakDown(status, fmt.Sprintf("%s disagrees with the .out file: %s", judge, detail))
			return nil
		}
	} else if judge != "the interpreter" {
		s.note("%s is too slow for the interpreter, so its output is checked against %s.", s.Name, judge)
	}
	if clocked {
		s.note("%s reads the clock, so the numbers in its output are not checked.", s.Name)
	}
	if run.Status != 0 {
		s.note("%s exits with status %d, also in %s.", s.Name, run.Status, judge)
	}
	return nil
}

// interpret runs a program within the limits, and tells whether it read the clock.
func (e *Experiment) interpret(ctx context.Context, program *pipeline.Program) (run child.Result, clocked bool, err error) {
	limits := e.runner.Limits
	limited, stop := context.WithTimeout(ctx, limits.Time)
	defer stop()
	stdout, stderr := child.NewOutput(limits.OutputBytes, stop), child.NewOutput(limits.OutputBytes, stop)
	options := pipeline.InterpretOptions{Stdout: stdout, Stderr: stderr}
	if readers := clockReaders(program.Module()); len(readers) > 0 {
		options.Visit = func(b *ir.Block) { clocked = clocked || slices.Contains(readers, b) }
	}
	run.Status, err = program.Interpret(limited, options)
	switch run.Stdout = stdout.String(); {
	case stdout.Flooded() || stderr.Flooded():
		run.Ending, run.Detail = child.Flooded, limits.FloodDetail()
	case errors.Is(err, context.DeadlineExceeded):
		run.Ending, run.Detail = child.TimedOut, limits.TimeDetail()
	case err != nil:
		run.Ending, run.Detail = child.Crashed, err.Error()
	}
	return run, clocked, ctx.Err()
}

// clockReaders lists the blocks that call the host's clock.
func clockReaders(m *ir.Module) (blocks []*ir.Block) {
	for _, f := range m.Flatten().Funcs {
		for _, b := range f.Blocks {
			if slices.ContainsFunc(b.Values, func(v *ir.Value) bool { return v.Sym != nil && v.Sym.SymbolName() == "rt.now" }) {
				blocks = append(blocks, b)
			}
		}
	}
	return blocks
}

func (e *Experiment) runUnoptimized(ctx context.Context, program *pipeline.Program) (child.Result, error) {
	build, err := program.Compile(pipeline.Options{Encoding: e.encodings[0], Skip: pipeline.OptionalPasses()})
	if err != nil {
		return child.Result{Ending: child.Crashed, Detail: err.Error()}, nil
	}
	run, err := e.runner.Run(ctx, build, 0)
	return run.Result, err
}
