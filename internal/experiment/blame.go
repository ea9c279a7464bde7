package experiment

import (
	"context"
	"fmt"
	"slices"
	"time"

	"ehlab/internal/base/child"
	"ehlab/internal/base/lists"
	"ehlab/internal/measure/native"
	"ehlab/internal/results"
	"ehlab/pipeline"
)

// A failed run counts against an encoding only if it repeats, while a control passes, and nothing that the program
// may rightly see differ explains it. What the machine refuses or kills never gets here: the runner gives an error.

// retries is how often a trial that fails for the first time is run again.
const retries = 2

// confirm takes a run of a build of t. It gives that run if it is right or if t has failed before. Otherwise it runs
// the build again, and gives a second failure if there is one. A timeout is always run again, since a busy machine can
// cause any number of them.
func (s *subject) confirm(ctx context.Context, t *trial, runner native.Runner, entry native.Entry, run native.Run) (native.Run, error) {
	if s.oracle.accepts(run.Result) || t.hasFailed && run.Ending != child.TimedOut {
		return run, nil
	}
	t.hasFailed = true
	_, detail := s.oracle.judge(run.Result)
	for range retries {
		var err error
		if run, err = runner.Run(ctx, entry.Build, entry.Shuffle); err != nil || !s.oracle.accepts(run.Result) {
			return run, err
		}
	}
	s.note("One run of %s failed, and did not when it was repeated, so it counts against no encoding: %s.", s.Name, detail)
	s.isUnsettled = true
	return run, nil
}

// runConfirmed runs a build of t in the plain layout.
func (s *subject) runConfirmed(ctx context.Context, t *trial, runner native.Runner, build *pipeline.Build) (native.Run, error) {
	run, err := runner.Run(ctx, build, 0)
	if err != nil {
		return run, err
	}
	return s.confirm(ctx, t, runner, native.Entry{Build: build}, run)
}

// excuse looks for a cause of the failed runs that lies outside the encodings, and breaks the workload down if there is one.
func (s *subject) excuse(ctx context.Context) error {
	isProven := func(t *trial) bool { return t.objected && t.guarded() && !t.options.Blind }
	failed := slices.DeleteFunc(slices.Clone(s.trials), func(t *trial) bool { return t.sound() || t.objected || t.build == nil })
	if s.broken != "" || len(failed) == 0 {
		return nil
	}
	if s.File != "" && slices.ContainsFunc(s.trials, isProven) {
		return nil // a checker has seen a real fault, which must not go down with the workload
	}
	for _, excuse := range []func(context.Context, []*trial) error{s.excuseMemory, s.excuseVariation, s.excuseByControl, s.excuseSensitivity} {
		if err := excuse(ctx, failed); err != nil || s.broken != "" {
			return err
		}
	}
	return nil
}

// guarded reports whether a failure under the trial's variant would disqualify its encoding.
func (t *trial) guarded() bool { return len(t.options.Without) == 0 && len(t.options.With) == 0 }

func withStatus(trials []*trial, status results.Status) []*trial {
	return lists.Filter(trials, func(t *trial) bool { return t.Status == status })
}

// excuseMemory: no encoding promises a size of frame, or to drop an allocation. Only the embedded workloads
// are known to fit, and only in the usual heap.
func (s *subject) excuseMemory(_ context.Context, failed []*trial) error {
	if s.File == "" && s.runner.HeapLimit >= pipeline.DefaultHeapLimit {
		return nil
	}
	if starved := lists.Filter(withStatus(failed, results.Memory), (*trial).guarded); len(starved) > 0 {
		s.breakDown(results.Memory, "under "+starved[0].Encoding+": "+starved[0].Detail)
	}
	return nil
}

// paddings move everything in the interpreter's memory, by a little and by a lot.
var paddings = []int{1, 65537}

// repeats is how often the plain build runs. A program that tosses a coin escapes once in 2^repeats.
const repeats = 12

