package summary

import "ehlab/internal/analysis/stats"

// The names of the scored groups that make a run complete.
const (
	OnLibraries = "library workloads"
	OnCorpus    = "corpus methods"
)

// A basis is a set of groups that a criterion may be judged on.
type basis struct {
	name   string
	groups []string
}

var (
	libraries  = basis{OnLibraries, []string{"libraries", "libraries, throwing"}}
	calmCode   = basis{"realistic workloads that rarely throw", []string{"user", "realistic"}}
	realCode   = basis{"realistic workloads", []string{"user", "realistic", "user, throwing", "realistic, throwing"}}
	calmStress = basis{"stress workloads that rarely throw", []string{"stress"}}
	anyStress  = basis{"stress workloads", []string{"stress", "stress, throwing"}}
	control    = basis{"control workloads", []string{"control"}}
)

// scored picks for each measured criterion the most realistic evidence that the run has.
func (v *Variant) scored() map[Key]Group {
	scored := map[Key]Group{}
	for key, bases := range map[Key][]basis{
		RunTime:     {libraries, calmCode, realCode, calmStress, anyStress, control},
		CodeSize:    {libraries, realCode, anyStress, control},
		CompileTime: {libraries, realCode, anyStress, control},
	} {
		if v.Corpus != nil && v.Corpus.Figures[key].hasAll(v.required()) {
			scored[key] = v.scoreCorpus(key)
		} else if g, ok := v.firstMeasured(key, bases); ok {
			scored[key] = g
		}
		Correct(scored[key].Figures[key].inOrder(v.encodings))
	}
	return scored
}

// WithoutCorpus is the variant as it would be scored in a run without one.
func (v *Variant) WithoutCorpus() *Variant {
	without := *v
	without.Corpus = nil
	without.Scored = without.scored()
	return &without
}

// scoreCorpus resamples the methods for their size only: their compile time is taken as a whole.
func (v *Variant) scoreCorpus(key Key) Group {
	figures := v.Corpus.Figures[key].Against(v.Baseline)
	resampled := map[string]stats.Estimate{}
	for encoding, f := range figures {
		resampled[encoding] = f.Estimate
		if key == CodeSize {
			resampled[encoding] = stats.ResampleSum(v.Corpus.sizes[encoding], OnCorpus)
		}
	}
	return Group{Name: OnCorpus, Members: v.Corpus.membersOf(key), Figures: map[Key]ByEncoding{key: figures}, Resampled: resampled}
}

func (v *Variant) firstMeasured(key Key, bases []basis) (Group, bool) {
	for _, b := range bases {
		members := v.Members(b.groups...)
		figures, n := v.totalOf(key.Metric(), members)
		if n == 0 {
			continue
		}
		parts, _ := v.partsOf(key.Metric(), members)
		resampled := map[string]stats.Estimate{}
		for encoding, list := range parts {
			resampled[encoding] = stats.ResampleGeomean(estimatesOf(list), b.name)
		}
		g := Group{Name: b.name, Members: n, Figures: map[Key]ByEncoding{key: figures}, Resampled: resampled, members: members}
		if key == RunTime {
			g.Exposure = v.totalExposure(members)
		}
		return g, true
	}
	return Group{}, false
}

func estimatesOf(figures []*Figure) []stats.Estimate {
	estimates := make([]stats.Estimate, len(figures))
	for i, f := range figures {
		estimates[i] = f.Estimate
	}
	return estimates
}
