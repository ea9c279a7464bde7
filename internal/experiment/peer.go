package experiment

import (
	"context"
	"slices"

	"ehlab/internal/base/child"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/results"
	"ehlab/internal/spec/config"
)

// A peer times workloads on .NET.
type peer struct {
	host   *dotnet.Host
	limits child.Limits
}

// preparePeer enters .NET for every workload that is an assembly. Without an SDK it leaves a note.
func (e *Experiment) preparePeer(ctx context.Context) error {
	if !slices.Contains(e.Peers, config.DotNet) {
		return nil
	}
	sdk, err := e.loader.SDK()
	if err != nil {
		e.note("The peer dotnet was skipped: %v.", err)
		return nil
	}
	e.display.Stage("preparing .NET", 1)
	host, err := sdk.NewHost(ctx, e.loader.Scratch)
	if err != nil {
		e.note("The peer dotnet was skipped: %v.", err)
		return ctx.Err()
	}
	e.peer, e.results.Machine.DotNet = &peer{host, e.runner.Limits}, sdk.RuntimeVersion
	e.peer.limits.Time *= 2 // the host runs a program twice
	for _, s := range e.subjects {
		if s.Assembly != "" && s.broken == "" {
			s.peers = []results.Peer{{Name: config.DotNet, Status: results.OK}}
		}
	}
	return nil
}

// sample adds one time to a workload's record, unless it has failed on .NET.
func (p *peer) sample(ctx context.Context, s *subject, record *results.Peer) error {
	if record.Status != results.OK {
		return nil
	}
	cmd, err := p.host.TimeCommand(ctx, s.Assembly)
	if err != nil {
		return err
	}
	run, err := child.Run(ctx, cmd, p.limits)
	if err != nil {
		return err
	}
	elapsed, err := p.host.Elapsed()
	if err != nil && run.Ending == child.Exited {
		run.Ending, run.Detail = child.Crashed, err.Error()
	}
	if record.Status, record.Detail = s.oracle.judge(run); record.Status != results.OK {
		s.note("On .NET, %s fails and is not timed: %s.", s.Name, record.Detail)
		record.RunNs = nil
		return nil
	}
	record.RunNs = append(record.RunNs, float64(max(elapsed, 1)))
	return nil
}
