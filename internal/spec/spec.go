// Package spec holds the terms in which an experiment is stated: variants, arms, kinds of workload
// and weights. Its packages read a configuration and resolve the names in it. None runs anything.
package spec

// Variant is one setting of the shared pipeline, crossed with every encoding.
type Variant struct {
	Name    string   `json:"name"`
	Skip    []string `json:"skip,omitempty"`    // passes
	Without []string `json:"without,omitempty"` // safeguards; a failure here is expected and disqualifies nobody
	Regions string   `json:"regions,omitempty"` // "recomputed" or "stored"
}

// Arm is one encoding under one variant.
type Arm struct {
	Encoding string `json:"encoding"`
	Variant  string `json:"variant"`
}

// Kind says what a workload stands for. Kinds are never averaged together.
type Kind string

// The kinds of workload.
const (
	Realistic Kind = "realistic" // code as people write it
	Stress    Kind = "stress"    // a shape made to strain an encoding
	Control   Kind = "control"   // no handlers at all
	User      Kind = "user"      // named in the configuration
)
