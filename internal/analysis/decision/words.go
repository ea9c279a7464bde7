package decision

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ehlab/internal/analysis/summary"
)

// Words is a verdict as plain sentences.
type Words struct {
	Headline string   `json:"headline"`
	Gate     []string `json:"gate"`     // who is out, and why
	Findings []string `json:"findings"` // one for each criterion
	Holds    string   `json:"holds"`    // how robust the verdict is
	WhatIf   []string `json:"what_if"`  // what would change it
	Cloning  string   `json:"cloning"`
}

func words(s *summary.Summary, v *summary.Variant, verdict *Verdict, c contest, o outcome) Words {
	w := Words{Gate: gate(s, v), Cloning: cloning(v)}
	switch {
	case len(v.Eligible) == 0:
		w.Headline = "No winner: no encoding is correct."
	case len(s.Encodings) == 1:
		w.Headline = fmt.Sprintf("No winner: %s is the only encoding in the run.", v.Baseline)
	case len(v.Eligible) == 1:
		w.Headline = fmt.Sprintf("%s wins: it is the only correct encoding.", verdict.Winner)
	case o.doubt == nothingWeighed:
		w.Headline = "No winner: nothing that has a weight was measured under all encodings."
	default:
		w.Headline = headline(c, o) + losers(verdict, c, o.order[0])
		w.Holds = holds(verdict)
		w.WhatIf = whatIf(verdict, c, o)
		for _, criterion := range verdict.Criteria {
			w.Findings = append(w.Findings, finding(criterion, v))
		}
	}
	return w
}

func gate(s *summary.Summary, v *summary.Variant) []string {
	var lines []string
	for _, encoding := range s.Encodings {
		own := slices.DeleteFunc(slices.Clone(v.Failures), func(f summary.Failure) bool { return f.Encoding != encoding })
		if len(own) == 0 {
			continue
		}
		line := fmt.Sprintf("%s fails %s", encoding, unsoundness(v))
		first := max(0, slices.IndexFunc(own, func(f summary.Failure) bool { return !f.Expected }))
		if !own[first].Expected {
			line = encoding + " is disqualified"
		}
		line += " (" + own[first].What
		if len(own) > 1 {
			line += fmt.Sprintf(", and %d more", len(own)-1)
		}
		lines = append(lines, line+").")
	}
	return lines
}

// unsoundness says how a variant invites wrong code.
func unsoundness(v *summary.Variant) string {
	var ways []string
	if len(v.Without) > 0 {
		ways = append(ways, "without "+list(v.Without))
	}
	if len(v.With) > 0 {
		ways = append(ways, "with "+list(v.With))
	}
	return list(ways)
}

func headline(c contest, o outcome) string {
	leader, lead := o.order[0], percent(o.lead(o.rival).Value-1)
	switch {
	case o.doubt == leadTooSmall && o.lead(o.rival).Value < 1+1e-9:
		return fmt.Sprintf("No winner: %s and %s have the same score.", leader, o.rival)
	case o.doubt == leadTooSmall:
		return fmt.Sprintf("No winner: %s and %s are %s apart in score, and it takes %s to matter.", leader, o.rival, lead, percent(minLead))
	case o.doubt == leadWithinNoise:
		return fmt.Sprintf("No winner: %s leads %s by %s in score, which is within the noise.", leader, o.rival, lead)
	case o.doubt == leadRestsOnChoice:
		return fmt.Sprintf("No winner: %s leads %s by %s in score, but trails it in %s of resamples of %s.",
			leader, o.rival, lead, share(o.reversed(pair{leader, o.rival})), c.whatIsResampled())
	case o.isDominated(o.rival):
		return leader + " wins: every other design is dominated."
	}
	return fmt.Sprintf("%s wins, %s ahead of %s in score, mostly through %s.", leader, lead, o.rival, c.mainGain(leader, o.rival))
}

func (c contest) mainGain(leader, rival string) string {
	gains := c.gains(leader, rival)
	return c.criteria[slices.Index(gains, slices.Max(gains))].Title
}

// losers says what is settled even though nobody wins.
func losers(verdict *Verdict, c contest, leader string) string {
	var behind []string
	for _, s := range verdict.Ranking {
		switch {
		case !s.Behind:
		case verdict.outcome.isDominated(s.Encoding):
			behind = append(behind, s.Encoding+" (dominated)")
		default:
			behind = append(behind, fmt.Sprintf("%s (mostly by %s)", s.Encoding, c.mainGain(leader, s.Encoding)))
		}
	}
	if verdict.Winner != "" || len(behind) == 0 {
		return ""
	}
	return " Ruled out: " + list(behind) + "."
}

// gains is each criterion's weighted part in the lead of one encoding over another.
func (c contest) gains(leader, rival string) []float64 {
	gains := make([]float64, len(c.criteria))
	for i, criterion := range c.criteria {
		gains[i] = c.weights[i] * (criterion.costs[rival].Log() - criterion.costs[leader].Log())
	}
	return gains
}

