// Package suggest matches a name that a user typed against the known ones, and proposes the nearest
// when it is none of them.
package suggest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// listed is the most known names that an error spells out.
const listed = 12

// Pick returns the known spelling of name, whatever its letter case. Kind says what it names, such as "pass".
func Pick(kind, name string, known []string) (string, error) {
	for _, k := range known {
		if strings.EqualFold(k, strings.TrimSpace(name)) {
			return k, nil
		}
	}
	message := fmt.Sprintf("unknown %s %.80q", kind, name)
	if nearest := Nearest(name, known); nearest != "" {
		message += fmt.Sprintf("; did you mean %q?", nearest)
	}
	if len(known) > 0 && len(known) <= listed {
		message += " (known: " + strings.Join(known, ", ") + ")"
	}
	return "", errors.New(message)
}

// PickAll is Pick for each of several names.
func PickAll(kind string, names, known []string) ([]string, error) {
	var picked []string
	for _, name := range names {
		k, err := Pick(kind, name, known)
		if err != nil {
			return nil, err
		}
		picked = append(picked, k)
	}
	return picked, nil
}

// Nearest returns the known name most like name, or "" if there are none.
func Nearest(name string, known []string) string {
	if len(known) == 0 {
		return ""
	}
	name = strings.ToLower(name[:min(len(name), 200)])
	return slices.MinFunc(known, func(a, b string) int {
		return cmp.Compare(unlikeness(name, strings.ToLower(a)), unlikeness(name, strings.ToLower(b)))
	})
}

// unlikeness is the share of letters that must be edited. A part of a name counts as close to the whole.
func unlikeness(name, known string) float64 {
	share := float64(levenshtein.ComputeDistance(name, known)) / float64(max(len(name), len(known), 1))
	if strings.Contains(known, name) || strings.Contains(name, known) {
		return share / 2
	}
	return share
}
