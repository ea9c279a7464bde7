package summary

import (
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Workload is one workload's figures under one variant.
type Workload struct {
	Name     string
	Group    string
	Figures  map[Key]ByEncoding
	Exposure *Exposure // nil if it was not counted
	Raw      *results.Workload
}

// Group is a total over like workloads, or over the corpus.
type Group struct {
	Name    string             `json:"name"`
	Members int                `json:"members"`
	Figures map[Key]ByEncoding `json:"figures"`
	// Exposure is nil for the corpus, and if it was not counted.
	Exposure *Exposure `json:"exposure,omitempty"`

	members []*Workload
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
	w := &Workload{Name: raw.Name, Group: GroupName(raw), Figures: map[Key]ByEncoding{}, Exposure: v.exposureOf(raw), Raw: raw}
	for _, m := range Metrics {
		figures, byCode := ByEncoding{}, map[string]*Figure{}
		for _, encoding := range append([]string{v.Baseline}, v.encodings...) {
			c := raw.Cell(v.Arm(encoding))
			f := v.measure(m, c, raw.Name)
			if f == nil {
				continue
			}
			if (m.Key == RunTime || m.Key == RunTimeAlone) && c.CodeHash != "" {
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

// timesAlone are the run times that can be set against another system's.
func (w *Workload) timesAlone() ByEncoding {
	if alone := w.Figures[RunTimeAlone]; alone != nil {
		return alone
	}
	return w.Figures[RunTime]
}

func (v *Variant) groups() []Group {
	var groups []Group
	for _, kind := range []spec.Kind{spec.User, spec.Libraries, spec.Realistic, spec.Stress, spec.Control} {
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
	return lists.Filter(v.Workloads, func(w *Workload) bool { return slices.Contains(groups, w.Group) })
}

func (v *Variant) total(name string, members []*Workload) Group {
	g := Group{Name: name, Figures: map[Key]ByEncoding{}, Exposure: v.totalExposure(members), members: members}
	for _, m := range Metrics {
		if figures, n := v.totalOf(m, members); n > 0 {
			g.Figures[m.Key], g.Members = figures, max(g.Members, n)
		}
	}
	return g
}

// totalOf combines one metric over the measured workloads, and
// says how many those are. Another encoding gets a figure only if it has them all too.
func (v *Variant) totalOf(m Metric, members []*Workload) (ByEncoding, int) {
	members = v.measured(m.Key, members)
	parts := map[string][]*Figure{}
	for _, w := range members {
		for encoding, f := range w.Figures[m.Key] {
			parts[encoding] = append(parts[encoding], f)
		}
	}
	totals := ByEncoding{}
	for encoding, figures := range parts {
		if len(figures) == len(members) {
			totals[encoding] = Combine(figures, m.Geomean)
		}
	}
	return totals.Against(v.Baseline), len(members)
}

// measured lists the workloads in which every required encoding has a metric.
func (v *Variant) measured(key Key, workloads []*Workload) []*Workload {
	return lists.Filter(workloads, func(w *Workload) bool { return w.Figures[key].hasAll(v.required()) })
}
