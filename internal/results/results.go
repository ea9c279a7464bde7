// Package results is the format of a run's folder: results.json, which holds every raw
// measurement, and bench.txt, the same samples in Go's benchmark format.
//
// It holds facts only. It must not know how they were measured, and it derives nothing:
// medians, ratios and verdicts are computed from it again whenever a report is written.
// All times are nanoseconds and all sizes are bytes.
package results

import (
	"time"

	"ehlab/internal/spec"
)

// Version is the format that this package writes, and the newest that it reads.
// A new optional field keeps the version; a changed meaning raises it.
const Version = 1

// Results is one run of the lab. A section that the run did not include is nil or empty.
type Results struct {
	Version    int       `json:"version"`
	LabVersion string    `json:"lab_version"`
	Started    time.Time `json:"started"`
	ElapsedNs  float64   `json:"elapsed_ns"`
	// Partial marks a run that stopped early and kept what it had measured.
	Partial bool `json:"partial,omitempty"`
	// Notes are sentences for the reader, such as why a peer was skipped.
	Notes []string `json:"notes,omitempty"`
	// Warnings are sentences that the reader must not miss, such as that a program prints something else on .NET.
	Warnings []string `json:"warnings,omitempty"`
	Machine  Machine  `json:"machine"`
	Config   Config   `json:"config"`

	Encodings []Encoding `json:"encodings,omitempty"`
	// Unraced names the encodings that the lab knew, and that the configuration left out.
	Unraced     []string     `json:"unraced,omitempty"`
	Workloads   []Workload   `json:"workloads,omitempty"`
	LeftOut     []LeftOut    `json:"left_out,omitempty"`
	Corpus      *Corpus      `json:"corpus,omitempty"`
	Correctness *Correctness `json:"correctness,omitempty"`
	Probes      *Probes      `json:"probes,omitempty"`
	BlindProbes *Probes      `json:"blind_probes,omitempty"` // the same probes in the blind build
	Hazards     *Hazards     `json:"hazards,omitempty"`
	Scaling     []Scaling    `json:"scaling,omitempty"`
	Races       []Race       `json:"races,omitempty"`
	Listings    Listings     `json:"listings,omitzero"`
	// Packed stands in a file for the bulk of a run with a large corpus. It is nil after Load.
	Packed []byte `json:"packed,omitempty"`
}

// Machine is where the run took place.
type Machine struct {
	OS     string `json:"os"`
	Arch   string `json:"arch"`
	CPU    string `json:"cpu,omitempty"`
	Cores  int    `json:"cores"`
	Kernel string `json:"kernel,omitempty"`
	Go     string `json:"go"`
	DotNet string `json:"dotnet,omitempty"` // the runtime's version, if one was used
}

// Config is the configuration after defaults, globs and command-line flags.
type Config struct {
	File      string         `json:"file,omitempty"` // as given to --config; empty for the embedded default
	Encodings []string       `json:"encodings"`      // the first is the baseline
	Variants  []spec.Variant `json:"variants"`       // at least one; the first leads the report
	Workloads []string       `json:"workloads"`
	Corpus    []string       `json:"corpus,omitempty"`
	Peers     []string       `json:"peers,omitempty"`
	Samples   int            `json:"samples"`
	Seed      uint64         `json:"seed"`
	spec.Preferences
	// Settings holds the remaining keys as text, such as the fuzz budget and the limits.
	// They are shown in reports and compared between runs.
	Settings map[string]string `json:"settings,omitempty"`
}

// Encoding describes one of those that a run compares.
type Encoding struct {
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"` // in its own words
	Safeguards  []string `json:"safeguards,omitempty"`  // those that it declares
	Specimen    string   `json:"specimen,omitempty"`    // one small function as it encodes it, in text IR
	// LaterSpecimen is that function once the encoding has acted again, if passes follow that.
	LaterSpecimen string `json:"later_specimen,omitempty"`
	// Undefended says why it has no blind build, and so no cell under a blind variant.
	Undefended string `json:"undefended,omitempty"`
}

// Variant returns the variant of that name, or a bare one if the run had none.
func (c Config) Variant(name string) spec.Variant {
	for _, v := range c.Variants {
		if v.Name == name {
			return v
		}
	}
	return spec.Variant{Name: name}
}
