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

// noisy makes samples as a busy machine does: it only adds time, and now and then much.
func noisy(random *rand.Rand, n int, scale, noise float64) []float64 {
	samples := make([]float64, n)
	for i := range samples {
		delay := noise * random.ExpFloat64()
		if random.IntN(20) == 0 {
			delay *= 10
		}
		samples[i] = scale * (1 + delay)
	}
	return samples
}

func TestTestIntervalAndMarginAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	found := 0
	const trials = 200
	for range trials {
		base := Resample(noisy(random, 6, 100, 0.05), "w")
		other := Resample(noisy(random, 6, 50+100*random.Float64(), 0.05), "w")
		r := other.Over(base).Among(1 + random.IntN(30))
		differs := r.Lo > 1 || r.Hi < 1
		if differs != (r.P < Alpha) || differs != (math.Abs(r.Value-1) > r.Margin()) {
			t.Errorf("%+v with margin %v", r, r.Margin())
		}
		if differs {
			found++
		}
	}
	if found < trials/10 || found > trials*9/10 {
		t.Errorf("%d of %d differ, so one side is hardly tested", found, trials)
	}
}

// clustered makes samples that are 10% slower under half of the layouts.
func clustered(random *rand.Rand, n int) []float64 {
	samples := noisy(random, n, 100, 0.002)
	for i := range samples {
		samples[i] += 10 * float64(random.IntN(2))
	}
	return samples
}

func TestIntervalsHoldJointly(t *testing.T) {
	var random *rand.Rand
	const families, size = 100, 20
	for name, sample := range map[string]func() []float64{
		"6 skewed":     func() []float64 { return noisy(random, 6, 100, 0.05) },
		"10 skewed":    func() []float64 { return noisy(random, 10, 100, 0.05) },
		"20 clustered": func() []float64 { return clustered(random, 20) },
	} {
		random = rand.New(rand.NewPCG(1, 4))
		misled := map[int]bool{}
		for family := range families {
			base := Resample(sample(), "w")
			for range size {
				if Resample(sample(), "w").Over(base).Among(size).P < Alpha {
					misled[family] = true
				}
			}
		}
		if len(misled) > families*Alpha {
			t.Errorf("%s samples: %d of %d families of pure noise have a finding", name, len(misled), families)
		}
	}
}

func TestSamplesNeeded(t *testing.T) {
	// Five samples a side have 252 orders, six have 924, nine have 48,620 and ten have 184,756.
	for comparisons, want := range map[int]int{1: 5, 6: 5, 7: 6, 23: 6, 24: 7, 1215: 9, 4618: 10} {
		if got := SamplesNeeded(comparisons); got != want {
			t.Errorf("%d comparisons need %d samples, want %d", comparisons, got, want)
		}
	}
}

func TestResamplingMembers(t *testing.T) {
	// Two draws from {1, 4} give 1, 2 or 4, with chances of 1/4, 1/2 and 1/4.
	mean := ResampleGeomean([]Estimate{Exact(1), Exact(4)}, "k")
	if r := mean.Percentiles(); !near(r.Value, 2) || !near(r.Lo, 1) || !near(r.Hi, 4) || math.Abs(mean.ShareAbove()-0.75) > 0.05 {
		t.Errorf("got %+v, above 1 in %v", r, mean.ShareAbove())
	}
	var sizes, doubled []float64
	for i := range 1000 {
		sizes = append(sizes, float64(i))
		doubled = append(doubled, float64(2*i))
	}
	sum := ResampleSum(sizes, "k")
	if r := sum.Percentiles(); math.Round(r.Value) != 499500 || r.Lo >= r.Value || r.Hi <= r.Value {
		t.Errorf("got %+v", r)
	}
	if r := ResampleSum(doubled, "k").Over(sum).Percentiles(); !near(r.Lo, 2) || !near(r.Hi, 2) {
		t.Errorf("what two lists share does not cancel: %+v", r)
	}
}
