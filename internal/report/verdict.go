package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/fragility"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/controls"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
)

// answer is the first screen: the choice in words and its table, beside the plot and the controls.
func (r *Report) answer() blocks {
	lead := r.decision.Lead
	left := blocks{page.Lead(r.say("headline"))}
	if lead.Choice == "" {
		left = append(left, paragraph(r.say("reason"))...)
	} else {
		checklist := page.Link{Text: "what to build", To: r.checklistID(lead.Choice)}
		left = append(left, page.Claim{Text: r.say("reason"), SeeAlso: []page.Link{checklist, {Text: "the rule", To: "rule"}}})
	}
	for _, exclusion := range r.items("gate", lead) {
		left = append(left, page.Warning(exclusion))
	}
	left = slices.Concat(left, r.keyedTable(lead), paragraph(r.say("way up")), paragraph(r.say("blind", "dissent")))
	if lacks := r.say("lacks"); lacks != "" {
		left = append(left, page.Note(lacks))
	}
	all := blocks{page.Note(r.say("introduction")), page.Split{Left: left, Right: slices.Concat(r.front(), r.controls())}}
	for _, warning := range r.raw.Warnings {
		all = append(all, page.Warning(warning))
	}
	if notes := r.notes(); len(notes) > 0 {
		all = append(all, page.Heading{Level: 3, Text: "Notes on this run"}, page.List(notes))
	}
	return all
}

func (r *Report) notes() []string {
	return slices.Concat(r.items("notes", r.decision.Lead), r.raw.Notes)
}

// paragraph is nothing for a sentence that does not apply.
func paragraph(text string) blocks {
	if text == "" {
		return nil
	}
	return blocks{page.Paragraph(text)}
}

// rule states the rule, and gives the verdicts of the variants that do not lead.
func (r *Report) rule() blocks {
	lead := r.decision.Lead
	all := blocks{page.Steps(r.items("rule", lead))}
	if lead.Choice != "" {
		all = append(all, page.Paragraph(r.say("measured on")))
	}
	for i, v := range r.decision.Verdicts {
		if v == lead {
			continue
		}
		all = slices.Concat(all, blocks{
			page.Heading{Level: 3, Text: "Under the variant " + v.Variant, ID: fmt.Sprint("verdict-", i+1)},
			page.Paragraph(describeVariant(v.Figures.Variant) + " " + r.sayOf(v, "headline", "reason")),
		}, r.keyedTable(v), paragraph(r.sayOf(v, "way up")))
	}
	return all
}

func (r *Report) keyedTable(v *decision.Verdict) blocks {
	if v.Choice == "" {
		return nil
	}
	return blocks{verdictTable(v), page.Note(r.sayOf(v, "key"))}
}

var shortTitles = map[summary.Key]string{summary.RunTime: "run", summary.CodeSize: "size", summary.CompileTime: "compile"}

// verdictTable holds every figure that the rule reads, so that a reader can apply it by hand.
func verdictTable(v *decision.Verdict) page.Table {
	t := page.Table{Rows: make([][]page.Cell, len(v.Rows))}
	column := func(title string, cell func(decision.Row) page.Cell) {
		t.Columns = append(t.Columns, page.Column{Title: title, Numeric: title != "encoding" && title != "standing"})
		for i, row := range v.Rows {
			t.Rows[i] = append(t.Rows[i], cell(row))
		}
	}
	column("encoding", func(row decision.Row) page.Cell { return page.Text(row.Encoding) })
	for _, key := range v.Evidence.Metrics {
		column(shortTitles[key], func(row decision.Row) page.Cell { return ratioCell(row.Ratios[key]) })
	}
	column("cost", costCell)
	if v.Rows[0].Fragility != nil {
		column("fragility", func(row decision.Row) page.Cell { return cells.Share(row.Fragility.Value) })
		column("gap", func(row decision.Row) page.Cell { return gapCell(*row.Gap) })
	}
	if len(v.EquallyGood) > 0 {
		column("counts", countsCell)
	}
	column("standing", func(row decision.Row) page.Cell {
		return page.Cell{Text: string(row.Standing), Tone: standingTones[row.Standing]}
	})
	return t
}

var standingTones = map[decision.Standing]page.Tone{
	decision.Choice: page.Good, decision.EquallyGood: page.Good, decision.WayUp: page.Caution, decision.Dear: page.Quiet,
}

func ratioCell(ratio float64) page.Cell {
	if ratio == 1 {
		return page.Number("0", ratio)
	}
	return page.Number(page.Change(ratio), ratio)
}

// costCell gives the distance to the interval's lower end, which is the end that the rule reads.
func costCell(row decision.Row) page.Cell {
	if row.Cost.Value == 1 && row.Cost.Low == 1 {
		return ratioCell(1)
	}
	value, reach := toTenths(row.Cost.Value-1, row.Cost.Low-1)
	return page.Number(fmt.Sprintf("%+.1f%% ±%.1f", value, reach), row.Cost.Value)
}

// toTenths gives a share and its distance from a lower bound, in percent to one decimal. Both are rounded up,
// so that the figures on show exceed a round threshold exactly when the true ones do.
func toTenths(share, low float64) (value, reach float64) {
	bound := math.Ceil(1000 * low)
	rounded := math.Ceil(1000 * share)
	return rounded / 10, (rounded - bound) / 10
}

// gapCell gives the distance to the end of the interval that faces zero.
func gapCell(gap fragility.Comparison) page.Cell {
	if gap.OnlyFirst+gap.OnlySecond == 0 {
		return page.Number("0", 0)
	}
	value, reach := toTenths(gap.Difference, gap.Low)
	if gap.Difference < 0 {
		value, reach = toTenths(-gap.Difference, -gap.High)
		value = -value
	}
	return page.Number(fmt.Sprintf("%+.1f ±%.1f", value, reach), gap.Difference)
}

// countsCell is empty where the counts decide nothing.
func countsCell(row decision.Row) page.Cell {
	if !row.MayLead {
		return page.Cell{}
	}
	return ratioCell(row.Counts)
}

// front plots cost against fragility. It is made once, though both reports show it.
func (r *Report) front() blocks {
	v := r.decision.Lead
	if len(v.Rows) < 2 {
		return nil
	}
	plot := plots.Front{Margin: r.preferences.Margin / 100}
	for _, row := range v.Rows {
		point := plots.Point{Series: r.series(row.Encoding)[0], Chosen: row.Standing == decision.Choice}
		point.Cost = plots.Interval{Value: row.Cost.Value, Lo: row.Cost.Low, Hi: row.Cost.High}
		if f := row.Fragility; f != nil {
			point.Fragility = &plots.Interval{Value: f.Value, Lo: f.Low, Hi: f.High}
		}
		plot.Points = append(plot.Points, point)
	}
	figure := r.figure("trade-off", r.say("plot"), plot.Wide())
	figure.Narrow, _ = r.render("trade-off", plot.Narrow())
	return blocks{figure}
}

func (r *Report) controls() blocks {
	lead := r.decision.Lead
	if len(lead.Evidence.Entries) < 2 || len(lead.Evidence.Metrics) == 0 {
		return nil
	}
	checklists := map[string]string{}
	for _, encoding := range r.summary.Encodings {
		checklists[encoding] = r.checklistID(encoding)
	}
	widget, err := controls.Widget(lead.Evidence, r.preferences, checklists)
	r.errs = append(r.errs, err)
	return blocks{widget}
}

// chosenOrFirst is the encoding whose checklist is on show at first.
func (r *Report) chosenOrFirst() string {
	return cmp.Or(r.decision.Lead.Choice, r.summary.Encodings[0])
}
