package summary

import (
	"slices"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/base/lists"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Peer compares each encoding's run time, under the first variant, with another system's.
type Peer struct {
	Name      string    `json:"name"`
	Workloads []PeerRow `json:"workloads"`
	Groups    []PeerRow `json:"groups"`
}

// PeerRow is one workload or group. Its figures are ratios to the peer's time.
type PeerRow struct {
	Name  string     `json:"name"`
	Group string     `json:"group"`
	Peer  *Figure    `json:"peer"`
	Ours  ByEncoding `json:"ours"`
}

func peers(r *results.Results, v *Variant) []Peer {
	var found []Peer
	for _, name := range peerNames(r) {
		p := Peer{Name: name}
		for _, w := range v.Workloads {
			i := slices.IndexFunc(w.Raw.Peers, func(p results.Peer) bool { return p.Name == name && p.Status == results.OK })
			if i < 0 || !w.timesAlone().hasAll(v.required()) {
				continue
			}
			if theirs := Timed(w.Raw.Peers[i].RunNs, w.Name+"/"+string(RunTime)); theirs != nil {
				p.Workloads = append(p.Workloads,
					peerRow(w.Name, w.Group, theirs, v.required(), func(e string) *Figure { return w.timesAlone()[e] }))
			}
		}
		if len(p.Workloads) > 0 {
			p.total(v)
			found = append(found, p)
		}
	}
	return found
}

// peerNames lists the configured peers, and then any other that a workload was timed on, such as
// results.TieredPeer.
func peerNames(r *results.Results) []string {
	names := slices.Clone(r.Config.Peers)
	for _, w := range r.Workloads {
		names = append(names, lists.Map(w.Peers, func(p results.Peer) string { return p.Name })...)
	}
	return lists.Distinct(names)
}

func peerRow(name, group string, theirs *Figure, encodings []string, ours func(encoding string) *Figure) PeerRow {
	row := PeerRow{name, group, theirs, ByEncoding{}}
	for _, encoding := range encodings {
		row.Ours[encoding] = ours(encoding).Against(theirs)
	}
	return row
}

func (p *Peer) total(v *Variant) {
	for _, g := range v.Groups {
		rows := lists.Filter(p.Workloads, func(row PeerRow) bool { return row.Group == g.Name })
		if len(rows) == 0 {
			continue
		}
		theirs := Combine(lists.Map(rows, func(row PeerRow) *Figure { return row.Peer }), true)
		p.Groups = append(p.Groups, peerRow(g.Name, g.Name, theirs, v.required(), func(e string) *Figure {
			return Combine(lists.Map(rows, func(row PeerRow) *Figure { return row.Ours[e] }), true)
		}))
	}
	for _, rows := range [][]PeerRow{p.Workloads, p.Groups} {
		var family []*Figure
		for _, row := range rows {
			family = append(family, row.Ours.inOrder(v.encodings)...)
		}
		Correct(family)
	}
}

// Scaling is how one arm's compile time and memory grow along one dimension.
type Scaling struct {
	Dimension string `json:"dimension"`
	spec.Arm
	Points []ScalingPoint `json:"points"`
	// From and To are the last tenfold step in size, or the widest within it that was measured.
	// TimeGrowth and MemoryGrowth are the factors over that step, or zero if unknown.
	From         int     `json:"from"`
	To           int     `json:"to"`
	TimeGrowth   float64 `json:"time_growth"`
	MemoryGrowth float64 `json:"memory_growth"`
}

// ScalingPoint is one size, with its median time.
type ScalingPoint struct {
	Size       int     `json:"size"`
	Ns         float64 `json:"ns"`
	AllocBytes float64 `json:"alloc_bytes"`
}

func scaling(r *results.Results) []Scaling {
	var found []Scaling
	for _, raw := range r.Scaling {
		s := Scaling{Dimension: raw.Dimension, Arm: raw.Arm}
		for _, p := range raw.Points {
			if p.Size > 0 && stats.Timed(p.CompileNs) {
				s.Points = append(s.Points, ScalingPoint{p.Size, stats.Median(p.CompileNs), float64(p.AllocBytes)})
			}
		}
		if len(s.Points) < 2 {
			continue
		}
		last := s.Points[len(s.Points)-1]
		i := slices.IndexFunc(s.Points, func(p ScalingPoint) bool { return 10*p.Size >= last.Size })
		first := s.Points[min(i, len(s.Points)-2)]
		s.From, s.To, s.TimeGrowth = first.Size, last.Size, last.Ns/first.Ns
		if first.AllocBytes > 0 {
			s.MemoryGrowth = last.AllocBytes / first.AllocBytes
		}
		found = append(found, s)
	}
	return found
}

// Rethrow compares catch-and-rethrow with real filters. A measure that was not taken is nil.
type Rethrow struct {
	Workload     string  `json:"workload"`
	Encoding     string  `json:"encoding"`
	CodeSize     *Figure `json:"code_size"`
	Instructions *Figure `json:"instructions"`
	RunTime      *Figure `json:"run_time"`
}

func rethrow(r *results.Results) []Rethrow {
	if r.Hazards == nil {
		return nil
	}
	counted := func(lowered, filters int64) *Figure {
		if filters == 0 {
			return nil
		}
		return Counted(float64(lowered)).Against(Counted(float64(filters)))
	}
	var found []Rethrow
	for _, raw := range r.Hazards.Rethrow {
		row := Rethrow{Workload: raw.Workload, Encoding: raw.Encoding,
			CodeSize:     counted(int64(raw.Lowered.CodeBytes), int64(raw.Filters.CodeBytes)),
			Instructions: counted(raw.Lowered.Instructions, raw.Filters.Instructions)}
		lowered, filters := Timed(raw.Lowered.RunNs, raw.Workload), Timed(raw.Filters.RunNs, raw.Workload)
		if lowered != nil && filters != nil {
			row.RunTime = lowered.Against(filters)
		}
		found = append(found, row)
	}
	return found
}
