// Package spec holds the terms in which an experiment is stated: variants, arms, kinds of workload
// and weights. Its packages read a configuration and resolve the names in it. None runs anything.
package spec

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ehlab/internal/base/suggest"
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
	// Blind compiles with no safeguard asked, so that an encoding's defences alone keep the code right.
	Blind bool `json:"blind,omitempty"`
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

// parseCloneLimit reads a limit as users write it, and gives it in the form of Variant.CloneLimit.
func parseCloneLimit(text string) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == CloneAll {
		return text, nil
	}
	size, err := strconv.ParseInt(text, 10, 32)
	if err != nil || size < 1 {
		return "", fmt.Errorf("%.80q is neither %s nor a size from 1 to %d; to clone nothing, skip clone-finally",
			text, CloneAll, math.MaxInt32)
	}
	return strconv.FormatInt(size, 10), nil
}

// The values of Variant.Regions: how a block's region is known.
const (
	Stored     = "stored"
	Recomputed = "recomputed"
)

// Respell gives each setting that takes one value its known spelling. After an error, key is that setting's in exp.yaml.
func (v *Variant) Respell() (key string, err error) {
	for _, s := range []struct {
		key   string
		value *string
		known []string
	}{
		{"regions", &v.Regions, []string{Stored, Recomputed}},
		{"unwinder", &v.Unwinder, []string{Preserves, Clobbers}},
		{"handler_locals", &v.HandlerLocals, []string{WriteThrough, InMemory}},
	} {
		if *s.value == "" {
			continue
		}
		if *s.value, err = suggest.Pick("value", *s.value, s.known); err != nil {
			return s.key, err
		}
	}
	if v.CloneLimit != "" {
		v.CloneLimit, err = parseCloneLimit(v.CloneLimit)
	}
	return "clone_limit", err
}

// Settings lists each thing that the variant changes, as a key and a value of exp.yaml: "skip: gvn".
func (v Variant) Settings() []string {
	var settings []string
	add := func(key string, values ...string) {
		for _, value := range values {
			settings = append(settings, key+": "+value)
		}
	}
	add("skip", v.Skip...)
	add("without", v.Without...)
	add("with", v.With...)
	if v.HandlerLocals == InMemory {
		add("handler_locals", InMemory)
	}
	if v.CloneLimit != "" {
		add("clone_limit", v.CloneLimit)
	}
	if v.Regions == Recomputed {
		add("regions", Recomputed)
	}
	if v.Unwinder == Clobbers {
		add("unwinder", Clobbers)
	}
	if v.Blind {
		add("blind", "true")
	}
	return settings
}

// DifferencesFrom lists the settings that only one of two variants has.
func (v Variant) DifferencesFrom(other Variant) []string {
	own, others := v.Settings(), other.Settings()
	shared := func(setting string) bool { return slices.Contains(own, setting) && slices.Contains(others, setting) }
	return slices.DeleteFunc(slices.Concat(own, others), shared)
}

// Flags lists the words with which exec, build, dump and fuzz compile as the variant does.
func (v Variant) Flags() []string {
	var words []string
	for _, setting := range v.Settings() {
		switch key, value, _ := strings.Cut(setting, ": "); key {
		case "regions": // the code is the same either way
		case "blind":
			words = append(words, "--blind")
		default:
			words = append(words, "--"+strings.ReplaceAll(key, "_", "-"), value)
		}
	}
	return words
}

// Unsound reports whether the variant invites wrong code, by switching a safeguard off or by adding a
// pass that may not know of handlers.
func (v Variant) Unsound() bool { return len(v.Without) > 0 || len(v.With) > 0 }

// Isolated reports whether a failure under the variant puts an encoding out of that variant only.
func (v Variant) Isolated() bool { return v.Unsound() || v.Blind }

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