func finding(c Criterion, v *summary.Variant) string {
	title := strings.ToUpper(c.Title[:1]) + c.Title[1:]
	if c.Basis == "" {
		return title + ": not measured, so it has no weight."
	}
	if c.Key == BlindPasses {
		var counts []string
		for _, encoding := range v.Eligible {
			tally := c.tallies[encoding]
			counts = append(counts, fmt.Sprintf("%s %d and %d", encoding, len(tally.Silent), len(tally.Loud)))
		}
		return fmt.Sprintf("%s, silent and loud of %s: %s.", title, c.Basis, strings.Join(counts, ", "))
	}
	if c.Key == SpecialCases {
		var counts []string
		for _, encoding := range v.Eligible {
			counts = append(counts, fmt.Sprintf("%s %.0f", encoding, c.Figures[encoding].Value))
		}
		return fmt.Sprintf("%s: %s.", title, strings.Join(counts, ", "))
	}
	var parts []string
	for _, encoding := range v.Eligible[1:] {
		parts = append(parts, encoding+" "+compared(c.Figures[encoding]))
	}
	return fmt.Sprintf("%s on %s, against %s: %s.", title, c.Basis, v.Baseline, strings.Join(parts, "; "))
}

func compared(f *summary.Figure) string {
	better, worse := "smaller", "larger"
	if f.IsTimed() {
		better, worse = "quicker", "slower"
	}
	switch f.Finding {
	case summary.Better:
		return fmt.Sprintf("is %s %s", percent(1-f.Ratio.Value), better)
	case summary.Worse:
		return fmt.Sprintf("is %s %s", percent(f.Ratio.Value-1), worse)
	case summary.Unclear:
		return fmt.Sprintf("shows no difference (%+.1f%% to %+.1f%%)", 100*(f.Lo-1), 100*(f.Hi-1))
	case summary.TooFew:
		return "has too few samples to tell"
	}
	return "is identical"
}

func holds(verdict *Verdict) string {
	top := verdict.Ranking[0]
	return fmt.Sprintf("%s leads by %s or more in %s of resamples, and in %s when each weight also varies up to %dx either way.",
		top.Encoding, percent(minLead), share(top.Resampled), share(top.Reweighted), weightRange)
}

func whatIf(verdict *Verdict, c contest, o outcome) []string {
	var lines []string
	for _, change := range verdict.Changes {
		then, way := "there is no winner", "raised"
		if change.Winner != "" {
			then = change.Winner + " wins"
		} else {
			then += ", and the choice is " + anyOf(change.Recommended)
		}
		if change.To < change.From {
			way = "lowered"
		}
		lines = append(lines, fmt.Sprintf("With the weight of %s %s from %.4g to %.4g, %s.", change.Criterion, way, change.From, change.To, then))
	}
	if len(lines) == 0 {
		effect := "changes the winner"
		if o.winner == "" {
			effect = "makes a winner or changes the choice"
		}
		lines = append(lines, "No single weight, from zero to a hundred times the largest, "+effect+".")
	}
	lines = append(lines, comebacks(verdict, c)...)
	if o.doubt == leadWithinNoise {
		lines = append(lines, "More samples, or a quieter machine, could confirm the lead.")
	}
	if i := c.index(summary.RunTime); i >= 0 && c.weights[i] > 0 && o.winner != "" {
		var lead float64
		for _, gain := range c.gains(o.winner, o.rival) {
			lead += gain
		}
		if lead > 0 {
			lines = append(lines, fmt.Sprintf("%s would draw level if its code ran in %s less time.", o.rival, percent(1-math.Exp(-lead/c.weights[i]))))
		}
	}
	return lines
}

// comebacks names each criterion without which a loser would have the best score, though it would not win.
func comebacks(verdict *Verdict, c contest) (lines []string) {
	for i, criterion := range c.criteria {
		weights := slices.Clone(c.weights)
		weights[i] = 0
		o := c.judge(weights)
		if o.doubt != nothingWeighed && o.winner == "" && o.lead(o.rival).Value > 1+1e-9 &&
			slices.ContainsFunc(verdict.Ranking, func(s Standing) bool { return s.Behind && s.Encoding == o.order[0] }) {
			lines = append(lines, fmt.Sprintf("With no weight on %s, %s has the best score, by too little to win.", criterion.Key, o.order[0]))
		}
	}
	return lines
}

func cloning(v *summary.Variant) string {
	if v.FinallysBefore == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d finallys (%s) survive cloning.",
		v.FinallysAfter, v.FinallysBefore, share(float64(v.FinallysAfter)/float64(v.FinallysBefore)))
}

// percent shows two digits of a small share, so that it never reads as zero.
func percent(x float64) string {
	if x < 0.01 {
		decimals := min(6, 1-int(math.Floor(math.Log10(max(100*x, 1e-9)))))
		return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.*f", decimals, 100*x), "0"), ".") + "%"
	}
	return fmt.Sprintf("%.1f%%", 100*x)
}

// share rounds to a whole percent, but never to none or all.
func share(x float64) string {
	if x > 0 && x < 0.01 || x > 0.99 && x < 1 {
		return fmt.Sprintf("%.1f%%", min(max(100*x, 0.1), 99.9))
	}
	return fmt.Sprintf("%.0f%%", 100*x)
}

func list(names []string) string  { return joined(names, "and") }
func anyOf(names []string) string { return joined(names, "or") }

func joined(names []string, conjunction string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return fmt.Sprintf("%s %s %s", strings.Join(names[:last], ", "), conjunction, names[last])
}
