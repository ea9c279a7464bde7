// Package spec holds the terms in which an experiment is stated: variants, arms, kinds of workload
// and weights. Its packages read a configuration and resolve the names in it. None runs anything.
package spec

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Variant is one setting of the shared pipeline, crossed with every encoding.
type Variant struct {
	Name    string   `json:"name"`
	Skip    []string `json:"skip,omitempty"`    // passes
	Without []string `json:"without,omitempty"` // safeguards; a failure here is expected and disqualifies nobody
	Regions string   `json:"regions,omitempty"` // "recomputed" or "stored"
	With    []string `json:"with,omitempty"`    // probes and plug-ins' passes to add
	// HandlerLocals is InMemory or WriteThrough; empty means the latter.
	HandlerLocals string `json:"handler_locals,omitempty"`
	// CloneLimit is the size of the largest finally that is cloned, or CloneAll; empty means the default.
	CloneLimit string `json:"clone_limit,omitempty"`
	// Unwinder is Clobbers or Preserves; empty means the latter.
	Unwinder string `json:"unwinder,omitempty"`
}

// The values of Variant.HandlerLocals.
const (
	WriteThrough = "write-through"
	InMemory     = "memory"
)

// The values of Variant.Unwinder: what becomes of callee-saved registers on the way into a handler.
const (
	Preserves = "preserves"
	Clobbers  = "clobbers"
)

// CloneAll is the Variant.CloneLimit that clones a finally of any size.
const CloneAll = "all"

// ParseCloneLimit reads a limit as users write it, and gives it in the form of Variant.CloneLimit.
func ParseCloneLimit(text string) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == CloneAll {
		return text, nil
	}
	size, err := strconv.ParseInt(text, 10, 32)
	if err != nil || size < 1 {
		return "", fmt.Errorf("%.80q is neither %s nor a size from 1 to %d; to clone nothing, skip clone-finally", text, CloneAll, math.MaxInt32)
	}
	return strconv.FormatInt(size, 10), nil
}

// Flags lists the words with which exec, build, dump and fuzz compile as the variant does.
func (v Variant) Flags() []string {
	var words []string
	for _, pass := range v.Skip {
		words = append(words, "--skip", pass)
	}
	for _, safeguard := range v.Without {
		words = append(words, "--without", safeguard)
	}
	for _, pass := range v.With {
		words = append(words, "--with", pass)
	}
	if v.HandlerLocals == InMemory {
		words = append(words, "--handler-locals", InMemory)
	}
	if v.CloneLimit != "" {
		words = append(words, "--clone-limit", v.CloneLimit)
	}
	if v.Unwinder == Clobbers {
		words = append(words, "--unwinder", Clobbers)
	}
	return words
}

// Unsound reports whether the variant invites wrong code, by switching a safeguard off or by adding a
// pass that may not know of handlers. A failure under it says nothing about the other variants.
func (v Variant) Unsound() bool { return len(v.Without) > 0 || len(v.With) > 0 }

// Arm is one encoding under one variant.
type Arm struct {
	Encoding string `json:"encoding"`
	Variant  string `json:"variant"`
}

// Kind says what a workload stands for. Kinds are never averaged together.
type Kind string

// The kinds of workload.
const (
	Realistic Kind = "realistic" // code as people write it
	Stress    Kind = "stress"    // a shape made to strain an encoding
	Control   Kind = "control"   // no handlers at all
	Libraries Kind = "libraries" // drivers whose time is spent in real libraries
	User      Kind = "user"      // named in the configuration
)
