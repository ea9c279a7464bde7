package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
)

// verdict argues the recommendation: the designs' trades, and then each variant's score.
func (r *report) verdict() blocks {
	all := r.trades()
	var others blocks
	for i, verdict := range r.verdicts {
		reasons := r.reasons(r.summary.Variants[i], verdict)
		if verdict.Variant == r.advice.Variant {
			all = slices.Concat(all, blocks{page.Heading{Level: 3, Text: "The score under the variant " + verdict.Variant, ID: scoreID(i)}}, reasons)
		} else {
			others = append(others, page.Fold{Title: "The score under the variant " + verdict.Variant, ID: scoreID(i), Blocks: reasons})
		}
	}
	return append(all, others...)
}

func scoreID(variant int) string { return fmt.Sprint("score-", variant+1) }

func (r *report) trades() blocks {
	if len(r.advice.Designs) < 2 {
		return nil
	}
	t := page.Table{Columns: page.Columns([]string{"encoding", "standing", "what it saves and costs", "when it would take over"})}
	for _, d := range r.advice.Designs {
		standing := page.Text("behind")
		switch {
		case d.Recommended:
			standing = page.Cell{Text: "recommended", Tone: page.Good}
		case len(d.DominatedBy) > 0:
			standing = page.Cell{Text: "dominated", Detail: "by " + strings.Join(d.DominatedBy, ", "), Tone: page.Quiet}
		}
		t.Add(page.Text(d.Encoding), standing, page.Text(d.Trade), page.Text(d.Price))
	}
	t.Rows[0][2] = page.Text("It has the best score of the designs that are not dominated.")
	return blocks{t}
}

func (r *report) reasons(v *summary.Variant, verdict decision.Verdict) blocks {
	all := blocks{page.Statement(verdict.Headline)}
	for _, line := range verdict.Gate {
		all = append(all, page.Warning(line))
	}
	key := "Lower is better for the criteria and the score; higher is better in the rows \"clearly ahead in\". The score's interval covers only the clock; the resamples also draw other probes and programs. " + cells.Key
	all = append(all, r.criteria(v, verdict), page.Note(key), page.List(nonEmpty(slices.Concat(verdict.Findings, []string{verdict.Cloning, verdict.Holds}))))
	if len(verdict.WhatIf) > 0 {
		all = append(all, page.Paragraph("What would change it:"), page.List(verdict.WhatIf))
	}
	return all
}

func (r *report) criteria(v *summary.Variant, verdict decision.Verdict) page.Table {
	t := page.Table{Columns: page.Columns([]string{"criterion", "measured on"}, append([]string{"weight"}, r.summary.Encodings...)...)}
	t.Add(r.across(func(encoding string) page.Cell {
		if slices.Contains(v.Eligible, encoding) {
			return page.Cell{Text: "passes", Scale: "gate"}
		}
		return page.Cell{Text: "FAILS", Tone: page.Bad, Order: 1, Scale: "gate"}
	}, page.Text("correctness"), page.Text("every check in this run"), page.Text("gate"))...)
	for _, c := range verdict.Criteria {
		weight := page.Number(fmt.Sprintf("%g", c.Weight), c.Weight)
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
	standing("clearly ahead in", fmt.Sprintf("%s resamples, by 0.5%% or more", page.Count(stats.Draws)), func(s decision.Standing) page.Cell { return cells.Share(s.Resampled) })
	standing("clearly ahead in", "the same, with the weights varied", func(s decision.Standing) page.Cell { return cells.Share(s.Reweighted) })
	return t
}

func criterionCell(c decision.Criterion, encoding string) page.Cell {
	f := c.Figures[encoding]
	if !c.Counted() {
		return cells.Change(f, c.Key.Metric().Unit)
	}
	cell := cells.Value(f, summary.Count)
	if f != nil {
		// A loud probe counts for a fraction.
		cell.Text = fmt.Sprintf("%g", f.Value)
	}
	return cell
}

func scoreCell(s decision.Standing) page.Cell {
	cell := page.Cell{Text: fmt.Sprintf("%.3f", s.Score.Value), Order: s.Score.Value, Scale: "score"}
	if reach := (s.Score.Hi - s.Score.Lo) / 2; reach > 0 {
		cell.Text += fmt.Sprintf(" ±%.3f", reach)
	}
	return cell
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
