package dumpview

import (
	"ehlab/internal/base/lists"
	"ehlab/internal/measure/turns"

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
	//go:embed print.js
	printJS string

	viewTemplate = template.Must(template.New("view").Funcs(template.FuncMap{"key": graph.Key}).Parse(viewHTML))
)

// view is what the page shows.
type view struct {
	Function string
	Flags    string
	Traces   []*Trace
	Rows     []*row
	// Idle counts the turns that changed nothing, and have no row.
	Idle int
	// FirstDifference is the first row with several versions, and FirstGap the first with gaps. Either may be nil.
	FirstDifference, FirstGap *row
	Last                      *row
	Encodings                 []string
	// Data is the packed viewData.
	Data template.HTML

	CSS template.CSS
	JS  template.JS
}

// HTML writes one self-contained page, with a row for each turn of a pass that changed something.
// Encodings under which the function is the same share a column. Only the rows at which the
// encodings part ways, and the last, are open. The flags are those that the traces were compiled with.
func HTML(w io.Writer, function, flags string, traces []*Trace) error {
	v := &view{
		Function: function,
		Flags:    flags,
		Traces:   traces,
		CSS:      template.CSS(page.ThemeCSS + graph.CSS + viewCSS),
		JS:       template.JS(page.SharedJS + viewJS + followJS + printJS),
	}
	v.Rows, v.Idle = changedRows(traces)
	v.Encodings = lists.Map(traces, func(t *Trace) string { return t.Encoding })
	data := viewData{Encodings: v.Encodings}
	for _, r := range v.Rows {
		if v.FirstDifference == nil && len(r.Versions) > 1 {
			v.FirstDifference = r
		}
		if v.FirstGap == nil && len(r.Gaps) > 0 {
			v.FirstGap = r
		}
		v.Last = r
		shown, err := r.data()
		if err != nil {
			return err
		}
		data.Rows = append(data.Rows, shown)
	}
	var err error
	if v.Data, err = page.Pack("rows", data); err != nil {
		return err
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
	return "under " + strings.Join(lists.Map(members, func(column int) string { return v.Encodings[column] }), ", ")
}

// SameCode reports whether every encoding ends in one listing.
func (v *view) SameCode() bool {
	return v.Last.Pass != errorStep && len(v.Last.Versions[0].members) == len(v.Traces)
}

// GapsOf words each of a row's gaps.
func (v *view) GapsOf(r *row) []string {
	return lists.Map(r.Gaps, func(gap turns.Gap) string { return gap.Words(v.Encodings) })
}

// Compiled is the result, or nil after a failure.
func (t *Trace) Compiled() *pipeline.Func { return t.compiled }

// Bytes is the size of the result.
func (t *Trace) Bytes() string { return page.Bytes(float64(totalBytes(t.compiled))) }
