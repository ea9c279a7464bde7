package decision

import (
	"fmt"
	"slices"
)

// This file words the recommendation for a first screen: the reason in brief, and when to take each design.

// gist gives the reason for the leader in the fewest words: what does not matter, whom it beats in
// what, and what still goes wrong under it.
func (c contest) gist(o outcome) string {
	sentences := []string{c.whatIsAlike()}
	sentences = append(sentences, c.whoIsBeaten(o)...)
	if blind := c.index(BlindPasses); blind >= 0 {
		criterion := c.criteria[blind]
		tally := criterion.tallies[o.order[0]]
		if len(tally.Silent)+len(tally.Loud) > 0 {
			sentences = append(sentences, fmt.Sprintf("Even under %s, of the %s %d fail silently and %d loudly.", o.order[0], criterion.Basis, len(tally.Silent), len(tally.Loud)))
		}
	}
	return paragraph(sentences...)
}

func (c contest) whatIsAlike() string {
	var alike []string
	for i, criterion := range c.criteria {
		if c.weights[i] > 0 && !criterion.tooFewSamples() && !c.separates(i, c.encodings) {
			alike = append(alike, criterion.Title)
		}
	}
	if len(alike) == 0 {
		return ""
	}
	return fmt.Sprintf("The designs show no difference that matters in %s.", anyOf(alike))
}

// whoIsBeaten has a sentence for the designs that one design dominates in the same criteria.
func (c contest) whoIsBeaten(o outcome) []string {
	type defeat struct{ by, in string }
	var defeats []defeat
	losers := map[defeat][]string{}
	for _, loser := range o.order {
		if !o.isDominated(loser) {
			continue
		}
		winner := o.dominators[loser][0]
		var titles []string
		for i, g := range c.gaps[pair{winner, loser}] {
			if c.weights[i] > 0 && g.better() {
				titles = append(titles, c.criteria[i].Title)
			}
		}
		d := defeat{winner, list(titles)}
		if !slices.Contains(defeats, d) {
			defeats = append(defeats, d)
		}
		losers[d] = append(losers[d], loser)
	}
	var sentences []string
	for _, d := range defeats {
		sentences = append(sentences, fmt.Sprintf("%s beats %s in %s, at no cost.", d.by, list(losers[d]), d.in))
	}
	return sentences
}

// adviceOn says when to take a design that is not dominated.
func (c contest) adviceOn(encoding string, o outcome) string {
	leader := o.order[0]
	if encoding == leader {
		advice := fmt.Sprintf("Take %s%s.", leader, c.strengths(leader, o.frontier()))
		if len(c.separating(o.remaining)) > 0 {
			advice += " Of these it has the best score."
		}
		return advice
	}
	saves, costs := c.differences(pair{encoding, leader})
	switch {
	case !slices.Contains(o.remaining, encoding):
		return fmt.Sprintf("Take %s instead if being rid of %s is worth %s to you.", encoding, saves, costs)
	case saves == "" && costs == "":
		return fmt.Sprintf("Take %s if it is simpler to build in your compiler: it shows no difference from %s that matters.", encoding, leader)
	case costs == "":
		return fmt.Sprintf("Take %s to save %s, a gain over %s that is not certain.", encoding, saves, leader)
	case saves == "":
		return fmt.Sprintf("Take %s only if it is simpler to build: it costs %s over %s, though not certainly.", encoding, costs, leader)
	}
	return fmt.Sprintf("Take %s if being rid of %s is worth %s to you.", encoding, saves, costs)
}

// strengths words the criteria in which a design beats another of a set, and is beaten by none.
func (c contest) strengths(encoding string, set []string) string {
	var found []string
	for i, criterion := range c.criteria {
		var beats, beaten bool
		for _, other := range set {
			if other != encoding {
				beats = beats || c.gaps[pair{encoding, other}][i].better()
				beaten = beaten || c.gaps[pair{encoding, other}][i].worse()
			}
		}
		if c.weights[i] > 0 && beats && !beaten {
			found = append(found, criterion.virtue())
		}
	}
	if len(found) == 0 {
		return " as a compromise"
	}
	return " for " + list(found)
}

func (c Criterion) virtue() string {
	switch c.Key {
	case BlindPasses:
		return "few passes that go wrong"
	case SpecialCases:
		return "few special cases"
	}
	return "low " + c.Title
}

// judgement gives the price that the weights assume, beside the one that would change the choice.
func (f *Flip) judgement() string {
	if f == nil || f.Silent == nil {
		return ""
	}
	return fmt.Sprintf("This run's weights count one silent pass as %s of %s; it would take the lead if that were %s.", percent(f.Silent.Now), f.Silent.In.Metric().Title, percent(f.Silent.Level))
}
