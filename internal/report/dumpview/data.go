package dumpview

import (
	"html/template"
	"slices"
	"strings"

	"ehlab/pipeline"
)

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
