package catalog

import (
	"fmt"
	"slices"
	"strings"

	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
	"ehlab/probes"
)

// Passes lists what can be added to the pipeline: the probes, and then the plug-ins' passes.
func (c *Catalog) Passes() []pass.Pass {
	var all []pass.Pass
	for _, p := range probes.All() {
		all = append(all, p.Pass)
	}
	return append(all, c.passes...)
}

// PassNames lists the names of passes.
func PassNames(passes []pass.Pass) []string {
	var names []string
	for _, p := range passes {
		names = append(names, p.Name)
	}
	return names
}

// OwnSafeguards lists those that the plug-ins' passes declare, each once.
func (c *Catalog) OwnSafeguards() []pass.Safeguard {
	var all []pass.Safeguard
	for _, p := range c.passes {
		for _, s := range p.Safeguards {
			if !slices.ContainsFunc(all, func(other pass.Safeguard) bool { return other.Name == s.Name }) {
				all = append(all, s)
			}
		}
	}
	return all
}

func (c *Catalog) ownSafeguardNames() []string {
	var names []string
	for _, s := range c.OwnSafeguards() {
		names = append(names, string(s.Name))
	}
	return names
}

func (c *Catalog) addPass(p pass.Pass) error {
	if err := pipeline.ValidatePass(p); err != nil {
		return err
	}
	// "all" is a value of dump --after.
	taken := slices.Concat(PassNames(c.Passes()), pipeline.OptionalPasses(), pipeline.Refinements(), []string{"all"})
	if err := checkName("pass", p.Name, taken); err != nil {
		return err
	}
	for _, s := range p.Safeguards {
		if err := checkName("safeguard", string(s.Name), Strings(slices.Concat(eh.Safeguards(), eh.PipelineHazards()))); err != nil {
			return fmt.Errorf("the pass %s: %w", p.Name, err)
		}
	}
	c.passes = append(c.passes, p)
	return nil
}

func checkName(kind, name string, taken []string) error {
	if !plainName.MatchString(name) {
		return fmt.Errorf("the %s name %q must be a letter followed by letters, digits, - and _", kind, name)
	}
	if slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) }) {
		return fmt.Errorf("the %s name %q is taken", kind, name)
	}
	return nil
}

// lookUp gives the passes of checked names, each once.
func (c *Catalog) lookUp(names []string) []pass.Pass {
	all := c.Passes()
	var passes []pass.Pass
	for i, name := range names {
		at := slices.Index(PassNames(all), name)
		if at >= 0 && !slices.Contains(names[:i], name) {
			passes = append(passes, all[at])
		}
	}
	return passes
}

// applies is false for a plug-in's safeguard whose pass is not among with: nothing would ask it.
func (c *Catalog) applies(safeguard string, with []pass.Pass) bool {
	added := Catalog{passes: with}
	return !slices.Contains(c.ownSafeguardNames(), safeguard) || slices.Contains(added.ownSafeguardNames(), safeguard)
}
