package experiment

import (
	"context"
	"math/rand/v2"
	"slices"

	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
)

// timeWorkloads takes the samples in rounds. A round visits the workloads in seeded order, and each
// workload's contestants in seeded order, one at a time. The check before it was the warm-up.
func (e *Experiment) timeWorkloads(ctx context.Context) error {
	if len(e.subjects) == 0 {
		return nil
	}
	e.display.Stage("timing the workloads", (1+e.Samples)*len(e.subjects))
	order, quiet := e.random(workloadStream), cost.BeginQuiet()
	defer quiet.End()
	for _, s := range e.subjects {
		if err := compileField(s.trials).Profile(ctx, order, quiet); err != nil {
			return err
		}
		e.display.Step()
	}
	for range e.Samples {
		for _, i := range order.Perm(len(e.subjects)) {
			s := e.subjects[i]
			if err := compileField(s.contestants()).SampleBriefly(ctx, order, quiet); err != nil {
				return err
			}
			if err := e.sampleRuns(ctx, s, order, quiet); err != nil {
				return err
			}
			e.display.Step()
		}
	}
	return nil
}

// contestants lists the trials and the twin.
func (s *subject) contestants() []*trial {
	if s.twin == nil {
		return s.trials
	}
	return append(slices.Clone(s.trials), s.twin)
}

func compileField(trials []*trial) (field cost.Field) {
	for _, t := range trials {
		if t.sound() {
			field = append(field, &t.compile)
		}
	}
	return field
}

// sampleRuns times each contestant once, in a fresh layout, and checks its output again.
func (e *Experiment) sampleRuns(ctx context.Context, s *subject, order *rand.Rand, quiet *cost.Quiet) error {
	contestants := s.contestants()
	for _, i := range order.Perm(len(contestants) + len(s.peers)) {
		quiet.Settle()
		if i >= len(contestants) {
			if err := e.peer.sample(ctx, s, &s.peers[i-len(contestants)]); err != nil {
				return err
			}
			continue
		}
		t, layout := contestants[i], order.Uint64()|1
		if t.Status != results.OK {
			continue
		}
		measured, err := e.runTrial(ctx, s, t, layout)
		if err != nil {
			return err
		}
		if t.Status == results.OK {
			t.RunNs = append(t.RunNs, float64(measured.Elapsed))
		}
	}
	return nil
}
