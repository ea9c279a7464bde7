package catalog

import (
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/base/lists"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
	"ehlab/probes"
)

// Passes lists what can be added to the pipeline: the probes, and then the plug-ins' passes.
func (c *Catalog) Passes() []pass.Pass {
	return append(lists.Map(probes.All(), func(p probes.Probe) pass.Pass { return p.Pass }), c.passes...)
}

// PassNames lists the names of passes.
func PassNames(passes []pass.Pass) []string {
	return lists.Map(passes, func(p pass.Pass) string { return p.Name })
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
	return lists.Map(c.OwnSafeguards(), func(s pass.Safeguard) string { return string(s.Name) })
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
	return lists.Map(lists.Distinct(names), func(name string) pass.Pass { return all[slices.Index(PassNames(all), name)] })
}

// applies is false for a plug-in's safeguard whose pass is not among with: nothing would ask it.
func (c *Catalog) applies(safeguard string, with []pass.Pass) bool {
	added := Catalog{passes: with}
	return !slices.Contains(c.ownSafeguardNames(), safeguard) || slices.Contains(added.ownSafeguardNames(), safeguard)
}
