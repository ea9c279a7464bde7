// Package fragility turns the matrix of probes into one figure for each encoding: the share of a fixed
// set of programs that at least one built-in probe silently miscompiles on the bare graph.
//
// It yields figures and no words, and knows no encoding or probe by name.
package fragility

import (
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/internal/results"
)

// Table says which programs fail under which encodings. Its methods take the names of its Encodings.
type Table struct {
	matrix    *results.Probes
	encodings []string
	probes    []string
	programs  []int // indexes of the matrix's set
}

// Of is nil unless the matrix is of the bare graph, and has a built-in probe under each of its encodings.
// A plug-in's passes are left out, so that every lab measures with the same probes.
func Of(matrix *results.Probes) *Table {
	if matrix == nil || matrix.Graph != results.BareGraph || len(matrix.Set) == 0 {
		return nil
	}
	t := &Table{matrix: matrix, encodings: matrix.Encodings()}
	for _, p := range matrix.Passes {
		lacks := func(encoding string) bool { return matrix.Cell(p.Name, encoding) == nil }
		if !p.PlugIn && !slices.ContainsFunc(t.encodings, lacks) {
			t.probes = append(t.probes, p.Name)
		}
	}
	for i := range matrix.Set {
		t.programs = append(t.programs, i)
	}
	if len(t.probes) == 0 || len(t.encodings) == 0 {
		return nil
	}
	return t
}

// Encodings lists those that were probed, in the matrix's order.
func (t *Table) Encodings() []string { return slices.Clone(t.encodings) }

// Probes lists those that enter the figure, in the matrix's order.
func (t *Table) Probes() []string { return slices.Clone(t.probes) }

// WithoutFilters is the table of the programs that hold no filter.
func (t *Table) WithoutFilters() *Table {
	narrowed := *t
	narrowed.programs = lists.Filter(t.programs, func(i int) bool { return !t.matrix.Set[i].Filters })
	return &narrowed
}

// WithoutProbe is the table as if one probe had not been run.
func (t *Table) WithoutProbe(probe string) *Table {
	narrowed := *t
	narrowed.probes = slices.DeleteFunc(t.Probes(), func(name string) bool { return name == probe })
	return &narrowed
}

// Share is an encoding's fragility.
func (t *Table) Share(encoding string) Share { return t.share(t.fragile(encoding)) }

// ClonedShare is an encoding's fragility in a compiler that always clones its small finallys.
func (t *Table) ClonedShare(encoding string) Share {
	return t.share(t.union(encoding, func(c *results.ProbeCell) []int { return c.ClonedOn }))
}

// LoudShare is the share of the programs on which some probe's failure was caught. It is no part of fragility.
func (t *Table) LoudShare(encoding string) Share {
	return t.share(t.union(encoding, func(c *results.ProbeCell) []int { return c.LoudOn }))
}

// Compare sets two encodings side by side, program by program.
func (t *Table) Compare(first, second string) Comparison {
	a, b := t.fragile(first), t.fragile(second)
	var onlyFirst, onlySecond int
	for _, i := range t.programs {
		switch {
		case a[i] && !b[i]:
			onlyFirst++
		case b[i] && !a[i]:
			onlySecond++
		}
	}
	return newComparison(onlyFirst, onlySecond, len(t.programs))
}

// fragile includes the programs that are wrong without any probe, and those in which a complaint hides a silent failure.
// Otherwise an encoding would gain by failing on the programs that are hard for it, or by complaining of something else.
func (t *Table) fragile(encoding string) []bool {
	return t.union(encoding, func(c *results.ProbeCell) []int { return slices.Concat(c.SilentOn, c.UntriedOn, c.HiddenOn) })
}

// union marks the programs that any of an encoding's cells lists.
func (t *Table) union(encoding string, list func(*results.ProbeCell) []int) []bool {
	marked := make([]bool, len(t.matrix.Set))
	for _, probe := range t.probes {
		for _, i := range list(t.matrix.Cell(probe, encoding)) {
			marked[i] = true
		}
	}
	return marked
}

func (t *Table) share(marked []bool) Share {
	failed := lists.Filter(t.programs, func(i int) bool { return marked[i] })
	return newShare(len(failed), len(t.programs))
}
