package report

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
	"ehlab/internal/spec"
)

// nineEncodings has every standing, and points that crowd in the plot. Its second variant is blind.
func nineEncodings() *results.Results {
	r := resultstest.EverythingOf("w", []resultstest.Encoding{
		{Name: "implicit", Fragility: 0.68},
		{Name: "backedge", Fragility: 0.58, Size: 0.002},
		{Name: "explicitexit", Fragility: 0.39, Run: 0.001},
		{Name: "resumetargets", Fragility: 0.4},
		{Name: "dualedge", Fragility: 0.66, Run: 0.2},
		{Name: "lateunwind", Fragility: 0.38, Run: 0.06},
		{Name: "calledge", Fragility: 0.3, Run: 0.1},
		{Name: "factored", Fragility: 0.23, Run: 0.14},
		{Name: "unwindedge", Fragility: 0.13, Run: 0.18},
	})
	r.Config.Variants[1].Blind = true
	r.Notes, r.Warnings = nil, nil
	return r
}

func terminal(t *testing.T, r *results.Results) string {
	t.Helper()
	rep := newReport(t, r)
	var out strings.Builder
	require.NoError(t, rep.Terminal(&out, "out"))
	return out.String()
}

func TestTerminalIsOnePlainScreen(t *testing.T) {
	r := nineEncodings()
	r.Unraced = []string{resultstest.Hostile}
	out := terminal(t, r)
	t.Log("\n" + out)
	if strings.Count(out, "\n") > 30 || strings.Contains(out, "\x1b") || !strings.HasPrefix(out, "Take resumetargets.\n") {
		t.Error("want at most 30 lines, with no escapes and the choice first")
	}
	for line := range strings.Lines(out) {
		if runewidth.StringWidth(line) > page.Width || strings.Contains(line, "…") {
			t.Errorf("too wide: %s", line)
		}
	}
}

// A printedRow is a line of the verdict's table, in tenths of a percent.
type printedRow struct {
	encoding                       string
	leastCost, fragility, leastGap int
	leads                          bool
}

func readRow(t *testing.T, titles []page.Column, cells []page.Cell) printedRow {
	tenths := func(text string) int {
		n, err := strconv.ParseFloat(strings.TrimSuffix(cmp.Or(text, "0"), "%"), 64)
		require.NoError(t, err)
		return int(math.Round(10 * n))
	}
	least := func(text string) int {
		value, reach, _ := strings.Cut(text, " ±")
		return tenths(value) - tenths(reach)
	}
	shown := map[string]string{"counts": "0"}
	for i, column := range titles {
		shown[column.Title] = cells[i].Text
	}
	return printedRow{shown["encoding"], least(shown["cost"]), tenths(shown["fragility"]), least(shown["gap"]), shown["counts"] == "0"}
}

// The races are close, so that rounding would often mislead a reader if it could.
func TestTheChoiceFollowsFromTheTableAsPrinted(t *testing.T) {
	choices := map[string]bool{}
	for seed := range uint64(60) {
		r := resultstest.Simulation{Seed: seed, Workloads: 1, Samples: 10, Noise: 0.005, Encodings: []resultstest.Encoding{
			{Name: "a", Fragility: 0.6}, {Name: "b", Compile: 0.05, Fragility: 0.4},
			{Name: "c", Compile: 0.048, Size: 0.002, Fragility: 0.38}, {Name: "d", Compile: 0.06, Fragility: 0.3},
		}}.Run()
		v := decision.Decide(summary.Of(r), r.Config.Preferences).Lead
		table := verdictTable(v)
		var leaders []printedRow
		for _, cells := range table.Rows {
			if row := readRow(t, table.Columns, cells); row.leastCost <= 10 && row.leastGap <= 0 && row.leads {
				leaders = append(leaders, row)
			}
		}
		byFragility := func(a, b printedRow) int { return cmp.Or(a.fragility-b.fragility, cmp.Compare(a.encoding, b.encoding)) }
		if got := slices.MinFunc(leaders, byFragility).encoding; got != v.Choice {
			t.Errorf("seed %d: a reader arrives at %s, and the lab at %s: %v", seed, got, v.Choice, table.Rows)
		}
		choices[v.Choice] = true
	}
	if len(choices) < 3 {
		t.Errorf("only %v are ever chosen", choices)
	}
}

