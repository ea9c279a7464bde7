// Package hazards finds what each encoding needs in order to be safe. It switches one safeguard off at
// a time, with finally cloning off, and sees what goes wrong. Every cell comes from compiling and
// running programs: the package knows no encoding by name, and expects no outcome.
package hazards

import (
	"context"
	"fmt"
	"slices"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/parallel"
	"ehlab/internal/base/progress"
	"ehlab/internal/base/shell"
	"ehlab/internal/measure/corpus"
	"ehlab/internal/measure/native"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline/eh"
)

// A Study is one computation of the matrix.
type Study struct {
	Encodings []eh.Encoding
	Seed      uint64
	// Corpus, if not nil, is searched for the real methods that a hazard affects.
	Corpus  *corpus.Corpus
	Runner  native.Runner
	Display *progress.Display
	Cache   *cache.Cache // may be nil
}

// Findings are the matrix, and the programs that went wrong with nothing switched off.
type Findings struct {
	results.Hazards
	Miscompiles []results.FuzzFailure `json:"miscompiles,omitempty"`
}

// Run computes every cell. After an error in the corpus, the findings are valid without its counts.
func (s Study) Run(ctx context.Context) (*Findings, error) {
	var cells []*cell
	for _, safeguard := range slices.Concat(eh.Safeguards(), eh.PipelineHazards()) {
		for _, e := range s.Encodings {
			cells = append(cells, newCell(s, e, safeguard))
		}
	}
	if err := s.recallOrCompute(ctx, cells); err != nil {
		return nil, err
	}
	err := s.countMethods(ctx, cells)
	found := &Findings{}
	for _, c := range cells {
		if c.ofPipeline() {
			found.Pipeline = append(found.Pipeline, c.Hazard)
		} else {
			found.Cells = append(found.Cells, c.Hazard)
		}
		found.Miscompiles = append(found.Miscompiles, c.miscompiles...)
	}
	return found, err
}

// A knownCell is what the cache keeps of a cell.
type knownCell struct {
	results.Hazard
	Checkable bool
}

// recallOrCompute keeps no matrix with a miscompile, which deserves a fresh look every time.
func (s Study) recallOrCompute(ctx context.Context, cells []*cell) error {
	key := cache.KeyOf("hazards", shell.Name, fmt.Sprint(s.Seed, s.Runner.Limits, s.Runner.HeapLimit),
		cache.KeyOf(catalog.Names(s.Encodings)...))
	known, found := cache.Load[[]knownCell](s.Cache, key)
	if found {
		for i, c := range cells {
			c.Hazard, c.checkable = known[i].Hazard, known[i].Checkable
		}
		return nil
	}
	if err := s.compute(ctx, cells); err != nil || slices.ContainsFunc(cells, func(c *cell) bool { return len(c.miscompiles) > 0 }) {
		return err
	}
	for _, c := range cells {
		known = append(known, knownCell{c.Hazard, c.checkable})
	}
	cache.Store(s.Cache, key, known)
	return nil
}

// compute looks for the worst outcome first. A safeguard that an encoding does not declare is always
// off, so its witnesses show whether the encoding really does without it.
func (s Study) compute(ctx context.Context, cells []*cell) error {
	// An encoding that is wrong anyway would fail every fuzzed cell, for a reason that is not the cell's.
	unsound := map[string]bool{}
	fuzzIfSound := func(c *cell, ctx context.Context) error {
		if unsound[c.Encoding] {
			return nil
		}
		return c.tryFuzzing(ctx)
	}
	searches := []func(*cell, context.Context) error{(*cell).tryWitnesses, fuzzIfSound, (*cell).tryPairs, (*cell).tryCost}
	s.Display.Stage("switching off each safeguard", len(searches)*len(cells))
	for _, search := range searches {
		err := parallel.For(ctx, len(cells), func(i int) error {
			defer s.Display.Step()
			if c := cells[i]; c.Outcome == results.NotNeeded {
				if err := search(c, ctx); err != nil {
					return fmt.Errorf("%s without %s: %w", c.Encoding, c.Safeguard, err)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		for _, c := range cells {
			unsound[c.Encoding] = unsound[c.Encoding] || len(c.miscompiles) > 0
		}
	}
	return nil
}

// countMethods tries the corpus for each safeguard that is needed, with and without cloning. The pipeline's
// own do the same under every encoding, and are tried under the first.
func (s Study) countMethods(ctx context.Context, cells []*cell) error {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c *cell) bool {
		return c.Outcome == results.NotNeeded || c.ofPipeline() && c.Encoding != s.Encodings[0].Name()
	})
	if s.Corpus == nil || len(cells) == 0 {
		return nil
	}
	var losses []corpus.Loss
	for _, c := range cells {
		loss := corpus.Loss{Encoding: c.encoding, Safeguard: c.safeguard}
		cloned := loss
		cloned.Cloning = true
		losses = append(losses, loss, cloned)
	}
	stakes, err := s.Corpus.Stakes(ctx, losses, s.Display)
	if err != nil {
		return err
	}
	for i, c := range cells {
		c.recordStakes(stakes[2*i], stakes[2*i+1])
	}
	return nil
}

// Rule says in a line what a safeguard guarantees.
func Rule(s eh.Safeguard) string { return rules[s] }

var rules = map[eh.Safeguard]string{
	eh.HandlerLocals:    "a local written in a try or a filter is stored where a handler can read it",
	eh.FinallyWrites:    "a local that a finally writes is read afresh after it",
	eh.HandlerLiveness:  "what a handler or a filter needs is live throughout its try",
	eh.FinallyLiveness:  "what is live after a finally is live in it",
	eh.HandlerMemory:    "a handler may change memory, and a throwing instruction reads it",
	eh.HandlerLoops:     "a loop with a handler has its whole try's effects, and a throw is an exit",
	eh.FalseLoops:       "an edge from a resume to its guard makes no loop",
	eh.EdgeResults:      "what an instruction that may throw has proved does not hold along its throw edge",
	eh.ThrowSites:       "an instruction that may throw is not moved or replaced without its throw edge",
	eh.FilterValues:     "a filter uses no value of the code that dominates it, which may not have run yet",
	eh.LateExposure:     "SSA promotion, not the importer, finds the locals that cross regions",
	eh.FirstPassFilters: "a filter runs before the finallys below it",
	eh.TypedCatch:       "a caught pointer is used at the level that its type says",
	eh.BorrowOrder:      "removing dead code keeps borrows inside their owners, and destroys in order",
}
