package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Terminal prints one screen: the verdicts, the first variant's totals, and where in dir the
// files are, unless dir is empty. It is coloured only if w is a terminal and NO_COLOR is empty.
func Terminal(w io.Writer, dir string, r *results.Results, weights spec.Weights) error {
	rep, err := newReport(r, weights)
	if err != nil {
		return err
	}
	screen := page.NewScreen(w)
	rep.sayVerdicts(screen)
	if v := rep.summary.Variants[0]; len(v.Totals()) > 0 {
		screen.Say("", "")
		screen.Table(rep.mainTable(v))
		screen.Say(page.Quiet, fmt.Sprintf("A group's own line is %s under the variant %s. Lower is better.", v.Baseline, v.Name))
		screen.Say(page.Quiet, cells.Key)
	}
	screen.Say("", "")
	rep.sayChecks(screen)
	for _, note := range r.Notes {
		screen.Say("", "Note: "+note)
	}
	for _, warning := range rep.summary.Warnings {
		screen.Say(page.Bad, "Warning: "+warning)
	}
	if err := screen.Flush(); err != nil || dir == "" {
		return err
	}
	// The path is never wrapped or cut, so that it can be copied.
	_, err = fmt.Fprintf(w, "Report: %s\n  beside it: %s, %s/, %s, %s\n",
		page.OneLine(filepath.Join(dir, HTMLFile)), MarkdownFile, PlotsDir, results.JSONFile, results.BenchFile)
	return err
}

func (r *report) sayVerdicts(screen *page.Screen) {
	var said []string
	for i, verdict := range r.verdicts {
		screen.Say(page.Strong, r.headline(verdict))
		for _, line := range verdict.Gate {
			if !slices.Contains(said, line) {
				screen.Say(page.Bad, "  "+line)
				said = append(said, line)
			}
		}
		if i == 0 && verdict.Winner != "" && verdict.Holds != "" {
			screen.Say("", "  "+verdict.Holds)
		}
		if i == 0 && len(verdict.Changes) > 0 {
			screen.Say("", "  "+verdict.WhatIf[0])
		}
		if verdict.Cloning != "" {
			screen.Say(page.Quiet, "  "+verdict.Cloning)
		}
	}
}

func (r *report) mainTable(v *summary.Variant) page.Table {
	t := page.Table{Columns: page.Columns([]string{"group"}, "instrs", "size", "spills", "reloads", "in mem", "run time", "compile time")}
	for _, g := range v.Totals() {
		t.Add(append([]page.Cell{page.Text(groupLabel(g))}, terminalCells(g, v.Baseline)...)...)
		if g.Name == string(spec.Control) && allIdentical(g.Figures[summary.CodeSize]) && allIdentical(g.Figures[summary.RunTime]) {
			continue
		}
		for _, encoding := range r.summary.Encodings {
			if encoding != v.Baseline {
				t.Add(append([]page.Cell{page.Text("  " + encoding)}, terminalCells(g, encoding)...)...)
			}
		}
	}
	return t
}

func allIdentical(figures summary.ByEncoding) bool {
	for _, f := range figures {
		if f.Finding != summary.Identical && f.Finding != summary.IsBaseline {
			return false
		}
	}
	return true
}

// terminalCells shows small counts as they are, and the rest as changes.
func terminalCells(g summary.Group, encoding string) []page.Cell {
	row := metricCells(g.Figures, mainMetrics, encoding, cells.Change)
	for i, key := range mainMetrics {
		if m := key.Metric(); !m.Geomean {
			row[i] = cells.Value(g.Figures[key][encoding], m.Unit)
		}
	}
	return row
}

func (r *report) sayChecks(screen *page.Screen) {
	for _, c := range r.verdicts[0].Criteria {
		if c.Key == decision.SpecialCases && c.Basis != "" {
			screen.Say("", "Special cases: "+r.eachEncoding(c.Figures, func(f *summary.Figure) string { return page.Count(f.Value) })+".")
		}
	}
	if c := r.raw.Correctness; c != nil {
		screen.Say("", fmt.Sprintf("Fuzzing: %s functions, %d failed.", page.Count(float64(c.Functions)), len(c.Failures)))
	}
	for _, p := range r.summary.Peers {
		for _, g := range p.Groups[:min(1, len(p.Groups))] {
			ratios := r.eachEncoding(g.Ours, func(f *summary.Figure) string { return page.Times(f.Ratio.Value) })
			screen.Say("", fmt.Sprintf("Run time against %s (%s): %s. %s", p.Name, g.Name, ratios, peerCaveat))
		}
	}
}

func (r *report) eachEncoding(figures summary.ByEncoding, show func(*summary.Figure) string) string {
	var parts []string
	for _, encoding := range r.summary.Encodings {
		if f := figures[encoding]; f != nil {
			parts = append(parts, encoding+" "+show(f))
		}
	}
	return strings.Join(parts, ", ")
}
