package experiment

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"ehlab/internal/base/lists"
	"ehlab/internal/measure/native"
	"ehlab/internal/results"
)

// roundTimes holds the nanoseconds of each runner's runs in one round. Their geometric mean is its sample.
type roundTimes map[*trial][]float64

// judgeRuns adds each run to times, or fails its trial and those with the same code.
func (s *subject) judgeRuns(ctx context.Context, runners []*trial, entries []native.Entry, runs []native.Run, times roundTimes) error {
	sound := s.soundTrials()
	for i, t := range runners {
		run, err := s.confirm(ctx, t, s.runner, entries[i], runs[i])
		if err != nil {
			return err
		}
		s.judge(t, run)
		if t == s.planted && t.sound() && run.Instructions != 1 {
			t.Status = results.Skipped // main did not return, so nothing was planted
		}
		times[t] = append(times[t], float64(run.Elapsed))
		if !t.sound() {
			for _, other := range s.othersWithCodeOf(t) {
				other.fail(t.Status, t.Detail)
			}
		}
	}
	if s.soundTrials() < sound {
		return s.excuse(ctx)
	}
	return nil
}

// record adds a sample to one series of each runner, which lends it to the trials with the same code. The twin lends none.
func (s *subject) record(times roundTimes, series func(*trial) *[]float64) {
	for t, ns := range times {
		if t.Status != results.OK {
			continue
		}
		*series(t) = append(*series(t), math.Round(stat.GeometricMean(ns, nil)))
		if t == s.twin {
			continue
		}
		for _, other := range s.othersWithCodeOf(t) {
			other.RunNs, other.SideBySideNs = t.RunNs, t.SideBySideNs
			other.TimedAs = t.Arm
		}
	}
}

func (s *subject) othersWithCodeOf(t *trial) []*trial {
	return lists.Filter(s.trials, func(other *trial) bool {
		return other != t && other.Status == results.OK && other.CodeHash == t.CodeHash
	})
}

// Most workloads' times scatter by 3% from layout to layout, and an interpreter's loop by 25%, which then makes nearly all the noise
// of the mean. So a workload that decides is run in more layouts, in proportion to its scatter so far (Neyman's allocation).
const (
	scatterPerLayout = 0.03
	mostLayouts      = 4
)

func (s *subject) layoutsPerRound() int {
	if !s.decidesRunTime || len(s.scatters) == 0 {
		return 1
	}
	return max(1, min(mostLayouts, int(stat.Mean(s.scatters, nil)/scatterPerLayout)))
}

// isOfLaterVariant marks the runners that get only one layout a round, because the run's own verdict does not read them.
func (s *subject) isOfLaterVariant(t *trial) bool {
	return t != s.planted && t.Variant != s.trials[0].Variant
}

func (s *subject) noteScatter(runs []native.Run) {
	var logs []float64
	for _, run := range runs {
		if run.Elapsed > 0 {
			logs = append(logs, math.Log(float64(run.Elapsed)))
		}
	}
	if len(logs) > 1 {
		s.scatters = append(s.scatters, stat.StdDev(logs, nil))
	}
}
