package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
)

// maxListed bounds a table of skipped methods or complaints; results.json holds them all.
const maxListed = 200

func (r *Report) correctness() blocks {
	return slices.Concat(r.tallies(), r.workloadChecks(), r.leftOut(), r.corpusChecks(), r.fuzzing())
}

// tallies says how much was checked, and how much of it failed.
func (r *Report) tallies() blocks {
	var lines page.List
	var ok, failed, skipped int
	for _, w := range r.raw.Workloads {
		for _, c := range w.Cells {
			switch {
			case c.Status.Failed():
				failed++
			case c.Status == results.OK:
				ok++
			default:
				skipped++
			}
		}
	}
	if ok+failed+skipped > 0 {
		lines = append(lines, fmt.Sprintf("Workloads, counting each encoding and variant: %d gave the expected output natively, "+
			"%d failed, and %d were not run.", ok, failed, skipped))
	}
	if c := r.raw.Corpus; c != nil {
		lines = append(lines, fmt.Sprintf("The corpus: %s in %s. Skipped: %d. Complaints of the checkers: %d.",
			countOf(len(c.Methods), "methods"), countOf(len(c.Assemblies), "files"), skippedMethods(c), len(c.Complaints)))
	}
	if c := r.raw.Correctness; c != nil {
		lines = append(lines, fmt.Sprintf("Fuzzing: %s with %s, from seed %d, in %s. Failures: %d.",
			countOf(c.Programs, "generated programs"), countOf(c.Functions, "functions"), c.Seed,
			page.Duration(c.ElapsedNs), len(c.Failures)))
	}
	if len(lines) == 0 {
		return nil
	}
	return blocks{lines}
}

func statusCell(s results.Status) page.Cell {
	if s.Failed() {
		return page.Cell{Text: strings.ToUpper(string(s)), Tone: page.Bad}
	}
	return page.Cell{Text: string(s), Tone: page.Quiet}
}

func (r *Report) workloadChecks() blocks {
	t := page.Table{Columns: page.Columns([]string{"workload", "encoding", "variant", "status", "detail"})}
	unchecked := page.Table{Columns: page.Columns([]string{"workload", "encoding", "variant", "why"})}
	for _, w := range r.raw.Workloads {
		for _, c := range w.Cells {
			if c.Unchecked != "" {
				unchecked.AddText(w.Name, c.Encoding, c.Variant, c.Unchecked)
			}
			if c.Status.Failed() {
				t.Add(page.Text(w.Name), page.Text(c.Encoding), page.Text(c.Variant), statusCell(c.Status),
					page.Text(strings.Join(nonEmpty([]string{c.Detail, w.Broken}), "; ")))
			}
		}
	}
	return append(blocks{t}, listed("Workloads whose code was not checked, because a checker gave up", unchecked)...)
}

func (r *Report) leftOut() blocks {
	if len(r.raw.LeftOut) == 0 {
		return nil
	}
	t := page.Table{Columns: page.Columns([]string{"workload left out", "why it could not be imported"})}
	for _, w := range r.raw.LeftOut {
		t.AddText(w.Name, w.Reason)
	}
	return blocks{t}
}

func (r *Report) corpusChecks() blocks {
	c := r.raw.Corpus
	if c == nil {
		return nil
	}
	rejected := r.wide("methods that a checker rejects")
	for _, v := range r.summary.Variants {
		rejected.Add(r.across(func(encoding string) page.Cell { return cells.Count(v.Corpus.Complaints[encoding]) }, page.Text(v.Name))...)
	}
	skipped := page.Table{Columns: page.Columns([]string{"assembly", "method", "under", "reason"})}
	reasons := map[string]int{}
	for _, s := range c.Skipped {
		reasons[s.Reason]++
		under := cmp.Or(strings.Join(nonEmpty([]string{s.Arm.Encoding, s.Arm.Variant}), ", "), "all")
		skipped.Add(page.Text(s.Assembly), page.Text(cmp.Or(s.Method, "(all)")), page.Text(under), page.Text(s.Reason))
	}
	return slices.Concat(
		blocks{rejected},
		listed("The checkers' complaints", complaintTable(c.Complaints)),
		listed("Not checked, because a checker gave up", complaintTable(c.Unchecked)),
		listed("Why methods were skipped", reasonTable(reasons)), listed("Skipped methods", skipped))
}

func complaintTable(complaints []results.Complaint) page.Table {
	t := page.Table{Columns: page.Columns([]string{"assembly", "method", "encoding", "variant", "complaint"})}
	for _, k := range complaints {
		t.AddText(k.Assembly, k.Method, k.Encoding, k.Variant, k.Message)
	}
	return t
}

func reasonTable(reasons map[string]int) page.Table {
	t := page.Table{Columns: page.Columns([]string{"reason"}, "times")}
	commonestFirst := func(a, b string) int { return cmp.Or(reasons[b]-reasons[a], cmp.Compare(a, b)) }
	for _, reason := range slices.SortedFunc(maps.Keys(reasons), commonestFirst) {
		t.Add(page.Text(reason), cells.Count(reasons[reason]))
	}
	return t
}

// listed folds a table that may be long, or empty.
func listed(title string, t page.Table) blocks {
	if len(t.Rows) == 0 {
		return nil
	}
	if len(t.Rows) > maxListed {
		title = fmt.Sprintf("%s (the first %d of %d; %s has all)", title, maxListed, len(t.Rows), results.JSONFile)
		t.Rows = t.Rows[:maxListed]
	}
	return blocks{page.Fold{Title: title, Blocks: blocks{t}}}
}

func (r *Report) fuzzing() blocks {
	c := r.raw.Correctness
	if c == nil {
		return nil
	}
	var all blocks
	for _, f := range c.Failures {
		title := fmt.Sprintf("Seed %d fails under %s", f.Seed, f.Encoding)
		if len(f.Without) > 0 {
			title += " without " + strings.Join(f.Without, ", ")
		}
		if f.Pass != "" {
			title += ", from pass " + f.Pass
		}
		all = append(all, witnessFold(title, "", f.Witness))
	}
	shapes := page.Table{Columns: page.Columns([]string{"shape"}, "generated", "executed")}
	for _, s := range c.Shapes {
		shapes.Add(page.Text(s.Name), cells.Count(s.Generated), cells.Count(s.Executed))
	}
	return append(all, listed("Shapes of exception flow that were generated and executed", shapes)...)
}
