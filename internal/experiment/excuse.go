package experiment

import (
	"context"
	"slices"

	"ehlab/internal/base/child"
	"ehlab/internal/results"
	"ehlab/pipeline"
)

// excuse looks for a fault of a user's program that explains why trials have failed, and breaks it
// down if there is one. Only references are consulted, never the failed code: a miscompiled program
// may vary by itself too.
func (s *subject) excuse(ctx context.Context) error {
	if s.File == "" || s.broken != "" {
		return nil
	}
	var failed *trial
	for _, t := range s.trials {
		switch {
		case t.objected && t.guarded():
			return nil // a checker has seen a real fault
		case t.Status == results.Memory && t.guarded():
			// How deep a program can go depends on the sizes of its frames, which no encoding promises.
			s.breakDown(t.Status, "under "+t.Encoding+": "+t.Detail)
			return nil
		case t.Status == results.Wrong && !t.objected:
			failed = t
		}
	}
	if failed == nil {
		return nil
	}
	why, err := s.findVariation(ctx)
	if why != "" {
		s.breakDown(results.Wrong, "its output varies by itself, "+why)
	}
	return err
}

// guarded reports whether the trial's variant leaves the compiler as safe as it comes.
func (t *trial) guarded() bool {
	return len(t.options.Without) == 0 && len(t.options.With) == 0 && !t.options.Blind
}

// paddings move everything in the interpreter's memory, by a little and by a lot.
var paddings = []int{1, 65537}

// repeats is how often the unoptimized build runs. A program that tosses a coin escapes once in 2^repeats.
const repeats = 12

// findVariation says how the references disagree with themselves, or gives "" if they do not.
func (s *subject) findVariation(ctx context.Context) (string, error) {
	if s.oracle.interpreted {
		for _, padding := range paddings {
			run, _, err := s.interpret(ctx, padding)
			if err != nil {
				return "", err
			}
			if status, detail := s.oracle.judge(run); status == results.Wrong {
				return "also in the interpreter: " + detail, nil
			}
		}
	}
	if !pipeline.CanRunNative {
		return "", nil
	}
	runs, err := s.runUnoptimized(ctx, repeats)
	if err != nil || slices.ContainsFunc(runs, func(run child.Result) bool { return run.Ending != child.Exited }) {
		return "", err
	}
	// A program that reads the clock may notice that the interpreter is slow. For any other, a steady
	// difference from the interpreter is the compiler's fault.
	standard := s.oracle
	if !standard.clocked {
		standard = oracle{output: runs[0].Stdout, status: runs[0].Status}
	}
	for _, run := range runs {
		if status, detail := standard.judge(run); status == results.Wrong {
			return "also with no optimization: " + detail, nil
		}
	}
	return "", nil
}
