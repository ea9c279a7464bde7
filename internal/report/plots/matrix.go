package plots

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Tile is one cell of a matrix.
type Tile struct {
	Text string
	// Severity runs from 0, harmless, to 3.
	Severity int
}

// severities go from light to dark, so that they also read in grey.
var severities = []color.Color{wash, rgb(0xFDEBD0), rgb(0xF0A868), rgb(0xA63603)}

// Matrix draws tiles, indexed by row and then by column. One with no text is left blank.
func Matrix(rows []string, columns []string, tiles [][]Tile) Picture {
	const rowHeight, gap = vg.Length(17), vg.Length(1)
	return Picture{height: rowHeight*vg.Length(len(rows)) + margin + legendHeight, draw: func(c draw.Canvas) {
		c = draw.Crop(c, 0, 0, 0, -legendHeight)
		var labels vg.Length
		for _, row := range rows {
			labels = max(labels, textStyle(text.XLeft).Width(label(row))+4*margin)
		}
		left := c.Min.X + labels
		columnWidth := (c.Max.X - left) / vg.Length(len(columns))
		for j, column := range columns {
			style := textStyle(text.XCenter)
			at := vg.Point{X: left + columnWidth*(vg.Length(j)+0.5), Y: c.Max.Y + legendHeight/2}
			style.Font.Size *= min(1, (columnWidth-margin)/style.Width(label(column)))
			c.FillText(style, at, label(column))
		}
		for i, row := range rows {
			top := c.Max.Y - rowHeight*vg.Length(i)
			c.FillText(textStyle(text.XLeft), vg.Point{X: c.Min.X, Y: top - rowHeight/2}, label(row))
			for j, tile := range tiles[i] {
				corner := vg.Point{X: left + columnWidth*vg.Length(j) + gap, Y: top - rowHeight + gap}
				tile.draw(c, vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: columnWidth - 2*gap, Y: rowHeight - 2*gap})})
			}
		}
	}}
}

func (t Tile) draw(c draw.Canvas, r vg.Rectangle) {
	if t.Text == "" {
		return
	}
	fill(c, r, severities[t.Severity])
	style := textStyle(text.XCenter)
	if t.Severity == len(severities)-1 {
		style.Color = color.White
	}
	style.Font.Size *= min(1, (r.Size().X-margin)/style.Width(label(t.Text)))
	c.FillText(style, r.Min.Add(r.Size().Scale(0.5)), label(t.Text))
}
