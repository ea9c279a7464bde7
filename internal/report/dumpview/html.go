package dumpview

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
)

var (
	//go:embed view.html
	viewHTML string
	//go:embed view.css
	viewCSS string
	//go:embed view.js
	viewJS string

	viewTemplate = template.Must(template.New("view").Parse(viewHTML))
)

// A row is one pass, with a cell for each trace.
type row struct {
	Pass    string
	Changed bool
	Cells   []cell
	repeat  int // how many earlier rows have the same pass
}

type cell struct {
	Note    string // why there is nothing else, or no picture
	Picture *picture
	Lines   []line

	step, before step
}

type line struct {
	Text string
	New  bool
}

// HTML writes one self-contained page, with a column for each trace and a row for each pass.
// A pass that changed nothing under any encoding is folded.
func HTML(w io.Writer, function string, traces []*Trace) error {
	view := struct {
		Function string
		Traces   []*Trace
		Rows     []*row
		CSS      template.CSS
		JS       template.JS
	}{function, traces, rows(traces), template.CSS(viewCSS), template.JS(viewJS)}
	return viewTemplate.Execute(w, view)
}

// rows lines up the nth run of a pass in one trace with its nth run in the others.
func rows(traces []*Trace) []*row {
	var all []*row
	for column, t := range traces {
		runs, next, before := map[string]int{}, 0, step{}
		for _, s := range t.steps {
			at := slices.IndexFunc(all, func(r *row) bool { return r.Pass == s.pass && r.repeat == runs[s.pass] })
			if at < 0 {
				blank := slices.Repeat([]cell{{Note: "not run"}}, len(traces))
				at, all = next, slices.Insert(all, next, &row{Pass: s.pass, Cells: blank, repeat: runs[s.pass]})
			}
			all[at].Cells[column] = cell{step: s, before: before}
			all[at].Changed = all[at].Changed || s.text != before.text
			runs[s.pass]++
			next, before = at+1, s
		}
	}
	for _, r := range all {
		for i := range r.Cells {
			r.Cells[i].fill(r.Changed)
		}
	}
	return all
}

// fill shows even an unchanged function if its row has changed, so that the columns can be compared.
func (c *cell) fill(shown bool) {
	s, before := c.step, c.before
	if c.Note == "" && s.text == before.text {
		c.Note = "unchanged"
	}
	if !shown {
		return
	}
	c.Picture = s.graph.draw()
	if s.graph != nil && len(s.graph.nodes) > maxDrawn {
		c.Note = "too many blocks to draw; --dot has the graph"
	}
	old := map[string]int{}
	for text := range strings.Lines(before.text) {
		old[text]++
	}
	// Lines are marked as new only within the IR: in another notation they all are.
	bothIR := s.graph != nil && before.graph != nil
	for text := range strings.Lines(s.text) {
		c.Lines = append(c.Lines, line{strings.TrimSuffix(text, "\n"), bothIR && old[text] <= 0})
		old[text]--
	}
}
