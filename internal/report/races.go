package report

import (
	"fmt"
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
)

// raceTable has a row for each race, and a column for each encoding.
type raceTable struct {
	page.Table
	encodings []string
	leading   int            // the columns before the encodings'
	rows      map[string]int // by the text of the first cell
}

func (r *Report) newRaceTable(leading ...string) *raceTable {
	return &raceTable{Table: r.wide(leading...), encodings: r.summary.Encodings, leading: len(leading), rows: map[string]int{}}
}

// set fills a cell of the row that has these leading cells, and adds the row if it is new.
func (t *raceTable) set(encoding string, cell page.Cell, leading ...page.Cell) {
	name := leading[0].Text
	if _, seen := t.rows[name]; !seen {
		t.rows[name] = len(t.Rows)
		t.Add(append(leading, slices.Repeat([]page.Cell{cells.None}, len(t.encodings))...)...)
	}
	if i := slices.Index(t.encodings, encoding); i >= 0 {
		t.Rows[t.rows[name]][t.leading+i] = cell
	}
}

func (t *raceTable) blocks() blocks {
	if len(t.Rows) == 0 {
		return nil
	}
	return blocks{t.Table}
}

func (r *Report) races() blocks {
	totals := r.raceTotals()
	if len(totals) == 0 {
		return nil
	}
	each := r.eachRace()
	return append(totals, page.Fold{Title: "Each assembly, and how to repeat it", Blocks: each})
}

func (r *Report) raceTotals() blocks {
	t := r.newRaceTable("ours over the peer's, as a geometric mean; lower is better")
	for _, total := range r.summary.RaceTotals {
		cell := page.Cell{Text: fmt.Sprintf("%.3gx", total.Mean)}
		what := total.Summary
		if total.Assemblies > 1 {
			cell.Detail = fmt.Sprintf("worst %.3gx", total.Worst)
			what += fmt.Sprintf("; %s of %d assemblies", countOf(total.Methods, "methods"), total.Assemblies)
		}
		t.set(total.Encoding, cell, page.Cell{Text: total.Name, Detail: what})
		if total.NearMean > 0 {
			near := page.Cell{Text: total.Name + ", near", Detail: "the same, if the peer's addresses took 32 bits, as ours do"}
			t.set(total.Encoding, page.Cell{Text: fmt.Sprintf("%.3gx", total.NearMean)}, near)
		}
	}
	return t.blocks()
}

func (r *Report) eachRace() blocks {
	times := r.newRaceTable("speed-up over the peer; higher is better", "peer")
	sizes := r.newRaceTable("size against the peer's; lower is better", "peer")
	var commands blocks
	for _, race := range slices.Concat(r.summary.Races, r.summary.SizeRaces) {
		name := page.Text(race.Name + " on " + race.Assembly)
		if race.Work > 0 {
			name.Detail = page.Count(race.Work) + " " + race.WorkUnit
		}
		if race.IsTimed() {
			speedup := cells.Factor(&summary.Figure{Ratio: race.Theirs.Against(race.Ours).Ratio})
			times.set(race.Encoding, speedup, name, cells.Amount(race.Theirs.Value, summary.Nanoseconds))
		} else {
			size := cells.Factor(race.Ours)
			size.Detail = page.Bytes(race.Ours.Value)
			sizes.set(race.Encoding, size, name, cells.Amount(race.Theirs.Value, summary.Bytes))
		}
		if race.Command != "" {
			commands = append(commands, page.Command(race.Command))
		}
	}
	return slices.Concat(times.blocks(), sizes.blocks(), lists.Distinct(commands))
}
