package results

import (
	"slices"

	"ehlab/internal/spec"
)

// A head is what is read of a file before the rest: its version, and the keys that earlier releases wrote otherwise.
type head struct {
	Version int
	Config  struct {
		Weights map[string]float64
		Margin  *float64
	}
	Corpus struct {
		PackedRows []byte `json:"packed_rows"`
	}
}

// migrate makes a run of an earlier release read as one of today's. Nothing after it knows of those releases.
func migrate(r *Results, stored head) error {
	if stored.Config.Margin == nil {
		r.Config.Margin = spec.DefaultPreferences.Margin
	}
	r.Config.Weights = r.Config.Weights.OrDefault()
	if slices.ContainsFunc(spec.RetiredWeights, func(name string) bool { return stored.Config.Weights[name] != 0 }) {
		r.Notes = append(r.Notes, spec.RetiredNote)
	}
	for i, race := range r.Races {
		switch {
		case race.Assembly != "":
		case race.Name == "throw":
			r.Races[i].Assembly = "deep_unwind"
		default:
			r.Races[i].Assembly = "System.Private.Xml" // no other was raced
		}
	}
	if stored.Corpus.PackedRows == nil || r.Corpus == nil {
		return nil
	}
	return r.Corpus.unpackRows(stored.Corpus.PackedRows)
}
