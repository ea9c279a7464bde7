// Package fuzz measures correctness. It generates programs, compares the interpreter with native
// code under each encoding with the checkers on, and reduces each failure to a small file.
//
// It uses the compiler only through its front door, and knows no encoding by name.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"ehlab/internal/results"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
)

// Options describe a campaign. It ends at Count or at Time, whichever is set and comes first.
type Options struct {
	// Seed is the first program's, and the others follow in order. A campaign uses no seed from
	// Seed+Count on, so ranges that far apart are disjoint.
	Seed  uint64
	Count int           // of functions, rounded up to whole programs
	Time  time.Duration // after which no program is started; reduction comes on top

	Encodings []eh.Encoding
	// Setup is what all the encodings share. The settings that it leaves empty vary from program to program.
	Setup
	// Flat keeps regions out of the random functions.
	Flat bool
	// Plain turns off the random register limits, skipped passes and other settings that some programs get.
	Plain bool
	// WrongOutputOnly turns the checkers off, so that only a difference in behaviour is a failure.
	WrongOutputOnly bool
	// Quick verifies a program after every pass under only one encoding, each in its turn. Under the
	// others it verifies the graph that enters the backend, and the allocation.
	Quick bool

	// MaxFailures ends the campaign early; 0 means 1.
	MaxFailures int
	// Dir receives a file for each failure. If it is empty, none is saved.
	Dir string
	// Workers is the number of programs judged at once; 0 means one for each core.
	Workers int
	// Progress, if set, is called after each program and before each reduction, one call at a time.
	Progress func(Progress)
}

// Progress is how far a campaign has come.
type Progress struct {
	Programs, Functions int
	Elapsed             time.Duration
	Reducing            bool
}

// Result is what a campaign found. A failure's Name is the path of its file, if it was saved.
type Result struct {
	results.Correctness
	// Native is false on a host that cannot run compiled code, where only the checkers judge.
	Native bool `json:"native"`
}

// Run runs a campaign. A failure of the compiler is part of the result, not an error. If ctx ends,
// Run returns the result so far together with ctx's error.
func Run(ctx context.Context, o Options) (Result, error) {
	if err := o.validate(); err != nil {
		return Result{}, err
	}
	c := newCampaign(o)
	found := c.search(ctx)
	// A switched-off safeguard is one fault, so any failure will do as its example.
	for tries := 1; len(o.Without) > 0 && len(found) == 1 && found[0].lines() > shortLines && tries < maxExamples; tries++ {
		if other := c.search(ctx); len(other) > 0 && other[0].lines() < found[0].lines() {
			found = other[:1]
		}
	}
	result := Result{Native: pipeline.CanRunNative, Correctness: results.Correctness{
		Seed: o.Seed, Programs: c.progress.Programs, Functions: c.progress.Functions,
		ElapsedNs: float64(time.Since(c.started) - c.reducing), Shapes: c.coverage.table(),
	}}
	for _, f := range found {
		saved, err := f.save(o.Dir)
		result.Failures, c.err = append(result.Failures, saved), errors.Join(c.err, err)
	}
	return result, cmp.Or(ctx.Err(), c.err)
}

const (
	// shortLines is the length of file that a campaign with a safeguard off aims for.
	shortLines  = 40
	maxExamples = 8
)

// find judges programs until enough fail or the campaign ends, and gives the earliest failures.
func (c *campaign) find(ctx context.Context) []failure {
	c.failures, c.progress.Reducing = nil, false
	var workers sync.WaitGroup
	for range cmp.Or(c.Workers, runtime.GOMAXPROCS(0)) {
		workers.Go(func() { c.work(ctx) })
	}
	workers.Wait()
	if tried := slices.DeleteFunc(slices.Clone(c.failures), failure.Untried); len(tried) > 0 {
		c.failures = tried
	}
	slices.SortFunc(c.failures, func(a, b failure) int { return cmp.Compare(a.seed-c.Seed, b.seed-c.Seed) })
	return c.failures[:min(len(c.failures), c.maxFailures())]
}

