package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
	"ehlab/internal/results"
)

// A probeMatrix is one of a run's two.
type probeMatrix struct {
	*results.Probes
	prefix string // of its witnesses' IDs
}

func (r *Report) bareMatrix() probeMatrix  { return probeMatrix{r.raw.Probes, "probe"} }
func (r *Report) blindMatrix() probeMatrix { return probeMatrix{r.raw.BlindProbes, "blind-probe"} }

var probeSeverity = map[results.ProbeOutcome]int{results.ProbeLoud: 2, results.ProbeSilent: 3}

func (m probeMatrix) table(show func(results.ProbeCell) page.Cell) page.Table {
	encodings := m.Encodings()
	t := page.Table{Columns: page.Columns([]string{"pass"}, encodings...), Matrix: true}
	for _, probe := range m.Passes {
		row := []page.Cell{{Text: probe.Name, Detail: probe.Kind}}
		if probe.PlugIn {
			row[0].Detail = "a plug-in's; no part of fragility"
		}
		for _, encoding := range encodings {
			cell := cells.None
			if c := m.Cell(probe.Name, encoding); c != nil {
				cell = show(*c)
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	return t
}

// briefProbeCell gives the share of the changed programs that went wrong.
func briefProbeCell(c results.ProbeCell) page.Cell {
	text := string(c.Outcome)
	if c.Rate() > 0 {
		text += " " + share(c.Rate())
	}
	return severityCell(text, probeSeverity[c.Outcome])
}

func (m probeMatrix) linkedCell(c results.ProbeCell) page.Cell {
	cell := severityCell(string(c.Outcome), probeSeverity[c.Outcome])
	cell.Order += c.Rate() / 2
	cell.Detail = fmt.Sprintf("%s of %s", page.Count(float64(c.Loud+c.Silent)), page.Count(float64(c.Changed)))
	if c.Witness != nil {
		cell.Link = m.witnessID(c)
	}
	return cell
}

func (m probeMatrix) witnessID(c results.ProbeCell) string {
	row := slices.IndexFunc(m.Passes, func(p results.Probe) bool { return p.Name == c.Pass })
	return fmt.Sprintf("%s-%d-%d", m.prefix, row+1, slices.Index(m.Encodings(), c.Encoding)+1)
}

// safeguardLines says what becomes of a plug-in's pass without each of its own safeguards.
func (m probeMatrix) safeguardLines() []string {
	var lines []string
	for _, probe := range m.Passes {
		for _, safeguard := range probe.Safeguards {
			var outcomes []string
			for _, c := range m.Cells {
				for _, without := range c.Without {
					if c.Pass == probe.Name && without.Safeguard == safeguard {
						outcomes = append(outcomes, fmt.Sprintf("%s under %s", without.Outcome, c.Encoding))
					}
				}
			}
			tried := cmp.Or(strings.Join(outcomes, ", "), "not tried")
			lines = append(lines, fmt.Sprintf("%s without its safeguard %s: %s.", probe.Name, safeguard, tried))
		}
	}
	return lines
}

func (r *Report) probeTerms() []page.Term {
	if r.raw.Probes == nil {
		return nil
	}
	var terms []page.Term
	for i, probe := range r.raw.Probes.Passes {
		if probe.Summary != "" {
			terms = append(terms, nameTerm(fmt.Sprint("probe-", i+1), probe.Name, probe.Summary))
		}
	}
	return terms
}

func (r *Report) probesIntroduction() string {
	text := "Each probe was added to the pipeline, and tried on " + countOf(r.raw.Probes.Programs, "programs") +
		" with and without cloning. It is right, loud or silent under each encoding."
	if r.raw.Probes.Graph == "" {
		text += " In this run the probes also saw what each encoding says of its own instructions and locals, so they give no fragility."
	}
	return text
}

func (r *Report) probes() blocks {
	if r.raw.Probes == nil {
		return nil
	}
	m := r.bareMatrix()
	if len(m.Encodings()) == 0 {
		return blocks{page.Paragraph("No probe ran.")}
	}
	r.figure("probes", "", plots.Matrix(m.table(briefProbeCell)))
	const key = " A cell counts the programs on which the pass went wrong, of those that it changed. A coloured cell leads to its witness."
	all := slices.Concat(r.fragility(), r.gaps(),
		blocks{page.Paragraph(r.probesIntroduction() + key), m.table(m.linkedCell), page.List(m.safeguardLines())})
	if r.raw.BlindProbes != nil {
		blind := r.blindMatrix()
		all = append(all, page.Fold{Title: "The same in a blind build, with each encoding's defences",
			Blocks: blocks{blind.table(blind.linkedCell)}})
	}
	if terms := r.probeTerms(); len(terms) > 0 {
		all = append(all, page.Fold{Title: "What each probe does", Blocks: blocks{page.Definitions(terms)}})
	}
	return all
}

func (m probeMatrix) witnesses() (folds blocks) {
	m.Witnesses(func(title string, c results.ProbeCell, w *results.Witness) {
		fold := witnessFold(title, "", *w)
		if w == c.Witness {
			fold.ID = m.witnessID(c)
		}
		folds = append(folds, fold)
	})
	return folds
}
