// Package explorer is the part of report.html that looks up one method: a table of all that a run
// compiled, and for each its figures, the passes at which the encodings part ways, and its code.
//
// The page holds the methods as packed data, and its script draws only the rows on show.
package explorer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ehlab/internal/base/lists"
	"ehlab/internal/measure/turns"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Index holds every function of which a run kept figures: the corpus's methods, and those
// functions of its workloads whose code differs most.
type Index struct {
	Sources   []Source
	Functions []*Function

	raw       *results.Results
	encodings []string
}

// Source is an assembly or a workload.
type Source struct {
	Name string
	// File names it to dump.
	File       string
	IsWorkload bool
}

// Function is one function under every encoding and variant.
type Function struct {
	Name   string
	Source int // indexes Index.Sources
	// Facts describes its IL, and Problems says why it lacks a version.
	Facts    string
	Problems []string

	versions []*Version // as Index.column numbers them; nil where there is none
}

// Version is a function under one arm.
type Version struct {
	results.Static
	// Code is equal for equal code.
	Code           string
	Listing, Turns results.ListingID
}

// NewIndex gathers the functions of a run.
func NewIndex(r *results.Results, encodings []string) *Index {
	x := &Index{raw: r, encodings: encodings}
	if r.Corpus != nil {
		x.addCorpus(r.Corpus)
	}
	for i := range r.Workloads {
		x.addWorkload(&r.Workloads[i])
	}
	return x
}

// column numbers the arms variant by variant. It is -1 for an arm that the configuration lacks.
func (x *Index) column(arm spec.Arm) int {
	variant := slices.IndexFunc(x.raw.Config.Variants, func(v spec.Variant) bool { return v.Name == arm.Variant })
	encoding := slices.Index(x.encodings, arm.Encoding)
	if variant < 0 || encoding < 0 {
		return -1
	}
	return variant*len(x.encodings) + encoding
}

// Version returns f under an arm, or nil.
func (x *Index) Version(f *Function, arm spec.Arm) *Version {
	if column := x.column(arm); column >= 0 {
		return f.versions[column]
	}
	return nil
}

func (x *Index) add(name string, source int) *Function {
	f := &Function{Name: name, Source: source, versions: make([]*Version, len(x.raw.Config.Variants)*len(x.encodings))}
	x.Functions = append(x.Functions, f)
	return f
}

func (x *Index) addCorpus(c *results.Corpus) {
	for _, a := range c.Assemblies {
		x.Sources = append(x.Sources, Source{Name: a.Name, File: a.File})
	}
	columns := lists.Map(c.Arms, func(arm results.CorpusArm) int { return x.column(arm.Arm) })
	problems := problemsOf(c)
	for _, m := range c.Methods {
		f := x.add(m.Name, m.Assembly)
		f.Facts = factsOf(m)
		f.Problems = problems[[2]string{c.Assemblies[m.Assembly].Name, m.Name}]
		for i, row := range m.Rows {
			if row != nil && columns[i] >= 0 {
				f.versions[columns[i]] = &Version{row.Static, fmt.Sprint(row.CodeHash), row.Listing, row.Turns}
			}
		}
	}
}

// problemsOf is keyed by the names of an assembly and a method.
func problemsOf(c *results.Corpus) map[[2]string][]string {
	problems := map[[2]string][]string{}
	add := func(assembly, method, what string, arm spec.Arm, why string) {
		if arm != (spec.Arm{}) {
			what += fmt.Sprintf(" under %s, %s", arm.Encoding, arm.Variant)
		}
		key := [2]string{assembly, method}
		problems[key] = append(problems[key], what+": "+why)
	}
	for _, s := range c.Skipped {
		add(s.Assembly, s.Method, "Not compiled", s.Arm, s.Reason)
	}
	for _, k := range c.Complaints {
		add(k.Assembly, k.Method, "Rejected by a checker", k.Arm, k.Message)
	}
	return problems
}

func factsOf(m results.Method) string {
	facts := []string{fmt.Sprint(m.ILBytes, " bytes of IL")}
	clauses := func(n int, kind string) {
		if n > 0 {
			facts = append(facts, fmt.Sprint(n, " ", kind))
		}
	}
	clauses(m.Catches, "catch")
	clauses(m.Filters, "filter")
	clauses(m.Finallys, "finally")
	clauses(m.Faults, "fault")
	return strings.Join(facts, ", ")
}

func (x *Index) addWorkload(w *results.Workload) {
	x.Sources = append(x.Sources, Source{Name: w.Name, File: cmp.Or(w.File, w.Name), IsWorkload: true})
	byName := map[string]*Function{}
	for _, c := range w.Cells {
		column := x.column(c.Arm)
		if column < 0 {
			continue
		}
		for _, f := range c.Functions {
			if byName[f.Name] == nil {
				byName[f.Name] = x.add(f.Name, len(x.Sources)-1)
			}
			byName[f.Name].versions[column] = &Version{f.Static, f.CodeHash, f.Listing, f.Turns}
		}
	}
}

// Gaps lists the counters in which f's passes differ between some encodings of one variant.
// It returns false if the run lacks the counters of any of them.
func (x *Index) Gaps(f *Function, variant string, encodings []string) ([]turns.Gap, bool) {
	var counts [][]turns.Count
	for _, encoding := range encodings {
		v := x.Version(f, spec.Arm{Encoding: encoding, Variant: variant})
		if v == nil || v.Turns == 0 {
			return nil, false
		}
		counts = append(counts, append(turns.Parse(x.raw.Listings.Text(v.Turns)), v.allocatorCounts()...))
	}
	return turns.Gaps(counts), true
}

// allocatorCounts stands in for the allocator's turn, which counts its work as metrics of the code.
func (v *Version) allocatorCounts() []turns.Count {
	const afterTheOptimizer = math.MaxInt32
	count := func(what string, n int) turns.Count {
		return turns.Count{Counter: turns.Counter{Step: afterTheOptimizer, Pass: "regalloc", What: what}, N: n}
	}
	return []turns.Count{count("spills", v.Spills), count("reloads", v.Reloads)}
}
