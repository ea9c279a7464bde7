package decision

import (
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
)

// Recommendation is the one answer of a whole run. A sentence that does not apply is empty.
type Recommendation struct {
	// Variant is the one that it rests on: the first that does not invite wrong code.
	Variant string `json:"variant"`
	// Encodings is the recommended set, best score first. It is empty only if none is correct.
	Encodings []string `json:"encodings"`
	Designs   []Design `json:"designs"`

	Headline string `json:"headline"`
	Reason   string `json:"reason"`
	Unless   string `json:"unless"` // the trade nearest to overturning the leader
	Holds    string `json:"holds"`  // how it fares in the resamples
	// Omissions lists the probes without which the set is another. LeaveOneOut says so.
	Omissions   []Omission `json:"omissions"`
	LeaveOneOut string     `json:"leave_one_out"`
	// Power says what the timings behind the run time criterion could have shown.
	Power string `json:"power"`
	// Variants says of each other variant whether it agrees, and what it changes.
	Variants []string `json:"variants"`
	// Lacks says what evidence a fuller run would have.
	Lacks []string `json:"lacks"`
}

// Omission is what would be recommended if one probe had not been run.
type Omission struct {
	Probe     string   `json:"probe"`
	Encodings []string `json:"encodings"`
}

// Text is the recommendation as one paragraph.
func (r Recommendation) Text() string {
	sentences := append([]string{r.Headline, r.Reason, r.Unless, r.Holds, r.LeaveOneOut, r.Power}, r.Lacks...)
	return paragraph(sentences...)
}

func paragraph(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// Recommend draws one recommendation from what Decide returned for the summary.
func Recommend(s *summary.Summary, verdicts []Verdict) Recommendation {
	lead := max(0, slices.IndexFunc(s.Variants, func(v *summary.Variant) bool { return !v.Unsound() && len(v.Eligible) > 0 }))
	verdict := &verdicts[lead]
	r := Recommendation{
		Variant: verdict.Variant, Encodings: verdict.Recommended, Designs: verdict.Designs,
		Headline: advice(s, verdict), Power: power(s, s.Variants[lead]), Lacks: lacks(s, s.Variants[lead], verdict),
	}
	for i := range verdicts {
		if i != lead && len(r.Encodings) > 0 {
			r.Variants = append(r.Variants, agreement(s, &verdicts[i], r.Encodings))
		}
	}
	if verdict.outcome.doubt == nothingWeighed {
		return r
	}
	r.Reason = paragraph(reason(verdict), dominated(verdict.Designs))
	r.Unless = unless(verdict.Designs)
	r.Holds = verdict.contest.confidence(verdict.outcome)
	if blind := verdict.contest.index(BlindPasses); blind >= 0 && verdict.contest.weights[blind] > 0 {
		r.Omissions = omissions(s, s.Variants[lead], verdict)
		r.LeaveOneOut = leaveOneOut(r.Omissions, len(s.Probes.Names))
	}
	return r
}

func advice(s *summary.Summary, verdict *Verdict) string {
	set := verdict.Recommended
	switch {
	case len(set) == 0:
		return "Adopt none of these: no encoding is correct."
	case len(s.Encodings) == 1:
		return fmt.Sprintf("Nothing to choose: %s is the only encoding in the run.", set[0])
	case len(verdict.Designs) == 1:
		return fmt.Sprintf("Adopt %s: it is the only correct encoding.", set[0])
	case verdict.outcome.doubt == nothingWeighed:
		return fmt.Sprintf("Adopt %s: it is a tie, for nothing that has a weight was measured.", anyOf(set))
	case len(set) == 1:
		return fmt.Sprintf("Adopt %s.", set[0])
	}
	return fmt.Sprintf("Adopt %s: it is a tie, for the data do not separate them.", anyOf(set))
}

// reason argues a single choice against the runner-up, and says what the choice within a set turns on.
func reason(verdict *Verdict) string {
	c, set := verdict.contest, verdict.Recommended
	if len(set) == 1 {
		return singleReason(c, verdict.outcome)
	}
	var titles []string
	for i, criterion := range c.criteria {
		if c.weights[i] > 0 && c.separates(i, set) {
			titles = append(titles, criterion.Title)
		}
	}
	if len(titles) == 0 {
		return "No weighted criterion shows a difference between them, so the choice turns on which is simplest to build in your compiler."
	}
	return fmt.Sprintf("The choice among them turns on %s; of them, %s has the best score.", list(titles), set[0])
}

// singleReason argues the winner against the best design over which it shows a gain.
func singleReason(c contest, o outcome) string {
	for _, rival := range append([]string{o.rival}, o.order[1:]...) {
		if saves, _ := c.differences(pair{o.winner, rival}); saves != "" {
			return c.trade(pair{o.winner, rival})
		}
		if !o.isDominated(rival) {
			return fmt.Sprintf("Small differences add up to a lead of %s in score over %s.", percent(o.lead(rival).Value-1), rival)
		}
	}
	return ""
}

// separates reports whether a criterion shows a difference between any two of some encodings.
func (c contest) separates(criterion int, encodings []string) bool {
	for i, a := range encodings {
		if slices.ContainsFunc(encodings[:i], func(b string) bool { return c.gaps[pair{a, b}][criterion].shown }) {
			return true
		}
	}
	return false
}

func dominated(designs []Design) string {
	var names []string
	for _, d := range designs {
		if len(d.DominatedBy) > 0 {
			names = append(names, d.Encoding)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("Dominated, by a design that is better in something and worse in nothing: %s.", list(names))
}

// unless words the flip that takes the smallest change of mind.
func unless(designs []Design) string {
	var nearest *Design
	for i, d := range designs {
		if d.Flip != nil && (nearest == nil || d.Flip.Factor < nearest.Flip.Factor) {
			nearest = &designs[i]
		}
	}
	if nearest == nil {
		return ""
	}
	verb := "matters"
	if flip := nearest.Flip; strings.Contains(flip.Saves, " and ") || strings.Contains(flip.Saves, "passes") || strings.Contains(flip.Saves, "cases") {
		verb = "matter"
	}
	return fmt.Sprintf("Prefer %s to %s unless %s %s more to you than %s. %s",
		designs[0].Encoding, nearest.Encoding, nearest.Flip.Saves, verb, nearest.Flip.Costs, nearest.Price)
}

// confidence says how often the best score falls to the recommended set, and to its leader.
func (c contest) confidence(o outcome) string {
	resamples := "resamples of " + c.whatIsResampled()
	leader := share(o.shareBest(o.order[:1]))
	sentence := fmt.Sprintf("One of these has the best score in %s of %s; %s has it in %s.", share(o.shareBest(o.remaining)), resamples, o.order[0], leader)
	if len(o.remaining) == 1 || len(o.remaining) == len(o.order) {
		sentence = fmt.Sprintf("In %s of %s, no design scores better than %s.", leader, resamples, o.order[0])
	}
	lost := 1 - o.shareBest(slices.DeleteFunc(slices.Clone(o.order), o.isDominated))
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
		c := newContest(v.Eligible, criteria, s.Rule)
		set := c.judge(c.weights).remaining
		if !sameSet(set, verdict.Recommended) {
			found = append(found, Omission{probe, set})
		}
	}
	return found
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
