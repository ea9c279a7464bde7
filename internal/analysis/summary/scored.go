package summary

import "slices"

// CostMetrics are those that make up an encoding's cost.
var CostMetrics = []Key{RunTime, CodeSize, CompileTime}

// The names of the scored groups that make a run complete.
const (
	OnLibraries = "library workloads"
	OnCorpus    = "corpus methods"
)

// A basis is a set of groups that a metric may be judged on.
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

	// The bases of what is executed and of what is compiled, most realistic first.
	executed = []basis{libraries, calmCode, realCode, calmStress, anyStress, control}
	compiled = []basis{libraries, realCode, anyStress, control}
)

// onWholePrograms picks for each metric that the verdict reads the most realistic workloads that the run has.
func (v *Variant) onWholePrograms() map[Key]Group {
	groups := map[Key]Group{}
	for key, bases := range map[Key][]basis{RunTime: executed, Instructions: executed, CodeSize: compiled, CompileTime: compiled} {
		if g, ok := v.firstMeasured(key, bases); ok {
			groups[key] = g
		}
	}
	return groups
}

// scored prefers the corpus, for the metrics that it has.
func (v *Variant) scored() map[Key]Group {
	scored := v.onWholePrograms()
	for _, key := range CostMetrics {
		if v.Corpus != nil && v.Corpus.Figures[key].hasAll(v.required()) {
			figures := v.Corpus.Figures[key].Against(v.Baseline)
			scored[key] = Group{Name: OnCorpus, Members: v.Corpus.membersOf(key), Figures: map[Key]ByEncoding{key: figures}}
		}
	}
	return scored
}

func (v *Variant) firstMeasured(key Key, bases []basis) (Group, bool) {
	for _, b := range bases {
		members := v.measured(key, v.Members(b.groups...))
		figures, n := v.totalOf(key.Metric(), members)
		if n == 0 {
			continue
		}
		g := Group{Name: b.name, Members: n, Figures: map[Key]ByEncoding{key: figures}, members: members}
		if key == RunTime {
			g.Exposure = v.totalExposure(members)
		}
		return g, true
	}
	return Group{}, false
}

// SameMembers reports whether two scored groups, of different variants, can be compared.
func (g Group) SameMembers(other Group) bool {
	sameWorkload := func(a, b *Workload) bool { return a.Raw == b.Raw }
	return g.Members > 0 && g.Name == other.Name && g.Members == other.Members && slices.EqualFunc(g.members, other.members, sameWorkload)
}
