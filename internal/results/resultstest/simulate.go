// Package resultstest makes up runs whose true values are known, for testing what reads results.
package resultstest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Encoding is an encoding's true costs.
type Encoding struct {
	Name string
	// Run, Size and Compile are added shares: 0.05 is 5% more than usual.
	Run, Size, Compile float64
	// Fragility is the share of the programs that probes miscompile. The run has probes if any encoding has some.
	Fragility float64
}

// Simulation describes a made-up run.
type Simulation struct {
	Seed      uint64
	Encodings []Encoding
	Workloads int
	Samples   int
	// Noise is the usual scatter of one sample, as a share. Slow rounds and outliers come on top.
	Noise float64
}

// Run makes the run: one variant, and realistic workloads whose code differs under every encoding.
func (s Simulation) Run() *results.Results {
	r := &results.Results{
		Version: results.Version, LabVersion: "simulated", Started: time.Unix(0, 0).UTC(), ElapsedNs: 1e9,
		Machine: results.Machine{OS: "linux", Arch: "amd64", CPU: "simulated", Cores: 2},
		Config: results.Config{Variants: []spec.Variant{{Name: "default"}}, Samples: s.Samples,
			Seed: 1, Preferences: spec.DefaultPreferences},
	}
	for _, c := range s.Encodings {
		r.Config.Encodings = append(r.Config.Encodings, c.Name)
	}
	if slices.ContainsFunc(s.Encodings, func(c Encoding) bool { return c.Fragility > 0 }) {
		r.Probes = s.probes()
	}
	clock := s.newClock()
	for i := range s.Workloads {
		w := results.Workload{Name: fmt.Sprint("work", i), Kind: spec.Realistic}
		scale := float64(i + 1)
		samples := func(c Encoding) results.Samples {
			return results.Samples{RunNs: clock.sample(2e7 * scale * (1 + c.Run)), CompileNs: clock.sample(1e6 * scale * (1 + c.Compile))}
		}
		for _, c := range s.Encodings {
			w.Cells = append(w.Cells, c.cell(scale, samples(c)))
		}
		w.Twin = new(samples(s.Encodings[0]))
		r.Workloads = append(r.Workloads, w)
	}
	return r
}

// probes has one probe that is silent on all of an encoding's fragile programs, one that is on half
// of them, one that is loud, and one that is right.
func (s Simulation) probes() *results.Probes {
	const programs = 200
	p := &results.Probes{Graph: results.BareGraph, Programs: programs, Set: make([]results.ProbeProgram, programs)}
	first := func(share float64) (indexes []int) {
		for i := range int(math.Round(share * programs)) {
			indexes = append(indexes, i)
		}
		return indexes
	}
	for i, part := range []struct{ silent, loud float64 }{{1, 0}, {0.5, 0}, {0, 0.1}, {0, 0}} {
		name := fmt.Sprint("probe", i)
		p.Passes = append(p.Passes, results.Probe{Name: name})
		for _, e := range s.Encodings {
			cell := results.ProbeCell{Pass: name, Encoding: e.Name, Outcome: results.ProbeRight, Changed: programs}
			cell.SilentOn, cell.LoudOn = first(part.silent*e.Fragility), first(part.loud)
			cell.Silent, cell.Loud = len(cell.SilentOn), len(cell.LoudOn)
			if cell.Silent > 0 {
				cell.Outcome = results.ProbeSilent
			} else if cell.Loud > 0 {
				cell.Outcome = results.ProbeLoud
			}
			p.Cells = append(p.Cells, cell)
		}
	}
	return p
}

func (c Encoding) cell(scale float64, samples results.Samples) results.Cell {
	guard := results.Safeguard{Name: "guard", Queries: 10, AskedBy: []string{"gvn"}}
	return results.Cell{
		Arm: spec.Arm{Encoding: c.Name, Variant: "default"}, Status: results.OK, CodeHash: c.Name, Samples: samples,
		Static:  results.Static{HotBytes: int(math.Round(1000 * scale * (1 + c.Size))), Spills: 3, FinallysBefore: 4, FinallysAfter: 1},
		Dynamic: &results.Dynamic{Instructions: int64(math.Round(1e7 * scale * (1 + c.Run)))},
		Effort:  results.Effort{Passes: []results.Pass{{Name: "all", Ns: samples.CompileNs}}, Safeguards: []results.Safeguard{guard}},
	}
}

// A clock is a busy machine's: it only ever adds time, to whole rounds and to single samples.
type clock struct {
	random *rand.Rand
	noise  float64
	rounds []float64
}

func (s Simulation) newClock() clock {
	c := clock{rand.New(rand.NewPCG(s.Seed, 0)), s.Noise, make([]float64, s.Samples)}
	for i := range c.rounds {
		c.rounds[i] = 1 + c.noise*c.random.ExpFloat64()/2
	}
	return c
}

func (c clock) sample(ns float64) []float64 {
	samples := make([]float64, len(c.rounds))
	for i, round := range c.rounds {
		delay := c.noise * c.random.ExpFloat64()
		if c.random.IntN(20) == 0 {
			delay *= 10
		}
		samples[i] = math.Round(ns * round * (1 + delay))
	}
	return samples
}
