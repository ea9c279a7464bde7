package report

import (
	"slices"
	"strings"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
)

// raceTable has a row for each race, and a column for each encoding.
type raceTable struct {
	page.Table
	encodings []string
	rows      map[string]int // by the race's name
	notes     blocks
}

func (r *Report) newRaceTable(title string) *raceTable {
	t := page.Table{Columns: page.Columns([]string{title}, append([]string{"peer"}, r.summary.Encodings...)...)}
	return &raceTable{Table: t, encodings: r.summary.Encodings, rows: map[string]int{}}
}

// row finds a race's cells under the encodings. The first call for a race adds its row.
func (t *raceTable) row(name, what, command string, peer page.Cell) []page.Cell {
	const leading = 2
	if _, seen := t.rows[name]; !seen {
		t.rows[name] = len(t.Rows)
		t.Add(append([]page.Cell{{Text: name, Detail: what}, peer}, slices.Repeat([]page.Cell{cells.None}, len(t.encodings))...)...)
		if command != "" {
			t.notes = append(t.notes, page.Paragraph(name+":"), page.Command(command))
		}
	}
	return t.Rows[t.rows[name]][leading:]
}

func (t *raceTable) set(row []page.Cell, encoding string, cell page.Cell) {
	if i := slices.Index(t.encodings, encoding); i >= 0 {
		row[i] = cell
	}
}

func (t *raceTable) blocks() blocks {
	switch {
	case len(t.Rows) == 0:
		return nil
	case len(t.notes) == 0:
		return blocks{t.Table}
	}
	return blocks{t.Table, page.Fold{Title: "To repeat them", Blocks: t.notes}}
}

func raceWork(summary string, work float64, unit string) string {
	if work == 0 {
		return summary
	}
	return strings.Join(nonEmpty([]string{summary, page.Count(work) + " " + unit}), "; ")
}

func (r *Report) races() blocks {
	t := r.newRaceTable("speed-up over the peer; higher is better")
	for _, race := range r.summary.Races {
		row := t.row(race.Name, raceWork(race.Summary, race.Work, race.WorkUnit), race.Command,
			cells.Amount(race.PeerNs, summary.Nanoseconds))
		t.set(row, race.Encoding, cells.Factor(&summary.Figure{Ratio: race.Speedup}))
	}
	return t.blocks()
}

func (r *Report) sizeRaces() blocks {
	t := r.newRaceTable("size against the peer's; lower is better")
	for _, race := range r.summary.SizeRaces {
		row := t.row(race.Name, raceWork(race.Summary, race.Work, race.WorkUnit), race.Command,
			cells.Amount(float64(race.PeerBytes), summary.Bytes))
		cell := cells.Factor(summary.Counted(float64(race.OursBytes)).Against(summary.Counted(float64(race.PeerBytes))))
		cell.Detail = page.Bytes(float64(race.OursBytes))
		t.set(row, race.Encoding, cell)
	}
	return t.blocks()
}
