package summary

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"ehlab/internal/base/lists"
	"ehlab/internal/results"
)

// Race is one task that was timed, or whose machine code was weighed, here and on a peer.
type Race struct {
	results.Race
	// Ours is compared with Theirs, so lower is better.
	Ours   *Figure `json:"ours"`
	Theirs *Figure `json:"theirs"`
	// NearRatio is our size over the peer's if its addresses were as short as ours, or zero if that is unknown.
	NearRatio float64 `json:"near_ratio"`
}

func races(r *results.Results) (times, sizes []Race) {
	for _, raw := range r.Races {
		race := Race{Race: raw, Ours: Timed(raw.OursNs, raw.Name), Theirs: Timed(raw.PeerNs, raw.Name)}
		if raw.OursBytes > 0 && raw.PeerBytes > 0 {
			race.Ours, race.Theirs = Counted(float64(raw.OursBytes)), Counted(float64(raw.PeerBytes))
		}
		if race.Ours == nil || race.Theirs == nil {
			continue
		}
		if near := raw.PeerBytes - raw.PeerAddressBytes; raw.Methods > 0 && near > 0 {
			race.NearRatio = float64(raw.OursBytes) / float64(near)
		}
		race.Ours = race.Ours.Against(race.Theirs)
		if race.IsTimed() {
			times = append(times, race)
		} else {
			sizes = append(sizes, race)
		}
	}
	return times, sizes
}

// IsTimed tells a race of times from one of sizes.
func (r Race) IsTimed() bool { return r.Ours.IsTimed() }

// A RaceTotal is one race under one encoding, over all its assemblies. Its ratios are ours over the peer's, so lower is better.
type RaceTotal struct {
	Name       string `json:"name"`
	Summary    string `json:"summary"`
	Encoding   string `json:"encoding"`
	Assemblies int    `json:"assemblies"`
	Methods    int    `json:"methods"`
	// Mean is geometric. NearMean is that of the NearRatios, or zero.
	Mean          float64 `json:"mean"`
	NearMean      float64 `json:"near_mean"`
	Worst         float64 `json:"worst"`
	WorstAssembly string  `json:"worst_assembly"`
}

func raceTotals(races []Race) []RaceTotal {
	key := func(r Race) [2]string { return [2]string{r.Name, r.Encoding} }
	return lists.Map(lists.Distinct(lists.Map(races, key)), func(wanted [2]string) RaceTotal {
		return totalOf(lists.Filter(races, func(r Race) bool { return key(r) == wanted }))
	})
}

func totalOf(like []Race) RaceTotal {
	ratios := lists.Map(like, func(r Race) float64 { return r.Ours.Ratio.Value })
	worst := like[slices.Index(ratios, slices.Max(ratios))]
	total := RaceTotal{
		Name: worst.Name, Summary: worst.Summary, Encoding: worst.Encoding, Assemblies: len(like),
		Mean: stat.GeometricMean(ratios, nil), Worst: slices.Max(ratios), WorstAssembly: worst.Assembly,
	}
	for _, race := range like {
		total.Methods += race.Methods
	}
	if near := lists.Map(like, func(r Race) float64 { return r.NearRatio }); slices.Min(near) > 0 {
		total.NearMean = stat.GeometricMean(near, nil)
	}
	return total
}
