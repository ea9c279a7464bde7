package page

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Term is a word that the page defines.
type Term struct {
	ID      string // of the place that defines it
	Name    string
	Meaning string
	// Forms are the ways in which running text spells it. A cell that holds just Name links to it too.
	Forms []string
}

// A span is a piece of text, and the term that it is, if any.
type span struct {
	Text string
	Term *Term
}

// A linker finds terms in text.
type linker struct {
	byForm, byName map[string]*Term
	forms          *regexp.Regexp
}

func newLinker(terms []Term) linker {
	l := linker{byForm: map[string]*Term{}, byName: map[string]*Term{}}
	var forms []string
	for i, term := range terms {
		l.byName[term.Name] = &terms[i]
		for _, form := range term.Forms {
			l.byForm[strings.ToLower(form)] = &terms[i]
			forms = append(forms, regexp.QuoteMeta(form))
		}
	}
	// The longest form goes first, so that "unwind edge" is not taken for "unwind".
	slices.SortStableFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	l.forms = regexp.MustCompile(`(?i)` + strings.Join(forms, "|"))
	return l
}

// spans cuts text at the first use of each term, but for the term whose ID is own.
func (l linker) spans(text, own string) []span {
	var spans []span
	linked := map[string]bool{own: true}
	done := 0
	for _, match := range l.forms.FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		term := l.byForm[strings.ToLower(text[start:end])]
		if term == nil || linked[term.ID] || !standsAlone(text, start, end) {
			continue
		}
		linked[term.ID] = true
		spans = append(spans, span{Text: text[done:start]}, span{text[start:end], term})
		done = end
	}
	return append(spans, span{Text: text[done:]})
}

var (
	endsInName   = regexp.MustCompile(`[\w.-]$`)
	startsInName = regexp.MustCompile(`^([\w-]|\.\w)`)
)

// standsAlone is false for "guard" in "safeguard", "guard-all" and "System.Guard".
func standsAlone(text string, start, end int) bool {
	return !endsInName.MatchString(text[max(0, start-1):start]) && !startsInName.MatchString(text[end:])
}

// named finds the term that a whole cell or title is.
func (l linker) named(text string) *Term {
	return cmp.Or(l.byName[text], l.byForm[strings.ToLower(text)])
}

// Query makes a Link.To from keys and their values.
func Query(pairs ...string) string {
	var parts []string
	for pair := range slices.Chunk(pairs, 2) {
		// A script decodes with decodeURIComponent, to which a plus is no space.
		parts = append(parts, pair[0]+"="+strings.ReplaceAll(url.QueryEscape(pair[1]), "+", "%20"))
	}
	return strings.Join(parts, "&")
}
