package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestSummarize(t *testing.T) {
	values := []float64{104, 98, 100, 102, 90, 101}
	s := Summarize(values)
	// With six samples the 95% interval is their whole range.
	if s.Median != 100.5 || !near(s.Spread, 10.5/100.5) || !s.Unstable() {
		t.Errorf("got %+v", s)
	}
	assert.Equal(t, 104.0, values[0], "the samples were reordered")
	if s := Summarize(values[:5]); s.Median != 100 || !near(s.Spread, 0.1) {
		t.Errorf("five samples: got %+v, want a median of 100 and their range", s)
	}
}

func TestExactArithmetic(t *testing.T) {
	r := Geomean([]Estimate{Exact(2), Exact(2), Exact(16)}).Over(Exact(8)).Among(1)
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
	r := Resample(slower, "w").Over(Resample(base, "w")).Among(1)
	if !near(r.Lo, 1.02) || !near(r.Hi, 1.02) {
		t.Errorf("got %+v, want 1.02 with no spread", r)
	}
}

func TestTooFewSamplesFindNothing(t *testing.T) {
	r := Resample([]float64{200, 201, 202}, "w").Over(Resample([]float64{100, 101, 102}, "w")).Among(1)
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
		r := Resample(skewed(110), key).Over(Resample(skewed(100), key)).Among(1)
		if r.Lo <= 1.1 && 1.1 <= r.Hi {
			covered++
		}
	}
	if covered < trials*Confidence || covered == trials {
		t.Errorf("%d of %d intervals cover the true ratio", covered, trials)
	}
}

func TestIntervalsOnMeansCoverTheTruthWithFewSamples(t *testing.T) {
	const trials = 2500
	for _, n := range []int{5, 10} {
		for name, delay := range map[string]func(*rand.Rand) float64{"normal": (*rand.Rand).NormFloat64,
			"skewed": (*rand.Rand).ExpFloat64} {
			random := rand.New(rand.NewPCG(1, uint64(n)))
			covered := 0
			for trial := range trials {
				var base, slower []float64
				for range n {
					round := 100 * (1 + random.ExpFloat64())
					base = append(base, round*math.Exp(0.02*delay(random)))
					slower = append(slower, 1.1*round*math.Exp(0.02*delay(random)))
				}
				key := fmt.Sprint(trial)
				if r := ResampleRounds(slower, key).Over(ResampleRounds(base, key)).Among(1); r.Lo <= 1.1 && 1.1 <= r.Hi {
					covered++
				}
			}
			share := float64(covered) / trials
			t.Logf("%d %s samples: %.1f%%", n, name, 100*share)
			if share < 0.945 || share > 0.975 {
				t.Errorf("with %d %s samples, %.1f%% of the intervals cover the true ratio", n, name, 100*share)
			}
		}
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
		assert.Equal(t, want, SamplesNeeded(comparisons), comparisons)
	}
}
