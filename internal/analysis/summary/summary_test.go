package summary

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
	"ehlab/internal/spec"
)

func pairRun(noise float64, samples int, rival resultstest.Encoding) *results.Results {
	rival.Name = "b"
	return resultstest.Simulation{Seed: 1, Encodings: []resultstest.Encoding{{Name: "a"}, rival},
		Workloads: 4, Samples: samples, Noise: noise}.Run()
}

func near(a, b float64) bool { return math.Abs(a/b-1) < 1e-6 }

func TestIdenticalCodeIsIdenticalWhateverTheClockSays(t *testing.T) {
	r := pairRun(0.01, 10, resultstest.Encoding{Run: 0.5})
	for _, w := range r.Workloads {
		w.Cells[1].CodeHash = w.Cells[0].CodeHash
	}
	v := Of(r).Variants[0]
	for _, f := range []*Figure{v.Workloads[0].Figures[RunTime]["b"], v.Scored[RunTime].Figures[RunTime]["b"]} {
		assert.Equal(t, Identical, f.Finding)
		assert.Equal(t, 1.0, f.Ratio.Value)
	}
}

func TestKindsAreKeptApart(t *testing.T) {
	r := pairRun(0, 6, resultstest.Encoding{})
	r.Workloads[2].Throwing, r.Workloads[3].Kind = true, spec.Stress
	for i, factor := range []float64{2, 8, 100, 1000} {
		for j := range r.Workloads[i].Cells[1].RunNs {
			r.Workloads[i].Cells[1].RunNs[j] *= factor
		}
	}
	v := Of(r).Variants[0]
	for i, want := range []float64{4, 100, 1000} {
		if got := v.Groups[i].Figures[RunTime]["b"].Ratio.Value; !near(got, want) {
			t.Errorf("%s: ratio %v, want %v", v.Groups[i].Name, got, want)
		}
	}
	if got := v.Scored[RunTime].Figures[RunTime]["b"].Ratio.Value; !near(got, 4) {
		t.Errorf("the scored ratio is %v, want that of the realistic workloads that rarely throw", got)
	}
}

func TestManyComparisonsFindNothingInNoise(t *testing.T) {
	runsWithFindings := 0
	for seed := range uint64(20) {
		r := resultstest.Simulation{Seed: seed, Encodings: []resultstest.Encoding{{Name: "a"}, {Name: "b"}, {Name: "c"}},
			Workloads: 12, Samples: 10, Noise: 0.05}.Run()
		for _, w := range Of(r).Variants[0].Workloads {
			if w.Figures[RunTime]["b"].Differs() || w.Figures[RunTime]["c"].Differs() {
				runsWithFindings++
				break
			}
		}
	}
	if runsWithFindings > 2 {
		t.Errorf("%d of 20 runs of pure noise have a finding", runsWithFindings)
	}
}

func TestTotalsCountOnlyWhatAllMeasured(t *testing.T) {
	r := pairRun(0, 6, resultstest.Encoding{Size: 0.1})
	r.Workloads[3].Cells = r.Workloads[3].Cells[:1]
	g := Of(r).Variants[0].Groups[0]
	if got := g.Figures[CodeSize]["b"].Ratio.Value; g.Members != 3 || !near(got, 1.1) {
		t.Errorf("%d members with ratio %v, want 3 and 1.1", g.Members, got)
	}
}

func TestCorpus(t *testing.T) {
	r := pairRun(0, 6, resultstest.Encoding{})
	row := func(hash uint32, size int) *results.Row {
		return &results.Row{CodeHash: hash, Static: results.Static{HotBytes: size}}
	}
	r.Corpus = &results.Corpus{
		Assemblies: []results.Assembly{{Name: "Lib"}},
		Arms:       []results.CorpusArm{{Arm: r.Workloads[0].Cells[0].Arm}, {Arm: r.Workloads[0].Cells[1].Arm}},
		Methods: []results.Method{
			{Name: "identical", Catches: 1, Rows: results.Rows{row(1, 100), row(1, 100)}},
			{Name: "same size", Catches: 1, Exits: 1, Rows: results.Rows{row(1, 100), row(2, 100)}},
			{Name: "smaller", Finallys: 1, Exits: 2, Rows: results.Rows{row(1, 100), row(2, 90)}},
			{Name: "larger", Finallys: 1, Exits: 4, Rows: results.Rows{row(1, 100), row(2, 110)}},
			{Name: "largest", Finallys: 1, Catches: 1, Exits: 5, Rows: results.Rows{row(1, 100), row(2, 150)}},
			{Name: "not compiled", Rows: results.Rows{row(1, 9000), nil}},
		},
	}
	v := Of(r).Variants[0]
	rival := v.Corpus.Rivals[0]
	if want := (Tally{"all", 1, 2, 2, 1, 550, 500}); rival.Tally != want {
		t.Errorf("got %+v, want %+v", rival.Tally, want)
	}
	require.Len(t, rival.ByKind, 3)
	assert.Len(t, rival.ByExits, 4)
	size, compile := v.Scored[CodeSize], v.Scored[CompileTime]
	assert.Equal(t, 5, size.Members, size.Name)
	assert.Equal(t, "realistic workloads", compile.Name, size.Name)
}

