package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
	"ehlab/internal/results"
)

// variantReport writes the section on one variant.
type variantReport struct {
	*Report
	v     *summary.Variant
	index int
}

var (
	// mainMetrics are the columns of the main table.
	mainMetrics = []summary.Key{summary.Instructions, summary.CodeSize, summary.Spills, summary.Reloads,
		summary.MemoryLocals, summary.RunTime, summary.CompileTime}
	// plottedMetrics are the panels of a ratio plot.
	plottedMetrics = []summary.Key{summary.Instructions, summary.CodeSize, summary.RunTime, summary.CompileTime}
)

// measurements gives the first variant's figures in the open, and folds the others'.
func (r *Report) measurements() blocks {
	var all blocks
	for i, v := range r.summary.Variants {
		body := variantReport{r, v, i}.blocks()
		switch {
		case len(body) == 0:
		case i == 0:
			all = append(all, body...)
		default:
			all = append(all, page.Fold{Title: "The same under the variant " + v.Name, ID: variantID(i), Blocks: body})
		}
		if i == 0 {
			all = append(all, subsection("What the variants change", r.effects())...)
		}
	}
	return all
}

func variantID(i int) string { return fmt.Sprint("variant-", i+1) }

func (r variantReport) blocks() blocks {
	body := slices.Concat(
		subsection("Totals", r.totals()),
		subsection("Workloads", r.workloads()),
		subsection("Corpus", r.corpus()),
		subsection("Compile time by pass", r.passes()),
		subsection("The price of safety", r.price()))
	if len(body) == 0 {
		return nil
	}
	key := fmt.Sprintf("Under the variant %s, against the baseline %s. Lower is better for every metric. In tables: %s",
		r.v.Name, r.v.Baseline, cells.Key)
	return append(blocks{page.Paragraph(key)}, body...)
}

