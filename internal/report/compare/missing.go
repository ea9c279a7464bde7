package compare

import (
	"fmt"
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// missing lists what the earlier run measured and the later one did not. Each loss is named
// once, at the widest level: a missing encoding does not also make each of its cells missing.
func missing(before, after *results.Results) []string {
	var found []string
	for _, encoding := range before.Config.Encodings {
		if !slices.Contains(after.Config.Encodings, encoding) {
			found = append(found, fmt.Sprintf("the encoding %s is missing", encoding))
		}
	}
	for _, v := range before.Config.Variants {
		if !hasVariant(after, v.Name) {
			found = append(found, fmt.Sprintf("the variant %s is missing", v.Name))
		}
	}
	for i := range before.Workloads {
		found = append(found, missingOfWorkload(&before.Workloads[i], after)...)
	}
	return append(found, missingOfCorpus(before.Corpus, after)...)
}

func hasVariant(r *results.Results, name string) bool {
	return slices.ContainsFunc(r.Config.Variants, func(v spec.Variant) bool { return v.Name == name })
}

func hasArm(r *results.Results, arm spec.Arm) bool {
	return slices.Contains(r.Config.Encodings, arm.Encoding) && hasVariant(r, arm.Variant)
}

// missingOfWorkload leaves out a cell that fails now, which is reported as a failure.
func missingOfWorkload(then *results.Workload, after *results.Results) []string {
	now := find(after, then.Name)
	if now == nil {
		return []string{fmt.Sprintf("the workload %s is missing", then.Name)}
	}
	var found []string
	for _, earlier := range then.Cells {
		if earlier.Status.Failed() || !hasArm(after, earlier.Arm) {
			continue
		}
		subject := then.Name + " under " + armName(earlier.Arm)
		later := now.Cell(earlier.Arm)
		if later == nil {
			found = append(found, subject+" is missing")
			continue
		}
		lost := slices.IndexFunc(metrics, func(key summary.Key) bool { return key.Metric().In(&earlier) && !key.Metric().In(later) })
		if lost >= 0 && !later.Status.Failed() {
			found = append(found, subject+" has no "+metrics[lost].Metric().Title)
		}
	}
	return found
}

// missingOfCorpus counts the methods that some arm of both runs compiled only in the earlier one.
func missingOfCorpus(before *results.Corpus, after *results.Results) []string {
	switch {
	case before == nil:
		return nil
	case after.Corpus == nil:
		return []string{"the corpus is missing"}
	}
	lost := map[[2]string]bool{}
	for _, arm := range before.Arms {
		if !hasArm(after, arm.Arm) {
			continue
		}
		then, _ := corpusSizes(before, arm.Arm)
		now, _ := corpusSizes(after.Corpus, arm.Arm)
		for method := range then {
			if _, kept := now[method]; !kept {
				lost[method] = true
			}
		}
	}
	if len(lost) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d of the corpus's %d methods are missing", len(lost), len(before.Methods))}
}