func TestCaveats(t *testing.T) {
	c := Of(pairRun(0.01, 3, resultstest.Encoding{})).Caveats
	assert.Equal(t, 3, c.FewestSamples)
	if c := Of(pairRun(0.5, 10, resultstest.Encoding{})).Caveats; len(c.Unstable[RunTime]) == 0 {
		t.Errorf("on a busy machine: %+v", c)
	}
	if c := Of(pairRun(0.005, 10, resultstest.Encoding{})).Caveats; c.FewestSamples+len(c.Unstable)+len(c.Short)+len(c.LeftOut) > 0 {
		t.Errorf("on a quiet one: %+v", c)
	}
}

func TestAVariantIsSetAgainstTheOneMostLikeIt(t *testing.T) {
	r := pairRun(0, 6, resultstest.Encoding{})
	uncloned := []string{"clone-finally"}
	r.Config.Variants = append(r.Config.Variants,
		spec.Variant{Name: "recomputed", Skip: uncloned, Regions: spec.Recomputed}, spec.Variant{Name: "no-cloning", Skip: uncloned})
	for i := range r.Workloads {
		for _, c := range r.Workloads[i].Cells[:2] {
			c.Static.HotBytes *= 2
			for _, c.Variant = range []string{"recomputed", "no-cloning"} {
				r.Workloads[i].Cells = append(r.Workloads[i].Cells, c)
			}
		}
	}
	var got []string
	for _, e := range Of(r).Effects {
		if e.Metric == CodeSize {
			got = append(got, fmt.Sprintf("%s against %s by %q: %.1f", e.Variant, e.Against, e.Settings, e.Figures["a"].Ratio.Value))
		}
	}
	want := []string{`recomputed against no-cloning by ["regions: recomputed"]: 1.0`,
		`no-cloning against default by ["skip: clone-finally"]: 2.0`}
	assert.Equal(t, want, got)
}

func TestScalingGrowth(t *testing.T) {
	// The third encoding costs size*(1000+2*size): from 100 to 1000, 25 times as much.
	if s := Of(resultstest.Everything("w")).Scaling[2]; s.From != 100 || s.To != 1000 || !near(s.MemoryGrowth, 25) {
		t.Errorf("got %+v", s)
	}
}

func TestFiveSamplesShowATenfoldSlowdownInALargeFamily(t *testing.T) {
	field := []resultstest.Encoding{{Name: "a"}, {Name: "slow", Run: 9}, {Name: "c"}, {Name: "d"}}
	s := Of(resultstest.Simulation{Seed: 1, Encodings: field, Workloads: 20, Samples: 5, Noise: 0.02}.Run())
	for _, w := range s.Variants[0].Workloads {
		if f := w.Figures[RunTime]["slow"]; f.Finding != Worse || f.Lo > 10 || f.Hi < 10 {
			t.Errorf("%s: %s, %+v", w.Name, f.Finding, f.Ratio)
		}
	}
	if f := s.Caveats.Short[RunTime]; f.Comparisons != 60 || f.Samples != 5 || f.Needed() != 7 {
		t.Errorf("got %+v", f)
	}
}

func TestLibrariesDecideRunTime(t *testing.T) {
	r := pairRun(0, 6, resultstest.Encoding{})
	r.Workloads[0].Kind = spec.Libraries
	r.Workloads[1].Kind = spec.Libraries
	r.Workloads[1].Throwing = true
	for i, factor := range []float64{2, 8, 100} {
		for j := range r.Workloads[i].Cells[1].RunNs {
			r.Workloads[i].Cells[1].RunNs[j] *= factor
		}
	}
	if g := Of(r).Variants[0].Scored[RunTime]; g.Name != OnLibraries || !near(g.Figures[RunTime]["b"].Ratio.Value, 4) {
		t.Errorf("run time is judged on %d %s, as %+v", g.Members, g.Name, g.Figures[RunTime]["b"].Ratio)
	}
}

func TestExposure(t *testing.T) {
	r := pairRun(0, 6, resultstest.Encoding{})
	for i, share := range []float64{0.5, 0.1, 0, 0} {
		c := &r.Workloads[i].Cells[0]
		c.Exposure = &results.Exposure{DifferingInstructions: int64(share * float64(c.Dynamic.Instructions)), UnclonedFinallys: int64(i)}
	}
	v := Of(r).Variants[0]
	for _, e := range []*Exposure{v.Groups[0].Exposure, v.Scored[RunTime].Exposure} {
		if !near(e.Share, 0.15) || e.UnclonedFinallys != 6 || e.Differing != 2 || e.Workloads != 4 {
			t.Errorf("got %+v", e)
		}
	}
}

