// Package probe measures what each encoding asks of its passes. It adds passes that know nothing of
// handlers to the pipeline, one at a time, and sees whether the programs that they change still
// behave as the interpreter says.
//
// Every cell comes from compiling and running the same programs. The package knows no encoding by
// name, stores no witness and expects no outcome.
package probe

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/lists"
	"ehlab/internal/base/parallel"
	"ehlab/internal/base/progress"
	"ehlab/internal/results"
	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
	"ehlab/probes"
)

// DefaultCount is the number of generated functions that each cell is offered.
const DefaultCount = 300

// Options describe one computation of the matrix.
type Options struct {
	Passes    []pass.Pass // the rows
	Encodings []eh.Encoding
	// Blind shows the passes the encodings' defences, in a blind build. Otherwise the probes see the bare graph.
	Blind bool
	// Count generated functions are tried, besides the C# cases. Zero means DefaultCount.
	Count int
	// Set chooses the generated functions. No two sets have one in common.
	Set uint32
	// Dir receives a file for each witness. If it is empty, none is saved.
	Dir     string
	Display *progress.Display
	Cache   *cache.Cache // may be nil
}

// A cell is a pass under an encoding, perhaps with one of its own safeguards off.
type cell struct {
	fuzz.Setup
	results.ProbeCell
	// example is the shortest failure of the worst kind.
	example *finding
	exhibit *exhibit
}

// Run computes the matrix. A pass that fails is part of the result, not an error.
func Run(ctx context.Context, o Options) (*results.Probes, error) {
	if len(o.Passes) == 0 || len(o.Encodings) == 0 || o.Count < 0 {
		return nil, errors.New("probing needs a pass, an encoding and a positive count")
	}
	started := time.Now()
	cells := o.cells()
	for _, c := range cells {
		if err := c.Options().Validate(); err != nil {
			return nil, err
		}
	}
	if known, found := cache.Load[knownMatrix](o.Cache, o.key()); found {
		known.restore(cells)
		return o.matrix(cells, known.Set)
	}
	subjects, err := listSubjects(ctx, o.Set, cmp.Or(o.Count, DefaultCount))
	if err != nil {
		return nil, err
	}
	// The plug-ins' passes go last: one that never ends takes the cores from whatever follows.
	for _, plugIns := range []bool{false, true} {
		group := lists.Filter(cells, func(c *cell) bool { return describe(c.With[0]).PlugIn == plugIns })
		if err := o.fill(ctx, subjects, group); err != nil {
			return nil, err
		}
	}
	set := lists.Map(subjects, func(s *subject) results.ProbeProgram { return results.ProbeProgram{Name: s.name, Filters: s.filters} })
	o.remember(cells, set)
	matrix, err := o.matrix(cells, set)
	if err == nil {
		matrix.ElapsedNs = float64(time.Since(started))
	}
	return matrix, err
}

// cells lists, after each cell of the matrix, those with a safeguard off.
func (o Options) cells() []*cell {
	var cells []*cell
	for _, p := range o.Passes {
		for _, e := range o.Encodings {
			empty := results.ProbeCell{Pass: p.Name, Encoding: e.Name(), Outcome: results.ProbeRight}
			setup := fuzz.Setup{Encoding: e, With: []pass.Pass{p}, Blind: o.Blind}
			cells = append(cells, &cell{Setup: setup, ProbeCell: empty})
			for _, s := range o.safeguardsOf(p) {
				setup.Without = []eh.Safeguard{s.Name}
				cells = append(cells, &cell{Setup: setup, ProbeCell: empty})
			}
		}
	}
	return cells
}

// safeguardsOf lists those that the matrix tries p without. A blind build asks none.
func (o Options) safeguardsOf(p pass.Pass) []pass.Safeguard {
	if o.Blind {
		return nil
	}
	return p.Safeguards
}

// Defended lists those of encodings that can be built blind.
func Defended(encodings []eh.Encoding) []eh.Encoding {
	return lists.Filter(encodings, func(e eh.Encoding) bool { return eh.CheckDefences(e) == nil })
}

func (o Options) fill(ctx context.Context, subjects []*subject, cells []*cell) error {
	if len(cells) == 0 {
		return nil
	}
	if err := o.try(ctx, subjects, cells); err != nil {
		return err
	}
	return o.findWitnesses(ctx, cells)
}

// try offers every subject to every cell, and counts in the subjects' order.
func (o Options) try(ctx context.Context, subjects []*subject, cells []*cell) error {
	stage := "probing"
	if o.Blind {
		stage = "probing blind"
	}
	o.Display.Stage(stage, len(subjects))
	findings := make([][]finding, len(subjects))
	sharing := sharingOf(cells)
	err := parallel.For(ctx, len(subjects), func(i int) (err error) {
		defer o.Display.Step()
		findings[i], err = tryAll(ctx, subjects[i], cells, sharing.Fresh())
		return err
	})
	for program, row := range findings {
		for i := range row {
			cells[i].count(program, &row[i])
		}
	}
	return err
}

func (c *cell) count(program int, f *finding) {
	if f.cloned {
		c.ClonedOn = append(c.ClonedOn, program)
	}
	if f.untried {
		c.Untried++
		c.UntriedOn = append(c.UntriedOn, program)
	}
	if !f.changed && f.outcome == results.ProbeRight {
		return
	}
	c.Changed++
	switch f.outcome {
	case results.ProbeRight:
		return
	case results.ProbeLoud:
		c.Loud++
		c.LoudOn = append(c.LoudOn, program)
		if f.hides {
			c.HiddenOn = append(c.HiddenOn, program)
		}
	case results.ProbeSilent:
		c.Silent++
		c.SilentOn = append(c.SilentOn, program)
	}
	if worse(f.outcome, c.Outcome) || f.outcome == c.Outcome && f.subject.simplerThan(c.example.subject) {
		c.Outcome, c.example = f.outcome, f
	}
}

func worse(a, b results.ProbeOutcome) bool {
	order := []results.ProbeOutcome{results.ProbeRight, results.ProbeLoud, results.ProbeSilent}
	return slices.Index(order, a) > slices.Index(order, b)
}

// matrix also saves the witnesses.
func (o Options) matrix(cells []*cell, set []results.ProbeProgram) (m *results.Probes, err error) {
	m = &results.Probes{Graph: results.BareGraph, Programs: len(set), Set: set}
	if o.Blind {
		m.Graph = results.BlindGraph
	}
	for _, p := range o.Passes {
		p.Safeguards = o.safeguardsOf(p)
		m.Passes = append(m.Passes, describe(p))
	}
	for _, c := range cells {
		if c.Witness, err = c.exhibit.save(o.Dir); err != nil {
			return nil, err
		}
		if len(c.Setup.Without) == 0 {
			m.Cells = append(m.Cells, c.ProbeCell)
			continue
		}
		guarded := &m.Cells[len(m.Cells)-1]
		off := results.ProbeWithout{Safeguard: string(c.Setup.Without[0]), Outcome: c.Outcome, Witness: c.Witness}
		guarded.Without = append(guarded.Without, off)
	}
	return m, nil
}

func describe(p pass.Pass) results.Probe {
	row := results.Probe{Name: p.Name, Summary: p.Summary, PlugIn: true}
	for _, builtin := range probes.All() {
		if builtin.Name == p.Name {
			row.Kind, row.PlugIn = builtin.Kind, false
		}
	}
	for _, s := range p.Safeguards {
		row.Safeguards = append(row.Safeguards, string(s.Name))
	}
	return row
}
