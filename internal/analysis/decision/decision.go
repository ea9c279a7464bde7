// Package decision chooses one encoding, by a rule that a reader can check from its table:
//
//  1. Gate. An incorrect encoding is out.
//  2. Cost is a weighted geometric mean of run time, code size and compile time. An encoding is cheap
//     unless it is shown to cost more than the cheapest by over the margin.
//  3. The choice is the least fragile of the cheap ones. If others cannot be told from it they are
//     equally good. Those whose cost itself is within the margin go first, and the exact counts
//     of instructions and bytes pick the one to lead.
//  4. The way up is each dearer encoding that is less fragile than all cheaper ones.
//
// Without fragility, as under a blind variant, all the cheap ones are equally good.
//
// The package yields data and no sentence, and must not know any encoding or probe by name.
package decision

import (
	"math"
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
	"ehlab/internal/spec"
)

// Decision is the outcome of a whole run.
type Decision struct {
	// Verdicts has one for each of the summary's variants.
	Verdicts []*Verdict
	// Lead is the run's answer: that of the first ordinary variant that has a choice.
	Lead *Verdict
	// Blind is the answer for passes that know nothing of handlers. It is nil if no variant but Lead's is blind.
	Blind *Verdict
	// BlindPrice is the cost of Blind's choice over that of Lead's, or zero if they cannot be compared.
	BlindPrice float64
}

// Verdict is the outcome under one variant.
type Verdict struct {
	Variant string `json:"variant"`
	// Choice is empty, like Rows, if no encoding is correct or nothing that has a weight was measured.
	Choice      string   `json:"choice"`
	EquallyGood []string `json:"equally_good"`
	// Rows holds the encodings that passed the gate, cheapest first.
	Rows  []Row  `json:"rows"`
	WayUp []Step `json:"way_up"`

	Evidence Evidence         `json:"-"`
	Figures  *summary.Variant `json:"-"`
}

// Step is one encoding on the way up, with its cost over the choice's. A price that was not measured is nil.
type Step struct {
	Encoding        string  `json:"encoding"`
	Fragility       float64 `json:"fragility"`
	OnMethods       *Cost   `json:"on_methods_with_handlers"`
	OnWholePrograms *Cost   `json:"on_whole_programs"`
}

// Decide judges every variant. The preferences must be valid.
func Decide(s *summary.Summary, p spec.Preferences) Decision {
	var d Decision
	for _, v := range s.Variants {
		d.Verdicts = append(d.Verdicts, decideUnder(s, v, p))
	}
	d.Lead = d.first(
		func(v *Verdict) bool { return v.Choice != "" && !v.Figures.Isolated() },
		func(v *Verdict) bool { return !v.Figures.Isolated() },
		func(*Verdict) bool { return true })
	d.Blind = d.first(func(v *Verdict) bool { return v.Figures.Blind && !v.Figures.Unsound() && v != d.Lead })
	if d.Blind != nil {
		d.BlindPrice = priceAcross(d.Blind, d.Lead, p.Weights)
	}
	return d
}

// first finds the first verdict that passes the first test which any passes.
func (d Decision) first(tests ...func(*Verdict) bool) *Verdict {
	for _, test := range tests {
		if i := slices.IndexFunc(d.Verdicts, test); i >= 0 {
			return d.Verdicts[i]
		}
	}
	return nil
}

func decideUnder(s *summary.Summary, v *summary.Variant, p spec.Preferences) *Verdict {
	table := s.Fragility
	if v.Blind {
		table = nil
	}
	verdict := &Verdict{Variant: v.Name, Figures: v, Evidence: gather(v.Eligible, v.Scored, table)}
	shares := verdict.Evidence.shares(p.Weights)
	if shares == nil {
		return verdict
	}
	verdict.Rows = verdict.Evidence.judge(shares, p.Margin)
	verdict.Choice = verdict.With(Choice)[0]
	verdict.EquallyGood = verdict.With(EquallyGood)
	for _, encoding := range verdict.With(WayUp) {
		step := Step{Encoding: encoding, Fragility: verdict.Row(encoding).Fragility.Value}
		if v.Scored[summary.CodeSize].Name == summary.OnCorpus {
			step.OnMethods = verdict.priceOn(v.Scored, encoding, p.Weights)
		}
		step.OnWholePrograms = verdict.priceOn(v.WholePrograms, encoding, p.Weights)
		verdict.WayUp = append(verdict.WayUp, step)
	}
	return verdict
}

// With lists the encodings that have a standing, cheapest first.
func (v *Verdict) With(standing Standing) []string {
	rows := lists.Filter(v.Rows, func(row Row) bool { return row.Standing == standing })
	return lists.Map(rows, func(row Row) string { return row.Encoding })
}

// Row is the line of an encoding that has one.
func (v *Verdict) Row(encoding string) Row {
	return v.Rows[slices.IndexFunc(v.Rows, func(r Row) bool { return r.Encoding == encoding })]
}

func (v *Verdict) priceOn(groups map[summary.Key]summary.Group, encoding string, w spec.Weights) *Cost {
	e := gather([]string{encoding, v.Choice}, groups, nil)
	shares := e.shares(w)
	if shares == nil {
		return nil
	}
	return new(e.Entries[0].over(e.Entries[1], shares))
}

func priceAcross(v, base *Verdict, w spec.Weights) float64 {
	if v.Choice == "" || base.Choice == "" || !slices.Equal(v.Evidence.Metrics, base.Evidence.Metrics) {
		return 0
	}
	for _, key := range v.Evidence.Metrics {
		if !v.Figures.Scored[key].SameMembers(base.Figures.Scored[key]) {
			return 0
		}
	}
	shares := v.Evidence.shares(w)
	return math.Exp(v.Evidence.entry(v.Choice).logCost(shares) - base.Evidence.entry(base.Choice).logCost(shares))
}
