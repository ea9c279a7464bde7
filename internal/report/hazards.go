package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
	"ehlab/internal/results"
)

// Hazards prints the hazard matrix and the pipeline's hazards as terminal tables.
func Hazards(w io.Writer, h *results.Hazards) error {
	screen := page.NewScreen(w)
	screen.Say(page.Strong, "What goes wrong when one safeguard is switched off, with finally cloning off:")
	screen.Table(newMatrix("safeguard", h.Cells).table())
	if hasStakes(h.Cells) {
		counts := newMatrix("safeguard", h.Cells).table()
		for _, row := range counts.Rows {
			for i, cell := range row[1:] {
				row[i+1] = page.Text(cmp.Or(cell.Detail, "-"))
			}
		}
		screen.Gap()
		screen.Say(page.Strong, stakesKey)
		screen.Table(counts)
	}
	if len(h.Pipeline) > 0 {
		screen.Gap()
		screen.Say(page.Strong, "Hazards of the pipeline:")
		screen.Table(newMatrix("hazard", h.Pipeline).table())
	}
	return screen.Flush()
}

// A matrix arranges hazards by safeguard and encoding, in the order in which they first appear.
type matrix struct {
	title           string
	rows, encodings []string
	hazards         []results.Hazard
}

func newMatrix(title string, hazards []results.Hazard) matrix {
	rows := lists.Map(hazards, func(h results.Hazard) string { return h.Safeguard })
	encodings := lists.Map(hazards, func(h results.Hazard) string { return h.Encoding })
	return matrix{title, lists.Distinct(rows), lists.Distinct(encodings), hazards}
}

func (m matrix) index(row, encoding string) int {
	return slices.IndexFunc(m.hazards, func(h results.Hazard) bool { return h.Safeguard == row && h.Encoding == encoding })
}

func (m matrix) witnessID(i int) string { return fmt.Sprintf("%s-%d", m.title, i+1) }

var severity = map[results.Outcome]int{results.WrongOutput: 3, results.CheckerViolation: 2, results.WorseCode: 1, results.Masked: 1}

// severityCell is a cell of a matrix. Severity runs from 0, harmless, to 3.
func severityCell(text string, severity int) page.Cell {
	cell := page.Number(text, float64(severity))
	cell.Tone = []page.Tone{page.Quiet, page.Caution, page.Caution, page.Bad}[severity]
	return cell
}

func outcomeText(h results.Hazard) string {
	text := string(h.Outcome)
	if h.MaskedBy != "" {
		text += " by " + h.MaskedBy
	}
	return text
}

// stakesKey explains stakes.
const stakesKey = "Real methods at stake, without cloning / with it. After ≤, no checker can tell, and they are those whose code changes."

// stakes is empty if the methods were not counted, or there is nothing to count.
func stakes(h results.Hazard) string {
	if h.CorpusMethods == nil || *h.CorpusMethods == 0 && h.Outcome == results.NotNeeded {
		return ""
	}
	text := page.Count(float64(*h.CorpusMethods))
	if h.CorpusMethodsCloned != nil {
		text += " / " + page.Count(float64(*h.CorpusMethodsCloned))
	}
	if h.CorpusAtMost {
		return "≤ " + text
	}
	return text
}

func hasStakes(hazards []results.Hazard) bool {
	return slices.ContainsFunc(hazards, func(h results.Hazard) bool { return stakes(h) != "" })
}

func (m matrix) table() page.Table {
	t := page.Table{Columns: page.Columns([]string{m.title}, m.encodings...), Matrix: true}
	for _, row := range m.rows {
		line := []page.Cell{page.Text(row)}
		for _, encoding := range m.encodings {
			line = append(line, m.cell(m.index(row, encoding)))
		}
		t.Add(line...)
	}
	return t
}

func (m matrix) cell(i int) page.Cell {
	if i < 0 {
		return cells.None
	}
	h := m.hazards[i]
	cell := severityCell(outcomeText(h), severity[h.Outcome])
	cell.Detail = stakes(h)
	if h.Witness != nil {
		cell.Link = m.witnessID(i)
	}
	return cell
}

// rules defines each safeguard by what it guarantees.
func (m matrix) rules() page.Definitions {
	var rules page.Definitions
	for i, row := range m.rows {
		at := slices.IndexFunc(m.hazards, func(h results.Hazard) bool { return h.Safeguard == row && h.Rule != "" })
		if at >= 0 {
			rules = append(rules, nameTerm(fmt.Sprintf("%s-rule-%d", m.title, i+1), row, m.hazards[at].Rule))
		}
	}
	return rules
}

// hazardTerms are the names of the safeguards.
func (r *Report) hazardTerms() []page.Term {
	if r.raw.Hazards == nil {
		return nil
	}
	return slices.Concat(newMatrix("safeguard", r.raw.Hazards.Cells).rules(), newMatrix("hazard", r.raw.Hazards.Pipeline).rules())
}

// blocks is the table and each safeguard's rule.
func (m matrix) blocks() blocks { return blocks{m.table(), m.rules()} }

func (m matrix) witnesses() blocks {
	var folds blocks
	for i, h := range m.hazards {
		if h.Witness != nil {
			folds = append(folds, witnessFold(h.Title(), m.witnessID(i), *h.Witness))
		}
	}
	return folds
}

func (r *Report) hazards() blocks {
	h := r.raw.Hazards
	if h == nil {
		return nil
	}
	var all blocks
	if len(h.Cells) > 0 {
		m := newMatrix("safeguard", h.Cells)
		caption := "What goes wrong when one safeguard is switched off, with finally cloning off."
		if hasStakes(h.Cells) {
			caption += " " + stakesKey
		}
		r.figure("hazards", "", plots.Matrix(m.table()))
		all = append(blocks{page.Paragraph(caption + " A coloured cell leads to its witness.")}, m.blocks()...)
	}
	if len(h.Pipeline) > 0 {
		all = append(all, subsection("Hazards of the pipeline", append(
			blocks{page.Paragraph("These belong to no encoding.")}, newMatrix("hazard", h.Pipeline).blocks()...))...)
	}
	return append(all, subsection("Filters as catch-and-rethrow", r.rethrow())...)
}

func (r *Report) rethrow() blocks {
	t := page.Table{Columns: page.Columns([]string{"workload", "encoding"}, "code", "instructions executed", "run time")}
	for _, row := range r.summary.Rethrow {
		t.Add(page.Text(row.Workload), page.Text(row.Encoding),
			cells.Both(row.CodeSize, summary.Bytes), cells.Both(row.Instructions, summary.Count),
			cells.Both(row.RunTime, summary.Nanoseconds))
	}
	return introduced("What the unsound lowering costs or saves, against filters that run in the first pass.", t)
}
