package decision

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
)

// The simulated encodings' code hashes differ, so only the statistics can tell which are alike.

const seeds = 40

func simulate(seed uint64, noise float64, workloads int, encodings field) *results.Results {
	return resultstest.Simulation{Seed: seed, Encodings: encodings, Workloads: workloads, Samples: 10, Noise: noise}.Run()
}

// wantMostly requires that something holds for 19 seeds in 20.
func wantMostly(t *testing.T, what string, holds func(seed uint64) bool) {
	t.Helper()
	held := 0
	for seed := range uint64(seeds) {
		if holds(seed) {
			held++
		}
	}
	t.Logf("%s: %d of %d", what, held, seeds)
	if 20*held < 19*seeds {
		t.Errorf("%s in only %d of %d runs", what, held, seeds)
	}
}

func TestAnEncodingRacedAgainstItselfIsEquallyGood(t *testing.T) {
	t.Parallel()
	twins := field{{Name: "a", Fragility: 0.3}, {Name: "b", Fragility: 0.3}}
	for _, noise := range []float64{0.01, 0.05, 0.25} {
		for _, workloads := range []int{1, 4} {
			wantMostly(t, "the twin is equally good", func(seed uint64) bool {
				return len(decide(simulate(seed, noise, workloads, twins)).Lead.EquallyGood) == 1
			})
		}
	}
}

func TestOnePlantedFivePercentDearerIsNotCheap(t *testing.T) {
	t.Parallel()
	// It is far less fragile, so that it would be chosen if it passed for cheap.
	for name, planted := range map[string]resultstest.Encoding{
		"in everything":        {Run: 0.05, Size: 0.05, Compile: 0.05},
		"through run time":     {Run: 0.1206}, // to the power of 3/7, this is 5%
		"through compile time": {Compile: 0.1862},
	} {
		planted.Name, planted.Fragility = "planted", 0.1
		wantMostly(t, "one that is dearer "+name+" is the way up", func(seed uint64) bool {
			v := decide(simulate(seed, 0.03, 4, field{{Name: "a", Fragility: 0.5}, planted})).Lead
			return v.Choice == "a" && v.Row("planted").Standing == WayUp
		})
	}
}

// closeRace has costs around the margin, so that the choice varies by seed and the least change could move it.
var closeRace = field{
	{Name: "a", Fragility: 0.6}, {Name: "b", Compile: 0.06, Fragility: 0.4}, {Name: "c", Compile: 0.08, Size: 0.001, Fragility: 0.39},
	{Name: "d", Compile: 0.09, Fragility: 0.2},
}

func TestAHopelessEncodingOrADoubledProbeChangesNoChoice(t *testing.T) {
	t.Parallel()
	hopeless := resultstest.Encoding{Name: "hopeless", Run: 0.5, Size: 0.5, Compile: 0.5, Fragility: 0.9}
	choices := map[string]bool{}
	for seed := range uint64(seeds) {
		// The hopeless one comes first, so it is the baseline too.
		r := simulate(seed, 0.03, 2, append(field{hopeless}, closeRace...))
		with := standings(decide(r).Lead)
		delete(with, hopeless.Name)

		r.Config.Encodings = r.Config.Encodings[1:]
		without := decide(r).Lead
		assert.Equal(t, with, standings(without))
		choices[without.Choice] = true

		r.Probes.Passes = append(r.Probes.Passes, results.Probe{Name: "again"})
		for _, cell := range slices.Clone(r.Probes.Cells) {
			if cell.Pass == r.Probes.Passes[0].Name {
				cell.Pass = "again"
				r.Probes.Cells = append(r.Probes.Cells, cell)
			}
		}
		assert.Equal(t, with, standings(decide(r).Lead))
	}
	if len(choices) < 2 {
		t.Errorf("every seed chooses %v, so the race is not close enough to test anything", choices)
	}
}
