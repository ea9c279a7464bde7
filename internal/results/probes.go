package results

import (
	"cmp"
	"fmt"
	"slices"

	"ehlab/internal/base/lists"
)

// Probes is the matrix of passes that know nothing of handlers against encodings.
type Probes struct {
	// Graph is empty in a matrix whose probes saw the encodings' defences in an ordinary build.
	Graph ProbeGraph `json:"graph,omitempty"`
	// Passes are the rows: the built-in probes in their fixed order, then a plug-in's passes.
	Passes []Probe `json:"passes"`
	// Cells has one entry for each pass and encoding, pass by pass.
	Cells []ProbeCell `json:"cells"`
	// Programs counts those that each cell was offered: generated functions and C# cases.
	Programs int `json:"programs"`
	// Set lists those programs, each of which holds a handler. It is empty if Graph is.
	Set       []ProbeProgram `json:"set,omitempty"`
	ElapsedNs float64        `json:"elapsed_ns"` // zero if the cache had the result
}

// ProbeGraph is what the probes of a matrix saw.
type ProbeGraph string

const (
	// BareGraph is the edges alone, in an ordinary build. It measures fragility.
	BareGraph ProbeGraph = "bare"
	// BlindGraph is the edges and the encoding's defences, in a blind build. No cell may be silent.
	BlindGraph ProbeGraph = "blind"
)

// ProbeProgram is one of the programs that every cell was offered.
type ProbeProgram struct {
	Name    string `json:"name"`
	Filters bool   `json:"filters,omitempty"` // whether it holds one
}

// Probe describes one row of the matrix.
type Probe struct {
	Name    string `json:"name"`
	Kind    string `json:"kind,omitempty"`    // forwards, backwards, moves code or changes the graph
	Summary string `json:"summary,omitempty"` // what it does, in a line
	// PlugIn marks a user's pass. It is shown beside the probes, and is no part of fragility.
	PlugIn bool `json:"plug_in,omitempty"`
	// Safeguards are those that a plug-in's pass declares and asks. They were on.
	Safeguards []string `json:"safeguards,omitempty"`
}

// ProbeOutcome is the worst that a pass did under an encoding.
type ProbeOutcome string

// The outcomes, from mildest to worst.
const (
	// ProbeRight says that the pass never went wrong.
	ProbeRight ProbeOutcome = "right"
	// ProbeLoud says that it went wrong, and a verifier or a crash of the compiler always said so.
	ProbeLoud ProbeOutcome = "loud"
	// ProbeSilent says that at least once nothing complained, and the program then misbehaved.
	ProbeSilent ProbeOutcome = "silent"
)

// ProbeCell is one pass under one encoding. A program counts once, by the worse of its
// compilations with and without cloning, so Loud + Silent <= Changed.
type ProbeCell struct {
	Pass     string       `json:"pass"`
	Encoding string       `json:"encoding"`
	Outcome  ProbeOutcome `json:"outcome"`
	Changed  int          `json:"changed"` // programs that the pass changed, or failed on
	Loud     int          `json:"loud"`
	Silent   int          `json:"silent"`
	// Untried counts the programs that are wrong under the encoding even without the pass.
	Untried int `json:"untried,omitempty"`
	// LoudOn, SilentOn and UntriedOn give the programs behind those counts, as rising indexes of Probes.Set.
	LoudOn    []int `json:"loud_on,omitempty"`
	SilentOn  []int `json:"silent_on,omitempty"`
	UntriedOn []int `json:"untried_on,omitempty"`
	// HiddenOn are those of LoudOn that go silently wrong once the pass leaves out each change that is complained of.
	HiddenOn []int `json:"hidden_on,omitempty"`
	// ClonedOn are those of the last three lists that go wrong so even with cloning.
	ClonedOn []int `json:"cloned_on,omitempty"`
	// Witness shows the outcome, unless that is ProbeRight. Its command reproduces it from the
	// file that it names. For a loud failure, Actual holds the complaint.
	Witness *Witness `json:"witness,omitempty"`
	// Without holds what becomes of the cell when each of the pass's own safeguards is off.
	Without []ProbeWithout `json:"without,omitempty"`
}

// ProbeWithout is a cell's outcome with one safeguard of a plug-in switched off.
type ProbeWithout struct {
	Safeguard string       `json:"safeguard"`
	Outcome   ProbeOutcome `json:"outcome"`
	Witness   *Witness     `json:"witness,omitempty"`
}

// Rate is the share of the changed programs that went wrong.
func (c ProbeCell) Rate() float64 {
	if c.Changed == 0 {
		return 0
	}
	return float64(c.Loud+c.Silent) / float64(c.Changed)
}

// Cell finds a pass under an encoding, or returns nil.
func (p *Probes) Cell(pass, encoding string) *ProbeCell {
	for i := range p.Cells {
		if p.Cells[i].Pass == pass && p.Cells[i].Encoding == encoding {
			return &p.Cells[i]
		}
	}
	return nil
}

// Encodings lists the matrix's columns.
func (p *Probes) Encodings() []string {
	return lists.Distinct(lists.Map(p.Cells, func(c ProbeCell) string { return c.Encoding }))
}

// Witnesses visits each witness, with a title and the cell that it belongs to. A nil matrix has none.
func (p *Probes) Witnesses(visit func(title string, cell ProbeCell, w *Witness)) {
	for _, c := range cmp.Or(p, &Probes{}).Cells {
		if c.Witness != nil {
			visit(fmt.Sprintf("%s under %s: %s", c.Pass, c.Encoding, c.Outcome), c, c.Witness)
		}
		for _, off := range c.Without {
			if off.Witness != nil {
				visit(fmt.Sprintf("%s under %s without %s: %s", c.Pass, c.Encoding, off.Safeguard, off.Outcome), c, off.Witness)
			}
		}
	}
}

// validate checks that the cells name programs of the set. A nil matrix is valid.
func (p *Probes) validate() error {
	if p == nil {
		return nil
	}
	for _, c := range p.Cells {
		for _, program := range slices.Concat(c.LoudOn, c.SilentOn, c.UntriedOn, c.HiddenOn, c.ClonedOn) {
			if program < 0 || program >= len(p.Set) {
				return fmt.Errorf("the probe %q under %s names program %d of %d", c.Pass, c.Encoding, program, len(p.Set))
			}
		}
	}
	return nil
}
