package random

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// grammar holds the alternatives of each rule. The package comment describes its text.
type grammar map[string][]*alternative

type alternative struct {
	text string
	// grows marks an alternative that may lead back to its own rule.
	grows bool
	// needs lists the variables that it reads before it has set them.
	needs []string
}

// marker matches, by group: 1 and 2 a binding, 3 an unbinding, 4 and 5 a rule, 6 or 7 a variable.
var marker = regexp.MustCompile(`@\[(\w+)=([^\]]*)\] ?|@\[-(\w+)\] ?|@(\+?)(\$?\w+)|\$(\w+)|\$\{(\w+)\}`)

func parse(text string) grammar {
	g := grammar{}
	var names []string
	var last *alternative
	var all []*alternative
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "" || strings.HasPrefix(trimmed, "#"):
		case !strings.HasPrefix(line, " "):
			names = strings.Fields(strings.TrimSuffix(trimmed, ":"))
		case strings.HasPrefix(line, "    "):
			last.text += "\n" + trimmed
		default:
			last = &alternative{}
			last.text, last.grows = strings.CutPrefix(trimmed, "* ")
			all = append(all, last)
			for _, name := range names {
				g[name] = append(g[name], last)
			}
		}
	}
	for _, a := range all {
		a.findNeeds()
	}
	return g
}

// findNeeds stops at an included rule, which may set anything.
func (a *alternative) findNeeds() {
	set := []string{"id", "self"}
	for _, m := range marker.FindAllStringSubmatch(a.text, -1) {
		variable, ruleIsVariable := strings.CutPrefix(m[5], "$")
		if !ruleIsVariable {
			variable = m[6] + m[7]
		}
		switch {
		case m[4] != "":
			return
		case m[1] != "":
			set = append(set, m[1])
		case variable != "" && !slices.Contains(set, variable):
			a.needs = append(a.needs, variable)
		}
	}
}

type variables map[string]string

// expander writes one text of a grammar.
type expander struct {
	rules  grammar
	random *rand.Rand
	// maxDepth is how many alternatives that grow may nest.
	maxDepth int
	ids      int
}

// choose picks among the alternatives whose needs are met. The deeper it is, the less likely one that grows.
func (e *expander) choose(rule string, scope variables, depth int) *alternative {
	grow := e.random.IntN(e.maxDepth) >= depth
	var growing, others []*alternative
	for _, a := range e.rules[rule] {
		unmet := slices.ContainsFunc(a.needs, func(name string) bool { _, set := scope[name]; return !set })
		switch {
		case unmet:
		case a.grows:
			growing = append(growing, a)
		default:
			others = append(others, a)
		}
	}
	if grow {
		others = append(others, growing...)
	}
	if len(others) == 0 {
		panic(fmt.Sprintf("the grammar has no alternative for %q with the variables %v", rule, scope))
	}
	return others[e.random.IntN(len(others))]
}

// expand writes a rule in a scope of its own.
func (e *expander) expand(rule string, outer variables, depth int) string {
	scope := maps.Clone(outer)
	e.ids++
	scope["id"] = strconv.Itoa(e.ids)
	scope["self"] = rule
	return e.include(rule, scope, depth)
}

// include writes a rule in its user's scope.
func (e *expander) include(rule string, scope variables, depth int) string {
	a := e.choose(rule, scope, depth)
	if a.grows {
		depth++
	}
	return e.fill(a.text, scope, depth)
}

func (e *expander) fill(text string, scope variables, depth int) string {
	return marker.ReplaceAllStringFunc(text, func(found string) string {
		m := marker.FindStringSubmatch(found)
		switch {
		case m[1] != "":
			scope[m[1]] = e.fill(m[2], scope, depth)
			return ""
		case m[3] != "":
			delete(scope, m[3])
			return ""
		case m[4] != "":
			return e.include(e.fill(m[5], scope, depth), scope, depth)
		case m[5] != "":
			return e.expand(e.fill(m[5], scope, depth), scope, depth)
		}
		return scope[m[6]+m[7]]
	})
}
