package plots

import (
	"cmp"
	"math"
	"slices"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Design is one point of a trade-off, in every panel.
type Design struct {
	Series
	// Burden is its place on the upright axis.
	Burden float64
	// Note is the second line of its label.
	Note string
	// Chosen sets its name in bold, and Faded draws it pale.
	Chosen, Faded bool
	// Costs is indexed by panel, and is nil where there is none.
	Costs []*Interval
}

// TradeOff plots a burden against several costs, a panel for each. It needs a design and a cost.
type TradeOff struct {
	Burden  string   // the title of the upright axis
	Costs   []string // the titles of the panels
	Designs []Design
}

const (
	labelPitch = vg.Length(21) // between the labels of two designs
	pointPitch = vg.Length(6)  // between two designs of equal burden
	leader     = vg.Length(14) // the width of the line from a panel to a label
	leftAxis   = vg.Length(26)
	bottomAxis = vg.Length(26)
)

func (t TradeOff) bandHeight(least vg.Length) vg.Length {
	return max(least, labelPitch*vg.Length(len(t.Designs))) + bottomAxis
}

// Wide sets the panels side by side.
func (t TradeOff) Wide() Picture {
	var panels []int
	for i := range t.Costs {
		panels = append(panels, i)
	}
	return Picture{width: 6.2 * vg.Inch, height: t.bandHeight(210), draw: func(c draw.Canvas) { t.drawBand(c, panels) }}
}

// Narrow stacks the panels, for a phone.
func (t TradeOff) Narrow() Picture {
	return Picture{width: 3.5 * vg.Inch, height: (t.bandHeight(130) + 3*margin) * vg.Length(len(t.Costs)), draw: func(c draw.Canvas) {
		bands := draw.Tiles{Rows: len(t.Costs), Cols: 1, PadY: 3 * margin}
		for i := range t.Costs {
			t.drawBand(bands.At(c, 0, i), []int{i})
		}
	}}
}

// drawBand draws panels that share the upright axis on their left, and the labels on their right.
func (t TradeOff) drawBand(c draw.Canvas, panels []int) {
	var labels vg.Length
	for _, d := range t.Designs {
		labels = max(labels, d.nameStyle().Width(label(d.Name)), noteStyle().Width(label(d.Note)))
	}
	// A reader who lacks the font may get a wider one.
	labels *= 1.15
	area := draw.Crop(c, leftAxis, -(labels + leader + 3*margin), bottomAxis, 0)
	y := t.drawBurdenAxis(area)

	var wished []vg.Length
	for _, d := range t.Designs {
		wished = append(wished, y(d.Burden))
	}
	levels := spread(wished, pointPitch, area.Min.Y+pointPitch, area.Max.Y-pointPitch)
	tiles := draw.Tiles{Rows: 1, Cols: len(panels), PadX: 12}
	for i, panel := range panels {
		t.drawPanel(tiles.At(area, i, 0), panel, levels)
	}
	for i, at := range spread(levels, labelPitch, area.Min.Y, area.Max.Y-labelPitch/2) {
		t.Designs[i].drawLabel(c, vg.Point{X: area.Max.X, Y: levels[i]}, at)
	}
}

// drawBurdenAxis returns the height at which a burden lies.
func (t TradeOff) drawBurdenAxis(area draw.Canvas) func(float64) vg.Length {
	const inset = vg.Length(14)
	// The axis runs between whole numbers, and need not reach zero: close burdens must stay apart.
	bottom, top := math.Inf(1), 0.0
	for _, d := range t.Designs {
		bottom = min(bottom, math.Floor(d.Burden))
		top = max(top, math.Ceil(d.Burden))
	}
	height := max(1, top-bottom)
	y := func(burden float64) vg.Length {
		return area.Min.Y + inset + (area.Size().Y-2*inset)*vg.Length((burden-bottom)/height)
	}
	for _, tick := range roundTicks(height) {
		if tick.Value == math.Trunc(tick.Value) {
			level := y(bottom + tick.Value)
			area.FillText(textStyle(text.XRight), vg.Point{X: area.Min.X - margin, Y: level}, plain(bottom+tick.Value))
			area.StrokeLine2(axisLine, area.Min.X-2, level, area.Min.X, level)
		}
	}
	area.StrokeLine2(axisLine, area.Min.X, area.Min.Y, area.Min.X, area.Max.Y)
	title := textStyle(text.XCenter)
	title.Rotation = math.Pi / 2
	area.FillText(title, vg.Point{X: area.Min.X - leftAxis + margin, Y: area.Center().Y}, t.Burden)
	return y
}

func (t TradeOff) drawPanel(c draw.Canvas, panel int, levels []vg.Length) {
	var costs []*Interval
	for _, d := range t.Designs {
		costs = append(costs, d.Costs[panel])
	}
	lo, hi := extent(costs)
	x := func(log float64) vg.Length {
		return c.Min.X + c.Size().X*vg.Length(min(max((log-lo)/(hi-lo), 0), 1))
	}
	fill(c, c.Rectangle, wash)
	for _, tick := range ratioTicks(lo, hi, 3) {
		c.StrokeLine2(gridLine, x(tick.Value), c.Min.Y, x(tick.Value), c.Max.Y)
		c.FillText(tickStyle(), vg.Point{X: x(tick.Value), Y: c.Min.Y - 7}, tick.Label)
	}
	c.StrokeLine2(axisLine, x(0), c.Min.Y, x(0), c.Max.Y)
	c.FillText(textStyle(text.XCenter), vg.Point{X: c.Center().X, Y: c.Min.Y - 20}, t.Costs[panel])
	for i, d := range t.Designs {
		c.StrokeLine2(d.guide(), c.Min.X, levels[i], c.Max.X, levels[i])
		if cost := costs[i]; cost != nil {
			glyph := d.mark()
			c.StrokeLine2(draw.LineStyle{Color: glyph.Color, Width: 1.3}, x(math.Log(cost.Lo)), levels[i], x(math.Log(cost.Hi)), levels[i])
			c.DrawGlyphNoClip(glyph, vg.Point{X: x(math.Log(cost.Value)), Y: levels[i]})
		}
	}
}

func (d Design) mark() draw.GlyphStyle {
	glyph := d.glyph()
	glyph.Radius = 3.2
	if d.Faded {
		glyph.Color = paler(glyph.Color)
	}
	return glyph
}

// guide leads the eye from a design's points to its label.
func (d Design) guide() draw.LineStyle {
	return draw.LineStyle{Color: paler(d.color()), Width: 0.5, Dashes: []vg.Length{1, 1.5}}
}

func (d Design) nameStyle() text.Style {
	style := textStyle(text.XLeft)
	style.Font.Size++
	if d.Chosen {
		style.Font.Weight = xfont.WeightBold
	}
	if d.Faded {
		style.Color = grey
	}
	return style
}

func noteStyle() text.Style {
	style := textStyle(text.XLeft)
	style.Font.Size--
	style.Color = grey
	return style
}

func (d Design) drawLabel(c draw.Canvas, from vg.Point, level vg.Length) {
	at := vg.Point{X: from.X + leader, Y: level}
	c.StrokeLines(d.guide(), []vg.Point{from, at})
	c.DrawGlyphNoClip(d.mark(), at)
	c.FillText(d.nameStyle(), at.Add(vg.Point{X: 2 * margin, Y: 3}), label(d.Name))
	c.FillText(noteStyle(), at.Add(vg.Point{X: 2 * margin, Y: -5.5}), label(d.Note))
}

// spread moves places apart until each is pitch from the next, keeping their order, and within
// bounds that have room for that. A crowd stays centred on where its members wish to be.
func spread(wished []vg.Length, pitch, lo, hi vg.Length) []vg.Length {
	order := make([]int, len(wished))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(wished[a], wished[b]) })

	// A crowd's members stand pitch apart. sum adds up where each would have the first one stand.
	type crowd struct{ size, sum vg.Length }
	start := func(c crowd) vg.Length { return max(lo, min(c.sum/c.size, hi-pitch*(c.size-1))) }
	var crowds []crowd
	for _, i := range order {
		next := crowd{1, wished[i]}
		for len(crowds) > 0 {
			last := crowds[len(crowds)-1]
			if start(last)+pitch*last.size <= start(next) {
				break
			}
			next = crowd{last.size + next.size, last.sum + next.sum - pitch*last.size*next.size}
			crowds = crowds[:len(crowds)-1]
		}
		crowds = append(crowds, next)
	}
	places := make([]vg.Length, len(wished))
	for _, c := range crowds {
		for k, i := range order[:int(c.size)] {
			places[i] = start(c) + pitch*vg.Length(k)
		}
		order = order[int(c.size):]
	}
	return places
}
