package plots

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Interval is a positive ratio with its bounds.
type Interval struct{ Value, Lo, Hi float64 }

// RatioRow is one line of a ratio plot.
type RatioRow struct {
	Label string
	Total bool // shaded
	// Ratios is indexed by panel and then by series, and is nil where there is none.
	Ratios [][]*Interval
}

// Ratios draws a panel for each title, with a dot and a whisker for each row and series, on a
// logarithmic axis around 1. A tall plot is cut into bands, each with the titles and with the axis
// above and below it, so that one is always in sight.
func Ratios(titles []string, series []Series, rows []RatioRow) Picture {
	const axes, tallestBand = vg.Length(48), vg.Length(330)
	rowHeight := max(11, vg.Length(4*len(series)+3))
	bandCount := math.Ceil(float64(rowHeight/tallestBand) * float64(len(rows)))
	bands := slices.Collect(slices.Chunk(rows, max(1, int(math.Ceil(float64(len(rows))/bandCount)))))
	height := axes*vg.Length(len(bands)) + rowHeight*vg.Length(len(rows))
	return Picture{height: height, legend: series, draw: func(c draw.Canvas) {
		var labels vg.Length
		for _, row := range rows {
			labels = max(labels, textStyle(text.XRight).Width(label(row.Label))+2*margin)
		}
		tiles := draw.Tiles{Rows: 1, Cols: len(titles), PadLeft: labels, PadX: 12, PadRight: 6, PadBottom: margin}
		for _, band := range bands {
			c.Min.Y = c.Max.Y - axes - rowHeight*vg.Length(len(band))
			for i, title := range titles {
				var all []*Interval
				for _, row := range rows {
					all = append(all, row.Ratios[i]...)
				}
				p := newPlot(title)
				p.Title.Padding = 13
				p.HideY()
				p.Add(plotter(ratioPanel{i, series, band}.draw))
				p.X.Min, p.X.Max = extent(all)
				p.X.Tick.Marker = ratioTicks(p.X.Min, p.X.Max, max(3, 10/len(titles)))
				p.Y.Min, p.Y.Max = -float64(len(band)), 0
				p.Draw(tiles.At(c, i, 0))
			}
			c.Max.Y = c.Min.Y
		}
	}}
}

type ratioPanel struct {
	index  int
	series []Series
	rows   []RatioRow
}

// extent gives, in logarithms, an axis that covers every dot. A whisker may be cut, so that one
// noisy row cannot squeeze the rest.
func extent(ratios []*Interval) (lo, hi float64) {
	const least = 0.01
	var reach float64
	lo, hi = -least, least
	for _, r := range ratios {
		if r != nil {
			reach = max(reach, math.Abs(math.Log(r.Value)))
			lo = min(lo, math.Log(r.Lo), math.Log(r.Value))
			hi = max(hi, math.Log(r.Hi), math.Log(r.Value))
		}
	}
	limit := max(2*reach, 10*least)
	lo, hi = max(lo, -limit), min(hi, limit)
	pad := (hi - lo) * 0.08
	return lo - pad, hi + pad
}

func (panel ratioPanel) draw(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for i, row := range panel.rows {
		if row.Total {
			fill(c, vg.Rectangle{Min: vg.Point{X: c.Min.X, Y: y(-float64(i + 1))}, Max: vg.Point{X: c.Max.X, Y: y(-float64(i))}}, wash)
		}
	}
	gridAt(c, p)
	for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		c.FillText(tickStyle(), vg.Point{X: x(tick.Value), Y: c.Max.Y + 6}, tick.Label)
	}
	c.StrokeLine2(axisLine, x(0), c.Min.Y, x(0), c.Max.Y)
	at := func(ratio float64) vg.Length { return min(max(x(math.Log(ratio)), c.Min.X), c.Max.X) }
	for i, row := range panel.rows {
		if panel.index == 0 {
			c.FillText(textStyle(text.XRight), vg.Point{X: c.Min.X - margin, Y: y(-float64(i) - 0.5)}, label(row.Label))
		}
		for j, r := range row.Ratios[panel.index] {
			if r == nil {
				continue
			}
			level := y(-float64(i) - float64(j+1)/float64(len(panel.series)+1))
			c.StrokeLine2(draw.LineStyle{Color: panel.series[j].color(), Width: 0.9}, at(r.Lo), level, at(r.Hi), level)
			glyph := panel.series[j].glyph()
			glyph.Radius = 2
			c.DrawGlyph(glyph, vg.Point{X: at(r.Value), Y: level})
		}
	}
}

// ratioTicks marks a logarithmic axis in percent if it is narrow, and in factors if it is wide.
func ratioTicks(lo, hi float64, most int) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	if hi-lo > math.Log(3) {
		stride := math.Ceil((hi - lo) / math.Ln2 / float64(most))
		for n := math.Ceil(lo/math.Ln2/stride) * stride; n*math.Ln2 <= hi; n += stride {
			name := fmt.Sprintf("%.0fx", math.Exp2(n))
			if n < 0 {
				name = fmt.Sprintf("1/%.0f", math.Exp2(-n))
			}
			ticks = append(ticks, plot.Tick{Value: n * math.Ln2, Label: name})
		}
		return ticks
	}
	// Take ever wider steps until there are few enough ticks, but leave one beside the zero.
	for _, step := range []int{1, 2, 5, 10, 20, 25, 50, 100} {
		fewer := percentTicks(lo, hi, step)
		if ticks != nil && (len(ticks) <= most || len(fewer) < 2) {
			break
		}
		ticks = fewer
	}
	return ticks
}

func percentTicks(lo, hi float64, step int) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	from, to := 100*math.Expm1(lo), 100*math.Expm1(hi)
	for percent := int(from) / step * step; float64(percent) <= to; percent += step {
		name := fmt.Sprintf("%+d%%", percent)
		if percent == 0 {
			name = "0"
		}
		ticks = append(ticks, plot.Tick{Value: math.Log1p(float64(percent) / 100), Label: name})
	}
	return ticks
}
