package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Point is one encoding on the plane of cost and fragility.
type Point struct {
	Series
	Cost Interval // a ratio to the cheapest
	// Fragility is a share. If the points have none, each gets a line of its own instead.
	Fragility *Interval
	Chosen    bool
}

// Front plots cost against fragility, with a line along the points that no other beats in both.
type Front struct {
	Points []Point // cheapest first
	Margin float64 // as a share; it is shaded
}

// Wide is the picture for a screen or for paper.
func (f Front) Wide() Picture {
	return Picture{width: 5.4 * vg.Inch, height: 3.2 * vg.Inch, draw: f.draw}
}

// Narrow is the picture for a phone.
func (f Front) Narrow() Picture {
	return Picture{width: 3.5 * vg.Inch, height: 3.2 * vg.Inch, draw: f.draw}
}

// place is a point's cost and its height, in the plot's units.
func (f Front) place(i int) (cost, height Interval) {
	p := f.Points[i]
	cost = Interval{Value: 100 * (p.Cost.Value - 1), Lo: 100 * (p.Cost.Lo - 1), Hi: 100 * (p.Cost.Hi - 1)}
	if p.Fragility == nil {
		line := float64(len(f.Points) - i)
		return cost, Interval{Value: line, Lo: line, Hi: line}
	}
	return cost, Interval{Value: 100 * p.Fragility.Value, Lo: 100 * p.Fragility.Lo, Hi: 100 * p.Fragility.Hi}
}

func (f Front) draw(c draw.Canvas) {
	var left, right, top float64
	for i := range f.Points {
		cost, height := f.place(i)
		left = min(left, cost.Lo)
		right = max(right, cost.Hi)
		top = max(top, height.Hi)
	}
	right = max(right, 1.5*min(100*f.Margin, max(right, 1)), 1)

	p := newPlot("")
	p.X.Label.Text = "cost over the cheapest"
	p.X.Min, p.X.Max = left-0.04*(right-left), right+0.12*(right-left)
	p.X.Tick.Marker = percentAxis(p.X.Max, "+")
	p.Y.Min, p.Y.Max = 0, max(1.08*top, 1)
	p.Y.Label.Text = "fragility"
	p.Y.Tick.Marker = percentAxis(p.Y.Max, "")
	if f.Points[0].Fragility == nil {
		p.Y.Label.Text = ""
		p.Y.Min, p.Y.Max = 0.3, top+0.9
		p.HideY()
	}
	p.Add(plotter(f.drawData))
	p.Draw(c)
}

func percentAxis(top float64, sign string) plot.ConstantTicks {
	ticks := roundTicks(top)
	for i := range ticks[1:] {
		ticks[i+1].Label = fmt.Sprint(sign, ticks[i+1].Label, "%")
	}
	return ticks
}

func (f Front) drawData(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	fill(c, vg.Rectangle{Min: c.Min, Max: vg.Point{X: min(x(100*f.Margin), c.Max.X), Y: c.Max.Y}}, rgb(0xE2F0F9))
	gridAt(c, p)
	var centres, steps []vg.Point
	var bars []vg.Rectangle
	for i, point := range f.Points {
		cost, height := f.place(i)
		at := vg.Point{X: x(cost.Value), Y: y(height.Value)}
		centres = append(centres, at)
		across := vg.Rectangle{Min: vg.Point{X: x(cost.Lo), Y: at.Y}, Max: vg.Point{X: x(cost.Hi), Y: at.Y}}
		upright := vg.Rectangle{Min: vg.Point{X: at.X, Y: y(height.Lo)}, Max: vg.Point{X: at.X, Y: y(height.Hi)}}
		for _, bar := range []vg.Rectangle{across, upright} {
			c.StrokeLines(draw.LineStyle{Color: paler(point.color()), Width: 0.9}, []vg.Point{bar.Min, bar.Max})
			bars = append(bars, bar)
		}
		if len(steps) == 0 {
			steps = append(steps, at)
		} else if last := steps[len(steps)-1]; at.Y < last.Y {
			steps = append(steps, vg.Point{X: at.X, Y: last.Y}, at)
		}
	}
	if f.Points[0].Fragility != nil {
		steps = append(steps, vg.Point{X: c.Max.X, Y: steps[len(steps)-1].Y})
		c.StrokeLines(draw.LineStyle{Color: dark, Width: 1, Dashes: []vg.Length{3, 2}}, steps)
		for i := range steps[1:] {
			bars = append(bars, between(steps[i], steps[i+1]))
		}
	}
	f.drawPoints(c, centres, bars)
}

