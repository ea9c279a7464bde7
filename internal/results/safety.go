package results

import "fmt"

// Correctness is the fuzzer's part of a run.
type Correctness struct {
	Seed      uint64        `json:"seed"`
	Programs  int           `json:"programs"`
	Functions int           `json:"functions"`
	ElapsedNs float64       `json:"elapsed_ns"` // zero if the cache had the result
	Shapes    []Shape       `json:"shapes,omitempty"`
	Failures  []FuzzFailure `json:"failures,omitempty"`
}

// Shape counts how often the generator made one shape of exception flow, and how often it ran.
type Shape struct {
	Name      string `json:"name"`
	Generated int    `json:"generated"`
	Executed  int    `json:"executed"`
}

// FuzzFailure is one generated program that an encoding got wrong.
type FuzzFailure struct {
	Encoding string   `json:"encoding"`
	Without  []string `json:"without,omitempty"` // if empty, the failure disqualifies the encoding
	Seed     uint64   `json:"seed"`
	Pass     string   `json:"pass,omitempty"` // the first at which it goes wrong, where known
	Witness
}

// Witness is a program that shows a fault, and how to see it again.
type Witness struct {
	Name     string `json:"name,omitempty"`
	Text     string `json:"text,omitempty"` // its source
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
	Command  string `json:"command,omitempty"`
}

// Outcome is what happens when one safeguard is switched off.
type Outcome string

// The outcomes, from worst to mildest.
const (
	WrongOutput      Outcome = "wrong output"
	CheckerViolation Outcome = "checker violation"
	WorseCode        Outcome = "worse code only"
	Masked           Outcome = "masked"
	NotNeeded        Outcome = "not needed"
)

// Hazards is the matrix of encodings against safeguards, with cloning off.
type Hazards struct {
	Cells []Hazard `json:"cells"`
	// Pipeline holds the hazards that belong to no encoding.
	Pipeline []Hazard `json:"pipeline,omitempty"`
	// Rethrow compares real filters with their lowering to catch-and-rethrow.
	Rethrow []Rethrow `json:"rethrow,omitempty"`
}

// Hazard is one safeguard switched off under one encoding.
type Hazard struct {
	Safeguard string   `json:"safeguard"`
	Rule      string   `json:"rule,omitempty"` // what it guarantees, in a line
	Encoding  string   `json:"encoding"`
	Outcome   Outcome  `json:"outcome"`
	MaskedBy  string   `json:"masked_by,omitempty"`
	Witness   *Witness `json:"witness,omitempty"`
	// CorpusMethods counts the real methods that break without cloning, and CorpusMethodsCloned those that
	// do with it. Both are nil without a corpus.
	CorpusMethods       *int `json:"corpus_methods,omitempty"`
	CorpusMethodsCloned *int `json:"corpus_methods_cloned,omitempty"`
	// CorpusAtMost tells that no checker can tell, so both count the methods whose code changes: an upper bound.
	CorpusAtMost bool `json:"corpus_at_most,omitempty"`
}

// Title names the cell, and its outcome.
func (h Hazard) Title() string {
	return fmt.Sprintf("%s without %s: %s", h.Encoding, h.Safeguard, h.Outcome)
}

// Rethrow is one workload compiled with first-pass filters and with catch-and-rethrow.
type Rethrow struct {
	Workload string      `json:"workload"`
	Encoding string      `json:"encoding"`
	Filters  RethrowSide `json:"filters"`
	Lowered  RethrowSide `json:"lowered"`
}

// RethrowSide is one side of a Rethrow. A measure that was not taken is zero.
type RethrowSide struct {
	CodeBytes    int       `json:"code_bytes"`
	Instructions int64     `json:"instructions,omitempty"`
	RunNs        []float64 `json:"run_ns,omitempty"`
}
