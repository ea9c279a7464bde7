package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Terminal prints one screen: the recommendation, the first variant's totals, and where in dir the
// files are, unless dir is empty. It is coloured only if w is a terminal and NO_COLOR is empty.
func Terminal(w io.Writer, dir string, r *results.Results, weights spec.Weights) error {
	rep, err := newReport(r, weights)
	if err != nil {
		return err
	}
	return rep.terminal(w, dir)
}

func (r *report) terminal(w io.Writer, dir string) error {
	screen := page.NewScreen(w)
	r.sayRecommendation(screen)
	r.sayDesigns(screen)
	screen.Say("", "")
	r.sayChecks(screen)
	for _, note := range r.raw.Notes {
		screen.Say("", "Note: "+note)
	}
	for _, warning := range r.summary.Warnings {
		screen.Say(page.Bad, "Warning: "+warning)
	}
	if err := screen.Flush(); err != nil || dir == "" {
		return err
	}
	// The path is never wrapped or cut, so that it can be copied.
	_, err := fmt.Fprintf(w, "Report: %s\n  beside it: %s, %s/, %s, %s\n",
		page.OneLine(filepath.Join(dir, HTMLFile)), MarkdownFile, PlotsDir, results.JSONFile, results.BenchFile)
	return err
}

func (r *report) sayRecommendation(screen *page.Screen) {
	a := r.advice
	screen.Say(page.Strong, a.Headline)
	for _, line := range r.gate() {
		screen.Say(page.Bad, "  "+line)
	}
	for _, line := range nonEmpty(slices.Concat([]string{a.Reason, a.Unless, a.Holds, a.LeaveOneOut, a.WholePrograms}, a.Variants)) {
		screen.Say("", "  "+line)
	}
	if len(a.Lacks) > 0 {
		screen.Say(page.Quiet, "  "+strings.Join(a.Lacks, " "))
	}
}

// sayDesigns gives a line to each encoding, best score first, with the criteria that were measured.
func (r *report) sayDesigns(screen *page.Screen) {
	lead := r.leadVariant()
	verdict := r.verdicts[lead]
	if len(verdict.Ranking) == 0 {
		return
	}
	criteria := slices.DeleteFunc(slices.Clone(verdict.Criteria), func(c decision.Criterion) bool {
		return c.Basis == "" || c.Counted() && c.Weight == 0
	})
	var titles, bases []string
	for _, c := range criteria {
		titles = append(titles, c.Title)
		if !c.Counted() {
			bases = append(bases, c.Title+" on "+c.Basis)
		}
	}
	t := page.Table{Columns: page.Columns([]string{"encoding"}, append(titles, "score")...)}
	for i, standing := range verdict.Ranking {
		row := []page.Cell{page.Text(standing.Encoding)}
		for _, c := range criteria {
			cell := criterionCell(c, standing.Encoding)
			if c.Key == decision.BlindPasses {
				cell.Text = failuresText(verdict.Designs[i].Probes)
			}
			row = append(row, cell)
		}
		t.Add(append(row, scoreCell(standing))...)
	}
	screen.Say("", "")
	screen.Table(t)
	key := fmt.Sprintf("Against %s under the variant %s; lower is better.", r.summary.Variants[lead].Baseline, verdict.Variant)
	if len(bases) > 0 {
		key += " Measured: " + strings.Join(bases, "; ") + "."
	}
	screen.Say(page.Quiet, key+" "+cells.Key)
	if verdict.Cloning != "" {
		screen.Say(page.Quiet, verdict.Cloning)
	}
}

func (r *report) sayChecks(screen *page.Screen) {
	if r.advice.Power != "" {
		screen.Say("", r.advice.Power)
	}
	if c := r.raw.Correctness; c != nil {
		screen.Say("", fmt.Sprintf("Fuzzing: %s functions, %d failed.", page.Count(float64(c.Functions)), len(c.Failures)))
	}
	for _, p := range r.summary.Peers {
		for _, g := range p.Groups[:min(1, len(p.Groups))] {
			screen.Say("", fmt.Sprintf("Run time against %s (%s): %s.", p.Name, g.Name, rangeOf(g.Ours)))
		}
	}
	for _, race := range firstOfEach(r.summary.SizeRaces) {
		screen.Say("", fmt.Sprintf("Against %s, %s: %s under %s.", race.Peer, race.Name, page.Times(race.Ratio), race.Encoding))
	}
	if len(r.summary.Peers) > 0 {
		screen.Say(page.Quiet, peerCaveat)
	}
}

// firstOfEach keeps each race under only the first of its encodings.
func firstOfEach(races []summary.SizeRace) []summary.SizeRace {
	return slices.DeleteFunc(slices.Clone(races), func(race summary.SizeRace) bool { return race.Encoding != races[0].Encoding })
}

// rangeOf words the least and the greatest of the encodings' ratios.
func rangeOf(figures summary.ByEncoding) string {
	var ratios []float64
	for _, f := range figures {
		ratios = append(ratios, f.Ratio.Value)
	}
	least, most := page.Times(slices.Min(ratios)), page.Times(slices.Max(ratios))
	if least == most {
		return least
	}
	return least + " to " + most + ", by encoding"
}
