// Package cells shows the summary's figures as table cells, the same way in every table.
package cells

import (
	"fmt"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/page"
)

// Key explains the marks in a cell.
const Key = "= identical, ~ no difference found, ? too few samples, ± or ×/÷ the 95% interval, joint for the table."

// None is the cell for a figure that was not measured.
var None = page.Cell{Text: "-", Tone: page.Quiet}

// Count is a cell with a whole number.
func Count[N int | int64 | float64](n N) page.Cell { return Amount(float64(n), summary.Count) }

// Amount is a cell with a value in a unit.
func Amount(value float64, unit summary.Unit) page.Cell {
	show := map[summary.Unit]func(float64) string{summary.Count: page.Count, summary.Bytes: page.Bytes, summary.Nanoseconds: page.Duration}
	return page.Cell{Text: show[unit](value), Order: value, Scale: fmt.Sprint("unit", unit)}
}

// ratioScale is that of the cells that show a change or a factor.
const ratioScale = "ratio"

// riseFromZero sorts such a rise beyond every ratio.
const riseFromZero = 1e6

// Share is a cell with a part of a whole, in percent.
func Share(share float64) page.Cell {
	if 0 < share && share < 0.0005 {
		return page.Number("<0.1%", share)
	}
	return page.Number(fmt.Sprintf("%.1f%%", 100*share), share)
}

// Difference is a cell with a change in a count or a size, of which less is better.
func Difference(n int, unit summary.Unit) page.Cell {
	cell := Amount(float64(n), unit)
	switch {
	case n > 0:
		cell.Text = "+" + cell.Text
		cell.Tone = page.Bad
	case n < 0:
		cell.Tone = page.Good
	default:
		cell.Text = "="
		cell.Tone = page.Quiet
	}
	return cell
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
// The cell sorts by whichever it shows.
func Change(f *summary.Figure, unit summary.Unit) page.Cell {
	if f == nil {
		return None
	}
	cell := page.Cell{Text: page.Change(f.Ratio.Value), Order: f.Ratio.Value, Scale: ratioScale, Tone: tone(f)}
	switch {
	case f.Finding == summary.IsBaseline, f.Finding == "":
		return Value(f, unit)
	case f.Finding == summary.Identical:
		cell.Text = "="
	case f.Finding == summary.TooFew:
		cell.Text = "? " + cell.Text
	case f.Finding == summary.Worse && f.Ratio.Value == 0:
		cell.Text = "+" + Amount(f.Value, unit).Text
		cell.Order = riseFromZero + f.Value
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
	change, reach := 100*(f.Ratio.Value-1), 100*f.Margin()
	switch factor := f.Hi / f.Ratio.Value; {
	case factor >= 1.5:
		return fmt.Sprintf("%+.0f%% ×/÷%.1f", change, factor)
	case reach >= 10:
		return fmt.Sprintf("%+.0f%% ±%.0f", change, reach)
	}
	return fmt.Sprintf("%+.1f%% ±%.1f", change, reach)
}

// Both shows a figure's value and then its change. The cell sorts by the value.
func Both(f *summary.Figure, unit summary.Unit) page.Cell {
	cell := Value(f, unit)
	if f != nil && f.Finding != summary.IsBaseline && f.Finding != "" {
		cell.Detail = Change(f, unit).Text
	}
	return cell
}

// Factor shows a figure as a multiple of its baseline, with its interval.
func Factor(f *summary.Figure) page.Cell {
	if f == nil {
		return None
	}
	cell := page.Cell{Text: page.Times(f.Ratio.Value), Order: f.Ratio.Value, Scale: ratioScale, Tone: tone(f)}
	if f.Bounded && f.Lo != f.Hi {
		cell.Detail = fmt.Sprintf("%s to %s", page.Times(f.Lo), page.Times(f.Hi))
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