func (f Front) drawPoints(c draw.Canvas, centres []vg.Point, bars []vg.Rectangle) {
	var sizes []vg.Point
	for _, point := range f.Points {
		// A reader who lacks the font may get a wider one.
		sizes = append(sizes, vg.Point{X: 1.2 * point.labelStyle().Width(point.label()), Y: fontSize + 2})
	}
	for i, box := range placeLabels(c.Rectangle, centres, sizes, bars) {
		point := f.Points[i]
		if near := nearestIn(box, centres[i]); distance(near, centres[i]) > 2*markRadius {
			c.StrokeLines(draw.LineStyle{Color: grey, Width: 0.4}, []vg.Point{centres[i], near})
		}
		c.FillText(point.labelStyle(), box.Min.Add(box.Size().Scale(0.5)), point.label())
	}
	for i, point := range f.Points {
		glyph := point.glyph()
		glyph.Radius = 3.2
		c.DrawGlyphNoClip(glyph, centres[i])
	}
}

func (p Point) label() string {
	if p.Chosen {
		return label(p.Name) + " (choice)"
	}
	return label(p.Name)
}

func (p Point) labelStyle() text.Style {
	style := textStyle(text.XCenter)
	if p.Chosen {
		style.Font.Weight = xfont.WeightBold
	}
	return style
}

// markRadius is the room that a point keeps free around it.
const markRadius = vg.Length(4.5)

// placeLabels gives each label in turn the nearest box around its point that lies in the area and covers no
// point and no earlier label. It would rather move a little further than cross a bar.
func placeLabels(area vg.Rectangle, centres, sizes []vg.Point, bars []vg.Rectangle) []vg.Rectangle {
	var taken, boxes []vg.Rectangle
	for _, centre := range centres {
		corner := vg.Point{X: markRadius, Y: markRadius}
		taken = append(taken, vg.Rectangle{Min: centre.Sub(corner), Max: centre.Add(corner)})
	}
	for i, centre := range centres {
		penalty := func(box vg.Rectangle) vg.Length {
			const outside, covering, crossing = 1e6, 1e4, 9
			total := distance(nearestIn(box, centre), centre) + covering*overlaps(box, taken) + crossing*overlaps(box, bars)
			if nearestIn(area, box.Min) != box.Min || nearestIn(area, box.Max) != box.Max {
				total += outside
			}
			return total
		}
		best := slices.MinFunc(boxesAround(centre, sizes[i]), func(a, b vg.Rectangle) int { return cmp.Compare(penalty(a), penalty(b)) })
		boxes = append(boxes, best)
		taken = append(taken, best)
	}
	return boxes
}

// boxesAround lists the places for a label: to the right of a point, and then to its left.
func boxesAround(centre, size vg.Point) []vg.Rectangle {
	var boxes []vg.Rectangle
	for _, away := range []vg.Length{markRadius + 0.5, 14, 28, 56, 90} {
		for _, x := range []vg.Length{away, -away - size.X} {
			for step := -10; step <= 10; step++ {
				corner := centre.Add(vg.Point{X: x, Y: -size.Y/2 - vg.Length(step)*(size.Y/2+0.5)})
				boxes = append(boxes, vg.Rectangle{Min: corner, Max: corner.Add(size)})
			}
		}
	}
	return boxes
}

func overlaps(box vg.Rectangle, others []vg.Rectangle) (n vg.Length) {
	for _, other := range others {
		if box.Min.X < other.Max.X && other.Min.X < box.Max.X && box.Min.Y < other.Max.Y && other.Min.Y < box.Max.Y {
			n++
		}
	}
	return n
}

func between(a, b vg.Point) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, Max: vg.Point{X: max(a.X, b.X), Y: max(a.Y, b.Y)}}
}

func nearestIn(box vg.Rectangle, to vg.Point) vg.Point {
	return vg.Point{X: min(max(to.X, box.Min.X), box.Max.X), Y: min(max(to.Y, box.Min.Y), box.Max.Y)}
}

func distance(a, b vg.Point) vg.Length {
	return vg.Length(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)))
}