// A name that starts with a letter cannot clash with another's number.
var safeFileName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,40}$`)

// fileSuffix ends the name of a file that belongs to a variant or an encoding.
func fileSuffix(name string, index int) string {
	if safeFileName.MatchString(name) {
		return "-" + name
	}
	return fmt.Sprint("-", index+1)
}

func (r variantReport) plotSuffix() string { return fileSuffix(r.v.Name, r.index) }

func (r variantReport) rivals() []string {
	return lists.Filter(r.summary.Encodings, func(encoding string) bool { return encoding != r.v.Baseline })
}

func groupLabel(g summary.Group) string {
	return fmt.Sprintf("%s (%s)", g.Name, page.Count(float64(g.Members)))
}

func metricTitles(keys []summary.Key) []string {
	return lists.Map(keys, func(key summary.Key) string { return key.Metric().Title })
}

func (r variantReport) totals() blocks {
	main := r.wide("group", "metric")
	every := r.wide("group", "metric")
	var rows []ratioRow
	for _, g := range r.v.Totals() {
		rows = append(rows, ratioRow{groupLabel(g), len(rows)%2 == 0, g.Figures})
		for _, m := range summary.Metrics {
			if figures := g.Figures[m.Key]; figures != nil {
				if slices.Contains(plottedMetrics, m.Key) {
					main.Add(r.changes(figures, m.Unit, groupLabel(g), m.Title)...)
				}
				both := func(encoding string) page.Cell { return cells.Both(figures[encoding], m.Unit) }
				every.Add(r.across(both, page.Text(g.Name), page.Text(m.Title))...)
			}
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return slices.Concat(
		blocks{page.Paragraph("Instructions, code size and times are geometric means over a group's workloads; " +
			"other counts, and all the corpus's figures, are sums. " +
			"Code size includes the unwinder's tables."), main},
		r.ratioPlot("totals", "Totals as ratios to "+r.v.Baseline+", with 95% intervals on times.", rows),
		blocks{page.Fold{Title: "Every metric, by group", Blocks: blocks{every}}})
}

func (r variantReport) workloads() blocks {
	if len(r.v.Workloads) == 0 {
		return nil
	}
	var rows []ratioRow
	for _, g := range r.v.Groups {
		for _, w := range r.v.Members(g.Name) {
			rows = append(rows, ratioRow{w.Name, false, w.Figures})
		}
		rows = append(rows, ratioRow{"all " + g.Name, true, g.Figures})
	}
	caption := "Each workload as a ratio to " + r.v.Baseline +
		", with 95% intervals on times. Shaded rows are geometric means, and a whisker that reaches the edge is cut."
	all := blocks{page.Paragraph("Run time: the baseline's time, and each other encoding's change. " +
		"A name leads to the functions that differ, if any do."), r.runTimes()}
	if plot := r.ratioPlot("ratios", caption, rows); plot != nil {
		all = append(all, page.Fold{Title: "Every workload, plotted", Blocks: plot})
	}
	return append(all, page.Fold{Title: "Every workload under every encoding", Blocks: blocks{r.workloadTable()}})
}

func (r variantReport) workloadCells(i int) []page.Cell {
	w := r.v.Workloads[i]
	name := page.Text(w.Name)
	if slices.ContainsFunc(w.Raw.Cells, func(c results.Cell) bool { return c.Variant == r.v.Name && len(c.Functions) > 0 }) {
		name.Link = page.Query("in", w.Name, "variant", r.v.Name)
	}
	return []page.Cell{name, page.Text(w.Group)}
}

func (r variantReport) runTimes() page.Table {
	t := r.wide("workload", "group")
	for i, w := range r.v.Workloads {
		t.Add(r.across(func(encoding string) page.Cell {
			if c := w.Raw.Cell(r.v.Arm(encoding)); c != nil && w.Figures[summary.RunTime][encoding] == nil {
				return statusCell(c.Status)
			}
			return cells.Change(w.Figures[summary.RunTime][encoding], summary.Nanoseconds)
		}, r.workloadCells(i)...)...)
	}
	return t
}

func (r variantReport) workloadTable() page.Table {
	keys := slices.Insert(slices.Clone(mainMetrics), 1, summary.FrameAccesses)
	t := page.Table{Columns: page.Columns([]string{"workload", "group", "encoding"}, metricTitles(keys)...)}
	for i, w := range r.v.Workloads {
		for _, encoding := range r.summary.Encodings {
			both := func(key summary.Key) page.Cell { return cells.Both(w.Figures[key][encoding], key.Metric().Unit) }
			t.Add(slices.Concat(r.workloadCells(i), []page.Cell{page.Text(encoding)}, lists.Map(keys, both))...)
		}
	}
	return t
}

type ratioRow struct {
	label   string
	shaded  bool
	figures map[summary.Key]summary.ByEncoding
}

// ratioPlot has a panel for each plotted metric that some row can compare.
func (r variantReport) ratioPlot(name, caption string, rows []ratioRow) blocks {
	drawn := make([]plots.RatioRow, len(rows))
	var keys []summary.Key
	for _, key := range plottedMetrics {
		if !slices.ContainsFunc(rows, func(row ratioRow) bool { return len(row.figures[key]) > 1 }) {
			continue
		}
		keys = append(keys, key)
		for i, row := range rows {
			drawn[i] = plots.RatioRow{Label: row.label, Total: row.shaded,
				Ratios: append(drawn[i].Ratios, intervals(row.figures[key], r.rivals()))}
		}
	}
	if len(keys) == 0 {
		return nil
	}
	return blocks{r.figure(name+r.plotSuffix(), caption, plots.Ratios(metricTitles(keys), r.series(r.rivals()...), drawn))}
}

func intervals(figures summary.ByEncoding, encodings []string) []*plots.Interval {
	list := make([]*plots.Interval, len(encodings))
	for i, encoding := range encodings {
		if f := figures[encoding]; f != nil && f.Ratio.Value > 0 {
			list[i] = &plots.Interval{Value: f.Ratio.Value, Lo: f.Lo, Hi: f.Hi}
		}
	}
	return list
}

// changes is a row of some titles, and of how each encoding's figure differs from its baseline.
func (r *Report) changes(figures summary.ByEncoding, unit summary.Unit, titles ...string) []page.Cell {
	return r.across(func(encoding string) page.Cell { return cells.Change(figures[encoding], unit) }, lists.Map(titles, page.Text)...)
}

func (r *Report) effects() blocks {
	t := r.wide("variant", "against", "metric")
	for _, e := range r.summary.Effects {
		m := e.Metric.Metric()
		row := r.changes(e.Figures, m.Unit, e.Variant, e.Against, m.Title)
		row[1].Detail = strings.Join(e.Settings, "; ")
		row[2].Detail = e.Over
		t.Add(row...)
	}
	return introduced("Each encoding against itself under the variant that is most alike. "+
		"The settings in which the two differ are listed; where there are several, the change is that of all together.", t)
}
