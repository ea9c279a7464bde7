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
	// Expected marks a failure under a variant that switches safeguards off or adds passes.
	Expected bool `json:"expected"`
}

// failures lists what keeps an arm from winning: any fault under its own variant, and a miscompile
// under any other that is sound. To run into a limit under another variant is no miscompile.
func failures(r *results.Results, arm spec.Arm) []Failure {
	var found []Failure
	for _, variant := range r.Config.Variants {
		own := variant.Name == arm.Variant
		if variant.Unsound() && !own {
			continue
		}
		for _, what := range faults(r, spec.Arm{Encoding: arm.Encoding, Variant: variant.Name}, own) {
			if !own {
				what += " under " + variant.Name
			}
			found = append(found, Failure{arm.Encoding, what, variant.Unsound()})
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

func faults(r *results.Results, arm spec.Arm, limitsCount bool) []string {
	var found []string
	for i := range r.Workloads {
		w := &r.Workloads[i]
		c := w.Cell(arm)
		if c == nil || !c.Status.Failed() || Broken(w) {
			continue
		}
		if !overLimit(c.Status) || limitsCount && !overLimitUnder(w, arm.Variant) {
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
// a limit under every arm.
func Broken(w *results.Workload) bool {
	withinLimits := func(c results.Cell) bool { return !overLimit(c.Status) }
	return w.Broken != "" || len(w.Cells) > 0 && !slices.ContainsFunc(w.Cells, withinLimits)
}

// overLimitUnder reports whether a workload runs into a limit under every encoding of a variant,
// which then asks too much of it.
func overLimitUnder(w *results.Workload, variant string) bool {
	over := false
	for _, c := range w.Cells {
		if c.Variant == variant {
			if !overLimit(c.Status) {
				return false
			}
			over = true
		}
	}
	return over
}

func overLimit(s results.Status) bool {
	return s == results.Timeout || s == results.Flood || s == results.Memory
}
