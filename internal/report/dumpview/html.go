package dumpview

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"ehlab/internal/report/graph"
	"ehlab/internal/report/page"
	"ehlab/pipeline"
)

var (
	//go:embed view.html
	viewHTML string
	//go:embed view.css
	viewCSS string
	//go:embed view.js
	viewJS string
	//go:embed follow.js
	followJS string

	viewTemplate = template.Must(template.New("view").Funcs(template.FuncMap{"key": graph.Key}).Parse(viewHTML))
)

// view is what the page shows.
type view struct {
	Function string
	Traces   []*Trace
	Rows     []*row
	// Idle counts the turns that changed nothing, and have no row.
	Idle int
	// FirstDifference is the first row with several versions, and FirstGap the first with gaps. Either may be nil.
	FirstDifference, FirstGap *row
	Last                      *row
	Data                      viewData

	CSS template.CSS
	JS  template.JS
}

// viewData is what the page's script reads. It draws a row only when the reader opens it.
type viewData struct {
	Encodings []string  `json:"encodings"`
	Rows      []rowData `json:"rows"`
}

type rowData struct {
	Title    string        `json:"title"`
	IsIR     bool          `json:"isIR"`
	Versions []versionData `json:"versions"`
}

type versionData struct {
	Members []memberData `json:"members"`
	Lines   []string     `json:"lines"`
	// New lists the lines that this turn brought in.
	New []int `json:"new"`
	// Graph is empty for machine code, and for a graph that is too large to draw.
	Graph template.HTML `json:"graph"`
}

// memberData is how one encoding's names relate to a version's text.
type memberData struct {
	Encoding int  `json:"encoding"`
	Changed  bool `json:"changed"`
	// Shown gives, for each name of the IR that the text spells otherwise, the text's name.
	Shown map[string]string `json:"shown,omitempty"`
	// Origins has an entry for each line of machine code.
	Origins []pipeline.Origin `json:"origins,omitempty"`
}

// HTML writes one self-contained page, with a row for each turn of a pass that changed something.
// Encodings under which the function is the same share a column. Only the rows at which the
// encodings part ways, and the last, are open.
func HTML(w io.Writer, function string, traces []*Trace) error {
	v := &view{
		Function: function,
		Traces:   traces,
		CSS:      template.CSS(page.ThemeCSS + graph.CSS + viewCSS),
		JS:       template.JS(page.SharedJS + viewJS + followJS),
	}
	v.Rows, v.Idle = changedRows(traces)
	for _, t := range traces {
		v.Data.Encodings = append(v.Data.Encodings, t.Encoding)
	}
	for _, r := range v.Rows {
		if v.FirstDifference == nil && len(r.Versions) > 1 {
			v.FirstDifference = r
		}
		if v.FirstGap == nil && len(r.Gaps) > 0 {
			v.FirstGap = r
		}
		v.Last = r
		data, err := r.data()
		if err != nil {
			return err
		}
		v.Data.Rows = append(v.Data.Rows, data)
	}
	return viewTemplate.Execute(w, v)
}

// Index is a row's place, from which its ID is made.
func (v *view) Index(r *row) int { return slices.Index(v.Rows, r) }

// Opens reports whether a row is open when the page loads.
func (v *view) Opens(r *row) bool {
	return r == v.FirstDifference || r == v.FirstGap || r == v.Last || r.Pass == errorStep
}

// Sharers says who has a row's one version: all the encodings, unless some have failed.
func (v *view) Sharers(r *row) string {
	members := r.Versions[0].members
	if len(members) == len(v.Traces) {
		return "the same under all"
	}
	var names []string
	for _, column := range members {
		names = append(names, v.Traces[column].Encoding)
	}
	return "under " + strings.Join(names, ", ")
}

// SameCode reports whether every encoding ends in one listing.
func (v *view) SameCode() bool {
	return v.Last.Pass != errorStep && len(v.Last.Versions[0].members) == len(v.Traces)
}

// GapsOf words each of a row's gaps.
func (v *view) GapsOf(r *row) []string {
	var lines []string
	for _, gap := range r.Gaps {
		lines = append(lines, gap.Words(v.Data.Encodings))
	}
	return lines
}

// Compiled is the result, or nil after a failure.
func (t *Trace) Compiled() *pipeline.Func { return t.compiled }

// Bytes is the size of the result.
func (t *Trace) Bytes() string { return page.Bytes(float64(totalBytes(t.compiled))) }

func (r *row) data() (rowData, error) {
	data := rowData{Title: r.Title(), IsIR: r.Versions[0].step.graph != nil}
	for _, v := range r.Versions {
		shown := versionData{Lines: strings.Split(strings.TrimSuffix(v.step.text, "\n"), "\n"), New: v.newLines()}
		if v.step.graph != nil {
			var err error
			if shown.Graph, err = v.step.graph.Inline(); err != nil {
				return data, err
			}
		}
		for _, column := range v.members {
			own := r.cells[column]
			shown.Members = append(shown.Members, memberData{column, own.changed(), renaming(own.step, v.step), own.step.origins})
		}
		data.Versions = append(data.Versions, shown)
	}
	return data, nil
}

// renaming relates the names of two steps that renumber makes equal.
func renaming(own, shown *step) map[string]string {
	if own.text == shown.text {
		return nil
	}
	_, ownNames := renumber(own)
	_, shownNames := renumber(shown)
	names := map[string]string{}
	for i, name := range ownNames {
		if name != shownNames[i] {
			names[name] = shownNames[i]
		}
	}
	return names
}

// newLines are marked only within the IR: in another notation all lines are new.
func (c cell) newLines() []int {
	fresh := []int{}
	if c.step.graph == nil || c.before.graph == nil {
		return fresh
	}
	old := map[string]int{}
	for text := range strings.Lines(c.before.text) {
		old[text]++
	}
	for i, text := range slices.Collect(strings.Lines(c.step.text)) {
		if old[text] <= 0 {
			fresh = append(fresh, i)
		}
		old[text]--
	}
	return fresh
}
