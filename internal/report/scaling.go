package report

import (
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
)

func (r *Report) scaling() blocks {
	if len(r.summary.Scaling) == 0 {
		return nil
	}
	t := page.Table{Columns: page.Columns([]string{"growing", "encoding", "variant"}, "from", "to",
		"time at the end", "time grows", "memory grows")}
	growth := func(factor float64) page.Cell {
		if factor == 0 {
			return cells.None
		}
		return page.Number(page.Times(factor), factor)
	}
	for _, s := range r.summary.Scaling {
		t.Add(page.Text(s.Dimension), page.Text(s.Encoding), page.Text(s.Variant), cells.Count(s.From), cells.Count(s.To),
			cells.Amount(s.Points[len(s.Points)-1].Ns, summary.Nanoseconds), growth(s.TimeGrowth), growth(s.MemoryGrowth))
	}
	variant := r.summary.Scaling[0].Variant
	caption := "Compiling one generated function under the variant " + variant + ", on logarithmic axes. The dashed line is linear growth."
	return blocks{r.figure("scaling", caption, plots.Curves(r.series(r.summary.Encodings...), r.scalingPanels(variant))),
		page.Fold{Title: "Growth over the last tenfold step", Blocks: blocks{t}}}
}

// panelsPerRow leaves each panel room for the labels of its axis.
const panelsPerRow = 3

func (r *Report) scalingPanels(variant string) [][]plots.CurvePanel {
	var times, memories []plots.CurvePanel
	for _, s := range r.summary.Scaling {
		if s.Variant != variant {
			continue
		}
		i := slices.IndexFunc(times, func(p plots.CurvePanel) bool { return p.XAxis == s.Dimension })
		if i < 0 {
			i = len(times)
			times = append(times, plots.CurvePanel{XAxis: s.Dimension, YAxis: "compile time (ms)"})
			memories = append(memories, plots.CurvePanel{XAxis: s.Dimension, YAxis: "allocated (MB)"})
		}
		elapsed := plots.Curve{Series: r.series(s.Encoding)[0]}
		memory := elapsed
		for _, p := range s.Points {
			elapsed.X, elapsed.Y = append(elapsed.X, float64(p.Size)), append(elapsed.Y, p.Ns/1e6)
			if p.AllocBytes > 0 {
				memory.X, memory.Y = append(memory.X, float64(p.Size)), append(memory.Y, p.AllocBytes/1e6)
			}
		}
		times[i].Curves = append(times[i].Curves, elapsed)
		if len(memory.X) > 0 {
			memories[i].Curves = append(memories[i].Curves, memory)
		}
	}
	var grid [][]plots.CurvePanel
	for first := 0; first < len(times); first += panelsPerRow {
		end := min(first+panelsPerRow, len(times))
		grid = append(grid, times[first:end], memories[first:end])
	}
	return grid
}
