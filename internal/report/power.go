package report

import (
	"fmt"
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
)

// power says how much of what was timed could differ at all, and whether a planted slowdown was found.
func (r *Report) power() blocks {
	return slices.Concat(r.powerInWords(),
		subsection("How much could differ", r.exposure()), subsection("The planted slowdown", r.planted()), subsection("Noise", r.noise()))
}

func (r *Report) powerInWords() blocks {
	all := paragraph(r.say("power"))
	for _, caveat := range r.items("caveats", r.decision.Lead) {
		all = append(all, page.Warning(caveat))
	}
	return all
}

func (r *Report) exposure() blocks {
	figures := []string{"instructions in code that differs", "finallys run uncloned"}
	groups := page.Table{Columns: page.Columns([]string{"group", "variant"}, append(figures, "workloads that differ")...)}
	workloads := page.Table{Columns: page.Columns([]string{"workload", "group", "variant"}, figures...)}
	for _, v := range r.summary.Variants {
		for _, g := range v.Groups {
			if e := g.Exposure; e != nil {
				differing := page.Number(fmt.Sprintf("%d of %d", e.Differing, e.Workloads), float64(e.Differing))
				groups.Add(page.Text(g.Name), page.Text(v.Name), cells.Share(e.Share), cells.Count(e.UnclonedFinallys), differing)
			}
		}
		for _, w := range v.Workloads {
			if e := w.Exposure; e != nil {
				workloads.Add(page.Text(w.Name), page.Text(w.Group), page.Text(v.Name), cells.Share(e.Share),
					cells.Count(e.UnclonedFinallys))
			}
		}
	}
	if len(workloads.Rows) == 0 {
		return nil
	}
	return blocks{
		page.Paragraph("An encoding can change the time of only those functions whose code it changes. " +
			"Where their share of the instructions executed is small, equal times prove little."),
		groups,
		page.Fold{Title: "By workload", Blocks: blocks{workloads}},
	}
}

func (r *Report) planted() blocks {
	control := r.summary.Planted
	if control == nil {
		return nil
	}
	totals := control.Groups
	if control.Scored != nil {
		scored := *control.Scored
		scored.Over += ", which decide run time"
		totals = append([]summary.Planted{scored}, totals...)
	}
	return blocks{
		page.Paragraph(r.summary.Encodings[0] + " was made slower by a known share, and judged against itself as any other encoding is."),
		plantedTable("over", totals),
		page.Fold{Title: "By workload", Blocks: blocks{plantedTable("workload", control.Workloads)}},
	}
}

func plantedTable(over string, rows []summary.Planted) page.Table {
	t := page.Table{Columns: append(page.Columns([]string{over}, "planted", "measured"), page.Column{Title: "detected"})}
	for _, p := range rows {
		detected := page.Cell{Text: "no", Tone: page.Caution}
		if p.Detected {
			detected = page.Cell{Text: "yes", Tone: page.Good}
		}
		measured := cells.Change(p.Figure, summary.Nanoseconds)
		measured.Tone = ""
		t.Add(page.Text(p.Over), cells.Share(p.Slowdown), measured, detected)
	}
	return t
}

func (r *Report) noise() blocks {
	t := page.Table{Columns: page.Columns([]string{"metric", "measured on"}, "difference in total", "median in one", "largest in one")}
	for _, n := range r.summary.Noise {
		t.Add(page.Text(n.Metric.Metric().Title), page.Text(n.Over), cells.Change(n.Total, summary.Nanoseconds),
			cells.Share(n.Typical), cells.Share(n.Largest))
	}
	return introduced("The A/A control: "+r.summary.Encodings[0]+
		" was sampled a second time, as if it were another encoding. "+
		"Every difference here is noise.", t)
}
