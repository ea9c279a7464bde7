package plots

import (
	"image/color"

	"ehlab/internal/report/page"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// severities go from light to dark, so that they also read in grey. The whole part of a cell's Order picks one.
var severities = []color.Color{wash, rgb(0xFDEBD0), rgb(0xF0A868), rgb(0xA63603)}

// Matrix draws a table whose first column names its rows. A cell with no number is left blank.
func Matrix(t page.Table) Picture {
	rows, columns := t.Rows, t.Columns[1:]
	const rowHeight, gap = vg.Length(17), vg.Length(1)
	return Picture{height: rowHeight*vg.Length(len(rows)) + margin + legendHeight, draw: func(c draw.Canvas) {
		c = draw.Crop(c, 0, 0, 0, -legendHeight)
		var labels vg.Length
		for _, row := range rows {
			labels = max(labels, textStyle(text.XLeft).Width(label(row[0].Text))+4*margin)
		}
		left := c.Min.X + labels
		columnWidth := (c.Max.X - left) / vg.Length(len(columns))
		for j, column := range columns {
			style := textStyle(text.XCenter)
			at := vg.Point{X: left + columnWidth*(vg.Length(j)+0.5), Y: c.Max.Y + legendHeight/2}
			style.Font.Size *= min(1, (columnWidth-margin)/style.Width(label(column.Title)))
			c.FillText(style, at, label(column.Title))
		}
		for i, row := range rows {
			top := c.Max.Y - rowHeight*vg.Length(i)
			c.FillText(textStyle(text.XLeft), vg.Point{X: c.Min.X, Y: top - rowHeight/2}, label(row[0].Text))
			for j, tile := range row[1:] {
				corner := vg.Point{X: left + columnWidth*vg.Length(j) + gap, Y: top - rowHeight + gap}
				drawTile(c, tile, vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: columnWidth - 2*gap, Y: rowHeight - 2*gap})})
			}
		}
	}}
}

func drawTile(c draw.Canvas, t page.Cell, r vg.Rectangle) {
	if t.Scale == "" {
		return
	}
	fill(c, r, severities[int(t.Order)])
	style := textStyle(text.XCenter)
	if int(t.Order) == len(severities)-1 {
		style.Color = color.White
	}
	style.Font.Size *= min(1, (r.Size().X-margin)/style.Width(label(t.Text)))
	c.FillText(style, r.Min.Add(r.Size().Scale(0.5)), label(t.Text))
}
