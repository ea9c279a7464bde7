package summary

import (
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Failure is one way in which an encoding is incorrect. Its fields after Expected say which.
type Failure struct {
	Encoding string `json:"encoding"`
	// Variant is the one under which it failed. It is empty for the fuzzer.
	Variant string `json:"variant,omitempty"`
	// Expected marks a failure that counts under its own variant only; see spec.Variant.Isolated.
	Expected bool `json:"expected"`

	Workload string         `json:"workload,omitempty"`
	Status   results.Status `json:"status,omitempty"`
	Detail   string         `json:"detail,omitempty"`

	Rejected int `json:"rejected,omitempty"` // corpus methods that a checker objects to

	// These are of a blind variant. Undefended is the reason that the run gives.
	Undefended  string `json:"undefended,omitempty"`
	SilentProbe string `json:"silent_probe,omitempty"`

	FuzzSeed *uint64 `json:"fuzz_seed,omitempty"`
}

// Miscompiled reports whether any encoding failed with all its safeguards on.
func (s *Summary) Miscompiled() bool {
	return slices.ContainsFunc(s.Variants, func(v *Variant) bool {
		return slices.ContainsFunc(v.Failures, func(f Failure) bool { return !f.Expected })
	})
}

// failures lists what keeps an arm out: any fault under its own variant, and a miscompile under
// any other that is not isolated. To run into a limit under another variant is no miscompile.
func failures(r *results.Results, arm spec.Arm) []Failure {
	var found []Failure
	for _, variant := range r.Config.Variants {
		if own := variant.Name == arm.Variant; own || !variant.Isolated() {
			found = append(found, faults(r, arm.Encoding, variant, own)...)
		}
	}
	if r.Correctness != nil {
		for _, f := range r.Correctness.Failures {
			if f.Encoding == arm.Encoding && len(f.Without) == 0 {
				found = append(found, Failure{Encoding: arm.Encoding, FuzzSeed: &f.Seed})
			}
		}
	}
	return found
}

func faults(r *results.Results, encoding string, variant spec.Variant, limitsCount bool) []Failure {
	arm := spec.Arm{Encoding: encoding, Variant: variant.Name}
	var found []Failure
	add := func(f Failure) {
		f.Encoding = encoding
		f.Variant = variant.Name
		f.Expected = variant.Isolated()
		found = append(found, f)
	}
	for i := range r.Workloads {
		w := &r.Workloads[i]
		c := w.Cell(arm)
		if c == nil || !c.Status.Failed() || isBroken(w) {
			continue
		}
		if !overLimit(c.Status) || limitsCount && !overLimitUnder(w, arm.Variant) {
			add(Failure{Workload: w.Name, Status: c.Status, Detail: c.Detail})
		}
	}
	if n := complaints(r.Corpus, arm); n > 0 {
		add(Failure{Rejected: n})
	}
	if variant.Blind {
		for _, e := range r.Encodings {
			if e.Name == encoding && e.Undefended != "" {
				add(Failure{Undefended: e.Undefended})
			}
		}
		for _, probe := range silentProbes(r.BlindProbes, encoding) {
			add(Failure{SilentProbe: probe})
		}
	}
	return found
}

// silentProbes lists the built-in probes that miscompile something under an encoding.
func silentProbes(matrix *results.Probes, encoding string) []string {
	if matrix == nil {
		return nil
	}
	var names []string
	for _, probe := range matrix.Passes {
		if c := matrix.Cell(probe.Name, encoding); c != nil && c.Outcome == results.ProbeSilent && !probe.PlugIn {
			names = append(names, probe.Name)
		}
	}
	return names
}

// complaints counts the methods that a checker objects to.
func complaints(c *results.Corpus, arm spec.Arm) int {
	if c == nil {
		return 0
	}
	methods := map[[2]string]bool{}
	for _, complaint := range c.Complaints {
		if complaint.Arm == arm {
			methods[[2]string{complaint.Assembly, complaint.Method}] = true
		}
	}
	return len(methods)
}

// overLimitUnder reports whether a workload runs into a limit under every encoding of a variant,
// which then asks too much of it.
func overLimitUnder(w *results.Workload, variant string) bool {
	return allOverLimit(lists.Filter(w.Cells, func(c results.Cell) bool { return c.Variant == variant }))
}

func allOverLimit(cells []results.Cell) bool {
	return len(cells) > 0 && !slices.ContainsFunc(cells, func(c results.Cell) bool { return !overLimit(c.Status) })
}

// isBroken reports whether a workload's failures are its own: the run says so, or it runs into a limit under every arm.
func isBroken(w *results.Workload) bool { return w.Broken != "" || allOverLimit(w.Cells) }

func overLimit(s results.Status) bool {
	return s == results.Timeout || s == results.Flood || s == results.Memory
}
