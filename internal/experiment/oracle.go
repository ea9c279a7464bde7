package experiment

import (
	"bytes"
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
	"ehlab/reprs"
)

// An oracle knows what one workload must do.
type oracle struct {
	output string
	status int
	// clocked marks a program that reads the clock. Its numbers cannot be checked, only the text around them.
	clocked bool
	// interpreted marks an output that the interpreter gave.
	interpreted bool
}

// failures gives the status of each ending but an exit.
var failures = map[child.Ending]results.Status{
	child.Crashed:       results.Crash,
	child.TimedOut:      results.Timeout,
	child.Flooded:       results.Flood,
	child.OutOfMemory:   results.Memory,
	child.StackOverflow: results.Memory,
}

var number = regexp.MustCompile(`-?[0-9][0-9.,]*`)

// judge holds a run against the oracle.
func (o oracle) judge(run child.Result) (results.Status, string) {
	if status, failed := failures[run.Ending]; failed {
		return status, run.Detail
	}
	want, got := strings.Split(pipeline.WithoutTraces(o.output), "\n"), strings.Split(pipeline.WithoutTraces(run.Stdout), "\n")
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

// stubMessage is how a program ends when it reaches a member of a library that could not be imported.
var stubMessage = regexp.MustCompile(`what the lab's runtime lacks: .*`)

// consult finds out what a workload must do. It trusts an embedded one's recorded output. For a user's
// it asks the interpreter, so that a program at fault is told from an encoding at fault.
func (s *subject) consult(ctx context.Context) error {
	if s.File == "" {
		s.oracle = oracle{output: *s.Recorded}
		return nil
	}
	run, clocked, err := s.interpret(ctx, 0)
	if err != nil {
		return err
	}
	judge := "the interpreter"
	// The interpreter is slower than native code, and its frames and objects have other sizes.
	gaveUp := run.Ending == child.TimedOut || failures[run.Ending] == results.Memory
	if gaveUp && pipeline.CanRunNative {
		judge = "a build with no optimization"
		runs, err := s.runUnoptimized(ctx, 2)
		if err != nil {
			return err
		}
		run = runs[0]
		differs := runs[len(runs)-1].Stdout != run.Stdout
		clocked = clocked || differs && len(clockReaders(s.Program.Module())) > 0
	}
	s.oracle = oracle{output: run.Stdout, status: run.Status, clocked: clocked, interpreted: !gaveUp}
	if status, failed := failures[run.Ending]; failed {
		s.breakDown(status, fmt.Sprintf("in %s: %s", judge, run.Detail))
		return nil
	}
	if gap := stubMessage.FindString(run.Stderr); gap != "" && run.Status != 0 {
		s.breakDown(results.Crash, fmt.Sprintf("in %s: it reaches %s", judge, gap))
		return nil
	}
	if s.Recorded != nil {
		recorded := oracle{output: *s.Recorded, status: run.Status, clocked: clocked}
		if status, detail := recorded.judge(run); status != results.OK {
			s.breakDown(status, fmt.Sprintf("%s disagrees with the .out file: %s", judge, detail))
			return nil
		}
	} else if gaveUp {
		s.note("%s is too slow or too large for the interpreter, so its output is checked against %s.", s.Name, judge)
	}
	if clocked {
		s.note("%s reads the clock, so the numbers in its output are not checked.", s.Name)
	}
	if run.Status != 0 {
		s.note("%s exits with status %d, also in %s.", s.Name, run.Status, judge)
	}
	return nil
}

// interpret runs the program within the limits, and tells whether it read the clock.
func (s *subject) interpret(ctx context.Context, padding int) (run child.Result, clocked bool, err error) {
	limits := s.runner.Limits
	limited, stop := context.WithTimeout(ctx, limits.Time)
	defer stop()
	stdout, stderr := child.NewOutput(limits.OutputBytes, stop), child.NewOutput(limits.OutputBytes, stop)
	options := pipeline.InterpretOptions{
		Args: s.Args, Stdin: bytes.NewReader(s.Stdin), Dir: s.Dir, Stdout: stdout, Stderr: stderr,
		HeapLimit: s.runner.HeapLimit, Padding: padding,
	}
	if readers := clockReaders(s.Program.Module()); len(readers) > 0 {
		options.Visit = func(b *ir.Block) { clocked = clocked || slices.Contains(readers, b) }
	}
	run.Status, err = s.Program.Interpret(limited, options)
	run.Stdout, run.Stderr = stdout.String(), stderr.String()
	switch {
	case stdout.Flooded() || stderr.Flooded():
		run.Ending, run.Detail = child.Flooded, limits.FloodDetail()
	case errors.Is(err, context.DeadlineExceeded):
		run.Ending, run.Detail = child.TimedOut, limits.TimeDetail()
	case errors.Is(err, pipeline.ErrOutOfMemory):
		run.Ending, run.Detail = child.OutOfMemory, err.Error()
	case errors.Is(err, pipeline.ErrStackOverflow):
		run.Ending, run.Detail = child.StackOverflow, err.Error()
	case err != nil:
		run.Ending, run.Detail = child.Crashed, err.Error()
	}
	return run, clocked, ctx.Err()
}

func readsClock(v *ir.Value) bool {
	return v.Sym != nil && (v.Sym.SymbolName() == "rt.now" || v.Sym.SymbolName() == "rt.calendar")
}

// clockReaders lists the blocks that call one of the host's clocks.
func clockReaders(m *ir.Module) (blocks []*ir.Block) {
	for _, f := range m.Flatten().Funcs {
		for _, b := range f.Blocks {
			if slices.ContainsFunc(b.Values, readsClock) {
				blocks = append(blocks, b)
			}
		}
	}
	return blocks
}

// runUnoptimized runs the reference that stands in for the interpreter, in so many layouts, or until it
// does not exit. Its encoding is a built-in one, so that a plug-in is never its own judge.
func (s *subject) runUnoptimized(ctx context.Context, layouts uint64) ([]child.Result, error) {
	build, err := s.Program.Compile(pipeline.Options{Encoding: reprs.All()[0], Skip: pipeline.OptionalPasses()})
	if err != nil {
		return []child.Result{{Ending: child.Crashed, Detail: headline(err)}}, nil
	}
	var runs []child.Result
	for layout := range layouts {
		run, err := s.runner.Run(ctx, build, layout)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run.Result)
		if run.Ending != child.Exited {
			break
		}
	}
	return runs, nil
}
