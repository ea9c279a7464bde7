package resultstest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Hostile is a name that is markup in HTML, Markdown, a shell and a terminal.
const Hostile = "<script>alert(1)</script>|\"it's\" *a* `b` [c](d) $(e) \x1b[31m"

// Everything makes a run that has every section, with two variants and the encodings first,
// second and third. The name is given to its first workload, and to much else that users name.
func Everything(name string) *results.Results {
	return EverythingOf(name, []Encoding{
		{Name: "first", Fragility: 0.5},
		{Name: "second", Run: 0.06, Size: 0.03, Compile: 0.1, Fragility: 0.1},
		{Name: "third", Size: -0.004, Fragility: 0.3},
	})
}

// EverythingOf is Everything with other encodings, of which some must be fragile.
func EverythingOf(name string, encodings []Encoding) *results.Results {
	s := Simulation{Seed: 1, Workloads: 6, Samples: 10, Noise: 0.02, Encodings: encodings}
	r := s.Run()
	r.Notes, r.Warnings = []string{name}, []string{name}
	r.Config.Peers = []string{"dotnet"}
	r.Config.Variants = append(r.Config.Variants, spec.Variant{Name: "no-cloning", Skip: []string{"clone-finally"}})
	r.Workloads[0].Name = name
	r.Workloads[3].Throwing = true
	r.Workloads[4].Kind = spec.Stress
	r.Workloads[5].Kind = spec.Control
	clock := s.newClock()
	for i := range r.Workloads {
		fillWorkload(r, &r.Workloads[i], clock)
	}
	r.Corpus = corpus(r, name, clock)
	witness := results.Witness{Name: name, Text: "```\n" + name, Expected: "1", Actual: name, Command: "eh-lab fuzz --seed 7"}
	r.Correctness = &results.Correctness{Seed: 1, Programs: 50, Functions: 200, ElapsedNs: 2e9,
		Shapes:   []results.Shape{{Name: "finally in a loop", Generated: 40, Executed: 31}},
		Failures: []results.FuzzFailure{{Encoding: r.Config.Encodings[0], Without: []string{"guard"}, Seed: 7, Witness: witness}}}
	r.Hazards = hazards(r, &witness)
	first := r.Corpus.Arms[0].Arm
	r.Races = []results.Race{
		{Name: "throw", Assembly: name, Peer: "dotnet", Arm: first,
			OursNs: clock.sample(5e5), PeerNs: clock.sample(16e6), Work: 1000, WorkUnit: "throws"},
		{Name: "code-size", Assembly: name, Methods: 9, Peer: "dotnet", Arm: first, OursBytes: 1100, PeerBytes: 1000, PeerAddressBytes: 50},
	}
	for _, e := range encodings {
		r.Encodings = append(r.Encodings, results.Encoding{Name: e.Name, Description: name, Safeguards: []string{"locals", name}})
	}
	r.Scaling = scaling(r, clock)
	r.LeftOut = []results.LeftOut{{Name: "unusual", Reason: name}}
	for i := range r.Probes.Cells {
		if cell := &r.Probes.Cells[i]; cell.Outcome != results.ProbeRight {
			cell.Witness = &witness
		}
	}
	return r
}

