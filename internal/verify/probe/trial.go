package probe

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"ehlab/internal/results"
	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// A finding is what one cell did with one subject: the worse of its runs with and without cloning.
type finding struct {
	subject *subject
	// changed tells that the pass changed a function that holds a region.
	changed bool
	// untried tells that the subject is wrong even without the pass, with cloning or without.
	untried bool
	// hides tells that the subject goes silently wrong without the changes that were complained of.
	hides bool
	// cloned tells that it is silently wrong, untried or hides something even with cloning.
	cloned  bool
	outcome results.ProbeOutcome
	setup   fuzz.Setup
	verdict fuzz.Verdict
}

func outcomeOf(v fuzz.Verdict) results.ProbeOutcome {
	switch {
	case v.WrongOutput():
		return results.ProbeSilent
	case v.Complaint != nil && !v.Untried():
		return results.ProbeLoud
	}
	return results.ProbeRight
}

// A bench tries one subject. Most builds of it repeat others, so it compiles and runs only what is new.
type bench struct {
	program   *pipeline.Program
	shared    *pipeline.Shared
	expected  fuzz.Behaviour
	baselines map[way]*baseline
	// library holds the code that no added pass sees. It is not under test, so all builds share it.
	library code
	// encoded marks the functions that bring a region to the encoding. The others get the same code
	// under every encoding, which regionless holds.
	encoded    map[*ir.Func]bool
	regionless map[regionlessKey]*pipeline.Func
	// behaviours is by the code of the functions outside the library.
	behaviours map[string]*fuzz.Behaviour
}

// code is what functions were compiled to.
type code map[*ir.Func]*pipeline.Func

type regionlessKey struct {
	f     *ir.Func
	flags string // those of the setup, but for the encoding
}

// A baseline is a build without any added pass, which behaves as it should.
type baseline struct {
	*pipeline.Build
	own []*ir.Func // the functions that it reaches, apart from the library
}

// A way is a compilation before a pass is added to it.
type way struct {
	encoding string
	cloning  bool
}

// sharingOf plans the compilations that try makes.
func sharingOf(cells []*cell) *pipeline.Sharing {
	var planned []pipeline.Options
	for _, c := range cells {
		uncloned := c.Setup
		uncloned.Skip = []string{fuzz.CloningPass}
		planned = append(planned, c.Options(), uncloned.Options())
		if len(c.Setup.Without) == 0 && c.Pass == cells[0].Pass {
			planned = append(planned, c.Trusted().Options(), uncloned.Trusted().Options())
		}
	}
	return pipeline.NewSharing(planned...)
}

