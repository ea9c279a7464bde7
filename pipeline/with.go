package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// What each pass of Options.With achieves, besides what it counts itself.
const (
	// FunctionsChanged is 1 for each turn in which the pass changed the function.
	FunctionsChanged = "functions changed"
	// FunctionsWithRegionsChanged counts those turns in which the function held a region.
	FunctionsWithRegionsChanged = "functions with regions changed"
)

// errAsBaseline ends a compilation whose result Options.Baseline already holds.
var errAsBaseline = errors.New("no added pass changed the function")

// place is the index in the table of the step that p follows, or -1 if it can follow none.
func place(p pass.Pass) int {
	steps := table()
	steps = steps[:slices.IndexFunc(steps, func(s step) bool { return s.Name == "select" })]
	found := -1
	for i, s := range steps {
		if (s.Name == p.After || p.After == "" && s.Name != ReencodePass) && (found < 0 || !p.Early) {
			found = i
		}
	}
	return found
}

// ValidatePass reports the mistake for which Options.With cannot hold p.
func ValidatePass(p pass.Pass) error {
	switch {
	case p.Name == "" || p.Name == InputStage || slices.ContainsFunc(table(), func(s step) bool { return s.Name == p.Name }):
		return fmt.Errorf("a pass cannot be called %q", p.Name)
	case p.Run == nil:
		return fmt.Errorf("the pass %s has no Run", p.Name)
	case place(p) < 0:
		return fmt.Errorf("the pass %s cannot run after %q, which is no pass before select", p.Name, p.After)
	}
	return nil
}

// ownSafeguards lists those that the added passes declare.
func (o Options) ownSafeguards() (own []eh.Safeguard) {
	for _, p := range o.With {
		for _, s := range p.Safeguards {
			own = append(own, s.Name)
		}
	}
	return own
}

// additions is the state of Options.With in one compilation.
type additions struct {
	places  []int // by pass
	changed bool
	// addressed is pass.Host.Addressed.
	addressed []bool
}

// planAdditions comes before the first pass.
func (c *compiler) planAdditions() {
	c.added = additions{places: c.added.places[:0]}
	for _, p := range c.options.With {
		c.result.Passes = append(c.result.Passes, PassStats{Name: p.Name})
		if !c.source.Runtime {
			c.added.places = append(c.added.places, place(p))
		}
	}
	c.settings.Ledger.Declare(c.options.ownSafeguards())
}

// runAdditions runs the added passes that follow the step at an index of the table.
func (c *compiler) runAdditions(index int) error {
	if c.awaitsEncoding && len(c.added.places) > 0 {
		c.added.addressed = pass.AddressedLocals(c.f)
	}
	if !slices.Contains(c.added.places, index) {
		return nil
	}
	for i, at := range c.added.places {
		if at == index {
			if err := c.runAddition(i); err != nil {
				return err
			}
		}
	}
	if !c.added.changed && c.additionsEndAt(index) && c.options.Baseline.find(c.source) != nil {
		return errAsBaseline
	}
	return nil
}

// additionsEndAt reports whether no added pass runs after those that follow the step at an index.
func (c *compiler) additionsEndAt(index int) bool {
	repeats := slices.ContainsFunc(c.options.With, func(p pass.Pass) bool { return p.EachStage })
	isAhead := func(stage int) bool { return stage >= index && passesFollow(stage) }
	runsAgain := repeats && c.context.HeldRegions && slices.ContainsFunc(c.stagePlaces, isAhead)
	return index == slices.Max(c.added.places) && !runsAgain
}

// passesFollow reports whether the optimizer goes on after the step at an index.
func passesFollow(index int) bool { return index < stepIndex(ReencodePass)-1 }

// repeatAdditions comes after a stage of the encoding, which followed the step at an index.
func (c *compiler) repeatAdditions(index int) error {
	for i, at := range c.added.places {
		if c.options.With[i].EachStage && at <= index && passesFollow(index) {
			if err := c.runAddition(i); err != nil {
				return err
			}
		}
	}
	return nil
}

// runAddition runs Options.With[i]. It always verifies what that changed, so that no later pass is blamed for it.
func (c *compiler) runAddition(i int) error {
	p := c.options.With[i]
	p.Bare = p.Bare && !c.options.Blind
	c.current = &c.result.Passes[passCount()+i]
	var changed bool
	var err error
	hadRegions := len(c.f.Regions) > 0
	c.context.Ledger.Enter(p.Name)
	host := pass.Host{Encoding: c.context.Encoding, Ledger: c.context.Ledger, Addressed: c.added.addressed, Count: c.current.add}
	c.measure(func(c *compiler) { changed, err = p.Apply(c.f, host) })
	if err != nil {
		return &PassError{Func: c.source.Name, Pass: p.Name, Crashed: true, Err: err}
	}
	if changed {
		c.added.changed = true
		c.current.add(FunctionsChanged, 1)
		if hadRegions {
			c.current.add(FunctionsWithRegionsChanged, 1)
		}
		if err := c.adopt(); err != nil {
			return err
		}
	}
	c.observe()
	if !changed {
		return nil
	}
	c.loopsJudged = 0
	if p.Bare {
		// The bare graph has nothing that the encoding only says. One whose Verify rejected every change would never seem wrong.
		return c.verifyWith(eh.CheckShape)
	}
	return c.verify()
}

// adopt prefers the verifier's words for a function that is too broken to tidy.
func (c *compiler) adopt() (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = cmp.Or(ir.Verify(c.f), fmt.Errorf("%v", r))
		}
	}()
	c.context.Adopt(c.f)
	return nil
}

// find gives b's code for f, if b is not nil and has any.
func (b *Build) find(f *ir.Func) *Func {
	if b == nil {
		return nil
	}
	if i := slices.IndexFunc(b.Funcs, func(compiled *Func) bool { return compiled.Name == f.Name }); i >= 0 {
		return b.Funcs[i]
	}
	return nil
}
