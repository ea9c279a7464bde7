package hazards

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ehlab/internal/base/child"
	"ehlab/internal/base/shell"
	"ehlab/internal/input/source"
	"ehlab/internal/input/witness"
	"ehlab/internal/measure/corpus"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

// fuzzSlice is how many functions are generated for a cell that no stored witness decides.
const fuzzSlice = 60

// A cell is one safeguard switched off under one encoding. It is not needed until a search shows otherwise.
type cell struct {
	results.Hazard
	study     Study
	encoding  eh.Encoding
	safeguard eh.Safeguard
	witnesses []storedWitness
	// checkable is set if a checker notices every instance of the fault.
	checkable   bool
	miscompiles []results.FuzzFailure
}

// A storedWitness is a program that shows the safeguard's worth under some encoding.
type storedWitness struct{ name, text string }

func newCell(s Study, e eh.Encoding, safeguard eh.Safeguard) *cell {
	c := &cell{study: s, encoding: e, safeguard: safeguard}
	c.Hazard = results.Hazard{Safeguard: string(safeguard), Rule: Rule(safeguard), Encoding: e.Name(), Outcome: results.NotNeeded}
	for _, other := range append([]eh.Encoding{e}, reprs.All()...) {
		if name, text, ok := witness.Find(other.Name(), safeguard); ok && !slices.Contains(c.witnesses, storedWitness{name, text}) {
			c.witnesses = append(c.witnesses, storedWitness{name, text})
		}
	}
	return c
}

func (c *cell) ofPipeline() bool { return slices.Contains(eh.PipelineHazards(), c.safeguard) }

// without is the cell's encoding, with cloning and some safeguards off.
func (c *cell) without(safeguards ...eh.Safeguard) fuzz.Setup {
	return fuzz.Setup{Encoding: c.encoding, Without: safeguards, Skip: []string{fuzz.CloningPass}}
}

// show describes a witness, with the command that repeats it.
func (c *cell) show(w storedWitness, verdict fuzz.Verdict, without ...eh.Safeguard) *results.Witness {
	command := shell.Lab(append([]string{"exec", source.WitnessPrefix + w.name}, c.without(without...).Flags()...)...)
	if verdict.Failed() && !verdict.WrongOutput() {
		command += " --check"
	}
	expected, actual := verdict.Describe()
	return &results.Witness{Name: w.name, Text: w.text, Expected: expected, Actual: actual, Command: command}
}

func (c *cell) tryWitnesses(ctx context.Context) error {
	for _, w := range c.witnesses {
		control, err := fuzz.Judge(ctx, w.text, c.without())
		if err != nil {
			return err
		}
		if control.Failed() {
			c.miscompiles = append(c.miscompiles, results.FuzzFailure{Encoding: c.Encoding, Witness: *c.show(w, control)})
		}
		verdict, err := fuzz.Judge(ctx, w.text, c.without(c.safeguard))
		if err != nil {
			return err
		}
		c.checkable = c.checkable || c.isAllocationFault(verdict)
		c.record(verdict, c.show(w, verdict, c.safeguard))
	}
	return nil
}

// record keeps the first witness of the worst outcome.
func (c *cell) record(verdict fuzz.Verdict, w *results.Witness) {
	switch {
	case verdict.WrongOutput() && c.Outcome != results.WrongOutput:
		c.Outcome, c.Witness = results.WrongOutput, w
	case verdict.Failed() && c.Outcome == results.NotNeeded:
		c.Outcome, c.Witness = results.CheckerViolation, w
	}
}

func (c *cell) tryFuzzing(ctx context.Context) error {
	setup := c.without(c.safeguard)
	found, err := fuzz.Run(ctx, fuzz.Options{Seed: c.study.Seed, Count: fuzzSlice, Encodings: []eh.Encoding{c.encoding},
		Setup: setup, Plain: true, Workers: 1})
	if err != nil || len(found.Failures) == 0 {
		return err
	}
	failure := found.Failures[0]
	verdict, err := fuzz.Judge(ctx, failure.Text, setup)
	if err != nil {
		return err
	}
	control, err := fuzz.Judge(ctx, failure.Text, c.without())
	if err != nil || control.Failed() {
		// The fault is there with the safeguard on too, so it says nothing about this cell.
		failure.Without = nil
		c.miscompiles = append(c.miscompiles, failure)
		return err
	}
	c.checkable = c.isAllocationFault(verdict)
	c.record(verdict, &failure.Witness)
	return nil
}

