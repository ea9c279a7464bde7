package report

import (
	"fmt"
	"slices"

	"ehlab/internal/analysis/fragility"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
)

// fragility gives each encoding's share, and how far it rests on filters or on any one probe.
func (r *Report) fragility() blocks {
	table := r.summary.Fragility
	if table == nil {
		return nil
	}
	t := page.Table{Columns: page.Columns([]string{"encoding"}, "fragility", "without filters", "only with cloning",
		"with one probe left out", "caught by a verifier")}
	withoutFilters := table.WithoutFilters()
	for _, encoding := range table.Encodings() {
		t.Add(page.Text(encoding), shareCell(table.Share(encoding)), shareCell(withoutFilters.Share(encoding)),
			shareCell(table.ClonedShare(encoding)), leastWithoutOneProbe(table, encoding), cells.Share(table.LoudShare(encoding).Value))
	}
	first := table.Encodings()[0]
	return blocks{page.Paragraph(fmt.Sprintf("Fragility is the share of %s with handlers that at least one of %s silently miscompiles "+
		"on the bare graph. The programs are made to trip passes, so it ranks encodings, and predicts no rate in real code. "+
		"Most languages have no filters, and %d of the programs have none. A failure that a verifier catches does not count.",
		countOf(table.Share(first).Programs, "programs"), countOf(len(table.Probes()), "probes"), withoutFilters.Share(first).Programs)), t}
}

func shareCell(s fragility.Share) page.Cell {
	if s.Programs == 0 {
		return cells.None
	}
	cell := cells.Share(s.Value)
	cell.Detail = share(s.Low) + " to " + share(s.High)
	return cell
}

func leastWithoutOneProbe(table *fragility.Table, encoding string) page.Cell {
	failed := func(probe string) int { return table.WithoutProbe(probe).Share(encoding).Failed }
	probe := slices.MinFunc(table.Probes(), func(a, b string) int { return failed(a) - failed(b) })
	cell := cells.Share(table.WithoutProbe(probe).Share(encoding).Value)
	if failed(probe) < table.Share(encoding).Failed {
		cell.Detail = "at least; without " + probe
	}
	return cell
}

// gaps sets every encoding against every other, program by program.
func (r *Report) gaps() blocks {
	table := r.summary.Fragility
	if table == nil {
		return nil
	}
	t := page.Table{Columns: page.Columns([]string{"encoding"}, table.Encodings()...)}
	for _, encoding := range table.Encodings() {
		row := []page.Cell{page.Text(encoding)}
		for _, other := range table.Encodings() {
			gap := table.Compare(encoding, other)
			cell := gapCell(gap)
			cell.Detail = fmt.Sprintf("%d against %d", gap.OnlyFirst, gap.OnlySecond)
			if gap.Low <= 0 && 0 <= gap.High {
				cell.Tone = page.Quiet
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	const key = "The row's fragility less the column's, in points. " +
		"Below it are the programs that fail under only the one, and under only the other."
	return blocks{page.Fold{Title: "Every pair, program by program", Blocks: blocks{page.Paragraph(key), t}}}
}
