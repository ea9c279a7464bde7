package decision

import (
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
)

// This file asks whether the recommendation would stand in other resamples, without one of the
// probes, without the corpus, and under the other variants.

// confidence says how often the best score falls to the recommended set, and to its leader.
func (c contest) confidence(o outcome) string {
	resamples := "resamples of " + c.whatIsResampled()
	leader := share(o.shareBest(o.order[:1]))
	sentence := fmt.Sprintf("A recommended design has the best score in %s of %s; %s has it in %s.", share(o.shareBest(o.remaining)), resamples, o.order[0], leader)
	if len(o.remaining) == 1 || len(o.remaining) == len(o.order) {
		sentence = fmt.Sprintf("In %s of %s, no design scores better than %s.", leader, resamples, o.order[0])
	}
	lost := 1 - o.shareBest(o.frontier())
	if lost > maxReversed {
		sentence += fmt.Sprintf(" A dominated design comes first in %s, by no advantage that the run could show.", share(lost))
	}
	return sentence
}

// shareBest is the share of resamples in which no other encoding scores better than all of these.
func (o outcome) shareBest(encodings []string) float64 {
	const roundoff = 1e-12
	best := func(among []string, d int) float64 {
		least := o.resampled[among[0]].Draw(d)
		for _, encoding := range among[1:] {
			least = min(least, o.resampled[encoding].Draw(d))
		}
		return least
	}
	held := 0
	for d := range stats.Draws {
		if best(encodings, d) <= best(o.order, d)+roundoff {
			held++
		}
	}
	return float64(held) / stats.Draws
}

// omissions judges the contest again without each probe in turn.
func omissions(s *summary.Summary, v *summary.Variant, verdict *Verdict) []Omission {
	var found []Omission
	for _, probe := range s.Probes.Names {
		criteria := slices.Clone(verdict.contest.criteria)
		blind := &criteria[verdict.contest.index(BlindPasses)]
		*blind = blindPasses(s.Probes.Without(probe), v.Baseline, blind.Weight)
		c := newContest(v.Eligible, criteria)
		set := c.judge(c.weights).remaining
		if !sameSet(set, verdict.Recommended) {
			found = append(found, Omission{probe, set})
		}
	}
	return found
}

// wholePrograms judges the contest again on the workloads alone. A corpus holds only methods with
// handlers, and so magnifies what an encoding costs.
func wholePrograms(s *summary.Summary, v *summary.Variant, verdict *Verdict) string {
	if v.Corpus == nil {
		return ""
	}
	whole := v.WithoutCorpus()
	criteria := slices.Clone(verdict.contest.criteria)
	frontier := verdict.outcome.frontier()
	var basis string
	var changes []string
	for i, onCorpus := range criteria {
		if v.Scored[onCorpus.Key].Name != summary.OnCorpus {
			continue
		}
		criteria[i] = measured(s, whole, onCorpus.Key, onCorpus.Weight)
		basis = criteria[i].Basis
		if basis == "" {
			return ""
		}
		for _, rival := range frontier[1:] {
			p := pair{rival, frontier[0]}
			if verdict.contest.gaps[p][i].shown {
				changes = append(changes, fmt.Sprintf("%s's %s is %s, not %s", rival, onCorpus.Title, criteria[i].change(p), onCorpus.change(p)))
			}
		}
	}
	if basis == "" {
		return ""
	}
	c := newContest(v.Eligible, criteria)
	changes = append(changes, otherChoice(verdict.Recommended, c.judge(c.weights).remaining))
	return fmt.Sprintf("Size and compile time are those of methods with handlers. On whole programs (%s) %s.", basis, strings.Join(changes, ", and "))
}

func (c Criterion) change(p pair) string {
	return fmt.Sprintf("%+.1f%%", 100*(c.ratio(p)-1))
}

// otherChoice says how one recommended set differs from another. Both start with their leader.
func otherChoice(from, to []string) string {
	switch {
	case !sameSet(from, to):
		return "the choice is " + anyOf(to)
	case from[0] != to[0]:
		return to[0] + " has the best score of these"
	}
	return "the choice is the same"
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// leaveOneOut names together the probes whose omission gives the same set.
func leaveOneOut(omissions []Omission, probes int) string {
	if len(omissions) == 0 {
		return fmt.Sprintf("Leaving out any one of the %s does not change the recommendation.", countOf(probes, "probes"))
	}
	var clauses []string
	for rest := slices.Clone(omissions); len(rest) > 0; {
		set := rest[0].Encodings
		var names []string
		for _, o := range rest {
			if sameSet(o.Encodings, set) {
				names = append(names, o.Probe)
			}
		}
		rest = slices.DeleteFunc(rest, func(o Omission) bool { return sameSet(o.Encodings, set) })
		clauses = append(clauses, fmt.Sprintf("without %s it is %s", anyOf(names), anyOf(set)))
	}
	return fmt.Sprintf("Leaving out one probe changes the recommendation in %d of %s: %s.", len(omissions), countOf(probes, "cases"), strings.Join(clauses, "; "))
}

// dissent names the other sound variants under which the choice differs from that of lead.
func dissent(s *summary.Summary, verdicts []Verdict, lead int) string {
	var others int
	var clauses []string
	for i, verdict := range verdicts {
		if i == lead || s.Variants[i].Unsound() || len(verdict.Recommended) == 0 {
			continue
		}
		others++
		if !sameSet(verdict.Recommended, verdicts[lead].Recommended) {
			clauses = append(clauses, fmt.Sprintf("under %s it is %s", verdict.Variant, anyOf(verdict.Recommended)))
		}
	}
	switch {
	case others == 0:
		return ""
	case len(clauses) == 0:
		return "The choice does not depend on the variant."
	}
	return fmt.Sprintf("That is the choice under the variant %s; %s.", verdicts[lead].Variant, strings.Join(clauses, "; "))
}

// agreement compares another variant's verdict with the recommended set, and says what that
// variant does to the set's leader.
func agreement(s *summary.Summary, verdict *Verdict, set []string) string {
	sentence := fmt.Sprintf("Under %s the choice is %s", verdict.Variant, anyOf(verdict.Recommended))
	switch {
	case len(verdict.Recommended) == 0:
		return fmt.Sprintf("Under %s no encoding is correct.", verdict.Variant)
	case sameSet(verdict.Recommended, set):
		sentence = fmt.Sprintf("Under %s the choice is the same", verdict.Variant)
	}
	var changes []string
	for _, effect := range s.Effects {
		f := effect.Figures[set[0]]
		if effect.Variant == verdict.Variant && f != nil && f.Differs() {
			changes = append(changes, fmt.Sprintf("%s %+.1f%%", effect.Metric.Metric().Title, 100*(f.Ratio.Value-1)))
		}
	}
	if len(changes) > 0 {
		sentence += fmt.Sprintf("; against %s, %s has %s", s.Variants[0].Name, set[0], list(changes))
	}
	return sentence + "."
}
