package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"ehlab/internal/analysis/fragility"
	"ehlab/internal/analysis/stats"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
)

// Probes prints a matrix, and the fragility that follows from it, as terminal tables.
func Probes(w io.Writer, matrix *results.Probes) error {
	screen, m := page.NewScreen(w), probeMatrix{Probes: matrix}
	sight := map[results.ProbeGraph]string{results.BareGraph: "on the bare graph", results.BlindGraph: "in the blind build"}[matrix.Graph]
	screen.Say(page.Strong, fmt.Sprintf("What becomes of passes that know nothing of handlers, %s, in %d programs:", sight, matrix.Programs))
	screen.Table(m.table(terminalProbeCell))
	screen.Gap()
	screen.Say(page.Quiet, "silent: a program misbehaved and nothing complained. loud: a verifier or a crash always said so. "+
		"Each comes with its share of the programs that the pass changed. After right comes the rate of failure that could have been missed.")
	for _, line := range m.safeguardLines() {
		screen.Say("", line)
	}
	if table := fragility.Of(matrix); table != nil {
		printFragility(screen, table)
	}
	return screen.Flush()
}

func terminalProbeCell(c results.ProbeCell) page.Cell {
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
		loud := fmt.Sprintf("%.0f%%", 100*table.LoudShare(encoding).Value)
		t.AddText(encoding, shareWithInterval(table.Share(encoding)), step, shareWithInterval(filterless.Share(encoding)), loud)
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