// tryAll gives a finding for each cell.
func tryAll(ctx context.Context, s *subject, cells []*cell, shared *pipeline.Shared) ([]finding, error) {
	program, err := s.load()
	if err != nil {
		return nil, err
	}
	b := &bench{
		program:    program,
		shared:     shared,
		expected:   s.expected,
		baselines:  map[way]*baseline{},
		library:    code{},
		encoded:    map[*ir.Func]bool{},
		regionless: map[regionlessKey]*pipeline.Func{},
		behaviours: map[string]*fuzz.Behaviour{},
	}
	findings := make([]finding, len(cells))
	for i, c := range cells {
		findings[i] = finding{subject: s, outcome: results.ProbeRight}
		if err := b.try(ctx, c.Setup, &findings[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return findings, nil
}

func (b *bench) try(ctx context.Context, setup fuzz.Setup, f *finding) error {
	for _, cloning := range []bool{true, false} {
		if !cloning {
			setup.Skip = []string{fuzz.CloningPass}
		}
		base, err := b.baseline(ctx, setup, cloning)
		if err != nil {
			return err
		}
		if base == nil {
			f.untried = true
			f.cloned = f.cloned || cloning
			continue
		}
		verdict, changed, err := b.judge(ctx, base, setup)
		f.changed = f.changed || changed
		if outcome := outcomeOf(verdict); worse(outcome, f.outcome) {
			f.outcome, f.setup, f.verdict = outcome, setup, verdict
		}
		if err == nil && outcomeOf(verdict) == results.ProbeLoud && !verdict.Overran() && !f.hides && !setup.Blind {
			f.hides, err = b.hides(ctx, base, setup)
		}
		f.cloned = f.cloned || cloning && (f.hides || f.outcome == results.ProbeSilent)
		if err != nil || f.outcome == results.ProbeSilent || !slices.ContainsFunc(base.Funcs, hadFinallyCloned) {
			return err
		}
	}
	return nil
}

// baseline is nil if the program is already wrong without the pass, so that no pass is blamed.
func (b *bench) baseline(ctx context.Context, setup fuzz.Setup, cloning bool) (*baseline, error) {
	key := way{setup.Encoding.Name(), cloning}
	if base, known := b.baselines[key]; known {
		return base, nil
	}
	b.baselines[key] = nil
	compiled := code{}
	options := setup.Trusted().Options()
	options.Supervised = true
	build, own, complaint := b.assemble(options, compiled)
	if complaint != nil {
		return nil, nil
	}
	actual, err := b.run(ctx, build, compiled.identity(own), fuzz.Patience)
	if err == nil && (actual == nil || *actual == b.expected) {
		b.baselines[key] = &baseline{build, own}
	}
	return b.baselines[key], err
}

// judge also reports whether the added pass changed a function that holds a region.
func (b *bench) judge(ctx context.Context, base *baseline, setup fuzz.Setup) (v fuzz.Verdict, changed bool, err error) {
	v.Expected = b.expected
	options := setup.Options()
	options.Baseline, options.Shared = base.Build, b.shared
	flags := strings.Join(setup.FlagsBesideEncoding(), " ")
	compiled := code{}
	for _, f := range base.own {
		key := regionlessKey{f, flags}
		if same := b.regionless[key]; same != nil {
			compiled[f] = same
			continue
		}
		compiled[f], v.Complaint = b.program.CompileFunc(f, options)
		if v.Complaint != nil {
			return v, false, nil
		}
		if !b.encoded[f] {
			b.regionless[key] = compiled[f]
		}
		changed = changed || changedWithRegions(compiled[f])
	}
	v, err = b.verdict(ctx, base, options, compiled)
	return v, changed, err
}

// verdict runs a baseline with other code for its own functions.
func (b *bench) verdict(ctx context.Context, base *baseline, o pipeline.Options, compiled code) (v fuzz.Verdict, err error) {
	identity := compiled.identity(base.own)
	v.Expected, v.Actual = b.expected, b.behaviours[identity]
	if v.Actual != nil {
		return v, nil
	}
	var build *pipeline.Build
	build, _, v.Complaint = b.assemble(o, compiled)
	patience := fuzz.ShortPatience
	if o.Blind {
		patience = fuzz.Patience // no program should hang, and one that seemed to would cost its encoding the variant
	}
	if v.Complaint == nil {
		v.Actual, err = b.run(ctx, build, identity, patience)
	}
	return v, err
}

// assemble compiles what compiled lacks, and lists the functions reached that are not the library's.
func (b *bench) assemble(o pipeline.Options, compiled code) (build *pipeline.Build, own []*ir.Func, err error) {
	build, err = b.program.Assemble(o, func(f *ir.Func) (*pipeline.Func, error) {
		known, options := compiled, o
		if f.Runtime {
			known, options = b.library, pipeline.Options{Encoding: reprs.All()[0]}
		} else {
			own = append(own, f)
			options.Shared = b.shared
		}
		var err error
		if known[f] == nil {
			known[f], err = b.program.CompileFunc(f, options)
		}
		b.encoded[f] = b.encoded[f] || err != nil || known[f].HeldRegion
		return known[f], err
	})
	return build, own, err
}

// identity is equal for builds whose own functions have the same code.
func (c code) identity(own []*ir.Func) string {
	var identity []byte
	for _, f := range own {
		hash := c[f].Hash()
		identity = append(identity, hash[:]...)
	}
	return string(identity)
}

// run gives nil where native code cannot run.
func (b *bench) run(ctx context.Context, build *pipeline.Build, identity string, patience time.Duration) (*fuzz.Behaviour, error) {
	if known := b.behaviours[identity]; known != nil || !pipeline.CanRunNative {
		return known, nil
	}
	executable, err := build.Link(pipeline.LinkOptions{})
	if err != nil {
		return nil, err
	}
	actual, err := fuzz.Execute(ctx, executable, patience)
	b.behaviours[identity] = &actual
	return &actual, err
}

func changedWithRegions(f *pipeline.Func) bool {
	last := f.Passes[len(f.Passes)-1]
	return slices.ContainsFunc(last.Achieved, func(a pipeline.Achievement) bool { return a.What == pipeline.FunctionsWithRegionsChanged })
}

func hadFinallyCloned(f *pipeline.Func) bool { return !f.Runtime && f.FinallysAfter < f.FinallysBefore }
