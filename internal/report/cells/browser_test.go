package cells

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/browsertest"
	"ehlab/internal/report/page"
)

func TestTablesInABrowser(t *testing.T) {
	against := func(value, base float64) *summary.Figure {
		return summary.Counted(value).Against(summary.Counted(base))
	}
	baseline := func(value float64) *summary.Figure {
		f := against(value, value)
		f.Finding = summary.IsBaseline
		return f
	}
	// Each column is in rising order, with what has no number last.
	columns := map[string][]page.Cell{
		"baseline times": {Change(baseline(9.13e6), summary.Nanoseconds), Change(baseline(10.4e6), summary.Nanoseconds),
			Change(baseline(1.1e9), summary.Nanoseconds), None},
		"both": {Both(against(1069, 500), summary.Bytes), Both(against(1076, 1076), summary.Bytes),
			Both(against(2907, 9000), summary.Bytes), None},
		"changes": {Change(against(9, 10), summary.Count), Change(against(5, 5), summary.Count),
			Change(against(3, 0), summary.Count), page.Text("CRASH")},
		"mixed": {Change(against(9, 10), summary.Count), Change(against(11, 10), summary.Count),
			Change(baseline(0), summary.Count), None},
		"counts":      {Count(999), Count(4285), Count(2e6), None},
		"differences": {Difference(-20, summary.Bytes), Difference(0, summary.Bytes), Difference(3, summary.Bytes), None},
		"factors":     {Factor(against(1, 2)), Factor(against(9, 1)), Factor(against(30, 1)), None},
		"shares":      {Share(0), Share(0.09), Share(0.5), None},
	}
	names := []string{"work2", "work10", "work11", "zero"}
	table := page.Table{Columns: page.Columns([]string{"name"})}
	for title := range columns {
		table.Columns = append(table.Columns, page.Column{Title: title, Numeric: true})
	}
	for _, i := range []int{3, 1, 2, 0} {
		row := []page.Cell{page.Text(names[i])}
		for _, column := range table.Columns[1:] {
			row = append(row, columns[column.Title][i])
		}
		table.Add(row...)
	}
	long := page.Table{Columns: page.Columns([]string{"method", "command"}, "size")}
	for i := range 20 {
		long.Add(page.Text(fmt.Sprint("m", i)), page.Cell{Text: "eh-lab dump", Code: true}, Amount(float64(4280+i), summary.Bytes))
	}
	html, err := page.Page{Blocks: []page.Block{table, long}}.HTML()
	require.NoError(t, err)
	b := browsertest.Open(t, html, "")

	const first, second = ".table:nth-of-type(1) ", ".table:nth-of-type(2) "
	for i, column := range table.Columns {
		header := fmt.Sprintf("%sth:nth-child(%d) button", first, i+1)
		b.Click(header)
		b.Expect(first+"td:first-child", names...)
		falling := []string{"work11", "work10", "work2", "zero"}
		switch column.Title {
		case "name":
			falling = []string{"zero", "work11", "work10", "work2"}
		case "mixed":
			falling = []string{"work10", "work2", "work11", "zero"}
		}
		b.Click(header)
		b.Expect(first+"td:first-child", falling...)
	}

	const shown = second + "tr:not([hidden]) td:first-child"
	for _, typed := range []string{"4285", "4,285", "M5 b"} {
		b.Set(second+"input", typed)
		b.Expect(shown, "m5")
	}
	b.Set(second+"input", "dump")
	b.Expect(shown)
	b.Expect(second+".none:not([hidden])", "None of the 20 rows matches “dump”.")
}
