package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
	"ehlab/internal/results"
)

// subtitle says what was compared, on what.
func (r *report) subtitle() string {
	parts := []string{countOf(len(r.summary.Encodings), "encoding") + " of exception handling in one compiler", countOf(len(r.raw.Workloads), "workload")}
	if c := r.raw.Corpus; c != nil {
		parts = append(parts, countOf(len(c.Methods), "corpus method"))
	}
	return strings.Join(append(parts, r.raw.Started.UTC().Format(time.DateOnly)), " · ")
}

func countOf(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return page.Count(float64(n)) + " " + thing
}

// leadVariant is the index of the variant that the recommendation rests on.
func (r *report) leadVariant() int {
	return slices.IndexFunc(r.verdicts, func(v decision.Verdict) bool { return v.Variant == r.advice.Variant })
}

// gate says who is out under any variant, and why. Each variant repeats a disqualification with
// its own details in brackets, of which the first will do.
func (r *report) gate() []string {
	var lines []string
	said := map[string]bool{}
	for _, verdict := range r.verdicts {
		for _, line := range verdict.Gate {
			gist, _, _ := strings.Cut(line, " (")
			if !said[gist] {
				said[gist] = true
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// recommendation is the first screen: the advice, with links to its evidence, beside the trade-off.
// What speaks against it follows.
func (r *report) recommendation() blocks {
	a := r.advice
	words := slices.Concat(blocks{page.Lead(a.Headline)}, r.choices())
	if len(a.Lacks) > 0 {
		words = append(words, page.Note(strings.Join(a.Lacks, " ")))
	}
	all := blocks{
		page.Note("An encoding decides which edges exception handling puts in a compiler's graph: where an exception's edge starts, and how a finally is left." + r.probesInBrief()),
		page.Split{Left: words, Right: r.tradeOff()},
	}
	all = append(all, subsection("How far to trust it", r.objections())...)
	for _, warning := range slices.Concat(r.gate(), r.summary.Warnings) {
		all = append(all, page.Warning(warning))
	}
	if len(r.raw.Notes) > 0 {
		all = append(all, page.Heading{Level: 3, Text: "Notes on this run"}, page.List(r.raw.Notes))
	}
	return all
}

// choices gives the reason in brief, and then when to take each design that is not dominated.
func (r *report) choices() blocks {
	a := r.advice
	var advice blocks
	for _, d := range a.Designs {
		if d.Advice != "" {
			advice = append(advice, page.Claim{Text: d.Advice, Aside: outline(d.Encoding)})
		}
	}
	all := append(claim(a.Gist), advice...)
	if len(advice) == 0 && len(a.Encodings) > 0 {
		all = append(claim(a.Reason), claim(introduce(a.Encodings[0]))...)
	}
	all = append(all, claim(a.WholePrograms, page.Link{Text: "the totals", To: "measurements"})...)
	evidence := []page.Link{{Text: "the trade-off", To: "verdict"}, {Text: "the score", To: scoreID(r.leadVariant())}, {Text: "pictures", To: "encodings"}}
	if r.raw.Probes != nil {
		evidence = append(evidence, page.Link{Text: "the probes", To: "probes"})
	}
	return append(all, claim("The evidence:", evidence...)...)
}

// probesInBrief explains the words that the advice uses.
func (r *report) probesInBrief() string {
	if r.summary.Probes == nil {
		return ""
	}
	return fmt.Sprintf(" The %d probes, or blind passes, are textbook optimizations that know nothing of handlers. "+
		"One fails silently if it miscompiles a program, and loudly if a verifier stops it.", len(r.summary.Probes.Names))
}

// objections gives what would overturn the advice, and what the run could not see.
func (r *report) objections() blocks {
	a := r.advice
	score := page.Link{Text: "the score", To: scoreID(r.leadVariant())}
	probes := page.Link{Text: "the probes", To: "probes"}
	return slices.Concat(
		claim(a.Unless, page.Link{Text: "the trade-off", To: "verdict"}),
		claim(a.Holds, score),
		claim(a.LeaveOneOut, probes),
		claim(r.probeCaveats(), probes),
		claim(a.Power, page.Link{Text: "the power of the timings", To: "noise"}))
}

// probeCaveats says what the count of probes hides, where the run has the built-in cells that it is about.
func (r *report) probeCaveats() string {
	if r.raw.Probes == nil {
		return ""
	}
	silent := func(probe, encoding string) bool {
		c := r.raw.Probes.Cell(probe, encoding)
		return c != nil && c.Outcome == results.ProbeSilent
	}
	text := "A probe counts once, however many programs it breaks, and alike under every variant, though some fail only on finallys that are not cloned."
	if slices.ContainsFunc(r.summary.Encodings, func(e string) bool { return silent("ssa-promote", e) && silent("share-slots", e) }) {
		text += " ssa-promote and share-slots count as two, but fail for one cause: no edge leaves the point of the throw."
	}
	if c := r.raw.Probes.Cell("forward-stores", "implicit"); c != nil && c.Outcome == results.ProbeRight {
		text += " implicit and backedge get those on memory right only because they describe a leave through a finally as a call."
	}
	if c := r.raw.Probes.Cell("share-slots", "unwindedge"); c != nil && c.Outcome != results.ProbeSilent {
		text += " unwindedge gets those on locals right only because, as LLVM does, it hides from them the locals that a filter touches."
	}
	return text
}

// claim is nothing for a sentence that does not apply.
func claim(text string, evidence ...page.Link) blocks {
	if text == "" {
		return nil
	}
	return blocks{page.Claim{Text: text, Evidence: evidence}}
}

// tradeOff plots what each design asks of its passes against what it costs. A run without probes
// has only its special cases to show for the former.
func (r *report) tradeOff() blocks {
	designs := r.advice.Designs
	if len(designs) < 2 {
		return nil
	}
	v := r.summary.Variants[r.leadVariant()]
	plot := plots.TradeOff{Burden: "special cases"}
	counting := ""
	if designs[0].Probes != nil {
		plot.Burden = "probes gone wrong"
		counting = fmt.Sprintf(" A loud probe counts %g.", summary.LoudPoints)
	}
	var keys []summary.Key
	for _, key := range []summary.Key{summary.CodeSize, summary.CompileTime, summary.RunTime} {
		if designs[0].Costs[key].Value > 0 {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	plot.Costs = metricTitles(keys)
	for _, d := range designs {
		plot.Designs = append(plot.Designs, r.plotted(d, v, keys))
	}
	caption := fmt.Sprintf("Down and to the left is better.%s Costs are against %s under the variant %s, with 95%% intervals that also cover the choice of programs. "+
		"A recommended encoding is bold, and a dominated one pale. Those of equal height are set a little apart.", counting, v.Baseline, v.Name)
	figure := r.figure("trade-off", caption, plot.Wide())
	figure.Narrow, _ = r.render("trade-off", plot.Narrow())
	return blocks{figure}
}

func (r *report) plotted(d decision.Design, v *summary.Variant, keys []summary.Key) plots.Design {
	point := plots.Design{Series: r.series(d.Encoding)[0], Chosen: d.Recommended, Faded: len(d.DominatedBy) > 0}
	if d.Probes != nil {
		point.Burden = d.Probes.Points()
		point.Note = failuresText(d.Probes)
	} else if effort := v.Efforts[d.Encoding]; effort != nil {
		point.Burden = float64(effort.SpecialCases)
		point.Note = countOf(effort.SpecialCases, "special case")
	}
	for _, key := range keys {
		cost := d.Costs[key]
		point.Costs = append(point.Costs, &plots.Interval{Value: cost.Value, Lo: cost.Lo, Hi: cost.Hi})
	}
	return point
}

func failuresText(t *summary.ProbeTally) string {
	if len(t.Silent)+len(t.Loud) == 0 {
		return "all right"
	}
	return fmt.Sprintf("%d silent, %d loud", len(t.Silent), len(t.Loud))
}
