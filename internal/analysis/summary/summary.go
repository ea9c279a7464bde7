// Package summary derives every figure that a report shows from a run's raw results:
// medians, ratios to the baseline, totals over like workloads, and caveats.
//
// It must not know the weights, or how anything is worded or drawn. Its JSON form is the body of
// summary.json, from which the paper takes its numbers.
package summary

import (
	"slices"

	"ehlab/internal/analysis/fragility"
	"ehlab/internal/base/lists"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Summary is the derived form of one run.
type Summary struct {
	Encodings  []string    `json:"encodings"`
	Unraced    []string    `json:"unraced,omitempty"` // known to the lab, and left out of the run
	Variants   []*Variant  `json:"variants"`
	Effects    []Effect    `json:"effects"`
	Noise      []Noise     `json:"noise"`
	Peers      []Peer      `json:"peers"`
	Races      []Race      `json:"races"`
	SizeRaces  []Race      `json:"size_races"`
	RaceTotals []RaceTotal `json:"race_totals"`
	Scaling    []Scaling   `json:"scaling"`
	Rethrow    []Rethrow   `json:"rethrow"`
	Caveats    Caveats     `json:"caveats"`
	// Planted and Fragility are nil if the run has none.
	Planted   *PlantedControl  `json:"planted"`
	Fragility *fragility.Table `json:"-"`

	// Partial says that the run stopped early.
	Partial bool `json:"-"`
	// SideBySide says that run times were taken in that way.
	SideBySide bool `json:"side_by_side"`
	// Native says that the run's machine could execute the compiled code.
	Native bool `json:"-"`
}

// Variant compares the encodings under one variant.
type Variant struct {
	spec.Variant
	// Eligible lists the encodings that have no failure, in the configuration's order.
	Eligible []string  `json:"eligible"`
	Failures []Failure `json:"failures"`
	// Baseline is the first eligible encoding, or the first of all if none is.
	Baseline string `json:"baseline"`

	Workloads []*Workload `json:"-"`
	Groups    []Group     `json:"groups"`
	Corpus    *Corpus     `json:"corpus"`
	// Scored holds, for CostMetrics and Instructions, the group that the verdict reads. WholePrograms is the same without the corpus.
	Scored        map[Key]Group `json:"scored"`
	WholePrograms map[Key]Group `json:"-"`
	// Efforts is keyed by encoding. It sums over the corpus if there is one, else over the workloads.
	Efforts map[string]*Effort `json:"efforts"`
	// Finallys counts, under the baseline, the finallys before and after cloning.
	FinallysBefore int `json:"finallys_before"`
	FinallysAfter  int `json:"finallys_after"`

	// PassGaps lists the passes that achieve more under one encoding than under another.
	PassGaps []PassGap `json:"pass_gaps"`

	encodings  []string
	sideBySide bool
	// families and totalFamilies are the comparisons of times: of single workloads, and of totals.
	families, totalFamilies map[Key]Family
}

// Of summarizes a run, which must be valid.
func Of(r *results.Results) *Summary {
	s := &Summary{Encodings: lists.Distinct(r.Config.Encodings), Partial: r.Partial, Unraced: r.Unraced}
	s.Native = r.Machine.OS == "linux" && r.Machine.Arch == "amd64"
	s.SideBySide = r.Config.Settings["side_by_side"] == "true"
	for _, variant := range r.Config.Variants {
		s.Variants = append(s.Variants, summarizeVariant(r, variant, s.Encodings))
	}
	s.Fragility = fragility.Of(r.Probes)
	s.Effects = effects(s)
	s.Noise = noise(r, s.Variants[0])
	s.Planted = plantedControl(s.Variants[0])
	s.Peers = peers(r, s.Variants[0])
	s.Races, s.SizeRaces = races(r)
	s.RaceTotals = raceTotals(slices.Concat(s.Races, s.SizeRaces))
	s.Scaling = scaling(r)
	s.Rethrow = rethrow(r)
	s.Caveats = caveats(r, s)
	return s
}

func summarizeVariant(r *results.Results, variant spec.Variant, encodings []string) *Variant {
	v := &Variant{Variant: variant, encodings: encodings, families: map[Key]Family{}, totalFamilies: map[Key]Family{}}
	v.sideBySide = r.Config.Settings["side_by_side"] == "true"
	for _, encoding := range encodings {
		found := failures(r, v.Arm(encoding))
		if len(found) == 0 {
			v.Eligible = append(v.Eligible, encoding)
		}
		v.Failures = append(v.Failures, found...)
	}
	v.Baseline = v.required()[0]
	for i := range r.Workloads {
		v.Workloads = append(v.Workloads, v.summarizeWorkload(&r.Workloads[i]))
	}
	v.Groups = v.groups()
	if r.Corpus != nil {
		v.Corpus = v.summarizeCorpus(r.Corpus)
	}
	v.Scored = v.scored()
	v.WholePrograms = v.onWholePrograms()
	v.correct()
	v.Efforts = v.efforts(r)
	v.PassGaps = v.passGaps()
	v.countFinallys()
	return v
}

// Arm is the given encoding under this variant.
func (v *Variant) Arm(encoding string) spec.Arm {
	return spec.Arm{Encoding: encoding, Variant: v.Name}
}

// required lists the encodings that must all have measured something for it to enter a total.
func (v *Variant) required() []string {
	if len(v.Eligible) == 0 {
		return v.encodings
	}
	return v.Eligible
}

// Totals returns the groups of workloads, and then the corpus as one more.
func (v *Variant) Totals() []Group {
	if v.Corpus == nil || v.Corpus.Members == 0 {
		return v.Groups
	}
	return append(slices.Clip(v.Groups), v.Corpus.Group)
}

// correct makes the intervals of each timed metric hold jointly. The workloads are one family
// of comparisons, and the totals another.
func (v *Variant) correct() {
	for _, key := range []Key{RunTime, RunTimeAlone, CompileTime} {
		var rows, totals []*Figure
		for _, w := range v.Workloads {
			rows = append(rows, w.Figures[key].inOrder(v.encodings)...)
		}
		for _, g := range v.Totals() {
			totals = append(totals, g.Figures[key].inOrder(v.encodings)...)
		}
		v.families[key] = Correct(rows)
		v.totalFamilies[key] = Correct(totals)
	}
}

func (v *Variant) countFinallys() {
	count := func(s results.Static) {
		v.FinallysBefore += s.FinallysBefore
		v.FinallysAfter += s.FinallysAfter
	}
	for _, w := range v.Workloads {
		if c := w.Raw.Cell(v.Arm(v.Baseline)); c != nil {
			count(c.Static)
		}
	}
	if v.Corpus != nil {
		count(v.Corpus.totals[v.Baseline])
	}
}