// tryPairs looks for another safeguard that covers for this one: a witness that survives the loss
// of either, but not of both.
func (c *cell) tryPairs(ctx context.Context) error {
	if !slices.Contains(eh.Declared(c.encoding), c.safeguard) {
		return nil
	}
	for _, w := range c.witnesses {
		for _, other := range eh.Declared(c.encoding) {
			alone, err := fuzz.Judge(ctx, w.text, c.without(other))
			if err != nil {
				return err
			}
			both, err := fuzz.Judge(ctx, w.text, c.without(c.safeguard, other))
			if err != nil {
				return err
			}
			if both.Failed() && !alone.Failed() {
				c.Outcome, c.MaskedBy, c.Witness = results.Masked, string(other), c.show(w, both, c.safeguard, other)
				return nil
			}
		}
	}
	return nil
}

// tryCost looks for a witness that stays right but costs more.
func (c *cell) tryCost(ctx context.Context) error {
	for _, w := range c.witnesses {
		program, err := pipeline.LoadText(w.name, []byte(w.text))
		if err != nil {
			return err
		}
		on, errOn := c.study.weigh(ctx, program, c.without().Options())
		off, errOff := c.study.weigh(ctx, program, c.without(c.safeguard).Options())
		if err := cmp.Or(errOn, errOff); err != nil {
			return err
		}
		if cmp.Or(cmp.Compare(off.Instructions, on.Instructions), cmp.Compare(off.CodeBytes, on.CodeBytes)) > 0 {
			c.Outcome, c.Witness = results.WorseCode, c.show(w, fuzz.Verdict{}, c.safeguard)
			c.Witness.Expected, c.Witness.Actual = describeCost(on), describeCost(off)
			c.Witness.Command = shell.Lab("hazards", "--encoding", c.encoding.Name(), "--witnesses") // which prints both figures
			return nil
		}
	}
	return nil
}

func describeCost(side results.RethrowSide) string {
	return fmt.Sprintf("%d instructions executed, %d bytes of code", side.Instructions, side.CodeBytes)
}

// weigh gives a program's code size and, where it can run, the instructions that it executes.
func (s Study) weigh(ctx context.Context, program *pipeline.Program, o pipeline.Options) (side results.RethrowSide, err error) {
	build, err := program.Compile(o)
	if err != nil {
		return side, err
	}
	if side.CodeBytes = cost.Static(cost.Own(build)...).CodeBytes(); !pipeline.CanRunNative {
		return side, nil
	}
	o.Count = true
	if build, err = program.Compile(o); err != nil {
		return side, err
	}
	run, err := s.Runner.Run(ctx, build, 0)
	if run.Ending == child.Exited {
		side.Instructions = run.Instructions
	}
	return side, err
}

// recordStakes counts the methods that a checker rejects, if the allocation checker sees this fault: it
// finds every instance. For any other a count of zero would say that it is harmless, so those whose code changes stand in.
func (c *cell) recordStakes(plain, cloned corpus.Stake) {
	c.CorpusAtMost = !c.checkable
	c.CorpusMethods, c.CorpusMethodsCloned = &plain.Rejected, &cloned.Rejected
	if c.CorpusAtMost {
		c.CorpusMethods, c.CorpusMethodsCloned = &plain.Changed, &cloned.Changed
	}
}

// isAllocationFault reports whether the allocation checker rejected a program for a safeguard that only
// the allocator asks. What it may notice of other faults is not all that breaks.
func (c *cell) isAllocationFault(verdict fuzz.Verdict) bool {
	return verdict.Complaint != nil && (c.safeguard == eh.HandlerLiveness || c.safeguard == eh.FinallyLiveness)
}
