package report

import (
	"slices"
	"time"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/fragility"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// digest is summary.json: the answer, the derived figures, and those few raw facts that a write-up quotes.
type digest struct {
	Choice *string `json:"choice"`
	// Fragility is each encoding's share. It is null if the run did not measure it.
	Fragility      map[string]float64 `json:"fragility"`
	Recommendation string             `json:"recommendation"`
	spec.Preferences
	Verdicts []*decision.Verdict `json:"verdicts"`

	// FragilityViews has, for each encoding, its fragility in other views of the same programs.
	FragilityViews map[string]fragilityViews `json:"fragility_views"`

	LabVersion string          `json:"lab_version"`
	Started    time.Time       `json:"started"`
	Partial    bool            `json:"partial"`
	Machine    results.Machine `json:"machine"`
	Config     results.Config  `json:"config"`
	// ProbeMatrix lacks its witnesses' programs.
	ProbeMatrix *results.Probes      `json:"probe_matrix"`
	Correctness *results.Correctness `json:"correctness"`
	Hazards     *results.Hazards     `json:"hazards"`
	Corpus      *corpusDigest        `json:"corpus"`
	// PlotSuffixes ends the names of each variant's plots.
	PlotSuffixes map[string]string `json:"plot_suffixes"`
	*summary.Summary
}

type fragilityViews struct {
	All            fragility.Share    `json:"all"`
	WithoutFilters fragility.Share    `json:"without_filters"`
	WithCloning    fragility.Share    `json:"with_cloning"`
	Loud           fragility.Share    `json:"loud"`
	WithoutProbe   map[string]float64 `json:"without_probe"`
}

func viewsOf(table *fragility.Table, encoding string) fragilityViews {
	views := fragilityViews{
		All: table.Share(encoding), WithoutFilters: table.WithoutFilters().Share(encoding),
		WithCloning: table.ClonedShare(encoding), Loud: table.LoudShare(encoding), WithoutProbe: map[string]float64{},
	}
	for _, probe := range table.Probes() {
		views.WithoutProbe[probe] = table.WithoutProbe(probe).Share(encoding).Value
	}
	return views
}

type corpusDigest struct {
	Assemblies int `json:"assemblies"`
	Skipped    int `json:"skipped"` // methods
}

func (r *Report) digest() digest {
	d := digest{
		Recommendation: r.say("headline", "reason", "way up", "blind", "dissent", "lacks"),
		Preferences:    r.preferences, Verdicts: r.decision.Verdicts,
		LabVersion: r.raw.LabVersion, Started: r.raw.Started, Partial: r.raw.Partial, Machine: r.raw.Machine, Config: r.raw.Config,
		ProbeMatrix: withoutPrograms(r.raw.Probes), Correctness: r.raw.Correctness, Hazards: r.raw.Hazards,
		PlotSuffixes: map[string]string{}, Summary: r.summary,
	}
	if r.decision.Lead.Choice != "" {
		d.Choice = &r.decision.Lead.Choice
	}
	if table := r.summary.Fragility; table != nil {
		d.Fragility = map[string]float64{}
		d.FragilityViews = map[string]fragilityViews{}
		for _, encoding := range table.Encodings() {
			d.Fragility[encoding] = table.Share(encoding).Value
			d.FragilityViews[encoding] = viewsOf(table, encoding)
		}
	}
	if c := r.raw.Corpus; c != nil {
		d.Corpus = &corpusDigest{len(c.Assemblies), skippedMethods(c)}
	}
	for i, v := range r.summary.Variants {
		d.PlotSuffixes[v.Name] = variantReport{r, v, i}.plotSuffix()
	}
	return d
}

func withoutPrograms(probes *results.Probes) *results.Probes {
	if probes == nil {
		return nil
	}
	small := *probes
	small.Cells = slices.Clone(probes.Cells)
	for i, cell := range small.Cells {
		if cell.Witness != nil {
			witness := *cell.Witness
			witness.Text = ""
			small.Cells[i].Witness = &witness
		}
	}
	return &small
}

func skippedMethods(c *results.Corpus) int {
	var names []string
	for _, skip := range c.Skipped {
		if skip.Method != "" {
			names = append(names, skip.Assembly+"\x00"+skip.Method)
		}
	}
	slices.Sort(names)
	return len(slices.Compact(names))
}
