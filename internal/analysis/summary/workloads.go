package summary

import (
	"slices"

	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Workload is one workload's figures under one variant.
type Workload struct {
	Name    string
	Group   string
	Figures map[Key]ByEncoding
	Raw     *results.Workload
}

// Group is a total over like workloads, or over the corpus.
type Group struct {
	Name    string             `json:"name"`
	Members int                `json:"members"`
	Figures map[Key]ByEncoding `json:"figures"`
}

// GroupName names the group that a workload is totalled in.
func GroupName(w *results.Workload) string {
	if w.Throwing {
		return string(w.Kind) + ", throwing"
	}
	return string(w.Kind)
}

// summarizeWorkload gives code that is identical to an earlier encoding's that encoding's run
// time: any difference between their samples is noise.
func (v *Variant) summarizeWorkload(raw *results.Workload) *Workload {
	w := &Workload{Name: raw.Name, Group: GroupName(raw), Figures: map[Key]ByEncoding{}, Raw: raw}
	for _, m := range Metrics {
		figures, byCode := ByEncoding{}, map[string]*Figure{}
		for _, encoding := range append([]string{v.Baseline}, v.encodings...) {
			c := raw.Cell(v.Arm(encoding))
			f := m.Measure(c, raw.Name)
			if f == nil {
				continue
			}
			if m.Key == RunTime && c.CodeHash != "" {
				if byCode[c.CodeHash] == nil {
					byCode[c.CodeHash] = f
				}
				f = byCode[c.CodeHash]
			}
			figures[encoding] = f
		}
		if len(figures) > 0 {
			w.Figures[m.Key] = figures.Against(v.Baseline)
		}
	}
	return w
}

func (v *Variant) groups() []Group {
	var groups []Group
	for _, kind := range []spec.Kind{spec.User, spec.Realistic, spec.Stress, spec.Control} {
		for _, throwing := range []bool{false, true} {
			name := GroupName(&results.Workload{Kind: kind, Throwing: throwing})
			if g := v.total(name, v.Members(name)); g.Members > 0 {
				groups = append(groups, g)
			}
		}
	}
	return groups
}

// Members returns the workloads of the named groups.
func (v *Variant) Members(groups ...string) []*Workload {
	return slices.DeleteFunc(slices.Clone(v.Workloads), func(w *Workload) bool { return !slices.Contains(groups, w.Group) })
}

func (v *Variant) total(name string, members []*Workload) Group {
	g := Group{Name: name, Figures: map[Key]ByEncoding{}}
	for _, m := range Metrics {
		if figures, n := v.totalOf(m, members); n > 0 {
			g.Figures[m.Key], g.Members = figures, max(g.Members, n)
		}
	}
	return g
}

// totalOf combines one metric over the workloads in which every required encoding has it, and
// says how many those are. Another encoding gets a figure only if it has them all too.
func (v *Variant) totalOf(m Metric, members []*Workload) (ByEncoding, int) {
	parts, n := map[string][]*Figure{}, 0
	for _, w := range members {
		if !w.Figures[m.Key].hasAll(v.required()) {
			continue
		}
		n++
		for encoding, f := range w.Figures[m.Key] {
			parts[encoding] = append(parts[encoding], f)
		}
	}
	totals := ByEncoding{}
	for encoding, figures := range parts {
		if len(figures) == n {
			totals[encoding] = Combine(figures, m.Geomean)
		}
	}
	return totals.Against(v.Baseline), n
}

// A basis is a set of groups that a criterion may be judged on.
type basis struct {
	name   string
	groups []string
}

var (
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
		RunTime:     {calmCode, realCode, calmStress, anyStress, control},
		CodeSize:    {realCode, anyStress, control},
		CompileTime: {realCode, anyStress, control},
	} {
		if v.Corpus != nil && v.Corpus.Figures[key].hasAll(v.required()) {
			figures := v.Corpus.Figures[key].Against(v.Baseline)
			scored[key] = Group{"corpus methods", v.Corpus.membersOf(key), map[Key]ByEncoding{key: figures}}
		} else if g, ok := v.firstMeasured(key, bases); ok {
			scored[key] = g
		}
		Correct(scored[key].Figures[key].inOrder(v.encodings))
	}
	return scored
}

func (v *Variant) firstMeasured(key Key, bases []basis) (Group, bool) {
	for _, b := range bases {
		if figures, n := v.totalOf(key.Metric(), v.Members(b.groups...)); n > 0 {
			return Group{b.name, n, map[Key]ByEncoding{key: figures}}, true
		}
	}
	return Group{}, false
}
