package page

import "ehlab/internal/base/lists"

// Table has a header and rows of the same length.
type Table struct {
	Columns []Column
	Rows    [][]Cell
	// Matrix fills each cell with the colour of its tone.
	Matrix bool
}

// Column is a table's column. A numeric one is set right, and sorted by its cells' Order.
type Column struct {
	Title   string
	Numeric bool
}

// Tone colours a cell. The cell's text must make sense without it.
type Tone string

// The tones.
const (
	Good    Tone = "good"
	Caution Tone = "caution"
	Bad     Tone = "bad"
	Quiet   Tone = "quiet"
)

// Cell is one cell of a table.
type Cell struct {
	Text string
	// Detail is a second, smaller line. The terminal leaves it out.
	Detail string
	// Order is the first number that the text shows, and Scale says what kind of number that is.
	// Sorting keeps the cells of one scale together. Those with none go last, in either direction.
	Order float64
	Scale string
	Tone  Tone
	Link  string // as Link.To
	Code  bool
}

// Columns makes text columns from the first titles, and numeric ones from the rest.
func Columns(text []string, numeric ...string) []Column {
	var columns []Column
	for _, title := range text {
		columns = append(columns, Column{Title: title})
	}
	for _, title := range numeric {
		columns = append(columns, Column{Title: title, Numeric: true})
	}
	return columns
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// AddText appends a row of plain text.
func (t *Table) AddText(texts ...string) { t.Add(lists.Map(texts, Text)...) }

// Text is a cell of plain text.
func Text(s string) Cell { return Cell{Text: s} }

// Number is a cell that sorts by a plain number.
func Number(text string, order float64) Cell { return Cell{Text: text, Order: order, Scale: "number"} }
