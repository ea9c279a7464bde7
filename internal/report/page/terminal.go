package page

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
	"golang.org/x/term"
)

// Width is the number of columns that terminal text fits in.
const Width = 100

// Screen is terminal text under construction.
type Screen struct {
	out   io.Writer
	color bool
	text  strings.Builder
	err   error
}

// NewScreen starts text for w. It is coloured only if w is a terminal and NO_COLOR is empty.
func NewScreen(w io.Writer) *Screen {
	file, isFile := w.(*os.File)
	color := isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return &Screen{out: w, color: color}
}

// Strong is the tone of a headline.
const Strong Tone = "strong"

var ansi = map[Tone]string{Strong: "1", Quiet: "2", Good: "36", Caution: "33", Bad: "1;33"}

func (s *Screen) paint(text string, tone Tone) string {
	if !s.color || tone == "" {
		return text
	}
	return "\x1b[" + ansi[tone] + "m" + text + "\x1b[0m"
}

// Say adds a paragraph, unless it is empty.
func (s *Screen) Say(tone Tone, text string) {
	for _, line := range Wrap(text) {
		s.text.WriteString(s.paint(line, tone) + "\n")
	}
}

// Gap adds a blank line.
func (s *Screen) Gap() { s.text.WriteString("\n") }

// Wrap breaks a paragraph at spaces, into lines that fit a terminal. All but the first are indented.
func Wrap(text string) []string {
	if text == "" {
		return nil
	}
	words := strings.Split(OneLine(text), " ")
	lines := words[:1:1]
	for _, word := range words[1:] {
		if last := &lines[len(lines)-1]; runewidth.StringWidth(*last+" "+word) <= Width {
			*last += " " + word
		} else {
			lines = append(lines, "  "+word)
		}
	}
	return lines
}

// columnGap is the room between two columns.
const columnGap = 2

// Table adds a table. If it would not fit, a matrix is dealt out over several, and another table's text columns are cut short.
func (s *Screen) Table(t Table) {
	if !t.Matrix {
		s.draw(t)
		return
	}
	widths := t.widths()
	for from, to := 1, 1; from < len(widths); from = to {
		for used := widths[0] + columnGap; to < len(widths) && (to == from || used+widths[to]+columnGap <= Width); to++ {
			used += widths[to] + columnGap
		}
		part := Table{Columns: slices.Concat(t.Columns[:1], t.Columns[from:to])}
		for _, row := range t.Rows {
			part.Add(slices.Concat(row[:1], row[from:to])...)
		}
		if from > 1 {
			s.Gap()
		}
		s.draw(part)
	}
}

func (s *Screen) draw(t Table) {
	widths := t.fit()
	var align tw.Alignment
	var header []string
	for _, column := range t.Columns {
		side := tw.AlignLeft
		if column.Numeric {
			side = tw.AlignRight
		}
		align, header = append(align, side), append(header, OneLine(column.Title))
	}
	var drawn strings.Builder
	table := tablewriter.NewTable(&drawn,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Symbols:  tw.NewSymbols(tw.StyleASCII),
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithTrimSpace(tw.Off), tablewriter.WithAlignment(align))
	table.Header(header)
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = s.paint(runewidth.Truncate(OneLine(cell.Text), widths[i], "…"), cell.Tone)
		}
		s.err = errors.Join(s.err, table.Append(cells))
	}
	s.err = errors.Join(s.err, table.Render())
	for line := range strings.Lines(drawn.String()) {
		s.text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
}

func (t Table) widths() []int {
	widths := make([]int, len(t.Columns))
	for i, column := range t.Columns {
		widths[i] = runewidth.StringWidth(column.Title)
		for _, row := range t.Rows {
			widths[i] = max(widths[i], runewidth.StringWidth(OneLine(row[i].Text)))
		}
	}
	return widths
}

// fit returns the columns' widths, after narrowing the widest text columns until the table fits.
// It would rather overflow than cut names so short that rows cannot be told apart.
func (t Table) fit() []int {
	const leastCut = 20
	widths := t.widths()
	excess := -Width
	for _, width := range widths {
		excess += width + columnGap
	}
	for ; excess > 0; excess-- {
		widest := -1
		for i, column := range t.Columns {
			if !column.Numeric && widths[i] > max(len(column.Title), leastCut) && (widest < 0 || widths[i] > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}
	return widths
}

// Flush writes the text.
func (s *Screen) Flush() error {
	_, err := io.WriteString(s.out, s.text.String())
	return errors.Join(s.err, err)
}
