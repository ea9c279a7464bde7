package experiment

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"time"

	"ehlab/internal/base/child"
	"ehlab/internal/input/dotnet"
)

// The references share the importer and the class library's bottom with every encoding, so only .NET can judge those.

// dotNetStartUp is added to the time limit, for starting .NET and compiling.
const dotNetStartUp = 5 * time.Second

// askDotNet runs a user's program on .NET, if that is installed. It warns if the reference disagrees with it, unless a
// second run shows that .NET disagrees with itself.
func (e *Experiment) askDotNet(ctx context.Context, s *subject) error {
	if s.File == "" || s.Assembly == "" || s.broken != "" {
		return nil
	}
	sdk, absent := e.loader.SDK()
	if absent != nil {
		return nil
	}
	if s.changesFiles {
		s.note("%s changes files, so it was not run on .NET, where the changes would be real.", s.Name)
		return nil
	}
	first, err := s.runOnDotNet(ctx, sdk)
	if err != nil || s.oracle.accepts(first) {
		return s.skipDotNet(ctx, err)
	}
	if first.Ending == child.TimedOut || first.Ending == child.Flooded {
		return s.skipDotNet(ctx, fmt.Errorf("there it was %s", first.Detail))
	}
	second, err := s.runOnDotNet(ctx, sdk)
	if err != nil {
		return s.skipDotNet(ctx, err)
	}
	if !s.oracle.expecting(first).accepts(second) {
		s.note("%s prints something else on .NET, and not the same on every run there.", s.Name)
	} else if at, ours, theirs := s.oracle.firstDifference(first.Stdout); at > 0 {
		s.warn("%s differs from .NET, under every encoding: line %d of its output is %.200q here, and %.200q there.", s.Name, at, ours, theirs)
	} else {
		s.warn("%s differs from .NET, under every encoding: it exits with %d here, and %d there.", s.Name, s.oracle.Status, first.Status)
	}
	return nil
}

// skipDotNet notes why .NET gave no answer, which is no reason to stop. It takes nil if there was one.
func (s *subject) skipDotNet(ctx context.Context, why error) error {
	if why != nil && ctx.Err() == nil {
		s.note("%s was not compared with .NET: %v.", s.Name, why)
		s.isUnsettled = true
	}
	return ctx.Err()
}

// runOnDotNet takes an abort for an exit, since that is how .NET ends after an unhandled exception.
func (s *subject) runOnDotNet(ctx context.Context, sdk *dotnet.SDK) (child.Result, error) {
	scratch, err := os.MkdirTemp(s.runner.Scratch, "")
	if err != nil {
		return child.Result{}, err
	}
	cmd, err := sdk.Command(ctx, scratch, dotnet.MinOpts, s.Assembly, s.Args...)
	if err != nil {
		return child.Result{}, err
	}
	cmd.Dir, cmd.Stdin = s.Dir, bytes.NewReader(s.Stdin)
	limits := s.runner.Limits
	limits.Time += dotNetStartUp
	run, err := child.Run(ctx, cmd, limits)
	if run.Ending == child.Crashed {
		run.Ending = child.Exited
	}
	return run, err
}
