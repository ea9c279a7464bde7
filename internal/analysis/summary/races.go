package summary

import (
	"cmp"
	"slices"

	moremath "github.com/aclements/go-moremath/stats"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/results"
)

// A Contest is what a race is about.
type Contest struct {
	Name     string  `json:"name"`
	Assembly string  `json:"assembly"`
	Summary  string  `json:"summary"`
	Peer     string  `json:"peer"`
	Encoding string  `json:"encoding"`
	Methods  int     `json:"methods"`
	Work     float64 `json:"work"`
	WorkUnit string  `json:"work_unit"`
	Command  string  `json:"command"`
}

func contestOf(race results.Race) Contest {
	return Contest{
		Name: race.Name, Assembly: race.Assembly, Summary: race.Summary, Peer: race.Peer, Encoding: race.Encoding,
		Methods: race.Methods, Work: race.Work, WorkUnit: race.WorkUnit, Command: race.Command,
	}
}

// Race is one task timed here and on a peer.
type Race struct {
	Contest
	OursNs float64 `json:"ours_ns"`
	PeerNs float64 `json:"peer_ns"`
	// Speedup is the peer's time over ours.
	Speedup stats.Ratio `json:"speedup"`
}

func races(r *results.Results) []Race {
	var found []Race
	for _, race := range r.Races {
		if ours, theirs := Timed(race.OursNs, race.Name), Timed(race.PeerNs, race.Name); ours != nil && theirs != nil {
			found = append(found, Race{contestOf(race), ours.Value, theirs.Value, theirs.Against(ours).Ratio})
		}
	}
	return found
}

// SizeRace is the machine code of the same methods, compiled here and by a peer.
type SizeRace struct {
	Contest
	OursBytes int `json:"ours_bytes"`
	PeerBytes int `json:"peer_bytes"`
	// Ratio is our size over the peer's.
	Ratio float64 `json:"ratio"`
	// NearRatio is the same if the peer's addresses were as short as ours, or zero if that is unknown.
	NearRatio float64 `json:"near_ratio"`
}

func sizeRaces(r *results.Results) []SizeRace {
	var found []SizeRace
	for _, race := range r.Races {
		if race.OursBytes <= 0 || race.PeerBytes <= 0 {
			continue
		}
		size := SizeRace{Contest: contestOf(race), OursBytes: race.OursBytes, PeerBytes: race.PeerBytes}
		size.Ratio = float64(race.OursBytes) / float64(race.PeerBytes)
		if near := race.PeerBytes - race.PeerAddressBytes; race.Methods > 0 && near > 0 {
			size.NearRatio = float64(race.OursBytes) / float64(near)
		}
		found = append(found, size)
	}
	return found
}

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

// A raceResult is a race of either kind, as ours over the peer's.
type raceResult struct {
	Contest
	ratio, nearRatio float64
}

func raceTotals(r *results.Results) []RaceTotal {
	var all []raceResult
	for _, race := range races(r) {
		all = append(all, raceResult{race.Contest, 1 / race.Speedup.Value, 0})
	}
	for _, race := range sizeRaces(r) {
		all = append(all, raceResult{race.Contest, race.Ratio, race.NearRatio})
	}
	var totals []RaceTotal
	for len(all) > 0 {
		first := all[0]
		isLike := func(other raceResult) bool { return other.Name == first.Name && other.Encoding == first.Encoding }
		like := slices.DeleteFunc(slices.Clone(all), func(other raceResult) bool { return !isLike(other) })
		totals = append(totals, totalOf(like))
		all = slices.DeleteFunc(all, isLike)
	}
	return totals
}

func totalOf(like []raceResult) RaceTotal {
	worst := slices.MaxFunc(like, func(a, b raceResult) int { return cmp.Compare(a.ratio, b.ratio) })
	total := RaceTotal{
		Name: worst.Name, Summary: worst.Summary, Encoding: worst.Encoding,
		Assemblies: len(like), Worst: worst.ratio, WorstAssembly: worst.Assembly,
	}
	var ratios, nearRatios []float64
	for _, race := range like {
		total.Methods += race.Methods
		ratios = append(ratios, race.ratio)
		nearRatios = append(nearRatios, race.nearRatio)
	}
	total.Mean = moremath.GeoMean(ratios)
	if slices.Min(nearRatios) > 0 {
		total.NearMean = moremath.GeoMean(nearRatios)
	}
	return total
}
