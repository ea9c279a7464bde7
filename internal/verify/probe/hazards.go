package probe

import (
	"context"
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/internal/results"
	"ehlab/pipeline/pass"
)

// StudySafeguards gives the hazard matrix's rows for the safeguards that o's passes declare.
func StudySafeguards(ctx context.Context, o Options) ([]results.Hazard, error) {
	o.Passes = lists.Filter(o.Passes, func(p pass.Pass) bool { return len(p.Safeguards) != 0 })
	if len(o.Passes) == 0 {
		return nil, nil
	}
	matrix, err := Run(ctx, o)
	if err != nil {
		return nil, err
	}
	return Hazards(matrix, o.Passes), nil
}

// Hazards restates what the matrix found with the passes' own safeguards off. A safeguard is not
// needed where no pass does worse without it.
func Hazards(matrix *results.Probes, passes []pass.Pass) []results.Hazard {
	rules := map[string]string{}
	for _, p := range passes {
		for _, s := range p.Safeguards {
			rules[string(s.Name)] = s.Rule
		}
	}
	var hazards []results.Hazard
	for _, c := range matrix.Cells {
		for _, off := range c.Without {
			at := slices.IndexFunc(hazards, func(h results.Hazard) bool { return h.Safeguard == off.Safeguard && h.Encoding == c.Encoding })
			if at < 0 {
				at = len(hazards)
				hazards = append(hazards, results.Hazard{
					Safeguard: off.Safeguard, Rule: rules[off.Safeguard], Encoding: c.Encoding, Outcome: results.NotNeeded,
				})
			}
			if h := &hazards[at]; worse(off.Outcome, c.Outcome) && h.Outcome != results.WrongOutput {
				h.Outcome, h.Witness = hazardOutcomes[off.Outcome], off.Witness
			}
		}
	}
	return hazards
}

var hazardOutcomes = map[results.ProbeOutcome]results.Outcome{
	results.ProbeLoud:   results.CheckerViolation,
	results.ProbeSilent: results.WrongOutput,
}
