package report

import (
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
	"ehlab/internal/base/shell"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
)

// brief is report.md: the answer and its main evidence, for a reader of a code host. The rest is in the HTML page only.
func (r *Report) brief() blocks {
	lead := variantReport{r, r.decision.Lead.Figures, slices.Index(r.decision.Verdicts, r.decision.Lead)}
	return slices.Concat(
		section("answer", "", "Which encoding should I take?", r.answer()),
		section("checklist", "", "What to build", r.checklist(r.chosenOrFirst())),
		section("rule", "", "The rule", r.rule()),
		section("encodings", "", "The encodings", r.encodingList()),
		section("probes", "", "Which textbook passes go wrong?", slices.Concat(r.fragility(), r.failingProbeRows())),
		section("measurements", "", "Costs by group", lead.briefTotals()),
		section("noise", "", "What could the timings have shown?", r.powerInWords()),
		section("correctness", "", "Correctness", r.tallies()),
		section("peers", "", "Against .NET", r.briefPeers()),
		section("run", "", "This run", blocks{r.settings(),
			page.Paragraph("Every workload, method, pass and witness is in " + HTMLFile + ". In this folder, this command writes it:"),
			page.Command(shell.Lab("report", "."))}))
}

func (r *Report) encodingList() blocks {
	return blocks{page.List(lists.Map(r.summary.Encodings, func(name string) string { return name + ": " + r.describe(name) }))}
}

// failingProbeRows is the matrix without the probes that are right everywhere.
func (r *Report) failingProbeRows() blocks {
	if r.raw.Probes == nil {
		return nil
	}
	m := r.bareMatrix()
	t := m.table(briefProbeCell)
	t.Rows = slices.DeleteFunc(t.Rows, func(row []page.Cell) bool {
		return !slices.ContainsFunc(row[1:], func(c page.Cell) bool { return c.Order > 0 })
	})
	return blocks{page.Paragraph(r.probesIntroduction() + " A share is that of the programs which it changed. " +
		"Not listed, and right everywhere: " + countOf(len(m.Passes)-len(t.Rows), "probes") + "."), t}
}

// briefTotals has only the metrics of the cost.
func (r variantReport) briefTotals() blocks {
	t := r.wide("group", "metric")
	for _, g := range r.v.Totals() {
		for _, key := range summary.CostMetrics {
			if figures := g.Figures[key]; figures != nil {
				t.Add(r.changes(figures, key.Metric().Unit, groupLabel(g), key.Metric().Title)...)
			}
		}
	}
	return introduced("Under the variant "+r.v.Name+", against "+r.v.Baseline+"; lower is better. "+cells.Key, t)
}

// briefPeers gives the chosen encoding's run time against each peer.
func (r *Report) briefPeers() blocks {
	encoding := r.chosenOrFirst()
	t := page.Table{Columns: page.Columns([]string{"peer", "group"}, "run time of "+encoding)}
	for _, p := range r.summary.Peers {
		for _, g := range p.Groups {
			t.Add(page.Text(p.Name), page.Text(g.Name), cells.Factor(g.Ours[encoding]))
		}
	}
	return introduced(peerCaveat, t)
}