func TestPlantedControl(t *testing.T) {
	for noise, want := range map[float64]bool{0.002: true, 0.3: false} {
		r := pairRun(noise, 10, resultstest.Encoding{Run: 0.02})
		if Of(r).Planted != nil {
			t.Error("a control without samples")
		}
		for i := range r.Workloads {
			r.Workloads[i].Planted = &results.Planted{Slowdown: 0.02, Samples: results.Samples{RunNs: r.Workloads[i].Cells[1].RunNs}}
		}
		s := Of(r)
		got, rival := s.Planted.Scored, s.Variants[0].Scored[RunTime].Figures[RunTime]["b"]
		if got.Detected != want || !near(got.Slowdown, 0.02) || got.Figure.Ratio != rival.Ratio {
			t.Errorf("noise %v: got %+v and %+v, want it judged as the encoding with those samples: %+v",
				noise, got, got.Figure.Ratio, rival.Ratio)
		}
	}
}

func TestSideBySideTimesDecideAndPeersMeetTheTimesAlone(t *testing.T) {
	r := pairRun(0, 6, resultstest.Encoding{})
	for i := range r.Workloads {
		w := &r.Workloads[i]
		// The rounds differ threefold, and in each of them b takes 0.5% or 1.5% longer.
		w.Cells[0].SideBySideNs = []float64{1000, 3000, 2000, 1000, 3000, 2000}
		w.Cells[1].SideBySideNs = []float64{1005, 3045, 2010, 1015, 3015, 2030}
		w.Peers = []results.Peer{{Name: "dotnet", Status: results.OK, RunNs: w.Cells[0].RunNs}}
	}
	s := Of(r)
	v := s.Variants[0]
	got := v.Scored[RunTime].Figures[RunTime]["b"]
	if got.Finding != Worse || !near(got.Ratio.Value, math.Sqrt(1.005*1.015)) {
		t.Errorf("side by side: got %+v", got)
	}
	if alone := v.Groups[0].Figures[RunTimeAlone]["b"]; !near(alone.Ratio.Value, 1) {
		t.Errorf("alone: got %+v", alone)
	}
	if ours := s.Peers[0].Groups[0].Ours["b"]; !near(ours.Ratio.Value, 1) {
		t.Errorf("against the peer: got %+v", ours)
	}
}

func TestPassGaps(t *testing.T) {
	r := pairRun(0, 6, resultstest.Encoding{})
	cells := r.Workloads[0].Cells
	cells[0].Passes = []results.Pass{{Name: "gvn", Achieved: map[string]int64{"loads": 3, "values": 5}}}
	cells[1].Passes = []results.Pass{{Name: "gvn", Achieved: map[string]int64{"values": 5}}}
	gaps := Of(r).Variants[0].PassGaps
	if len(gaps) != 1 || gaps[0].Pass != "gvn" || gaps[0].Counter != "loads" ||
		!maps.Equal(gaps[0].Counts, map[string]int64{"a": 3, "b": 0}) {
		t.Errorf("got %+v", gaps)
	}
}

func TestRacesAndTheTieredPeer(t *testing.T) {
	r := pairRun(0, 6, resultstest.Encoding{})
	r.Races = []results.Race{{Name: "code-size", OursBytes: 900, PeerBytes: 1200}}
	w := &r.Workloads[0]
	w.Peers = []results.Peer{{Name: results.TieredPeer, Status: results.OK, RunNs: slices.Repeat([]float64{w.Cells[0].RunNs[0] / 2}, 6)}}
	s := Of(r)
	if len(s.Races) > 0 || s.SizeRaces[0].Ours.Ratio.Value != 0.75 || !near(s.Peers[0].Groups[0].Ours["a"].Ratio.Value, 2) {
		t.Errorf("got %+v and %+v", s.SizeRaces, s.Peers)
	}
}

func TestARaceIsTotalledOverItsAssemblies(t *testing.T) {
	times, sizes := races(&results.Results{Races: []results.Race{
		{Name: "code-size", Assembly: "A", Methods: 1, OursBytes: 400, PeerBytes: 100, PeerAddressBytes: 50},
		{Name: "compile-throughput", Assembly: "A", OursNs: []float64{1}, PeerNs: []float64{4}},
		{Name: "code-size", Assembly: "B", Methods: 2, OursBytes: 9000, PeerBytes: 9000, PeerAddressBytes: 4500},
	}})
	totals := raceTotals(slices.Concat(times, sizes))
	if len(totals) != 2 || !near(totals[0].Mean, 0.25) {
		t.Fatalf("got %+v", totals)
	}
	if size := totals[1]; !near(size.Mean, 2) || !near(size.NearMean, 4) || size.Worst != 4 || size.WorstAssembly != "A" || size.Methods != 3 {
		t.Errorf("got %+v", size)
	}
}
