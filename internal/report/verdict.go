package report

import (
	"cmp"
	"fmt"
	"slices"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
)

// verdict opens with every variant's headline, and then argues each.
func (r *report) verdict() blocks {
	var all blocks
	for _, verdict := range r.verdicts {
		all = append(all, page.Lead(r.headline(verdict)))
	}
	for _, warning := range r.summary.Warnings {
		all = append(all, page.Warning(warning))
	}
	all = append(all, page.List(r.raw.Notes))
	for i, verdict := range r.verdicts {
		title := "Why"
		if len(r.verdicts) > 1 {
			title = "Why, under " + verdict.Variant
		}
		all = append(all, subsection(title, r.reasons(r.summary.Variants[i], verdict))...)
	}
	return append(all, page.Paragraph("Lower is better everywhere. In tables: "+cells.Key+
		" The score is the weighted geometric mean of the criteria, as ratios to the baseline."))
}

func (r *report) headline(verdict decision.Verdict) string {
	if len(r.verdicts) == 1 {
		return verdict.Headline
	}
	return fmt.Sprintf("[%s] %s", verdict.Variant, verdict.Headline)
}

func (r *report) reasons(v *summary.Variant, verdict decision.Verdict) blocks {
	var all blocks
	for _, line := range verdict.Gate {
		all = append(all, page.Warning(line))
	}
	all = append(all, r.criteria(v, verdict), page.List(nonEmpty(slices.Concat(verdict.Findings, []string{verdict.Cloning, verdict.Holds}))))
	if len(verdict.WhatIf) > 0 {
		all = append(all, page.Paragraph("What would change it:"), page.List(verdict.WhatIf))
	}
	return all
}

func (r *report) criteria(v *summary.Variant, verdict decision.Verdict) page.Table {
	t := page.Table{Columns: page.Columns([]string{"criterion", "measured on"}, append([]string{"weight"}, r.summary.Encodings...)...)}
	t.Add(r.across(func(encoding string) page.Cell {
		if slices.Contains(v.Eligible, encoding) {
			return page.Text("passes")
		}
		return page.Cell{Text: "FAILS", Tone: page.Bad, Order: 1}
	}, page.Text("correctness"), page.Text("every check in this run"), page.Text("gate"))...)
	for _, c := range verdict.Criteria {
		weight := page.Cell{Text: fmt.Sprintf("%g", c.Weight), Order: c.Weight}
		t.Add(r.across(func(encoding string) page.Cell { return criterionCell(c, encoding) },
			page.Text(c.Title), page.Text(cmp.Or(c.Basis, "not measured")), weight)...)
	}
	if len(verdict.Ranking) == 0 {
		return t
	}
	standing := func(title, note string, show func(decision.Standing) page.Cell) {
		t.Add(r.across(func(encoding string) page.Cell {
			if i := slices.IndexFunc(verdict.Ranking, func(s decision.Standing) bool { return s.Encoding == encoding }); i >= 0 {
				return show(verdict.Ranking[i])
			}
			return cells.None
		}, page.Text(title), page.Text(note), page.Cell{})...)
	}
	standing("score", "", scoreCell)
	standing("leads in", fmt.Sprintf("%s resamples", page.Count(stats.Draws)), func(s decision.Standing) page.Cell { return shareCell(s.Resampled) })
	standing("leads in", "the same, with the weights varied", func(s decision.Standing) page.Cell { return shareCell(s.Reweighted) })
	return t
}

func criterionCell(c decision.Criterion, encoding string) page.Cell {
	if c.Key == decision.SpecialCases {
		return cells.Value(c.Figures[encoding], summary.Count)
	}
	return cells.Change(c.Figures[encoding], c.Key.Metric().Unit)
}

func scoreCell(s decision.Standing) page.Cell {
	cell := page.Cell{Text: fmt.Sprintf("%.3f", s.Score.Value), Order: s.Score.Value}
	if reach := (s.Score.Hi - s.Score.Lo) / 2; reach > 0 {
		cell.Text += fmt.Sprintf(" ±%.3f", reach)
	}
	return cell
}

func shareCell(share float64) page.Cell {
	return page.Cell{Text: fmt.Sprintf("%.1f%%", 100*share), Order: share}
}

// across makes a row of some leading cells and one cell for each encoding.
func (r *report) across(show func(encoding string) page.Cell, leading ...page.Cell) []page.Cell {
	for _, encoding := range r.summary.Encodings {
		leading = append(leading, show(encoding))
	}
	return leading
}

// wide makes a table with some text columns and one column for each encoding.
func (r *report) wide(leading ...string) page.Table {
	return page.Table{Columns: page.Columns(leading, r.summary.Encodings...)}
}

func nonEmpty(lines []string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
