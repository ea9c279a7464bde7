package summary

import (
	"fmt"
	"slices"

	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// Failure is one way in which an encoding is incorrect.
type Failure struct {
	Encoding string `json:"encoding"`
	What     string `json:"what"`
	// Expected marks a failure under a variant that switches safeguards off.
	Expected bool `json:"expected"`
}

// failures lists what keeps an arm from winning: a fault under any variant that has all
// safeguards on, or under its own variant.
func failures(r *results.Results, arm spec.Arm) []Failure {
	var found []Failure
	for _, variant := range r.Config.Variants {
		unguarded := len(variant.Without) > 0
		if unguarded && variant.Name != arm.Variant {
			continue
		}
		for _, what := range faults(r, spec.Arm{Encoding: arm.Encoding, Variant: variant.Name}) {
			if variant.Name != arm.Variant {
				what += " under " + variant.Name
			}
			found = append(found, Failure{arm.Encoding, what, unguarded})
		}
	}
	if r.Correctness != nil {
		for _, f := range r.Correctness.Failures {
			if f.Encoding == arm.Encoding && len(f.Without) == 0 {
				found = append(found, Failure{Encoding: arm.Encoding, What: fmt.Sprintf("fuzz seed %d fails", f.Seed)})
			}
		}
	}
	return found
}

func faults(r *results.Results, arm spec.Arm) []string {
	var found []string
	for i := range r.Workloads {
		w := &r.Workloads[i]
		if c := w.Cell(arm); c != nil && c.Status.Failed() && !Broken(w) {
			found = append(found, fmt.Sprintf("%s: %s", w.Name, c.Status))
		}
	}
	if n := complaints(r.Corpus, arm); n > 0 {
		found = append(found, fmt.Sprintf("the checkers reject %d of the corpus's methods", n))
	}
	return found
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

// Broken reports whether a workload's failures are its own: the run says so, or it runs into
// the limits on time or output under every arm.
func Broken(w *results.Workload) bool {
	withinLimits := func(c results.Cell) bool { return c.Status != results.Timeout && c.Status != results.Flood }
	return w.Broken != "" || len(w.Cells) > 0 && !slices.ContainsFunc(w.Cells, withinLimits)
}
