// Package plots draws the report's kinds of picture with gonum/plot, as SVG and PNG.
//
// It is given labels and numbers, and must not know where they come from. Pictures are sized
// for the text width of a paper, and every series has a shape or a place as well as a colour.
package plots

import (
	"bytes"
	"cmp"
	"errors"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"ehlab/internal/report/page"
)

const (
	textWidth    = 7 * vg.Inch
	legendHeight = vg.Length(14)
	fontSize     = vg.Length(8)
	margin       = vg.Length(4)
	pngDPI       = 160
)

// Picture is a plot that is ready to be drawn.
type Picture struct {
	width  vg.Length // textWidth if zero
	height vg.Length
	legend []Series
	draw   func(draw.Canvas)
}

// Series is one encoding in a picture. Its Index picks the colour and the shape, so an
// encoding looks the same in every picture of a report.
type Series struct {
	Name  string
	Index int
}

// palette is Okabe and Ito's, which readers with any common colour blindness can tell apart,
// and then a grey and two darker colours.
var palette = []color.Color{
	rgb(0x0072B2), rgb(0xE69F00), rgb(0x009E73), rgb(0xCC79A7), rgb(0x56B4E9), rgb(0xD55E00), rgb(0x000000),
	rgb(0x999999), rgb(0x332288), rgb(0x882255),
}

// shapes are all filled, since an outline vanishes when it is small or pale.
var shapes = []draw.GlyphDrawer{
	draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{},
	polygon{{X: 1.2}, {Y: 1.2}, {X: -1.2}, {Y: -1.2}},                   // a diamond
	polygon{{X: -0.8, Y: 1.2}, {X: 1.2}, {X: -0.8, Y: -1.2}},            // a triangle that points right
	polygon{{X: 1.2, Y: 0.8}, {X: -1.2, Y: 0.8}, {Y: -1.2}},             // one that points down
	polygon{{X: -1, Y: 1}, {X: 1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}, // an hourglass
	polygon{{X: 0.8, Y: 1.2}, {X: -1.2}, {X: 0.8, Y: -1.2}},             // a triangle that points left
	polygon{{X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}}, // a bow tie
}

// A polygon's corners are in units of the glyph's radius.
type polygon []vg.Point

func (p polygon) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	var corners []vg.Point
	for _, corner := range p {
		corners = append(corners, at.Add(corner.Scale(style.Radius)))
	}
	c.FillPolygon(style.Color, corners)
}

var (
	axisLine = draw.LineStyle{Color: dark, Width: 0.6}
	grey     = rgb(0x666666)
	gridLine = draw.LineStyle{Color: rgb(0xE4E7EA), Width: 0.5}
	wash     = rgb(0xF1F3F5)
	dark     = rgb(0x444444)
)

func rgb(hex uint32) color.Color {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xFF}
}

// paler mixes a colour with as much white.
func paler(c color.Color) color.Color {
	r, g, b, _ := c.RGBA()
	mix := func(channel uint32) uint8 { return uint8((channel>>8 + 0xFF) / 2) }
	return color.NRGBA{R: mix(r), G: mix(g), B: mix(b), A: 0xFF}
}

func (s Series) color() color.Color { return palette[s.Index%len(palette)] }

func (s Series) glyph() draw.GlyphStyle {
	return draw.GlyphStyle{Color: s.color(), Radius: 2.3, Shape: shapes[s.Index%len(shapes)]}
}

// Render draws the picture in both formats.
func (p Picture) Render() (svg, png []byte, err error) {
	width := cmp.Or(p.width, textWidth)
	legend := legendRows(p.legend, width)
	top := margin + legendHeight*vg.Length(len(legend))
	height := p.height + top
	vector := vgsvg.New(width, height)
	raster := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))
	for _, canvas := range []vg.CanvasSizer{vector, raster} {
		c := draw.New(canvas)
		fill(c, c.Rectangle, color.White)
		for i, row := range legend {
			drawLegend(draw.Crop(c, 0, 0, 0, -legendHeight*vg.Length(i)), row)
		}
		p.draw(draw.Crop(c, margin, -margin, margin, -top))
	}
	var svgFile, pngFile bytes.Buffer
	_, svgErr := vector.WriteTo(&svgFile)
	_, pngErr := vgimg.PngCanvas{Canvas: raster}.WriteTo(&pngFile)
	// The layout is for Liberation Sans. A reader who lacks it gets a font of the same widths.
	svg = bytes.ReplaceAll(svgFile.Bytes(), []byte("font-family:Liberation Sans;"),
		[]byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif;"))
	return svg, pngFile.Bytes(), errors.Join(svgErr, pngErr)
}

const legendKey, legendGap = vg.Length(7), vg.Length(16)

func legendWidth(series []Series) vg.Length {
	total := -legendGap
	for _, s := range series {
		total += legendKey + textStyle(text.XLeft).Width(label(s.Name)) + legendGap
	}
	return total
}

// legendRows wraps a legend that is too wide for one line.
func legendRows(series []Series, width vg.Length) [][]Series {
	var rows [][]Series
	for len(series) > 0 {
		n := len(series)
		for n > 1 && legendWidth(series[:n]) > width-4*margin {
			n--
		}
		rows = append(rows, series[:n])
		series = series[n:]
	}
	return rows
}

func drawLegend(c draw.Canvas, series []Series) {
	at := vg.Point{X: c.Center().X - legendWidth(series)/2, Y: c.Max.Y - legendHeight/2}
	for i, s := range series {
		c.DrawGlyph(s.glyph(), at)
		c.FillText(textStyle(text.XLeft), at.Add(vg.Point{X: legendKey}), label(s.Name))
		at.X += legendWidth(series[i:i+1]) + legendGap
	}
}

func fill(c draw.Canvas, r vg.Rectangle, with color.Color) {
	c.SetColor(with)
	c.Fill(r.Path())
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func textStyle(align text.XAlignment) text.Style {
	return text.Style{Color: color.Black, Font: sans(fontSize), XAlign: align, YAlign: text.YCenter, Handler: plot.DefaultTextHandler}
}

func tickStyle() text.Style {
	style := textStyle(text.XCenter)
	style.Font = sans(fontSize - 0.5)
	return style
}

// label makes a user's name fit on an axis.
func label(name string) string {
	const longest = 32
	runes := []rune(page.OneLine(name))
	if len(runes) > longest {
		return string(runes[:longest-1]) + "…"
	}
	return string(runes)
}

func newPlot(title string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding = page.OneLine(title), sans(fontSize+1), 3
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(fontSize), sans(fontSize-0.5)
		axis.Tick.Length, axis.Padding = 3, 0
		axis.Color, axis.Tick.Color = dark, dark
	}
	return p
}

// plotter draws straight onto a plot's data area.
type plotter func(draw.Canvas, *plot.Plot)

func (f plotter) Plot(c draw.Canvas, p *plot.Plot) { f(c, p) }

// gridAt draws a faint line at each labelled tick of the horizontal axis.
func gridAt(c draw.Canvas, p *plot.Plot) {
	x, _ := p.Transforms(&c)
	for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		if !tick.IsMinor() {
			c.StrokeLine2(gridLine, x(tick.Value), c.Min.Y, x(tick.Value), c.Max.Y)
		}
	}
}
