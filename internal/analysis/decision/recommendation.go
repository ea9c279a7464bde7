package decision

import (
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/analysis/summary"
)

// majority is the share of resamples under which a single choice is given as provisional.
const majority = 0.5

// Recommendation is the one answer of a whole run. A sentence that does not apply is empty.
type Recommendation struct {
	// Variant is the one that it rests on: the first that does not invite wrong code.
	Variant string `json:"variant"`
	// Encodings is the recommended set, best score first. It is empty only if none is correct.
	Encodings []string `json:"encodings"`
	Designs   []Design `json:"designs"`

	Headline string `json:"headline"`
	Reason   string `json:"reason"`
	// Gist is the reason for a reader in a hurry. Text leaves it out.
	Gist   string `json:"gist"`
	Unless string `json:"unless"` // the trade nearest to overturning the leader
	Holds  string `json:"holds"`  // how it fares in the resamples and under the other variants
	// Omissions lists the probes without which the set is another. LeaveOneOut says so.
	Omissions   []Omission `json:"omissions"`
	LeaveOneOut string     `json:"leave_one_out"`
	// WholePrograms says how the costs and the choice change when the corpus is left out.
	WholePrograms string `json:"whole_programs"`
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
	sentences := append([]string{r.Headline, r.Reason, r.Unless, r.Holds, r.LeaveOneOut, r.WholePrograms, r.Power}, r.Lacks...)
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
	r.Gist = verdict.contest.gist(verdict.outcome)
	r.Reason = paragraph(reason(verdict), dominated(verdict.Designs))
	r.Unless = unless(verdict.Designs)
	r.Holds = paragraph(verdict.contest.confidence(verdict.outcome), dissent(s, verdicts, lead))
	r.WholePrograms = wholePrograms(s, s.Variants[lead], verdict)
	if blind := verdict.contest.index(BlindPasses); blind >= 0 && verdict.contest.weights[blind] > 0 {
		r.Omissions = omissions(s, s.Variants[lead], verdict)
		r.LeaveOneOut = leaveOneOut(r.Omissions, len(s.Probes.Names))
	}
	return r
}

func advice(s *summary.Summary, verdict *Verdict) string {
	set := verdict.Recommended
	if len(verdict.contest.separating(set)) == 0 {
		// The order of their scores is noise, and must not read as a preference.
		set = slices.DeleteFunc(slices.Clone(s.Encodings), func(encoding string) bool { return !slices.Contains(verdict.Recommended, encoding) })
	}
	switch {
	case len(set) == 0:
		return "Adopt none of these: no encoding is correct."
	case len(s.Encodings) == 1:
		return fmt.Sprintf("Nothing to choose: %s is the only encoding in the run.", set[0])
	case len(verdict.Designs) == 1:
		return fmt.Sprintf("Adopt %s: it is the only correct encoding.", set[0])
	case verdict.outcome.doubt == nothingWeighed:
		return fmt.Sprintf("Adopt %s: it is a tie, for nothing that has a weight was measured.", anyOf(set))
	case len(set) == 1 && verdict.outcome.shareBest(set) < majority:
		return fmt.Sprintf("Adopt %s, for now: the differences that the run shows are in its favour, but most resamples favour another design.", set[0])
	case len(set) == 1:
		return fmt.Sprintf("Adopt %s.", set[0])
	}
	if len(verdict.contest.separating(set)) > 0 {
		return fmt.Sprintf("Adopt %s: no lead is firm enough to break the tie.", anyOf(set))
	}
	return fmt.Sprintf("Adopt %s: it is a tie, for the data do not separate them.", anyOf(set))
}

// reason argues a single choice against the runner-up, and says what the choice within a set turns on.
func reason(verdict *Verdict) string {
	c, set := verdict.contest, verdict.Recommended
	if len(set) == 1 {
		return singleReason(c, verdict.outcome)
	}
	titles := c.separating(set)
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

// separating lists the titles of the weighted criteria that separate any two of some encodings.
func (c contest) separating(encodings []string) []string {
	var titles []string
	for i, criterion := range c.criteria {
		if c.weights[i] > 0 && c.separates(i, encodings) {
			titles = append(titles, criterion.Title)
		}
	}
	return titles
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
	return fmt.Sprintf("Dominated, by a design that is better in one weighted criterion and shown worse in none: %s.", list(names))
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
