package results

import (
	"slices"
	"strings"

	"ehlab/internal/spec"
)

// Status is how a workload ended under one arm.
type Status string

// The statuses. Only OK cells enter a comparison.
const (
	OK      Status = "ok"
	Wrong   Status = "wrong"   // its output or exit status differs, or a checker objects
	Crash   Status = "crash"   // the compiler failed, or a signal ended the program
	Timeout Status = "timeout" // stopped at the time limit
	Flood   Status = "flood"   // stopped at the output limit
	Memory  Status = "memory"  // ran out of heap or of stack
	Skipped Status = "skipped" // compiled, but not run; its static metrics and compile times count
)

// Failed reports whether s is a failure.
func (s Status) Failed() bool { return s != OK && s != Skipped }

// Workload is one program, measured under every arm.
type Workload struct {
	Name string `json:"name"`
	// File is the FILE argument that names it to exec and dump; empty means Name.
	File string `json:"file,omitempty"`
	// Args and Stdin are what a user's program was given. Paths in them start from Folder.
	Args     []string  `json:"args,omitempty"`
	Stdin    string    `json:"stdin,omitempty"`
	Folder   string    `json:"folder,omitempty"`
	Summary  string    `json:"summary,omitempty"`
	Kind     spec.Kind `json:"kind"`
	Throwing bool      `json:"throwing,omitempty"` // throws are a large part of its time
	// Broken says why the program fails whatever the encoding, for instance that it also hangs
	// in the interpreter. The failures of a broken workload disqualify nobody.
	Broken string `json:"broken,omitempty"`
	Cells  []Cell `json:"cells"`
	// TimedFunctions is the size of the seeded sample of its functions to which each cell's CompileNs and
	// Effort refer. It is zero if they refer to all.
	TimedFunctions int `json:"timed_functions,omitempty"`
	// Twin is the A/A control: the baseline encoding under the first variant, sampled a
	// second time in the same interleaved order as if it were another encoding.
	Twin    *Samples `json:"twin,omitempty"`
	Planted *Planted `json:"planted,omitempty"`
	Peers   []Peer   `json:"peers,omitempty"`
}

// Planted is the positive control: the baseline encoding under the first variant, made slower by a
// known share of its time, and sampled in the same rounds as if it were another encoding.
type Planted struct {
	Slowdown float64 `json:"slowdown"` // 0.02 is 2%
	Samples
}

// LeftOut is a workload that could not be imported, and so has no measurements.
type LeftOut struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Samples are raw times in the order taken. Index i of every series in a workload is round i.
type Samples struct {
	// RunNs is the time of a run. With the setting side_by_side it is the processor time of one that took turns on a core with
	// all of its round, unless SideBySideNs has those.
	RunNs []float64 `json:"run_ns,omitempty"`
	// SideBySideNs is set if the runs were timed alone too, as a race needs.
	SideBySideNs []float64 `json:"side_by_side_ns,omitempty"`
	CompileNs    []float64 `json:"compile_ns,omitempty"`
}

// Cell is one workload under one arm.
type Cell struct {
	spec.Arm
	Status Status `json:"status"`
	Detail string `json:"detail,omitempty"` // why the status is not OK
	// Unchecked says why a checker gave up on the code. That is no failure: its output is still checked.
	Unchecked string `json:"unchecked,omitempty"`
	// CodeHash covers all code and tables before layout. Equal hashes are reported as
	// identical, whatever the run times say.
	CodeHash string   `json:"code_hash,omitempty"`
	Static   Static   `json:"static"`
	Dynamic  *Dynamic `json:"dynamic,omitempty"`
	// Exposure is that of the baseline encoding of each variant, and nil under the others.
	Exposure *Exposure `json:"exposure,omitempty"`
	// TimedAs names the arm whose identical code was run in this one's stead. RunNs is then a copy of its samples.
	TimedAs spec.Arm `json:"timed_as,omitzero"`
	Samples
	Effort
	Functions []Function `json:"functions,omitempty"`
}

// Cell returns the workload's cell for an arm, or nil if it was not measured.
func (w *Workload) Cell(arm spec.Arm) *Cell {
	for i := range w.Cells {
		if w.Cells[i].Arm == arm {
			return &w.Cells[i]
		}
	}
	return nil
}

// Static holds the exact metrics of compiled code, for one function or summed over several.
type Static struct {
	HotBytes       int `json:"hot_bytes,omitempty"`
	ColdBytes      int `json:"cold_bytes,omitempty"`
	TableBytes     int `json:"table_bytes,omitempty"`
	FrameBytes     int `json:"frame_bytes,omitempty"`
	Blocks         int `json:"blocks,omitempty"`
	Edges          int `json:"edges,omitempty"`
	Phis           int `json:"phis,omitempty"`
	Spills         int `json:"spills,omitempty"`
	Reloads        int `json:"reloads,omitempty"`
	MemoryLocals   int `json:"memory_locals,omitempty"`
	FinallysBefore int `json:"finallys_before,omitempty"` // before cloning
	FinallysAfter  int `json:"finallys_after,omitempty"`  // those that survive it
}

// fields lists the metrics in their order in a corpus row.
func (s *Static) fields() []*int {
	return []*int{&s.HotBytes, &s.ColdBytes, &s.TableBytes, &s.FrameBytes, &s.Blocks, &s.Edges,
		&s.Phis, &s.Spills, &s.Reloads, &s.MemoryLocals, &s.FinallysBefore, &s.FinallysAfter}
}

// Add adds t to s.
func (s *Static) Add(t Static) {
	from := t.fields()
	for i, field := range s.fields() {
		*field += *from[i]
	}
}

