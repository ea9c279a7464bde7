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

// Contestant is an encoding's true costs.
type Contestant struct {
	Name string
	// Run, Size and Compile are added shares: 0.05 is 5% more than usual.
	Run, Size, Compile float64
	SpecialCases       int
	// Probes has a letter for each probe, from the first: s for silent, l for loud, and any other
	// for right. If any contestant has one, the run has twelve probes.
	Probes string
}

// Simulation describes a made-up run.
type Simulation struct {
	Seed        uint64
	Contestants []Contestant
	Workloads   int
	Samples     int
	// Noise is the usual scatter of one sample, as a share. Slow rounds and outliers come on top.
	Noise float64
}

// Weights are those of a run without probes.
var Weights = spec.Weights{RunTime: 3, CodeSize: 2, CompileTime: 2, SpecialCases: 3}

// ProbedWeights are the lab's default weights, which a run with probes gets.
var ProbedWeights = spec.Weights{RunTime: 3, CodeSize: 2, CompileTime: 2, BlindPasses: 3}

// Run makes the run: one variant, and realistic workloads whose code differs under every encoding.
func (s Simulation) Run() *results.Results {
	r := &results.Results{
		Version: results.Version, LabVersion: "simulated", Started: time.Unix(0, 0).UTC(), ElapsedNs: 1e9,
		Machine: results.Machine{OS: "linux", Arch: "amd64", CPU: "simulated", Cores: 2},
		Config:  results.Config{Variants: []spec.Variant{{Name: "default"}}, Samples: s.Samples, Seed: 1, Weights: Weights},
	}
	for _, c := range s.Contestants {
		r.Config.Encodings = append(r.Config.Encodings, c.Name)
	}
	if slices.ContainsFunc(s.Contestants, func(c Contestant) bool { return c.Probes != "" }) {
		r.Probes = s.probes()
		r.Config.Weights = ProbedWeights
	}
	clock := s.newClock()
	for i := range s.Workloads {
		w := results.Workload{Name: fmt.Sprint("work", i), Kind: spec.Realistic}
		scale := float64(i + 1)
		samples := func(c Contestant) results.Samples {
			return results.Samples{RunNs: clock.sample(2e7 * scale * (1 + c.Run)), CompileNs: clock.sample(1e6 * scale * (1 + c.Compile))}
		}
		for _, c := range s.Contestants {
			w.Cells = append(w.Cells, c.cell(scale, samples(c)))
		}
		w.Twin = new(samples(s.Contestants[0]))
		r.Workloads = append(r.Workloads, w)
	}
	return r
}

func (s Simulation) probes() *results.Probes {
	p := &results.Probes{Programs: 100}
	for i := range 12 {
		name := fmt.Sprint("probe", i)
		p.Passes = append(p.Passes, results.Probe{Name: name})
		for _, c := range s.Contestants {
			cell := results.ProbeCell{Pass: name, Encoding: c.Name, Outcome: results.ProbeRight, Changed: 50}
			switch {
			case i >= len(c.Probes):
			case c.Probes[i] == 's':
				cell.Outcome = results.ProbeSilent
				cell.Silent = 5
			case c.Probes[i] == 'l':
				cell.Outcome = results.ProbeLoud
				cell.Loud = 5
			}
			p.Cells = append(p.Cells, cell)
		}
	}
	return p
}

func (c Contestant) cell(scale float64, samples results.Samples) results.Cell {
	guard := results.Safeguard{Name: "guard", Queries: 10}
	for i := range c.SpecialCases {
		guard.AskedBy = append(guard.AskedBy, fmt.Sprint("pass", i))
	}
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
