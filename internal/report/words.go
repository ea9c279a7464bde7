package report

import (
	"ehlab/internal/base/lists"

	_ "embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/mattn/go-runewidth"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

//go:embed words.tmpl
var wordsText string

// itemBreak stands for the template's ¶, which a user's name might hold too.
const itemBreak = "\x00¶\x00"

var words = template.Must(template.New("words").Funcs(template.FuncMap{
	"list":           list,
	"someOf":         someOf,
	"share":          share,
	"change":         page.Change,
	"countOf":        countOf,
	"brief":          func(text string) string { return runewidth.Truncate(text, 200, "…") },
	"trimStop":       func(text string) string { return strings.TrimSuffix(text, ".") },
	"key":            func(name string) summary.Key { return summary.Key(name) },
	"title":          func(key summary.Key) string { return key.Metric().Title },
	"titles":         metricTitles,
	"minSamples":     func() int { return stats.MinSamples },
	"unstableSpread": func() float64 { return stats.UnstableSpread },
	"onLibraries":    func() string { return summary.OnLibraries },
}).Parse(strings.ReplaceAll(wordsText, "¶", itemBreak)))

// A run is what the template knows of the whole run.
type run struct {
	Raw      *results.Results
	Summary  *summary.Summary
	Decision decision.Decision
	spec.Preferences
}

// A judged is one verdict, with what the template asks about it.
type judged struct {
	run
	*decision.Verdict
}

// items gives the sentences of a template that makes a list.
func (r *Report) items(name string, v *decision.Verdict) []string {
	var text strings.Builder
	data := judged{run{r.raw, r.summary, r.decision, r.preferences}, v}
	r.errs = append(r.errs, words.ExecuteTemplate(&text, name, data))
	var items []string
	for item := range strings.SplitSeq(text.String(), itemBreak) {
		items = append(items, strings.Join(strings.Fields(item), " "))
	}
	return nonEmpty(items)
}

// say gives the sentences of some templates about the lead verdict, as one paragraph.
func (r *Report) say(names ...string) string { return r.sayOf(r.decision.Lead, names...) }

func (r *Report) sayOf(v *decision.Verdict, names ...string) string {
	var sentences []string
	for _, name := range names {
		sentences = append(sentences, r.items(name, v)...)
	}
	return strings.Join(sentences, " ")
}

func (j judged) HasFragility() bool { return j.Choice != "" && j.Rows[0].Fragility != nil }

func (j judged) CheapCount() int { return 1 + len(j.EquallyGood) + len(j.With(decision.Cheap)) }

// MostFragileCheap is nil unless some cheap encoding is shown to be more fragile than the choice.
func (j judged) MostFragileCheap() *decision.Row {
	var most *decision.Row
	for _, row := range j.Rows {
		if row.Standing == decision.Cheap && (most == nil || row.Fragility.Value > most.Fragility.Value) {
			most = &row
		}
	}
	return most
}

func (j judged) LeadsOnCounts() bool {
	return !slices.ContainsFunc(j.EquallyGood, func(name string) bool { return j.Row(name).MayLead && j.Row(name).Counts == 1 })
}

// LeadsAlone reports whether the choice's equals are all cheap only by their intervals.
func (j judged) LeadsAlone() bool {
	return !slices.ContainsFunc(j.EquallyGood, func(name string) bool { return j.Row(name).MayLead })
}

// CheapByDoubt reports whether the choice would be dear but for its interval.
func (j judged) CheapByDoubt() bool { return j.Row(j.Choice).Cost.Value > 1+j.Margin/100 }

// Weighed and Unweighed are the metrics that have a weight, and did or did not enter the cost.
func (j judged) Weighed() []summary.Key   { return j.weighted(true) }
func (j judged) Unweighed() []summary.Key { return j.weighted(false) }

func (j judged) weighted(measured bool) []summary.Key {
	return slices.DeleteFunc(slices.Clone(summary.CostMetrics), func(key summary.Key) bool {
		return decision.WeightOf(j.Weights, key) == 0 || slices.Contains(j.Evidence.Metrics, key) != measured
	})
}

// Proportions are the weights of Weighed, as in "3:2:2".
func (j judged) Proportions() string {
	weight := func(key summary.Key) string { return fmt.Sprint(decision.WeightOf(j.Weights, key)) }
	return strings.Join(lists.Map(j.Weighed(), weight), ":")
}

func (j judged) OnCorpus() bool { return j.Figures.Scored[summary.CodeSize].Name == summary.OnCorpus }

func (j judged) HasOwnWorkloads() bool {
	return slices.ContainsFunc(j.Raw.Workloads, func(w results.Workload) bool { return w.Kind == spec.User })
}

// Planted is the positive control on the workloads that decide run time, or nil.
func (r run) Planted() *summary.Planted {
	if r.Summary.Planted == nil {
		return nil
	}
	return r.Summary.Planted.Scored
}

// Dissenters are the ordinary variants under which the lead's choice is not even equally good.
func (r run) Dissenters() []*decision.Verdict {
	lead := r.Decision.Lead.Choice
	return slices.DeleteFunc(slices.Clone(r.Decision.Verdicts), func(v *decision.Verdict) bool {
		return lead == "" || v.Figures.Isolated() || v.Choice == lead || slices.Contains(v.EquallyGood, lead)
	})
}

// An exclusion is the first failure that puts an encoding out, of all variants or of one.
type exclusion struct {
	summary.Failure
	More int
}

func (r run) Exclusions() []exclusion {
	var found []exclusion
	for _, v := range r.Summary.Variants {
		for _, f := range v.Failures {
			// A failure shows under every variant that it excludes from, and is counted under its own.
			if f.Variant != v.Name && (f.Variant != "" || v != r.Summary.Variants[0]) {
				continue
			}
			i := slices.IndexFunc(found, func(e exclusion) bool {
				return e.Encoding == f.Encoding && e.Expected == f.Expected && (!e.Expected || e.Variant == f.Variant)
			})
			if i < 0 {
				found = append(found, exclusion{Failure: f})
			} else {
				found[i].More++
			}
		}
	}
	return found
}

func list(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

func someOf(names []string) string {
	const shown = 3
	if len(names) <= shown+1 {
		return list(names)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// share is a part of a whole in percent, with a decimal only if it is small.
func share(part float64) string {
	if part >= 0.0995 {
		return fmt.Sprintf("%.0f%%", 100*part)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", 100*part), ".0") + "%"
}

var singular = strings.NewReplacer("s that rarely throw", " that rarely throws")

// countOf puts a number before a plural, such as "workloads" or "stress workloads that rarely throw".
func countOf(n int, things string) string {
	if n == 1 && strings.HasSuffix(things, "s") {
		things = strings.TrimSuffix(things, "s")
	} else if n == 1 {
		things = singular.Replace(things)
	}
	return page.Count(float64(n)) + " " + things
}
