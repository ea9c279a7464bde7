package summary

import (
	"slices"

	"ehlab/internal/results"
)

// LoudPoints is what a probe that fails loudly counts, where one that fails silently counts 1.
// A loud failure is met by the pass's author; a silent one, by the compiler's users.
const LoudPoints = 0.25

// Probes tallies the built-in probes that ran under every encoding. A plug-in's passes are left
// out, so that every run is scored on the same ones.
type Probes struct {
	Names   []string               `json:"names"`
	Tallies map[string]*ProbeTally `json:"tallies"` // by encoding
}

// Without returns the tallies as if one probe had not been run, or nil if it is the only one.
func (p *Probes) Without(probe string) *Probes {
	others := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == probe })
	}
	rest := &Probes{Names: others(p.Names), Tallies: map[string]*ProbeTally{}}
	if len(rest.Names) == 0 {
		return nil
	}
	for encoding, tally := range p.Tallies {
		t := &ProbeTally{Loud: others(tally.Loud), Silent: others(tally.Silent), Idle: others(tally.Idle)}
		t.Right = len(rest.Names) - len(t.Loud) - len(t.Silent)
		rest.Tallies[encoding] = t
	}
	return rest
}

// ProbeTally is how the probes fared under one encoding.
type ProbeTally struct {
	Right  int      `json:"right"`
	Loud   []string `json:"loud"`
	Silent []string `json:"silent"`
	// Idle names those of Right that changed no program, and so prove nothing.
	Idle []string `json:"idle,omitempty"`
}

// Points counts the failures, a loud one as LoudPoints.
func (t *ProbeTally) Points() float64 {
	return float64(len(t.Silent)) + LoudPoints*float64(len(t.Loud))
}

// PointsOf is one probe's part in Points.
func (t *ProbeTally) PointsOf(probe string) float64 {
	switch {
	case slices.Contains(t.Silent, probe):
		return 1
	case slices.Contains(t.Loud, probe):
		return LoudPoints
	}
	return 0
}

func probes(raw *results.Probes, encodings []string) *Probes {
	if raw == nil {
		return nil
	}
	p := &Probes{Tallies: map[string]*ProbeTally{}}
	for _, encoding := range encodings {
		p.Tallies[encoding] = &ProbeTally{}
	}
	for _, probe := range raw.Passes {
		missing := func(encoding string) bool { return raw.Cell(probe.Name, encoding) == nil }
		if probe.PlugIn || slices.ContainsFunc(encodings, missing) {
			continue
		}
		p.Names = append(p.Names, probe.Name)
		for encoding, tally := range p.Tallies {
			tally.add(raw.Cell(probe.Name, encoding))
		}
	}
	if len(p.Names) == 0 {
		return nil
	}
	return p
}

func (t *ProbeTally) add(cell *results.ProbeCell) {
	switch cell.Outcome {
	case results.ProbeSilent:
		t.Silent = append(t.Silent, cell.Pass)
	case results.ProbeLoud:
		t.Loud = append(t.Loud, cell.Pass)
	default:
		t.Right++
		if cell.Changed == 0 {
			t.Idle = append(t.Idle, cell.Pass)
		}
	}
}
