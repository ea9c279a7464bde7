package compare

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
)

// maxShown bounds the lists of changed workloads and of regressions.
const maxShown = 20

// Print writes the comparison for a terminal, and what the gate finds in it.
func (c *Comparison) Print(w io.Writer, gate Gate) error {
	screen := page.NewScreen(w)
	for _, warning := range c.Warnings {
		screen.Say(page.Bad, "Warning: "+warning)
	}
	for _, line := range c.Broke {
		screen.Say(page.Bad, "Fails now: "+line)
	}
	for _, line := range c.Mended {
		screen.Say(page.Good, "Fails no more: "+line)
	}
	if len(c.Totals) > 0 {
		screen.Say(page.Strong, "The second run against the first:")
		screen.Table(table("total", c.Totals))
	}
	changed := lists.Filter(c.Workloads, func(row Row) bool { return row.largestChange() != 0 })
	slices.SortStableFunc(changed, func(a, b Row) int { return cmp.Compare(b.largestChange(), a.largestChange()) })
	if len(changed) > 0 {
		screen.Gap()
		screen.Say(page.Strong, fmt.Sprintf("%d of %d rows changed; the largest first:", len(changed), len(c.Workloads)))
		screen.Table(table("workload", changed[:min(len(changed), maxShown)]))
	} else if len(c.Workloads) > 0 {
		screen.Say("", "No single workload changed.")
	}
	screen.Say(page.Quiet, cells.Key)
	if gate.On() {
		c.sayRegressions(screen, gate)
	}
	return screen.Flush()
}

func (c *Comparison) sayRegressions(screen *page.Screen, gate Gate) {
	found := c.Regressions(gate)
	screen.Say(page.Strong, fmt.Sprintf("Regressions%s: %d", gate.beyond(), len(found)))
	for _, line := range found[:min(len(found), maxShown)] {
		screen.Say(page.Bad, "  "+line)
	}
	if len(found) > maxShown {
		screen.Say("", fmt.Sprintf("  and %d more", len(found)-maxShown))
	}
	if len(c.Missing) > 0 && !gate.FailOnMissing {
		screen.Say("", "Some of the first run is missing from the second, and was not compared. --fail-on-missing counts that.")
	}
}

func (row Row) largestChange() float64 {
	var largest float64
	for _, f := range row.inOrder() {
		if f.Differs() {
			largest = max(largest, math.Abs(math.Log(f.Ratio.Value)))
		}
	}
	return largest
}

func table(subject string, rows []Row) page.Table {
	t := page.Table{Columns: page.Columns([]string{subject, "encoding/variant"}, "instrs", "size", "run time", "compile time")}
	for _, row := range rows {
		line := []page.Cell{page.Text(row.Subject), page.Text(armName(row.Arm))}
		for _, key := range metrics {
			line = append(line, cells.Change(row.Figures[key], key.Metric().Unit))
		}
		t.Add(line...)
	}
	return t
}
