package main

import (
	"path"
	"slices"
	"strings"
)

// throwsFile lies in the shared compiler, but is the toolkit of the encodings that have no guards.
// It counts as the own code of those that run most of it.
const throwsFile = "ehlab/pipeline/eh/throws.go"

// block is a run of statements that Go's coverage counts together.
type block struct {
	file         string
	line, column int
	statements   int
}

// profile holds every block of the lab, and whether it ran.
type profile map[block]bool

// subject is an encoding, the packages that it is built from, and its profile on each corpus.
type subject struct {
	name     string
	packages []string
	profiles []profile
}

// counts are all in statements.
type counts struct {
	// Common is what every encoding runs of the shared compiler.
	Common    int              `json:"common"`
	Encodings map[string]tally `json:"encodings"`
}

type tally struct {
	// Own is the size of the encoding's packages, whether they ran or not.
	Own int `json:"own"`
	// Shared is what it runs of the shared compiler, and some other encoding never does.
	Shared int `json:"shared"`
	// Steady is the part of Shared that it runs on every corpus, and ByPackage splits that.
	Steady    int            `json:"steady"`
	ByPackage map[string]int `json:"steady_by_package"`
}

func count(subjects []subject) counts {
	c := counts{Encodings: map[string]tally{}}
	for b := range subjects[0].profiles[0] {
		if isShared(b.file) && ranUnderAll(b, subjects) {
			c.Common += b.statements
		}
	}
	for _, s := range subjects {
		t := tally{Own: s.ownSize(), ByPackage: map[string]int{}}
		for b := range s.profiles[0] {
			if !isShared(b.file) || s.corporaThatRan(b) == 0 || ranUnderAll(b, subjects) {
				continue
			}
			t.Shared += b.statements
			if s.corporaThatRan(b) == len(s.profiles) {
				t.Steady += b.statements
				t.ByPackage[path.Base(path.Dir(b.file))] += b.statements
			}
		}
		c.Encodings[s.name] = t
	}
	return c
}

// isShared reports whether a file belongs to the shared compiler: not to the importer, which comes
// before the encoding, nor to the judges or the IR's verifier, which only check it.
func isShared(file string) bool {
	within := func(prefix string) bool { return strings.HasPrefix(file, "ehlab/pipeline/"+prefix) }
	apart := []string{"internal/frontend/", "internal/judges/", "ir/verify"}
	return within("") && file != throwsFile && !slices.ContainsFunc(apart, within)
}

func ranUnderAll(b block, subjects []subject) bool {
	return !slices.ContainsFunc(subjects, func(s subject) bool { return s.corporaThatRan(b) == 0 })
}

func (s subject) corporaThatRan(b block) int {
	n := 0
	for _, p := range s.profiles {
		if p[b] {
			n++
		}
	}
	return n
}

func (s subject) ownSize() int {
	var own, throws, throwsRun int
	for b := range s.profiles[0] {
		switch {
		case b.file == throwsFile:
			throws += b.statements
			if s.corporaThatRan(b) > 0 {
				throwsRun += b.statements
			}
		case strings.HasPrefix(b.file, "ehlab/reprs/") && slices.Contains(s.packages, path.Dir(b.file)):
			own += b.statements
		}
	}
	if 2*throwsRun > throws {
		own += throws
	}
	return own
}
