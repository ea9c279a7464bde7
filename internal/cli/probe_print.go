package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ehlab/internal/analysis/fragility"
	"ehlab/internal/analysis/stats"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
)

// probeCellJSON is an element of what probe --json prints.
type probeCellJSON struct {
	results.ProbeCell
	Missable *float64 `json:"missable,omitempty"` // for a cell that is right
}

func (a *app) printProbesAsJSON(matrix *results.Probes) error {
	cells := make([]probeCellJSON, len(matrix.Cells))
	for i, c := range matrix.Cells {
		cells[i].ProbeCell = c
		if c.Outcome == results.ProbeRight {
			cells[i].Missable = new(fragility.Missable(c))
		}
	}
	return printJSON(a, cells)
}

func (a *app) printProbes(matrix *results.Probes, encodings []string) error {
	screen := page.NewScreen(a.stdout)
	sight := map[results.ProbeGraph]string{results.BareGraph: "on the bare graph", results.BlindGraph: "in the blind build"}[matrix.Graph]
	screen.Say(page.Strong, fmt.Sprintf("What becomes of passes that know nothing of handlers, %s, in %d programs:", sight, matrix.Programs))
	const widest = 7 // encodings on a terminal's line
	tables := (len(encodings) + widest - 1) / widest
	for some := range slices.Chunk(encodings, (len(encodings)+tables-1)/tables) {
		screen.Table(probeTable(matrix, some))
		screen.Gap()
	}
	screen.Say(page.Quiet, "silent: a program misbehaved and nothing complained. loud: a verifier or a crash always said so. "+
		"Each comes with its share of the programs that the pass changed. After right comes the rate of failure that could have been missed.")
	for _, line := range safeguardLines(matrix) {
		screen.Say("", line)
	}
	if table := fragility.Of(matrix); table != nil {
		printFragility(screen, table)
	}
	return screen.Flush()
}

func probeTable(matrix *results.Probes, encodings []string) page.Table {
	t := page.Table{Columns: page.Columns([]string{"pass"}, encodings...)}
	for _, p := range matrix.Passes {
		row := []page.Cell{{Text: p.Name}}
		for _, encoding := range encodings {
			row = append(row, probeCell(*matrix.Cell(p.Name, encoding)))
		}
		t.Add(row...)
	}
	return t
}

func probeCell(c results.ProbeCell) page.Cell {
	share := func(n int) string {
		if percent := 100 * float64(n) / float64(c.Changed); percent >= 0.5 {
			return fmt.Sprintf("%.0f%%", percent)
		}
		return "<1%"
	}
	switch {
	case c.Outcome == results.ProbeSilent:
		return page.Cell{Text: "silent " + share(c.Silent), Tone: page.Bad}
	case c.Outcome == results.ProbeLoud:
		return page.Cell{Text: "loud " + share(c.Loud), Tone: page.Caution}
	case c.Changed == 0:
		return page.Cell{Text: "right, idle", Tone: page.Quiet}
	}
	return page.Cell{Text: fmt.Sprintf("right <%.0f%%", math.Ceil(100*fragility.Missable(c)))}
}

// safeguardLines says what becomes of a plug-in's pass without each of its own safeguards.
func safeguardLines(matrix *results.Probes) (lines []string) {
	for _, p := range matrix.Passes {
		for _, safeguard := range p.Safeguards {
			var outcomes []string
			for _, c := range matrix.Cells {
				for _, off := range c.Without {
					if c.Pass == p.Name && off.Safeguard == safeguard {
						outcomes = append(outcomes, fmt.Sprintf("%s under %s", off.Outcome, c.Encoding))
					}
				}
			}
			lines = append(lines, fmt.Sprintf("%s without its safeguard %s: %s.", p.Name, safeguard, strings.Join(outcomes, ", ")))
		}
	}
	return lines
}

// printFragility lists the encodings from the least fragile on, each compared with the one above it.
func printFragility(screen *page.Screen, table *fragility.Table) {
	encodings := table.Encodings()
	slices.SortStableFunc(encodings, func(a, b string) int { return cmp.Compare(table.Share(a).Value, table.Share(b).Value) })
	filterless := table.WithoutFilters()
	t := page.Table{Columns: page.Columns([]string{"encoding"}, "fragility", "points over the one above", "without filters", "loud")}
	for i, encoding := range encodings {
		step := ""
		if i > 0 {
			c := table.Compare(encoding, encodings[i-1])
			step = fmt.Sprintf("%+.1f (%.1f to %.1f)", 100*c.Difference, 100*c.Low, 100*c.High)
		}
		t.Add(
			page.Cell{Text: encoding},
			page.Cell{Text: shareWithInterval(table.Share(encoding))},
			page.Cell{Text: step},
			page.Cell{Text: shareWithInterval(filterless.Share(encoding))},
			page.Cell{Text: fmt.Sprintf("%.0f%%", 100*table.LoudShare(encoding).Value)},
		)
	}
	screen.Gap()
	screen.Say(page.Strong, "The share of the programs that at least one of these probes silently miscompiles:")
	screen.Table(t)
	screen.Say(page.Quiet, fmt.Sprintf("Intervals are at %.0f%%, and %d programs have no filter. "+
		"Loud failures and a plug-in's passes do not count. "+
		"The programs are made to trip passes, so the share ranks encodings, and does not predict a rate in real code.",
		100*stats.Confidence, filterless.Share(encodings[0]).Programs))
}

func shareWithInterval(s fragility.Share) string {
	return fmt.Sprintf("%.0f%% (%.0f to %.0f)", 100*s.Value, 100*s.Low, 100*s.High)
}

func (a *app) printProbeWitnesses(matrix *results.Probes) {
	for _, c := range matrix.Cells {
		title := c.Pass + " under " + c.Encoding
		if c.Witness != nil {
			a.printWitness(title+": "+string(c.Outcome), *c.Witness)
		}
		for _, off := range c.Without {
			if off.Witness != nil {
				a.printWitness(title+" without "+off.Safeguard+": "+string(off.Outcome), *off.Witness)
			}
		}
	}
}