// excuseVariation asks whether a user's program disagrees with itself. It asks only the references, since a
// miscompiled program may vary too.
func (s *subject) excuseVariation(ctx context.Context, failed []*trial) error {
	if s.File == "" || len(withStatus(failed, results.Wrong)) == 0 {
		return nil
	}
	for i := 0; i < len(paddings) && s.oracle.Interpreted; i++ {
		run, _, err := s.interpret(ctx, paddings[i])
		if err != nil {
			return err
		}
		if status, detail := s.oracle.judge(run); status == results.Wrong {
			s.breakDown(status, "its output varies by itself, also in the interpreter: "+detail)
			return nil
		}
	}
	// A program that reads the clock may notice that the interpreter is slow.
	standard := s.oracle
	for layout := range uint64(repeats) {
		run, err := s.runPlain(ctx, s.runner, layout)
		if _, stopped := failures[run.Ending]; err != nil || stopped {
			return err
		}
		if layout == 0 && !standard.Clocked {
			standard = standard.expecting(run.Result)
		}
		if status, detail := standard.judge(run.Result); status == results.Wrong {
			s.breakDown(status, "its output varies by itself, also with no optimization: "+detail)
			return nil
		}
	}
	return nil
}

// slack is how many times as long as the control a build may take before it is held to hang.
const slack = 4

// excuseByControl runs code that is not in doubt: a trial that has passed, or else the plain build.
func (s *subject) excuseByControl(ctx context.Context, failed []*trial) error {
	var control native.Run
	var err error
	passed := slices.IndexFunc(s.trials, func(t *trial) bool { return t.Status == results.OK })
	if passed >= 0 {
		control, err = s.runner.Run(ctx, s.trials[passed].build, 0)
	}
	if err == nil && (passed < 0 || !s.oracle.accepts(control.Result)) {
		control, err = s.runPlain(ctx, s.runner, 0)
	}
	if err != nil {
		return err
	}
	status, detail := s.oracle.judge(control.Result)
	if status == results.OK {
		return s.excuseSlowness(ctx, withStatus(failed, results.Timeout), slack*control.Elapsed)
	}
	s.breakDown(status, "it fails in "+thePlainBuild+" too: "+detail)
	if status == results.Wrong || status == results.Crash {
		s.warn("%s goes wrong in native code whatever the encoding, so the lab or the machine may be at fault: %s.", s.Name, detail)
	}
	return nil
}

// excuseSlowness gives the builds that were stopped more time, if the limit is close to what the control took.
func (s *subject) excuseSlowness(ctx context.Context, stopped []*trial, ample time.Duration) error {
	runner := s.runner
	runner.Limits.Time = ample
	for i := 0; i < len(stopped) && ample > s.runner.Limits.Time; i++ {
		run, err := runner.Run(ctx, stopped[i].build, 0)
		if err != nil {
			return err
		}
		if s.oracle.accepts(run.Result) {
			s.breakDown(results.Timeout, fmt.Sprintf("it needs about as long as limits.time allows, which is %v", s.runner.Limits.Time))
			return nil
		}
	}
	return nil
}

// excuseSensitivity runs the wrong builds again with steady surroundings: no real clock, no frames in traces and no
// object seen to die. One that then agrees with the plain build differed only in what those showed it.
func (s *subject) excuseSensitivity(ctx context.Context, failed []*trial) error {
	const why = "its output depends on the time, on the frames of a stack trace, or on what the collector finds"
	wrong := withStatus(failed, results.Wrong)
	if len(wrong) == 0 || !s.called.hasAny(slices.Concat(clockRoutines, traceRoutines, []string{"rt.is_kept"})) {
		return nil
	}
	runner := s.runner
	runner.Steady = true
	control, err := s.runPlain(ctx, runner, 0)
	if err != nil {
		return err
	}
	_, cannotTell := failures[control.Ending]
	isGuilty := false
	for _, t := range wrong {
		run := control
		if !cannotTell {
			if run, err = runner.Run(ctx, t.build, 0); err != nil {
				return err
			}
		}
		if cannotTell || (oracle{}).expecting(control.Result).accepts(run.Result) {
			t.fail(results.Skipped, why+": "+t.Detail)
		} else {
			isGuilty = isGuilty || t.guarded()
		}
	}
	if excused := withStatus(wrong, results.Skipped); len(excused) > 0 && !isGuilty {
		s.breakDown(results.Wrong, excused[0].Detail)
	}
	return nil
}