// search finds failures and reduces them.
func (c *campaign) search(ctx context.Context) (reduced []failure) {
	found := c.find(ctx)
	start := time.Now()
	for _, f := range found {
		c.progress.Reducing = true
		c.report()
		reduced = append(reduced, f.reduce(ctx))
	}
	c.reducing += time.Since(start)
	return reduced
}

func (o Options) validate() error {
	switch {
	case len(o.Encodings) == 0:
		return errors.New("fuzzing needs an encoding")
	case o.Count < 0 || o.Time < 0 || o.Count == 0 && o.Time == 0:
		return errors.New("fuzzing needs a positive count or time")
	}
	return o.setup(o.Encodings[0]).validate()
}

func (o Options) setup(e eh.Encoding) Setup {
	o.Encoding = e
	return o.Setup
}

// campaign is what the workers share.
type campaign struct {
	Options
	started  time.Time
	reducing time.Duration // in all, so far

	mu       sync.Mutex
	claimed  int // programs
	progress Progress
	coverage coverage
	failures []failure
	err      error
}

func newCampaign(o Options) *campaign {
	return &campaign{Options: o, started: time.Now(), coverage: coverage{}}
}

func (c *campaign) maxFailures() int { return max(c.MaxFailures, 1) }

func (c *campaign) work(ctx context.Context) {
	for seed, ok := c.claim(); ok && ctx.Err() == nil; seed, ok = c.claim() {
		covered, failed, err := c.try(ctx, seed)
		c.record(covered, failed, err)
	}
}

func (c *campaign) claim() (seed uint64, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	counted := c.Count > 0 && c.claimed*gen.Functions >= c.Count
	late := c.Time > 0 && c.claimed > 0 && time.Since(c.started) >= c.Time
	if counted || late || c.err != nil || len(c.failures) >= c.maxFailures() {
		return 0, false
	}
	c.claimed++
	return c.Seed + uint64(c.claimed-1), true
}

// try judges the program of one seed under every encoding, up to the first that fails.
func (c *campaign) try(ctx context.Context, seed uint64) (coverage, *failure, error) {
	generated := gen.Profile{Flat: c.Flat}.Generate(seed)
	program, err := load(generated.Text)
	if err != nil {
		return nil, nil, fmt.Errorf("seed %d: the generator wrote an invalid program: %w", seed, err)
	}
	trace := newTrace()
	expected, err := Interpret(ctx, program, trace.hooks())
	if err != nil {
		return nil, nil, fmt.Errorf("seed %d: the generated program has no defined behaviour: %w", seed, err)
	}
	covered := trace.coverage(program.Module(), generated.Marks)
	for i, e := range c.Encodings {
		j := judge{Setup: c.setup(e), checks: c.checksFor(seed, i), patience: Patience}
		if !c.Plain {
			j.Setup = j.varied(seed)
		}
		verdict, err := j.verdict(ctx, program, expected)
		if err == nil && verdict.Complaint != nil && j.checks == checkResult {
			j.checks = checkEachPass // which names the pass
			verdict, err = j.verdict(ctx, program, expected)
		}
		if err != nil {
			return nil, nil, err
		}
		if verdict.Failed() {
			found := failure{seed: seed, text: generated.Text, Setup: j.Setup, Verdict: verdict, asked: c.setup(e), checks: checkEachPass}
			return covered, &found, nil
		}
	}
	return covered, nil, nil
}

func (c *campaign) checksFor(seed uint64, encoding int) checks {
	switch {
	case c.WrongOutputOnly:
		return unchecked
	case c.Quick && seed%uint64(len(c.Encodings)) != uint64(encoding):
		return checkResult
	}
	return checkEachPass
}

func (c *campaign) record(covered coverage, failed *failure, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		c.err = cmp.Or(c.err, err)
		return
	}
	c.coverage.add(covered)
	c.progress.Programs++
	c.progress.Functions += gen.Functions
	if failed != nil {
		c.failures = append(c.failures, *failed)
	}
	c.report()
}

func (c *campaign) report() {
	if c.Progress != nil {
		c.progress.Elapsed = time.Since(c.started)
		c.Progress(c.progress)
	}
}
