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
	"ehlab/internal/measure/cost"
	"ehlab/internal/measure/native"
	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/reprs"
)

// The references say what a user's program must do: the interpreter, and where that gives up, the plain build.
const (
	theInterpreter = "the interpreter"
	thePlainBuild  = "a build with no optimization"
)

// The host's routines that give a program something which differs from run to run.
var (
	clockRoutines = []string{"rt.now", "rt.calendar", "rt.allocated_bytes", "rt.heap_bytes"}
	traceRoutines = []string{"rt.frame_name"}
)

// routines is a set of the host's routines.
type routines map[string]bool

func (r routines) hasAny(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return r[name] })
}

// stubMessage is how a program ends when it reaches what could not be imported.
var stubMessage = regexp.MustCompile(`Process terminated\. The lab does not support (.*)\.`)

// consult finds out what a workload must do. It trusts an embedded one's recorded output. For a user's
// it asks a reference, so that a program at fault is told from an encoding at fault.
func (s *subject) consult(ctx context.Context) error {
	if s.File == "" {
		s.oracle = oracle{Output: *s.Recorded}
		return nil
	}
	run, judge, err := s.askReference(ctx)
	if err != nil {
		return err
	}
	s.changesFiles = strings.Contains(run.Stderr, pipeline.FilesChangedNotice)
	if status, failed := failures[run.Ending]; failed {
		s.breakDown(status, fmt.Sprintf("in %s: %s", judge, run.Detail))
		return nil
	}
	if gap := stubMessage.FindStringSubmatch(run.Stderr); gap != nil && run.Status != 0 {
		s.breakDown(results.Crash, fmt.Sprintf("in %s: it reaches %s, which the lab does not support", judge, gap[1]))
		return nil
	}
	if s.Recorded != nil {
		recorded := s.oracle
		recorded.Output = *s.Recorded
		if status, detail := recorded.judge(run); status != results.OK {
			s.breakDown(status, fmt.Sprintf("%s disagrees with the .out file: %s", judge, detail))
			return nil
		}
	} else if judge != theInterpreter {
		s.note("%s is too slow or too large for the interpreter, so its output is checked against %s.", s.Name, judge)
	}
	if s.oracle.Clocked {
		s.note("%s reads the clock or the collector's counts, so the numbers in its output are not checked.", s.Name)
	}
	if run.Status != 0 {
		s.note("%s exits with status %d, also in %s.", s.Name, run.Status, judge)
	}
	return nil
}

// askReference sets the oracle, and gives the run behind it.
func (s *subject) askReference(ctx context.Context) (run child.Result, judge string, err error) {
	if run, s.called, err = s.interpret(ctx, 0); err != nil {
		return run, "", err
	}
	s.oracle = oracle{Clocked: s.called.hasAny(clockRoutines), Traced: s.called.hasAny(traceRoutines), Interpreted: true}.expecting(run)
	// The interpreter is slower than native code, and its frames and objects have other sizes.
	if gaveUp := run.Ending == child.TimedOut || failures[run.Ending] == results.Memory; !gaveUp || !pipeline.CanRunNative {
		return run, theInterpreter, nil
	}
	s.called = s.namedRoutines()
	first, err := s.runPlain(ctx, s.runner, 0)
	second := first
	if err == nil && first.Ending == child.Exited {
		second, err = s.runPlain(ctx, s.runner, 1)
	}
	clocked := s.oracle.Clocked || second.Stdout != first.Stdout && s.called.hasAny(clockRoutines)
	s.oracle = oracle{Clocked: clocked, Traced: s.called.hasAny(traceRoutines)}.expecting(first.Result)
	return first.Result, thePlainBuild, err
}

// namedRoutines are those that the program might call.
func (s *subject) namedRoutines() routines {
	named := routines{}
	for _, f := range s.Program.Module().Flatten().Funcs {
		if f.IsExternal() {
			named[f.Name] = true
		}
	}
	return named
}

// interpret runs the program within the limits, and tells which of the host's routines it called.
func (s *subject) interpret(ctx context.Context, padding int) (run child.Result, called routines, err error) {
	limits := s.runner.Limits
	limited, stop := child.WithPatience(ctx, limits.Time)
	defer stop()
	stdout, stderr := child.NewOutput(limits.OutputBytes, stop), child.NewOutput(limits.OutputBytes, stop)
	called = routines{}
	run.Status, err = s.Program.Interpret(limited, pipeline.InterpretOptions{
		Args: s.Args, Stdin: bytes.NewReader(s.Stdin), Dir: s.Dir, Stdout: stdout, Stderr: stderr,
		HeapLimit: s.runner.HeapLimit, Padding: padding,
		FirstCall: func(routine string) { called[routine] = true },
	})
	run.Stdout, run.Stderr = stdout.String(), stderr.String()
	switch {
	case stdout.Flooded() || stderr.Flooded():
		run.Ending, run.Detail = child.Flooded, limits.FloodDetail()
	case errors.Is(err, context.Canceled):
		run.Ending, run.Detail = child.TimedOut, limits.TimeDetail()
	case errors.Is(err, pipeline.ErrOutOfMemory):
		run.Ending, run.Detail = child.OutOfMemory, err.Error()
	case errors.Is(err, pipeline.ErrStackOverflow):
		run.Ending, run.Detail = child.StackOverflow, err.Error()
	case err != nil:
		run.Ending, run.Detail = child.Crashed, err.Error()
	}
	return run, called, ctx.Err()
}

// runPlain runs a build with no optimization. Its encoding is a built-in one, so that a plug-in is never its own judge.
func (s *subject) runPlain(ctx context.Context, runner native.Runner, layout uint64) (native.Run, error) {
	if s.plain == nil {
		build, err := s.Program.Compile(pipeline.Options{Encoding: reprs.All()[0], Skip: pipeline.OptionalPasses()})
		if err != nil {
			return native.Run{Result: child.Result{Ending: child.Crashed, Detail: cost.Headline(err)}}, nil
		}
		s.plain = build
	}
	return runner.Run(ctx, s.plain, layout)
}
