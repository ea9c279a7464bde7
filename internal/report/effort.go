package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
	"ehlab/internal/results"
)

// compiled lists the encodings whose effort was recorded.
func (r variantReport) compiled() []string {
	return lists.Filter(r.summary.Encodings, func(encoding string) bool { return r.v.Efforts[encoding] != nil })
}

func (r variantReport) passNames() []string {
	var names []string
	for _, encoding := range r.compiled() {
		for _, p := range r.v.Efforts[encoding].Passes {
			names = append(names, p.Name)
		}
	}
	return lists.Distinct(names)
}

func (r variantReport) passes() blocks {
	names, encodings := r.passNames(), r.compiled()
	if len(names) == 0 {
		return nil
	}
	t := page.Table{Columns: append(page.Columns([]string{"pass", "encoding"}, "time", "allocations", "allocated", "refused"),
		page.Column{Title: "achieved"})}
	milliseconds := make([][]float64, len(encodings))
	for _, name := range names {
		for i, encoding := range encodings {
			p := cmp.Or(r.v.Efforts[encoding].Pass(name), &summary.Pass{})
			milliseconds[i] = append(milliseconds[i], p.Ns/1e6)
			t.Add(page.Text(name), page.Text(encoding), cells.Amount(p.Ns, summary.Nanoseconds), cells.Count(p.Allocs),
				cells.Amount(float64(p.AllocBytes), summary.Bytes), cells.Count(p.Refused), page.Text(achievements(p.Achieved)))
		}
	}
	plotted, milliseconds := mergeSmall(names, milliseconds)
	return blocks{
		r.figure("passes"+r.plotSuffix(), "Median compile time by pass, summed over "+r.effortsOver()+".",
			plots.Bars("", "time (ms)", plotted, r.series(encodings...), milliseconds)),
		page.Fold{Title: "What each pass cost, achieved and was refused", Blocks: blocks{t}},
	}
}

// mergeSmall adds up, as one last pass, those that take under 1% of every encoding's time.
// The times are indexed by encoding and then by pass.
func mergeSmall(passes []string, times [][]float64) ([]string, [][]float64) {
	isLarge := make([]bool, len(passes))
	for _, own := range times {
		total := floats.Sum(own)
		for pass, t := range own {
			isLarge[pass] = isLarge[pass] || t >= total/100
		}
	}
	if !slices.Contains(isLarge, false) {
		return passes, times
	}
	var names []string
	for pass, name := range passes {
		if isLarge[pass] {
			names = append(names, name)
		}
	}
	merged := make([][]float64, len(times))
	for i, own := range times {
		rest := 0.0
		for pass, t := range own {
			if isLarge[pass] {
				merged[i] = append(merged[i], t)
			} else {
				rest += t
			}
		}
		merged[i] = append(merged[i], rest)
	}
	return append(names, "all others"), merged
}

// effortsOver says what the passes' figures are summed over. Some encoding must have an effort.
func (r variantReport) effortsOver() string {
	if r.v.Efforts[r.compiled()[0]].Over == summary.CorpusGroup {
		return page.Count(float64(r.v.Corpus.TimedMethods)) + " of the corpus's methods"
	}
	if slices.ContainsFunc(r.raw.Workloads, func(w results.Workload) bool { return w.TimedFunctions > 0 }) {
		return "the workloads, with a sample of the functions of each large one"
	}
	return "the workloads"
}

func achievements(counters map[string]int64) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counters)) {
		parts = append(parts, name+": "+page.Count(float64(counters[name])))
	}
	return strings.Join(parts, "; ")
}

func (r variantReport) price() blocks {
	encodings := r.compiled()
	if len(encodings) == 0 {
		return nil
	}
	totals := page.Table{Columns: page.Columns([]string{"encoding"}, "passes that ask", "queries",
		"their time", "optimizations refused", "locals in memory")}
	each := page.Table{Columns: page.Columns([]string{"safeguard", "encoding", "asked by"}, "queries",
		"their time", "optimizations refused")}
	for _, encoding := range encodings {
		e := r.v.Efforts[encoding]
		totals.Add(page.Text(encoding), cells.Count(e.AskingPasses), cells.Count(e.Queries),
			cells.Amount(e.QueryNs, summary.Nanoseconds), cells.Count(e.Refused), cells.Count(e.MemoryLocals))
		for _, s := range e.Safeguards {
			each.Add(page.Text(s.Name), page.Text(encoding), page.Text(strings.Join(s.AskedBy, ", ")), cells.Count(s.Queries),
				cells.Amount(s.Ns, summary.Nanoseconds), cells.Count(s.Refused))
		}
	}
	slices.SortStableFunc(each.Rows, func(a, b []page.Cell) int { return strings.Compare(a[0].Text, b[0].Text) })
	return blocks{
		page.Paragraph("What the safeguards cost, summed over the " + r.v.Efforts[encodings[0]].Over + "."),
		totals,
		page.Fold{Title: "By safeguard", Blocks: blocks{each}},
	}
}
