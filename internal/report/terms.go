package report

import (
	_ "embed"
	"slices"
	"strings"

	"ehlab/internal/report/page"
)

// terms are all the words that link to their meanings: the glossary's, and the run's own names.
func (r *Report) terms() []page.Term {
	var encodings []page.Term
	for i, name := range r.summary.Encodings {
		encodings = append(encodings, nameTerm(encodingID(i), name, r.describe(name)))
	}
	return slices.Concat(glossary(), r.hazardTerms(), r.probeTerms(), r.variantTerms(), encodings)
}

// nameTerm defines a name that a user may have chosen. One as short as "a" or "new" is likely to be
// a word too, so it is linked only where it fills a cell.
func nameTerm(id, name, meaning string) page.Term {
	term := page.Term{ID: id, Name: name, Meaning: meaning}
	if len(name) > len("new") {
		term.Forms = []string{name}
	}
	return term
}

// glossaryText has a paragraph for each term: its ID, its name and its other forms, parted by commas, and then its meaning.
//
//go:embed glossary.txt
var glossaryText string

func glossary() page.Definitions {
	var terms page.Definitions
	for entry := range strings.SplitSeq(glossaryText, "\n\n") {
		head, meaning, _ := strings.Cut(entry, "\n")
		names := strings.Split(head, ", ")
		meaning = strings.Join(strings.Fields(meaning), " ")
		terms = append(terms, page.Term{ID: "term-" + names[0], Name: names[1], Meaning: meaning, Forms: names[1:]})
	}
	return terms
}
