package dumpview

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ehlab/internal/measure/turns"
)

// A row is one turn of one pass, under every encoding.
type row struct {
	Pass string
	// Turn counts the pass's turns from 1.
	Turn int
	// Versions are the different things that the function is afterwards.
	Versions []*version
	// Gaps are the pass's counters that differ, with an entry for each trace.
	Gaps []turns.Gap

	cells []cell // by trace
}

// A cell is one trace's part in a row. Its step is nil if the trace lacks the turn.
type cell struct{ step, before *step }

func (c cell) changed() bool { return c.step != nil && c.step.text != c.before.text }

// A version is the text that some encodings share, but for the numbers in their names.
type version struct {
	cell    // of the first member
	members []int
}

// Title is the pass's name, with its turn unless that is the first.
func (r *row) Title() string {
	if r.Turn == 1 {
		return r.Pass
	}
	return fmt.Sprintf("%s (turn %d)", r.Pass, r.Turn)
}

// allRows lines up the nth turn of a pass in one trace with its nth turn in the others.
func allRows(traces []*Trace) []*row {
	var rows []*row
	for column, t := range traces {
		turnsSoFar := map[string]int{}
		next := 0
		before := &step{}
		for i := range t.steps {
			s := &t.steps[i]
			turnsSoFar[s.pass]++
			at := slices.IndexFunc(rows, func(r *row) bool { return r.Pass == s.pass && r.Turn == turnsSoFar[s.pass] })
			if at < 0 {
				at = next
				rows = slices.Insert(rows, at, &row{Pass: s.pass, Turn: turnsSoFar[s.pass], cells: make([]cell, len(traces))})
			}
			rows[at].cells[column] = cell{s, before}
			next = at + 1
			before = s
		}
	}
	return rows
}

// changedRows leaves out the turns that changed nothing under any encoding, and counts them.
func changedRows(traces []*Trace) (rows []*row, idle int) {
	for _, r := range allRows(traces) {
		if !slices.ContainsFunc(r.cells, cell.changed) {
			idle++
			continue
		}
		r.compare()
		rows = append(rows, r)
	}
	return rows, idle
}

// compare fills in the row's versions and gaps.
func (r *row) compare() {
	byText := map[string]*version{}
	achieved := make([][]turns.Count, len(r.cells))
	for column, c := range r.cells {
		if c.step == nil {
			continue
		}
		achieved[column] = c.step.achieved
		text, _ := renumber(c.step)
		if byText[text] == nil {
			byText[text] = &version{cell: c}
			r.Versions = append(r.Versions, byText[text])
		}
		byText[text].members = append(byText[text].members, column)
	}
	// A trace that has ended achieved nothing, which is no gap.
	if !slices.ContainsFunc(r.cells, func(c cell) bool { return c.step == nil }) {
		r.Gaps = turns.Gaps(achieved)
	}
}

// numbered matches the names that the IR's printer makes from IDs. It also matches quoted
// symbols, so that what looks like a name inside one is left alone.
var numbered = regexp.MustCompile(`"(\\.|[^"\\])*"|@[\w.]+|%v\d+\b|\bb\d+\b`)

// renumber numbers the IR's values and blocks in the order in which its text first names them, and
// lists their old names in that order. An encoding that once added a block has other IDs ever after.
func renumber(s *step) (text string, names []string) {
	if s.graph == nil {
		return s.text, nil
	}
	numbers := map[string]int{}
	text = numbered.ReplaceAllStringFunc(s.text, func(name string) string {
		if strings.ContainsAny(name, `"@`) {
			return name
		}
		if numbers[name] == 0 {
			names = append(names, name)
			numbers[name] = len(names)
		}
		return fmt.Sprint("#", numbers[name])
	})
	return text, names
}
