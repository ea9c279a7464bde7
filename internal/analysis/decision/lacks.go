package decision

import (
	"fmt"
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/spec"
)

// fewMembers is the number of workloads under which resampling them says little about others.
const fewMembers = 5

// lacks lists the evidence that a recommendation does without, so that a reader can tell why a
// fuller run might disagree with it.
func lacks(s *summary.Summary, v *summary.Variant, verdict *Verdict) []string {
	if len(v.Eligible) < 2 {
		return nil
	}
	var found []string
	if s.Partial {
		found = append(found, "This run stopped early.")
	}
	if len(s.Unraced) > 0 {
		found = append(found, fmt.Sprintf("This run does not race %s, so a better design may be missing.", anyOf(s.Unraced)))
	}
	found = append(found, lacksOfProbes(s, v, verdict.contest)...)
	found = append(found, lacksOfCode(v)...)
	for _, c := range verdict.Criteria {
		if c.Weight > 0 && c.tooFewSamples() {
			found = append(found, fmt.Sprintf("It has too few samples to weigh %s.", c.Title))
		}
	}
	return found
}

func lacksOfProbes(s *summary.Summary, v *summary.Variant, c contest) []string {
	switch {
	case s.Probes == nil:
		return []string{"This run has no probes, so what a design asks of its passes is not measured."}
	case c.weights[c.index(BlindPasses)] == 0:
		return []string{"This run gives blind_passes no weight, so the probes do not count."}
	case !s.Native:
		return []string{"This run's machine cannot execute the code, so no probe could be found to fail silently."}
	}
	var idle []string
	for _, probe := range s.Probes.Names {
		if slices.ContainsFunc(v.Eligible, func(encoding string) bool { return slices.Contains(s.Probes.Tallies[encoding].Idle, probe) }) {
			idle = append(idle, probe)
		}
	}
	if len(idle) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Under some encodings %s changed no program, which counts as right but proves nothing.", list(idle))}
}

func lacksOfCode(v *summary.Variant) []string {
	var found []string
	size, run := v.Scored[summary.CodeSize], v.Scored[summary.RunTime]
	if size.Name != summary.OnCorpus {
		found = append(found, "This run has no corpus, so code size and compile time "+restOn("rest", size))
	}
	switch {
	case run.Name != summary.OnLibraries:
		found = append(found, "This run times no libraries, so run time "+restOn("rests", run))
	case len(v.Members(string(spec.User), string(spec.User)+", throwing")) > 0:
		found = append(found, "The libraries decide run time; to have your own workloads decide it, run them without the libraries.")
	}
	if 0 < run.Members && run.Members < fewMembers {
		found = append(found, "So few workloads say little about other programs.")
	}
	return found
}

func restOn(verb string, g summary.Group) string {
	if g.Members == 0 {
		return verb + " on nothing."
	}
	return fmt.Sprintf("%s on %s.", verb, countOf(g.Members, g.Name))
}

// power says how much of the timed code differs at all, and how the positive control came out.
func power(s *summary.Summary, v *summary.Variant) string {
	var exposure, control string
	if e := v.Scored[summary.RunTime].Exposure; e != nil && len(v.Eligible) > 1 {
		exposure = fmt.Sprintf("In the workloads that decide run time, %s of the executed instructions lie in functions whose code differs (in %d of %s), and %d finallys ran uncloned.",
			share(e.Share), e.Differing, countOf(e.Workloads, "workloads"), e.UnclonedFinallys)
	}
	if s.Planted != nil && s.Planted.Scored != nil {
		p := s.Planted.Scored
		control = fmt.Sprintf("A planted slowdown of %s went undetected, so a real one of that size could have too.", percent(p.Slowdown))
		if p.Detected {
			control = fmt.Sprintf("A planted slowdown of %s was detected, as %s.", percent(p.Slowdown), percent(p.Figure.Ratio.Value-1))
		}
		if p.Detectable > 0 {
			control += fmt.Sprintf(" It takes a measured difference of about %s to count.", percent(p.Detectable))
		}
		if !p.Detected && !s.SideBySide {
			control += " On a busy machine, side_by_side: true detects much smaller ones."
		}
	}
	return paragraph(exposure, control)
}
