// Package compare says what changed between two stored runs. It measures nothing.
//
// The runs were not interleaved with each other, so their times also differ by whatever the
// machine did in between. Exact metrics do not, and come first.
package compare

import (
	"fmt"
	"slices"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// metrics are those that are compared, and that can fail a threshold.
var metrics = []summary.Key{summary.Instructions, summary.CodeSize, summary.RunTime, summary.CompileTime}

// Comparison is the difference between an earlier and a later run.
type Comparison struct {
	// Warnings says how the machines, the settings and the sets of things measured differ.
	Warnings []string
	// Broke and Mended list what fails in only the later run, and in only the earlier one.
	Broke, Mended []string
	// Missing lists what the earlier run measured and the later one did not.
	Missing []string
	// Workloads has a row for each workload and arm that both runs have; Totals has one for
	// each group of them, and for the corpus.
	Workloads, Totals []Row
}

// Row is one subject under one arm. Its figures are the later run's, against the earlier's.
type Row struct {
	Subject string `json:"subject"`
	spec.Arm
	Figures map[summary.Key]*summary.Figure `json:"figures"`
}

// A pair is one metric in both runs.
type pair struct{ before, after *summary.Figure }

// Runs compares two runs.
func Runs(before, after *results.Results) *Comparison {
	c := &Comparison{Warnings: differences(before, after), Missing: missing(before, after)}
	for _, variant := range after.Config.Variants {
		for _, encoding := range after.Config.Encodings {
			arm := spec.Arm{Encoding: encoding, Variant: variant.Name}
			c.addWorkloads(before, after, arm)
			c.addCorpus(before.Corpus, after.Corpus, arm)
		}
	}
	c.addFailures(before, after)
	if slices.ContainsFunc(c.Totals, Row.hasTooFewSamples) {
		c.Warnings = append(c.Warnings,
			fmt.Sprintf("Some times have fewer than %d samples, so no change in them could be found.", stats.MinSamples))
	}
	for _, rows := range [][]Row{c.Workloads, c.Totals} {
		var family []*summary.Figure
		for _, row := range rows {
			family = append(family, row.inOrder()...)
		}
		if f := summary.Correct(family); f.IsShort() {
			c.Warnings = append(c.Warnings, fmt.Sprintf("The %d comparisons of times need %d samples, and have %d. "+
				"They could typically find nothing under %.1f%%, and what they do find may be luck.",
				f.Comparisons, f.Needed(), f.Samples, 100*f.Detectable))
		}
	}
	return c
}

// Empty reports whether the runs have nothing in common.
func (c *Comparison) Empty() bool { return len(c.Totals)+len(c.Broke)+len(c.Mended) == 0 }

func (row Row) hasTooFewSamples() bool {
	return slices.ContainsFunc(row.inOrder(), func(f *summary.Figure) bool { return f.Finding == summary.TooFew })
}

func (row Row) inOrder() []*summary.Figure {
	var figures []*summary.Figure
	for _, key := range metrics {
		if f := row.Figures[key]; f != nil {
			figures = append(figures, f)
		}
	}
	return figures
}

// newRow compares the geometric means of each metric's pairs.
func newRow(subject string, arm spec.Arm, pairs map[summary.Key][]pair) Row {
	row := Row{subject, arm, map[summary.Key]*summary.Figure{}}
	for key, list := range pairs {
		befores := lists.Map(list, func(p pair) *summary.Figure { return p.before })
		afters := lists.Map(list, func(p pair) *summary.Figure { return p.after })
		row.Figures[key] = summary.Combine(afters, true).Against(summary.Combine(befores, true))
	}
	return row
}

func find(r *results.Results, name string) *results.Workload {
	if i := slices.IndexFunc(r.Workloads, func(w results.Workload) bool { return w.Name == name }); i >= 0 {
		return &r.Workloads[i]
	}
	return nil
}

func (c *Comparison) addWorkloads(before, after *results.Results, arm spec.Arm) {
	var groups []string
	grouped := map[string]map[summary.Key][]pair{}
	for i := range after.Workloads {
		now, then := &after.Workloads[i], find(before, after.Workloads[i].Name)
		if then == nil {
			continue
		}
		pairs := cellPairs(now.Name, then.Cell(arm), now.Cell(arm))
		if len(pairs) == 0 {
			continue
		}
		c.Workloads = append(c.Workloads, newRow(now.Name, arm, pairs))
		group := summary.GroupName(now)
		if grouped[group] == nil {
			groups, grouped[group] = append(groups, group), map[summary.Key][]pair{}
		}
		for key, list := range pairs {
			grouped[group][key] = append(grouped[group][key], list...)
		}
	}
	for _, group := range groups {
		c.Totals = append(c.Totals, newRow(group, arm, grouped[group]))
	}
}

// cellPairs treats identical code as having an identical run time.
func cellPairs(workload string, then, now *results.Cell) map[summary.Key][]pair {
	pairs := map[summary.Key][]pair{}
	for _, key := range metrics {
		p := pair{key.Metric().Measure(timedAlone(then), "before/"+workload), key.Metric().Measure(timedAlone(now), "after/"+workload)}
		if p.before == nil || p.after == nil {
			continue
		}
		if key == summary.RunTime && now.CodeHash != "" && now.CodeHash == then.CodeHash {
			p.after = p.before
		}
		pairs[key] = []pair{p}
	}
	return pairs
}

// timedAlone drops the times taken side by side, which depend on who else shared the core.
func timedAlone(c *results.Cell) *results.Cell {
	if c == nil {
		return nil
	}
	alone := *c
	alone.SideBySideNs = nil
	return &alone
}

// addCorpus totals the methods that both runs compiled, and compares times only if they timed the same work.
func (c *Comparison) addCorpus(before, after *results.Corpus, arm spec.Arm) {
	then, thenArm := corpusSizes(before, arm)
	now, nowArm := corpusSizes(after, arm)
	var sizeThen, sizeNow int
	for method, size := range now {
		if earlier, ok := then[method]; ok {
			sizeThen, sizeNow = sizeThen+earlier, sizeNow+size
		}
	}
	if sizeThen == 0 {
		return
	}
	pairs := map[summary.Key][]pair{summary.CodeSize: {{summary.Counted(float64(sizeThen)), summary.Counted(float64(sizeNow))}}}
	times := pair{summary.Timed(thenArm.CompileNs, "before"), summary.Timed(nowArm.CompileNs, "after")}
	if times.before != nil && times.after != nil && thenArm.TimedILBytes == nowArm.TimedILBytes {
		pairs[summary.CompileTime] = []pair{times}
	}
	c.Totals = append(c.Totals, newRow(summary.CorpusGroup, arm, pairs))
}

func corpusSizes(c *results.Corpus, arm spec.Arm) (map[[2]string]int, results.CorpusArm) {
	if c == nil {
		return nil, results.CorpusArm{}
	}
	column := slices.IndexFunc(c.Arms, func(a results.CorpusArm) bool { return a.Arm == arm })
	if column < 0 {
		return nil, results.CorpusArm{}
	}
	sizes := map[[2]string]int{}
	for _, m := range c.Methods {
		if row := m.Rows[column]; row != nil {
			sizes[[2]string{c.Assemblies[m.Assembly].Name, m.Name}] += row.Size()
		}
	}
	return sizes, c.Arms[column]
}

func (c *Comparison) addFailures(before, after *results.Results) {
	then, now := outcomes(before), outcomes(after)
	for _, o := range now {
		i := slices.IndexFunc(then, func(earlier outcome) bool { return earlier.subject == o.subject })
		switch failedBefore := i >= 0 && then[i].failure != ""; {
		case o.failure != "" && !failedBefore:
			c.Broke = append(c.Broke, o.subject+": "+o.failure)
		case o.failure == "" && failedBefore:
			c.Mended = append(c.Mended, o.subject+": "+then[i].failure)
		}
	}
}

// An outcome is one check of a run. Its failure is empty if it passed.
type outcome struct{ subject, failure string }

// outcomes leaves out the variants that invite wrong code, whose failures are the point.
func outcomes(r *results.Results) []outcome {
	var all []outcome
	add := func(what string, arm spec.Arm, failed bool, how string) {
		if !failed {
			how = ""
		}
		if !r.Config.Variant(arm.Variant).Unsound() {
			all = append(all, outcome{fmt.Sprintf("%s under %s", what, armName(arm)), how})
		}
	}
	for _, w := range r.Workloads {
		for _, cell := range w.Cells {
			if cell.Status != results.Skipped {
				add(w.Name, cell.Arm, cell.Status.Failed(), string(cell.Status))
			}
		}
	}
	if r.Corpus != nil {
		for _, arm := range r.Corpus.Arms {
			rejected := slices.ContainsFunc(r.Corpus.Complaints, func(k results.Complaint) bool { return k.Arm == arm.Arm })
			add("the corpus", arm.Arm, rejected, "a checker objects")
		}
	}
	if r.Correctness != nil {
		for _, encoding := range r.Config.Encodings {
			failed := slices.ContainsFunc(r.Correctness.Failures,
				func(f results.FuzzFailure) bool { return f.Encoding == encoding && len(f.Without) == 0 })
			add("fuzzing", spec.Arm{Encoding: encoding}, failed, "a program is miscompiled")
		}
	}
	return all
}

func armName(arm spec.Arm) string {
	if arm.Variant == "" {
		return arm.Encoding
	}
	return arm.Encoding + "/" + arm.Variant
}
