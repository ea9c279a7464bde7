// Package cells shows the summary's figures as table cells, the same way in every table.
package cells

import (
	"fmt"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/page"
)

// Key explains the marks in a cell.
const Key = "= identical, ~ no difference found, ? too few samples, ± or ×/÷ the 95% interval."

// None is the cell for a figure that was not measured.
var None = page.Cell{Text: "-", Tone: page.Quiet}

// Count is a cell with a whole number.
func Count[N int | int64 | float64](n N) page.Cell { return Amount(float64(n), summary.Count) }

// Amount is a cell with a value in a unit.
func Amount(value float64, unit summary.Unit) page.Cell {
	show := map[summary.Unit]func(float64) string{summary.Count: page.Count, summary.Bytes: page.Bytes, summary.Nanoseconds: page.Duration}
	return page.Cell{Text: show[unit](value), Order: value}
}

// Value shows a figure's own value, toned by how it compares.
func Value(f *summary.Figure, unit summary.Unit) page.Cell {
	if f == nil {
		return None
	}
	cell := Amount(f.Value, unit)
	cell.Tone = tone(f)
	return cell
}

// Change shows how a figure differs from its baseline, or its value if it has none or is it.
// The cell sorts by the ratio.
func Change(f *summary.Figure, unit summary.Unit) page.Cell {
	if f == nil {
		return None
	}
	cell := page.Cell{Text: page.Change(f.Ratio.Value), Order: f.Ratio.Value, Tone: tone(f)}
	switch {
	case f.Finding == summary.IsBaseline, f.Finding == "":
		cell.Text, cell.Order = Amount(f.Value, unit).Text, 1
	case f.Finding == summary.Identical:
		cell.Text = "="
	case f.Finding == summary.TooFew:
		cell.Text = "? " + cell.Text
	case f.Finding == summary.Worse && f.Ratio.Value == 0:
		cell.Text, cell.Order = "+"+Amount(f.Value, unit).Text, 1+f.Value
	case f.IsTimed():
		cell.Text = withInterval(f)
	}
	if f.Finding == summary.Unclear {
		cell.Text = "~ " + cell.Text
	}
	return cell
}

// withInterval gives a wide interval as a factor, because it is then far from symmetric.
func withInterval(f *summary.Figure) string {
	change, reach := 100*(f.Ratio.Value-1), 100*(f.Hi-f.Lo)/2
	switch factor := f.Hi / f.Ratio.Value; {
	case factor >= 1.5:
		return fmt.Sprintf("%+.0f%% ×/÷%.1f", change, factor)
	case reach >= 10:
		return fmt.Sprintf("%+.0f%% ±%.0f", change, reach)
	}
	return fmt.Sprintf("%+.1f%% ±%.1f", change, reach)
}

// Both shows a figure's value and then its change.
func Both(f *summary.Figure, unit summary.Unit) page.Cell {
	cell := Change(f, unit)
	if f != nil && f.Finding != summary.IsBaseline && f.Finding != "" {
		cell.Text = fmt.Sprintf("%s (%s)", Amount(f.Value, unit).Text, cell.Text)
	}
	return cell
}

// Factor shows a figure as a multiple of its baseline, with its interval.
func Factor(f *summary.Figure) page.Cell {
	if f == nil {
		return None
	}
	cell := page.Cell{Text: page.Times(f.Ratio.Value), Order: f.Ratio.Value, Tone: tone(f)}
	if f.Bounded && f.Lo != f.Hi {
		cell.Text += fmt.Sprintf(" (%s to %s)", page.Times(f.Lo), page.Times(f.Hi))
	}
	return cell
}

func tone(f *summary.Figure) page.Tone {
	switch f.Finding {
	case summary.Better:
		return page.Good
	case summary.Worse:
		return page.Bad
	case summary.Identical, summary.Unclear, summary.TooFew:
		return page.Quiet
	}
	return ""
}
