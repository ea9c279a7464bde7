package decision

import (
	"fmt"
	"slices"
)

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
