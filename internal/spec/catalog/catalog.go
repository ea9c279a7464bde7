// Package catalog turns the names that users type into the compiler's options. It is the one place
// where the built-in encodings and a user's own meet, so the rest of the lab treats them alike.
package catalog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/lists"
	"ehlab/internal/base/suggest"
	"ehlab/internal/spec"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
	"ehlab/reprs"
)

// A Catalog holds every encoding that can be named, and every pass that can be added.
type Catalog struct {
	added  []eh.Encoding
	passes []pass.Pass // the plug-ins'
}

// A name appears in flags, YAML, benchmark keys and file names.
var plainName = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

// New returns the built-in encodings and probes, with a plug-in's after them. The zero Catalog has none of those.
func New(added []eh.Encoding, passes []pass.Pass) (*Catalog, error) {
	c := &Catalog{}
	for _, p := range passes {
		if err := c.addPass(p); err != nil {
			return nil, err
		}
	}
	for _, e := range added {
		if e == nil {
			return nil, errors.New("a registered encoding is nil")
		}
		name := e.Name()
		if err := checkName("encoding", name, append(Names(c.All()), config.DotNet)); err != nil {
			return nil, err
		}
		known := append(Strings(eh.Safeguards()), c.ownSafeguardNames()...)
		if _, err := suggest.PickAll("safeguard", Strings(e.Safeguards()), known); err != nil {
			return nil, fmt.Errorf("the encoding %s declares an %w", name, err)
		}
		c.added = append(c.added, e)
	}
	return c, nil
}

// All lists every encoding.
func (c *Catalog) All() []eh.Encoding { return slices.Concat(reprs.All(), c.added) }

// Encodings looks up names, each once. No names give them all.
func (c *Catalog) Encodings(names []string) ([]eh.Encoding, error) {
	if len(names) == 0 {
		return c.All(), nil
	}
	known := Names(c.All())
	names, err := suggest.PickAll("encoding", names, known)
	return lists.Map(lists.Distinct(names), func(name string) eh.Encoding { return c.All()[slices.Index(known, name)] }), err
}

// Known lists what a configuration may name.
func (c *Catalog) Known() config.Names {
	return config.Names{
		Encodings:  Names(c.All()),
		Added:      Names(c.added),
		Safeguards: append(Strings(slices.Concat(eh.Safeguards(), eh.PipelineHazards())), c.ownSafeguardNames()...),
		With:       PassNames(c.Passes()),
		Passes:     append(pipeline.OptionalPasses(), pipeline.Refinements()...),
	}
}

// Names lists the names of encodings.
func Names(encodings []eh.Encoding) []string { return lists.Map(encodings, eh.Encoding.Name) }

// Strings lists the names of safeguards.
func Strings(safeguards []eh.Safeguard) []string {
	return lists.Map(safeguards, func(s eh.Safeguard) string { return string(s) })
}

// An Arm is one encoding under one variant, ready to compile with.
type Arm struct {
	spec.Arm
	Options pipeline.Options
}

// Arms crosses checked variants with encodings. The arms of a variant are adjacent, its baseline first.
func (c *Catalog) Arms(encodings []eh.Encoding, variants ...spec.Variant) []Arm {
	var arms []Arm
	for _, v := range variants {
		options := Settings(v)
		options.With = c.lookUp(v.With)
		for _, s := range v.Without {
			if c.applies(s, options.With) {
				options.Without = append(options.Without, eh.Safeguard(s))
			}
		}
		for _, e := range encodings {
			options.Encoding = e
			arms = append(arms, Arm{spec.Arm{Encoding: e.Name(), Variant: v.Name}, options})
		}
	}
	return arms
}

// Settings is the part of a checked variant's options that names no added pass and no safeguard.
func Settings(v spec.Variant) pipeline.Options {
	return pipeline.Options{
		Skip:                  v.Skip,
		RecomputeRegions:      v.Regions == spec.Recomputed,
		HandlerLocalsInMemory: v.HandlerLocals == spec.InMemory,
		Blind:                 v.Blind,
		CloneLimit:            cloneLimit(v.CloneLimit),
		UnwinderClobbers:      v.Unwinder == spec.Clobbers,
	}
}

// cloneLimit reads what Variant.Respell has accepted.
func cloneLimit(text string) int {
	if text == spec.CloneAll {
		return pipeline.CloneAll
	}
	size, _ := strconv.Atoi(text) // empty gives 0, the default
	return size
}

// Sharing is for compiling functions under all the arms.
func Sharing(arms []Arm) *pipeline.Sharing {
	return pipeline.NewSharing(lists.Map(arms, func(arm Arm) pipeline.Options { return arm.Options })...)
}

// Key stands for the arms within one executable, where a name stands for an encoding or a pass.
func Key(arms []Arm) cache.Key {
	var parts []string
	for _, arm := range arms {
		settings := arm.Options
		settings.Encoding, settings.With = nil, nil
		parts = append(parts, arm.Encoding, arm.Variant, fmt.Sprintf("%#v %q", settings, PassNames(arm.Options.With)))
	}
	return cache.KeyOf(parts...)
}
