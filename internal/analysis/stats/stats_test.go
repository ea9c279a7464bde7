package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestSummarize(t *testing.T) {
	values := []float64{104, 98, 100, 102, 90, 101}
	s := Summarize(values)
	// With six samples the 95% interval is their whole range.
	if s.Median != 100.5 || !near(s.Spread, 10.5/100.5) || !s.Unstable() {
		t.Errorf("got %+v", s)
	}
	if values[0] != 104 {
		t.Error("the samples were reordered")
	}
	if s := Summarize(values[:5]); s.Median != 100 || !near(s.Spread, 0.1) {
		t.Errorf("five samples: got %+v, want a median of 100 and their range", s)
	}
}

func TestExactArithmetic(t *testing.T) {
	r := WeightedGeomean([]Estimate{Exact(2), Exact(16), Exact(999)}, []float64{2, 1, 0}).Over(Exact(8)).Ratio()
	if !near(r.Value, 0.5) || r.Lo != r.Hi || r.P != 0 || !r.Bounded {
		t.Errorf("got %+v, want exactly 0.5", r)
	}
}

func TestSharedSlowSpellCancels(t *testing.T) {
	base := []float64{100, 180, 120, 250, 101, 140, 300, 110}
	var slower []float64
	for _, ns := range base {
		slower = append(slower, ns*1.02)
	}
	r := Resample(slower, "w").Over(Resample(base, "w")).Ratio()
	if !near(r.Lo, 1.02) || !near(r.Hi, 1.02) {
		t.Errorf("got %+v, want 1.02 with no spread", r)
	}
}

func TestTooFewSamplesFindNothing(t *testing.T) {
	r := Resample([]float64{200, 201, 202}, "w").Over(Resample([]float64{100, 101, 102}, "w")).Ratio()
	if r.Bounded || r.P != 1 {
		t.Errorf("got %+v, want no interval", r)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	skewed := func(scale float64) []float64 {
		samples := make([]float64, 10)
		for i := range samples {
			samples[i] = scale * (1 + 0.05*random.ExpFloat64())
		}
		return samples
	}
	const trials = 300
	covered := 0
	for trial := range trials {
		key := fmt.Sprint(trial)
		r := Resample(skewed(110), key).Over(Resample(skewed(100), key)).Ratio()
		if r.Lo <= 1.1 && 1.1 <= r.Hi {
			covered++
		}
	}
	if covered < trials*Confidence || covered == trials {
		t.Errorf("%d of %d intervals cover the true ratio", covered, trials)
	}
}
