package experiment

import (
	"context"
	"errors"
	"slices"
	"time"

	"ehlab/internal/base/child"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
)

// A peer times workloads on .NET.
type peer struct {
	host   *dotnet.Host
	limits child.Limits
}

// A peerSeries is one workload on .NET, warmed up in one way.
type peerSeries struct {
	results.Peer
	warmUp dotnet.WarmUp
}

const (
	// The host runs a program at most so often, besides warming it for up to warmUpTime.
	hostRuns   = 5
	warmUpTime = 10 * time.Second
)

// preparePeer enters .NET for every workload that is an assembly. Without an SDK it leaves a note.
func (e *Experiment) preparePeer(ctx context.Context) error {
	if !slices.Contains(e.Peers, config.DotNet) {
		return nil
	}
	var host *dotnet.Host
	sdk, err := e.loader.SDK()
	if err == nil {
		e.display.Stage("preparing .NET", 1)
		host, err = sdk.NewHost(ctx, e.loader.Scratch)
	}
	if err != nil {
		e.note("The peer dotnet was skipped: %v.", err)
		return ctx.Err()
	}
	e.peer = &peer{host, e.runner.Limits}
	e.peer.limits.Time = hostRuns*e.Limits.Time + warmUpTime
	e.results.Machine.DotNet = sdk.RuntimeVersion
	for _, s := range e.subjects {
		if s.Assembly == "" || s.broken != "" || s.changesFiles || !pipeline.CanRunNative {
			continue
		}
		warmUp := dotnet.WarmFramework
		if s.Kind == spec.Libraries {
			warmUp = dotnet.WarmLibraries
		}
		s.peers = []*peerSeries{
			{Peer: results.Peer{Name: config.DotNet, Status: results.OK}, warmUp: warmUp},
			{Peer: results.Peer{Name: results.TieredPeer, Status: results.OK}, warmUp: dotnet.WarmTiers},
		}
	}
	return nil
}

// sample gives a series a time for this round, unless it has failed on .NET. Each time comes from a process of its own:
// those of one process share its code and its spell of the machine, and would claim too narrow an interval.
func (p *peer) sample(ctx context.Context, s *subject, series *peerSeries) error {
	if series.Status != results.OK {
		return nil
	}
	run, err := child.Insist(func() (child.Result, error) {
		cmd, err := p.host.TimeCommand(ctx, dotnet.Timing{Assembly: s.Assembly, Args: s.Args, Stdin: s.Stdin, Dir: s.Dir, WarmUp: series.warmUp})
		if err != nil {
			return child.Result{}, err
		}
		return child.Run(ctx, cmd, p.limits)
	})
	if err != nil {
		return err
	}
	elapsed, err := p.host.Elapsed()
	if errors.Is(err, dotnet.ErrExitsEarly) && series.warmUp == dotnet.WarmFramework {
		s.note("On .NET, %s is timed cold: %v.", s.Name, err)
		series.warmUp = dotnet.NoWarmUp
		return p.sample(ctx, s, series)
	}
	if err != nil && run.Ending == child.Exited {
		run.Ending, run.Detail = child.Crashed, err.Error()
	}
	series.Status, series.Detail = s.oracle.judge(run)
	if series.Status != results.OK {
		series.giveUp(s)
		return nil
	}
	series.RunNs = append(series.RunNs, float64(elapsed))
	return nil
}

// giveUp does not blame .NET for a program that cannot be called again and again in one process.
func (series *peerSeries) giveUp(s *subject) {
	series.RunNs = nil
	if series.warmUp != dotnet.WarmTiers {
		s.note("On .NET, %s fails and is not timed: %s.", s.Name, series.Detail)
		return
	}
	series.Status = results.Skipped
	s.note("%s is not timed under tiered compilation, which needs Main to do the same each time that it is called: %s.", s.Name, series.Detail)
}
