package plots

import (
	"math"

	"gonum.org/v1/plot"
	gonum "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Bars draws a cluster of upright bars for each category. Values is indexed by series and then
// by category, and none is negative.
func Bars(categoryAxis, valueAxis string, categories []string, series []Series, values [][]float64) Picture {
	return Picture{height: 2.3 * vg.Inch, legend: series, draw: func(c draw.Canvas) {
		p := newPlot("")
		p.X.Label.Text, p.Y.Label.Text = categoryAxis, valueAxis
		p.Add(&gonum.Grid{Horizontal: gridLine}, plotter(func(c draw.Canvas, p *plot.Plot) {
			x, y := p.Transforms(&c)
			bar := 0.8 / float64(len(series))
			for s, heights := range values {
				for i, height := range heights {
					left := float64(i) - 0.4 + bar*float64(s)
					fill(c, vg.Rectangle{Min: vg.Point{X: x(left), Y: y(0)}, Max: vg.Point{X: x(left + bar), Y: y(height)}},
						series[s].color())
				}
			}
		}))
		var ticks plot.ConstantTicks
		var widest vg.Length
		for i, category := range categories {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: label(category)})
			widest = max(widest, p.X.Tick.Label.Width(label(category)))
		}
		if widest*vg.Length(len(categories)) > 0.85*textWidth {
			p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/5, text.XRight, text.YTop
		}
		p.X.Tick.Marker, p.X.Min, p.X.Max = ticks, -0.6, float64(len(categories))-0.4
		p.Y.Min, p.Y.Max = 0, 0
		for _, heights := range values {
			for _, height := range heights {
				p.Y.Max = max(p.Y.Max, 1.05*height)
			}
		}
		if p.Y.Max == 0 {
			p.Y.Max = 1
		}
		p.Y.Tick.Marker = roundTicks(p.Y.Max)
		p.Draw(c)
	}}
}

// roundTicks marks an axis from zero in steps of 1, 2 or 5 times a power of ten.
func roundTicks(top float64) plot.ConstantTicks {
	const most = 6
	step := math.Pow10(int(math.Floor(math.Log10(top / most))))
	for _, factor := range []float64{2, 2.5, 2} {
		if top/step > most {
			step *= factor
		}
	}
	var ticks plot.ConstantTicks
	for i := 0.0; i*step <= top; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: plain(i * step)})
	}
	return ticks
}