func fillWorkload(r *results.Results, w *results.Workload, clock clock) {
	w.Peers = []results.Peer{{Name: "dotnet", Status: results.OK, RunNs: clock.sample(1.2 * w.Cells[0].RunNs[0])}}
	for i := range w.Cells {
		c := &w.Cells[i]
		if w.Kind == spec.Control {
			c.CodeHash, c.Static, c.Dynamic = "same", w.Cells[0].Static, w.Cells[0].Dynamic
		}
		c.Passes[0].Achieved = map[string]int64{"loads forwarded": int64(10 + i), "reads promoted": 40}
		listing := r.Listings.Add(fmt.Sprintf("%s:\n  mov qword ptr [rsp+0x%x], rdi\n  mov eax, %s\n  ret\n", w.Name, 8*(i+1), c.CodeHash))
		turns := r.Listings.Add(fmt.Sprintf("9 \"promote\" 4 \"reads promoted\"\n21 \"gvn\" %d \"loads forwarded\"\n", i+1))
		c.Functions = []results.Function{{Name: w.Name + "::Main", CodeHash: c.CodeHash, Static: c.Static, Listing: listing, Turns: turns}}
	}
	w.Cells[0].Exposure = &results.Exposure{DifferingInstructions: w.Cells[0].Dynamic.Instructions / 4, UnclonedFinallys: 7}
	w.Planted = &results.Planted{Slowdown: 0.02}
	for _, ns := range w.Twin.RunNs {
		w.Planted.RunNs = append(w.Planted.RunNs, 1.02*ns)
	}
	for _, c := range slices.Clone(w.Cells) {
		c.Variant = "no-cloning"
		w.Cells = append(w.Cells, c)
	}
}

func corpus(r *results.Results, name string, clock clock) *results.Corpus {
	c := &results.Corpus{
		Assemblies:    []results.Assembly{{Name: "Lib", File: "lib/My Lib.dll"}},
		Skipped:       []results.Skip{{Assembly: "Lib", Method: name, Reason: name}},
		TwinCompileNs: clock.sample(1e9),
	}
	for _, cell := range r.Workloads[0].Cells {
		c.Arms = append(c.Arms, results.CorpusArm{Arm: cell.Arm, CompileNs: clock.sample(1e9), Effort: cell.Effort})
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		m := results.Method{Name: fmt.Sprint(name, i), ILBytes: 100, Finallys: i % 3, Catches: 1 - i%3/2, Exits: i % 6}
		size := 100 + random.IntN(900)
		for arm := range c.Arms {
			bytes := size + m.Finallys*(arm%3)*(random.IntN(16)-6)
			m.Rows = append(m.Rows, &results.Row{CodeHash: uint32(bytes), Static: results.Static{HotBytes: bytes, TableBytes: 20}})
		}
		c.Methods = append(c.Methods, m)
	}
	return c
}

func hazards(r *results.Results, witness *results.Witness) *results.Hazards {
	h := &results.Hazards{Rethrow: []results.Rethrow{{Workload: witness.Name, Encoding: r.Config.Encodings[0],
		Filters: results.RethrowSide{CodeBytes: 100}, Lowered: results.RethrowSide{CodeBytes: 90}}}}
	outcomes := []results.Outcome{results.WrongOutput, results.CheckerViolation, results.WorseCode, results.Masked, results.NotNeeded}
	for i, encoding := range r.Config.Encodings {
		for j, safeguard := range []string{"locals", "liveness", witness.Name} {
			h.Cells = append(h.Cells, results.Hazard{Safeguard: safeguard, Encoding: encoding,
				Outcome: outcomes[(i+j)%len(outcomes)], Witness: witness, CorpusMethods: new(12 * j)})
		}
		h.Pipeline = append(h.Pipeline,
			results.Hazard{Safeguard: "late-exposure", Encoding: encoding, Outcome: results.WrongOutput, Witness: witness})
	}
	return h
}

func scaling(r *results.Results, clock clock) []results.Scaling {
	var all []results.Scaling
	for _, dimension := range []string{"regions", "depth"} {
		for i, encoding := range r.Config.Encodings {
			s := results.Scaling{Dimension: dimension, Arm: spec.Arm{Encoding: encoding, Variant: "default"}}
			for _, size := range []int{10, 100, 1000} {
				cost := size * (1000 + i*size)
				s.Points = append(s.Points,
					results.ScalingPoint{Size: size, CompileNs: clock.sample(float64(cost)), AllocBytes: int64(cost)})
			}
			all = append(all, s)
		}
	}
	return all
}
