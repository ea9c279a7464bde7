package summary

import (
	"ehlab/internal/results"
)

// Exposure says how much of what was timed the encodings could have affected at all.
type Exposure struct {
	// Share is the part of the executed instructions that lies in functions whose code differs
	// between encodings. A group's is the mean of its workloads', which count equally in its time.
	Share float64 `json:"share"`
	// UnclonedFinallys counts the times that a try was left through a finally that survived cloning.
	UnclonedFinallys int `json:"uncloned_finallys"`
	// Differing counts those of the Workloads that execute any such function.
	Differing int `json:"differing"`
	Workloads int `json:"workloads"`
}

// exposureOf returns nil if the run did not count it.
func (v *Variant) exposureOf(w *results.Workload) *Exposure {
	for _, c := range w.Cells {
		if c.Variant != v.Name || c.Exposure == nil || c.Dynamic == nil || c.Dynamic.Instructions == 0 {
			continue
		}
		e := &Exposure{UnclonedFinallys: int(c.Exposure.UnclonedFinallys), Workloads: 1}
		if c.Exposure.DifferingInstructions > 0 {
			e.Share = float64(c.Exposure.DifferingInstructions) / float64(c.Dynamic.Instructions)
			e.Differing = 1
		}
		return e
	}
	return nil
}

// totalExposure covers the members that enter the group's run time, and is nil if none has one.
func (v *Variant) totalExposure(members []*Workload) *Exposure {
	var total Exposure
	for _, w := range v.measured(RunTime, members) {
		if w.Exposure == nil {
			continue
		}
		total.Share += w.Exposure.Share
		total.UnclonedFinallys += w.Exposure.UnclonedFinallys
		total.Differing += w.Exposure.Differing
		total.Workloads++
	}
	if total.Workloads == 0 {
		return nil
	}
	total.Share /= float64(total.Workloads)
	return &total
}

// Planted is the positive control over some workloads: the first encoding, made slower by a known
// share, against itself. It is judged as one more encoding in the same table would be.
type Planted struct {
	Over     string  `json:"over"` // a workload, a group, or the basis of the verdict's run time
	Members  int     `json:"members"`
	Slowdown float64 `json:"slowdown"` // what was planted: 0.02 is 2%
	Figure   *Figure `json:"figure"`   // what was measured
	Detected bool    `json:"detected"`
	// Detectable is the least slowdown that, measured with this interval, would count as one.
	Detectable float64 `json:"detectable"`
}

// PlantedControl holds the positive control at each level at which run times are compared.
type PlantedControl struct {
	// Scored covers the workloads that decide run time, and is nil if none of them has the control.
	Scored    *Planted  `json:"scored"`
	Groups    []Planted `json:"groups"`
	Workloads []Planted `json:"workloads"`
}

// plantedControl takes the first variant, and returns nil if nothing was planted.
func plantedControl(v *Variant) *PlantedControl {
	control := &PlantedControl{}
	for _, w := range v.Workloads {
		if p := v.planted(w.Name, []*Workload{w}, v.families[RunTime].Comparisons); p != nil {
			control.Workloads = append(control.Workloads, *p)
		}
	}
	if len(control.Workloads) == 0 {
		return nil
	}
	for _, g := range v.Groups {
		if p := v.planted(g.Name, g.members, v.totalFamilies[RunTime].Comparisons); p != nil {
			control.Groups = append(control.Groups, *p)
		}
	}
	scored := v.Scored[RunTime]
	control.Scored = v.planted(scored.Name, scored.members, 1)
	return control
}

// planted totals the control over those members that have it, as one of a number of comparisons.
func (v *Variant) planted(over string, members []*Workload, comparisons int) *Planted {
	m := RunTime.Metric()
	var plain, slowed, sizes []*Figure
	for _, w := range members {
		raw := w.Raw.Planted
		if raw == nil {
			continue
		}
		base := v.measure(m, w.Raw.Cell(v.Arm(v.encodings[0])), w.Name)
		slow := v.measure(m, &results.Cell{Status: results.OK, Samples: raw.Samples}, w.Name)
		if base != nil && slow != nil {
			plain = append(plain, base)
			slowed = append(slowed, slow)
			sizes = append(sizes, Counted(1+raw.Slowdown))
		}
	}
	if len(plain) == 0 {
		return nil
	}
	f := Combine(slowed, true).Against(Combine(plain, true))
	if f.tested() {
		f.widen(max(1, comparisons))
	}
	return &Planted{over, len(plain), Combine(sizes, true).Value - 1, f, f.Finding == Worse, f.Hi/f.Ratio.Value - 1}
}
