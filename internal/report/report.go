// Package report words and draws a run: one terminal screen, report.html, its abridgement report.md,
// the plots, and summary.json for the paper.
//
// It measures nothing, computes no statistic of its own, and tests no encoding's name.
// The same results and preferences always give the same bytes.
package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
	"ehlab/internal/report/explorer"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// The files that Write writes.
const (
	MarkdownFile = "report.md"
	HTMLFile     = "report.html"
	SummaryFile  = "summary.json"
	PlotsDir     = "plots"
)

const title = "eh-lab report"

// Report is one run, analysed and judged.
type Report struct {
	raw         *results.Results
	preferences spec.Preferences
	summary     *summary.Summary
	decision    decision.Decision

	made map[string][]byte // the files, by their paths in the run's folder
	errs []error           // met while the blocks were made
}

type blocks = []page.Block

// New judges a run by preferences that are valid.
func New(r *results.Results, p spec.Preferences) (*Report, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	s := summary.Of(r)
	return &Report{raw: r, preferences: p, summary: s, decision: decision.Decide(s, p), made: map[string][]byte{}}, nil
}

// Miscompiled reports whether an encoding failed with all its safeguards on.
func (r *Report) Miscompiled() bool { return r.summary.Miscompiled() }

// MeasuredNothing reports whether there is no choice, though some encoding is correct.
func (r *Report) MeasuredNothing() bool {
	return r.decision.Lead.Choice == "" && len(r.decision.Lead.Figures.Eligible) > 0
}

// Write writes the reports and plots into dir. Each file is replaced in one step.
func (r *Report) Write(dir string) error {
	files, err := r.files()
	if err != nil {
		return fmt.Errorf("making the report: %w", err)
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if err := results.WriteFile(filepath.Join(dir, filepath.FromSlash(path)), files[path]); err != nil {
			return err
		}
	}
	return nil
}

// Summary is what Write has put into SummaryFile.
func (r *Report) Summary() json.RawMessage { return r.made[SummaryFile] }

func (r *Report) files() (map[string][]byte, error) {
	var errHTML, errSummary error
	r.made[HTMLFile], errHTML = page.Page{Title: title, Subtitle: r.subtitle(), Blocks: r.whole(), Terms: r.terms()}.HTML()
	r.made[MarkdownFile] = page.Page{Title: title, Subtitle: r.subtitle(), Blocks: r.brief()}.Markdown()
	figures, errSummary := json.Marshal(r.digest())
	r.made[SummaryFile] = append(figures, '\n')
	return r.made, errors.Join(append(r.errs, errHTML, errSummary)...)
}

// whole is report.html: the answer, what to do about it, and then the evidence.
func (r *Report) whole() blocks {
	functions := explorer.NewIndex(r.raw, r.summary.Encodings)
	return slices.Concat(
		section("answer", "Answer", "Which encoding should I take?", r.answer()),
		section("checklist", "", "What to build", r.checklists()),
		section("rule", "Rule", "The rule", r.rule()),
		section("encodings", "Encodings", "The encodings and the variants", append(r.encodings(), r.variants()...)),
		section("probes", "Probes", "Which textbook passes go wrong?", r.probes()),
		section("methods", "Methods", "What happens to my method?", r.methods(functions)),
		section("differences", "Differences", "Why does the code differ?", r.differences(functions)),
		section("measurements", "", "Measurements", r.measurements()),
		section("noise", "Power", "What could the timings have shown?", r.power()),
		section("hazards", "", "Hazards", r.hazards()),
		section("correctness", "", "Correctness", r.correctness()),
		section("peers", "", "Against .NET", r.peers()),
		section("scaling", "", "Scaling", r.scaling()),
		section("terms", "", "Terms", blocks{glossary()}),
		section("run", "", "This run", r.about()),
		section("witnesses", "", "Witnesses", r.witnesses()))
}

// subtitle says what was compared, on what.
func (r *Report) subtitle() string {
	parts := []string{
		countOf(len(r.summary.Encodings), "encodings") + " of exception handling in one compiler",
		countOf(len(r.raw.Workloads), "workloads"),
	}
	if c := r.raw.Corpus; c != nil {
		parts = append(parts, countOf(len(c.Methods), "corpus methods"))
	}
	return strings.Join(append(parts, r.raw.Started.UTC().Format(time.DateOnly)), " · ")
}

// introduced puts a paragraph before a table, unless that is empty.
func introduced(text string, t page.Table) blocks {
	if len(t.Rows) == 0 {
		return nil
	}
	return blocks{page.Paragraph(text), t}
}

// section puts a heading over a body, unless it is empty. The navigation has the short title, if there is one.
func section(id, short, title string, body blocks) blocks {
	if len(body) == 0 {
		return nil
	}
	return append(blocks{page.Heading{Level: 2, Text: title, Short: short, ID: id}}, body...)
}

func subsection(title string, body blocks) blocks {
	if len(body) == 0 {
		return nil
	}
	return append(blocks{page.Heading{Level: 3, Text: title}}, body...)
}

// figure renders a picture into the plots folder, for the page to show.
func (r *Report) figure(name, caption string, picture plots.Picture) page.Figure {
	path := PlotsDir + "/" + name
	if r.made[path+".svg"] == nil {
		r.made[path+".svg"], r.made[path+".png"] = r.render(name, picture)
	}
	return page.Figure{Path: path + ".svg", Caption: caption, SVG: r.made[path+".svg"]}
}

func (r *Report) render(name string, picture plots.Picture) (svg, png []byte) {
	svg, png, err := picture.Render()
	if err != nil {
		r.errs = append(r.errs, fmt.Errorf("plot %s: %w", name, err))
	}
	return svg, png
}

func (r *Report) series(encodings ...string) []plots.Series {
	return lists.Map(encodings, func(name string) plots.Series {
		return plots.Series{Name: name, Index: max(0, slices.Index(r.summary.Encodings, name))}
	})
}

// across makes a row of some leading cells and one cell for each encoding.
func (r *Report) across(show func(encoding string) page.Cell, leading ...page.Cell) []page.Cell {
	return append(leading, lists.Map(r.summary.Encodings, show)...)
}

// wide makes a table with some text columns and one column for each encoding.
func (r *Report) wide(leading ...string) page.Table {
	return page.Table{Columns: page.Columns(leading, r.summary.Encodings...)}
}

func nonEmpty(lines []string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
