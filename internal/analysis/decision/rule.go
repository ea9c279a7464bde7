package decision

import (
	"cmp"
	"math"
	"slices"

	"ehlab/internal/analysis/fragility"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
)

// The report's controls apply the same rule in the browser: keep report/controls/rule.js in step.

// Standing is what the rule makes of an encoding that passed the gate.
type Standing string

// The standings. The first three are cheap, and the others dear.
const (
	Choice      Standing = "choice"
	EquallyGood Standing = "as good"
	Cheap       Standing = "cheap" // but more fragile
	WayUp       Standing = "way up"
	Dear        Standing = "dear"
)

// Row is one line of the verdict's table.
type Row struct {
	Encoding string   `json:"encoding"`
	Standing Standing `json:"standing"`
	// Cost is over the cheapest encoding's, and Ratios are its parts.
	Cost   Cost                    `json:"cost"`
	Ratios map[summary.Key]float64 `json:"ratios"`
	// Fragility and Gap are nil where cost alone decides. Gap is over the least fragile cheap encoding.
	Fragility *fragility.Share      `json:"fragility"`
	Gap       *fragility.Comparison `json:"gap"`
	// Counts is instructions executed times bytes of code, over the choice's.
	Counts float64 `json:"counts"`
	// MayLead marks the equals among which Counts decides.
	MayLead bool `json:"may_lead"`
}

// Cost is a ratio with its interval.
type Cost struct {
	Value float64 `json:"ratio"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// judge applies steps 2 to 4 of the rule, and gives the rows from the cheapest to the dearest.
// There must be an entry, and a weight that is not zero.
func (e Evidence) judge(weights map[summary.Key]float64, margin float64) []Row {
	byCost := slices.Clone(e.Entries)
	slices.SortFunc(byCost, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(a.logCost(weights), b.logCost(weights)), cmp.Compare(a.Encoding, b.Encoding))
	})
	cheapest := byCost[0]
	cheap := lists.Filter(byCost, func(x *Entry) bool { return x.over(cheapest, weights).Low <= 1+margin/100 })

	safest := slices.MinFunc(cheap, func(a, b *Entry) int { return cmp.Or(byFragility(a, b), byCounts(a, b)) })
	equals := lists.Filter(cheap, func(x *Entry) bool { return !x.shownMoreFragile(safest) })
	// One that is cheap only by its interval may not be in the next run, so it leads only if all the equals are such.
	leaders := lists.Filter(equals, func(x *Entry) bool { return x.over(cheapest, weights).Value <= 1+margin/100 })
	if len(leaders) == 0 {
		leaders = equals
	}
	choice := slices.MinFunc(leaders, byCounts)

	var rows []Row
	leastSoFar := safest
	for _, x := range byCost {
		row := x.row(cheapest, safest, choice, weights)
		row.MayLead = slices.Contains(leaders, x)
		switch {
		case x == choice:
			row.Standing = Choice
		case slices.Contains(equals, x):
			row.Standing = EquallyGood
		case slices.Contains(cheap, x):
			row.Standing = Cheap
		case byFragility(x, leastSoFar) < 0:
			row.Standing = WayUp
			leastSoFar = x
		default:
			row.Standing = Dear
		}
		rows = append(rows, row)
	}
	return rows
}

func byFragility(a, b *Entry) int {
	if a.Fragility == nil {
		return 0
	}
	return cmp.Compare(a.Fragility.Failed, b.Fragility.Failed)
}

// byCounts ends in the name, so that the choice never depends on the order of the configuration.
func byCounts(a, b *Entry) int {
	return cmp.Or(cmp.Compare(a.Counts, b.Counts), byFragility(a, b), cmp.Compare(a.Encoding, b.Encoding))
}

func (x *Entry) shownMoreFragile(other *Entry) bool { return x.Gaps[other.Encoding].Low > 0 }

// logCost is the logarithm of the weighted geometric mean. The weights sum to 1.
func (x *Entry) logCost(weights map[summary.Key]float64) float64 {
	var sum float64
	for _, key := range summary.CostMetrics {
		sum += float64(weights[key] * x.Logs[key]) // the conversion forbids a fused multiply-add, which browsers lack
	}
	return sum
}

// over is one encoding's cost over another's. The metrics are measured apart, so the weighted half widths
// of their intervals add as the sides of a right angle do.
func (x *Entry) over(base *Entry, weights map[summary.Key]float64) Cost {
	var reach float64
	for _, key := range summary.CostMetrics {
		reach = math.Hypot(reach, weights[key]*x.Reaches[base.Encoding][key])
	}
	log := x.logCost(weights) - base.logCost(weights)
	return Cost{Value: math.Exp(log), Low: math.Exp(log - reach), High: math.Exp(log + reach)}
}

func (x *Entry) row(cheapest, safest, choice *Entry, weights map[summary.Key]float64) Row {
	row := Row{Encoding: x.Encoding, Cost: x.over(cheapest, weights), Ratios: map[summary.Key]float64{}, Counts: x.Counts / choice.Counts}
	for key, log := range x.Logs {
		row.Ratios[key] = math.Exp(log - cheapest.Logs[key])
	}
	if x.Fragility != nil {
		row.Fragility = x.Fragility
		row.Gap = new(x.Gaps[safest.Encoding])
	}
	return row
}