func TestEachOutcomeIsWorded(t *testing.T) {
	eachCell := func(change func(*results.Cell)) func(*results.Results) {
		return func(r *results.Results) {
			for i := range r.Workloads[0].Cells {
				change(&r.Workloads[0].Cells[i])
			}
		}
	}
	blind := func(r *results.Results) {
		r.Config.Variants = append(r.Config.Variants, spec.Variant{Name: "blind", Blind: true})
		r.BlindProbes = r.Probes
	}
	for want, change := range map[string]func(*results.Results){
		"Take b. It is the least fragile of the 2 cheap encodings: probes silently miscompile 20% of the test programs under it, " +
			"and 50% under a.": func(*results.Results) {},
		"The way up from b: c has a fragility of 10%, and costs +12.3% on whole programs.": func(*results.Results) {},
		"By cost alone, a leads. This run did not measure fragility":                       func(r *results.Results) { r.Probes = nil },
		"b is equally cheap; a leads on the exact counts":                                  func(r *results.Results) { r.Probes = nil },
		"Take a. Every other encoding is shown to cost over 0% more.":                      func(r *results.Results) { r.Config.Margin = 0 },
		"Take a. It is the only encoding in the run.": func(r *results.Results) {
			r.Config.Encodings = []string{"a"}
		},
		"b is disqualified: work0 ends as wrong under default.": func(r *results.Results) {
			r.Workloads[0].Cells[1].Status = results.Wrong
		},
		"No choice: nothing was measured that could decide. The run stopped": func(r *results.Results) {
			r.Workloads, r.Partial = nil, true
		},
		"No choice: no encoding is correct.":                       eachCell(func(c *results.Cell) { c.Status = results.Crash }),
		"Every workload was left out":                              eachCell(func(c *results.Cell) { c.Status = results.Timeout }),
		"The cost leaves out run time: not measured.":              eachCell(func(c *results.Cell) { c.RunNs = nil }),
		"it takes 5 samples to show a difference, and there is 1.": eachCell(func(c *results.Cell) { c.RunNs = c.RunNs[:1] }),
		"The run has no corpus":                                    func(r *results.Results) { r.Corpus = &results.Corpus{} },
		"a is out of the variant blind: its defences do not keep the probe probe0 from miscompiling, and 1 more failure.": blind,
	} {
		r := resultstest.Simulation{Workloads: 1, Samples: 6, Encodings: []resultstest.Encoding{
			{Name: "a", Fragility: 0.5}, {Name: "b", Size: 0.001, Fragility: 0.2}, {Name: "c", Size: 0.001, Compile: 0.5, Fragility: 0.1},
		}}.Run()
		change(r)
		assert.Contains(t, strings.Join(strings.Fields(terminal(t, r)), " "), want)
		_, err := render(r)
		assert.NoError(t, err, want)
	}
}

func TestTheSummaryAndTheMarkdownGiveTheAnswer(t *testing.T) {
	files, err := render(nineEncodings())
	require.NoError(t, err)
	var top struct {
		Choice, Recommendation string
		Fragility              map[string]float64
	}
	require.NoError(t, json.Unmarshal(files[SummaryFile], &top))
	if top.Choice != "resumetargets" || top.Fragility["factored"] != 0.23 || !strings.HasPrefix(top.Recommendation, "Take resumetargets.") {
		t.Errorf("got %+v", top)
	}
	markdown := string(files[MarkdownFile])
	for _, want := range []string{"**Take resumetargets.**", "The graph of resumetargets", "- [ ] **locals**", "of 200 real methods"} {
		assert.Contains(t, markdown, want)
	}
	if words := len(strings.Fields(markdown)); words > 3500 {
		t.Errorf("report.md has %d words", words)
	}
}