// CodeBytes is the size of the machine code, hot and cold, without tables.
func (s Static) CodeBytes() int { return s.HotBytes + s.ColdBytes }

// Size is what counts as code size: hot code, cold code and tables.
func (s Static) Size() int { return s.CodeBytes() + s.TableBytes }

// Dynamic holds the exact counts of one run of the instrumented build.
type Dynamic struct {
	Instructions int64 `json:"instructions"`
	FrameLoads   int64 `json:"frame_loads"`
	FrameStores  int64 `json:"frame_stores"`
}

// Exposure says how much of one run the encodings of a variant could have affected at all.
type Exposure struct {
	// DifferingInstructions is the part of Dynamic.Instructions that was executed in functions whose
	// code is not the same under all the encodings.
	DifferingInstructions int64 `json:"differing_instructions"`
	// UnclonedFinallys counts the times that a try was left normally through a finally that survived cloning.
	UnclonedFinallys int64 `json:"uncloned_finallys"`
}

// Effort is what one compilation cost and achieved.
type Effort struct {
	Passes     []Pass     `json:"passes,omitempty"` // in pipeline order; a name may repeat
	Safeguards Safeguards `json:"safeguards,omitempty"`
}

// Pass is one pass's share of a compilation.
type Pass struct {
	Name string `json:"name"`
	// Ns has one time for each timed compile. It includes the pass's safeguard queries.
	Ns         []float64        `json:"ns,omitempty"`
	Allocs     int64            `json:"allocs,omitempty"`
	AllocBytes int64            `json:"alloc_bytes,omitempty"`
	Achieved   map[string]int64 `json:"achieved,omitempty"` // the pass's own counters, by name
	Refused    int64            `json:"refused,omitempty"`  // optimizations that a safeguard forbade
}

// Safeguard is one safeguard's share of a compilation.
type Safeguard struct {
	Name    string  `json:"name"`
	Queries int64   `json:"queries,omitempty"`
	Ns      float64 `json:"ns,omitempty"`
	Refused int64   `json:"refused,omitempty"`
	// AskedBy names the shared passes that had to ask it.
	AskedBy []string `json:"asked_by,omitempty"`
}

// Safeguards has each once, by name.
type Safeguards []Safeguard

// Add adds to the sums of those names.
func (sums *Safeguards) Add(more ...Safeguard) {
	for _, s := range more {
		i, found := slices.BinarySearchFunc(*sums, s, func(a, b Safeguard) int { return strings.Compare(a.Name, b.Name) })
		if !found {
			*sums = slices.Insert(*sums, i, Safeguard{Name: s.Name})
		}
		sum := &(*sums)[i]
		sum.Queries += s.Queries
		sum.Ns += s.Ns
		sum.Refused += s.Refused
		for _, pass := range s.AskedBy {
			if at, found := slices.BinarySearch(sum.AskedBy, pass); !found {
				sum.AskedBy = slices.Insert(sum.AskedBy, at, pass)
			}
		}
	}
}

// Function is one function of a workload. Functions whose code is the same under all
// encodings of the variant are left out, and in a large program so are those whose sizes differ least.
type Function struct {
	Name     string    `json:"name"` // as --func takes it
	CodeHash string    `json:"code_hash"`
	Static   Static    `json:"static"`
	Listing  ListingID `json:"listing,omitempty"`
	Turns    ListingID `json:"turns,omitempty"` // what each turn of each pass achieved
}

// TieredPeer is .NET as users run it: tiered compilation with profile-guided optimization, warmed up.
const TieredPeer = "dotnet-tiered"

// Peer is the same workload on another system, timed without start-up and JIT time.
type Peer struct {
	Name   string    `json:"name"` // "dotnet", or TieredPeer
	Status Status    `json:"status"`
	Detail string    `json:"detail,omitempty"`
	RunNs  []float64 `json:"run_ns,omitempty"`
}

// Race is one task measured side by side here and on a peer, such as the cost of a throw.
type Race struct {
	// Name is a short key: "throw", "compile-throughput", "code-size", "code-size-inlined" or "code-size-in-memory".
	Name string `json:"name"`
	// Assembly is the one whose methods were compiled, or the workload that was run.
	Assembly string `json:"assembly"`
	Methods  int    `json:"methods,omitempty"`
	Summary  string `json:"summary,omitempty"` // what was timed
	Peer     string `json:"peer"`
	spec.Arm
	// OursNs and PeerNs time the same work, so their ratio is the speed-up.
	OursNs []float64 `json:"ours_ns,omitempty"`
	PeerNs []float64 `json:"peer_ns,omitempty"`
	// OursBytes and PeerBytes are the sizes of the same methods' machine code. A race has these or the times.
	OursBytes int `json:"ours_bytes,omitempty"`
	PeerBytes int `json:"peer_bytes,omitempty"`
	// PeerAddressBytes is the part of PeerBytes that addresses of 32 bits, such as ours, would save.
	PeerAddressBytes int `json:"peer_address_bytes,omitempty"`
	// Work is how much one sample does, in WorkUnit (such as "throws" or "IL bytes").
	Work     float64 `json:"work,omitempty"`
	WorkUnit string  `json:"work_unit,omitempty"`
	Command  string  `json:"command,omitempty"`
}

// Scaling is the cost of compiling one generated function as one of its dimensions grows.
type Scaling struct {
	Dimension string `json:"dimension"` // "regions", "depth" or "exits"
	spec.Arm
	Points []ScalingPoint `json:"points"` // by rising size
}

// ScalingPoint is one size of a Scaling.
type ScalingPoint struct {
	Size       int       `json:"size"`
	CompileNs  []float64 `json:"compile_ns"`
	AllocBytes int64     `json:"alloc_bytes"`
}
