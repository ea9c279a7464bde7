package experiment

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/internal/measure/cost"
	"ehlab/internal/spec"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// code is one compiled function of a workload.
type code struct {
	*pipeline.Func
	source *ir.Func
	hash   string
}

// A workshop compiles the functions of one program, each under all the arms as soon as one of them reaches it, so that they can
// share passes. An encoding never meets a function that holds no region at any pass, so such a function is compiled and
// checked only once. Most functions of a large program are of that kind.
type workshop struct {
	*subject
	// checks turns on the checkers, and the making of counted code.
	checks bool
	made   map[*ir.Func][]product // by trial
}

// A product is what became of one function under one arm. It has code unless the compiler failed.
type product struct {
	*code
	counted *pipeline.Func
	// objection is a checker's complaint, or its giving up.
	objection error
	err       error
}

func (s *subject) newWorkshop(checks bool) *workshop {
	return &workshop{s, checks, map[*ir.Func][]product{}}
}

// settingOf is equal for variants that differ only in how they treat regions.
func settingOf(v spec.Variant) string {
	skip := lists.Filter(v.Skip, func(pass string) bool { return pass != "clone-finally" })
	return fmt.Sprintf("%q %q %q", skip, v.With, v.Without)
}

// compile gives a product for each trial.
func (w *workshop) compile(f *ir.Func) []product {
	if made := w.made[f]; made != nil {
		return made
	}
	var made []product
	var shared *pipeline.Shared
	for _, t := range w.trials {
		lender := slices.IndexFunc(w.trials, func(other *trial) bool { return other.setting == t.setting })
		if lender < t.index && w.lends(made[lender]) {
			made = append(made, made[lender])
			continue
		}
		if shared == nil {
			shared = w.sharing.Fresh()
		}
		options := t.options
		options.Shared = shared
		made = append(made, w.produce(f, options).reusing(made))
	}
	w.made[f] = made
	return made
}

// lends reports whether a product serves all the trials with one setting. The control is there to show that code
// without regions is the same under all encodings, so it lends none.
func (w *workshop) lends(p product) bool {
	return w.Kind != spec.Control && p.code != nil && p.objection == nil && !p.HeldRegion
}

// produce goes on without the checkers once they have objected.
func (w *workshop) produce(f *ir.Func, options pipeline.Options) (p product) {
	options.AlsoCount = w.checks
	compiled, err := w.compileChecked(f, options)
	if cost.Objected(err) && w.checks {
		p.objection = err
		compiled, err = w.Program.CompileFunc(f, options)
	}
	if p.err = err; err == nil {
		p.code = &code{compiled, f, cost.Hash(compiled)}
		p.counted, compiled.Counted = compiled.Counted, nil
	}
	return p
}

func (w *workshop) compileChecked(f *ir.Func, options pipeline.Options) (*pipeline.Func, error) {
	if !w.checks {
		return w.Program.CompileFunc(f, options)
	}
	return cost.CompileChecked(f, options, w.Program.CompileFunc)
}

// reusing saves memory, where another arm has made just the same of the function.
func (p product) reusing(others []product) product {
	for _, other := range others {
		if p.code != nil && other.code != nil && p.isLike(other.code) {
			p.code, p.counted = other.code, other.counted
			break
		}
	}
	return p
}

func (c *code) isLike(other *code) bool {
	return c.hash == other.hash && c.Metrics == other.Metrics && c.HeldRegion == other.HeldRegion &&
		cost.ReachedCloneLimit(c.Func) == cost.ReachedCloneLimit(other.Func)
}

// common lists the functions that are lent under a trial's setting.
func (w *workshop) common(t *trial) *cost.Common {
	common := &cost.Common{Funcs: map[*ir.Func]bool{}}
	for f, made := range w.made {
		if w.lends(made[t.index]) {
			common.Funcs[f] = true
		}
	}
	return common
}

// build compiles a trial, and returns the first complaint or failure. The trial has a build unless the compiler failed.
func (s *subject) build(t *trial) (complaint error) {
	var all []*code
	build, err := s.Program.Assemble(t.options, func(f *ir.Func) (*pipeline.Func, error) {
		made := s.workshop.compile(f)[t.index]
		if errors.Is(made.objection, pipeline.ErrNotChecked) {
			t.Unchecked = cost.Headline(made.objection)
		} else {
			complaint = cmp.Or(complaint, made.objection)
		}
		if made.err != nil {
			return nil, made.err
		}
		all = append(all, made.code)
		return made.Func, nil
	})
	if err != nil {
		return cmp.Or(complaint, err)
	}
	t.build, t.code = build, all
	t.CodeHash, t.Static = combinedHash(all), cost.Static(cost.Own(build)...)
	if same := sameCode(t, s.trials[:t.index]); same != nil {
		t.build = same.build
	}
	t.compile = cost.Series{Options: t.options, Compile: s.Program.CompileFunc, Compiler: t.index}
	for _, compiled := range all {
		if !compiled.Runtime {
			t.compile.Funcs = append(t.compile.Funcs, compiled.source)
		}
	}
	return complaint
}

func combinedHash(all []*code) string {
	sum := sha256.New()
	for _, compiled := range all {
		sum.Write([]byte(compiled.hash))
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// mixed supplies the functions that pick accepts from other, and the rest from t's build.
func (t *trial) mixed(pick func(*code) bool, other supplier) supplier {
	kept := map[*ir.Func]*pipeline.Func{}
	for _, compiled := range t.code {
		if !pick(compiled) {
			kept[compiled.source] = compiled.Func
		}
	}
	return func(f *ir.Func) (*pipeline.Func, error) {
		if compiled := kept[f]; compiled != nil {
			return compiled, nil
		}
		return other(f)
	}
}

// mostTimedFunctions bounds the functions of one workload whose compiles are timed.
const mostTimedFunctions = 600

// chooseTimedFunctions puts the functions of all trials in one order, to take turns on. Of a
// large program it keeps only a seeded sample.
func (s *subject) chooseTimedFunctions(random *rand.Rand) {
	reached := map[*ir.Func]bool{}
	for _, t := range s.trials {
		for _, f := range t.compile.Funcs {
			reached[f] = true
		}
	}
	funcs := lists.Filter(s.Program.Module().Funcs, func(f *ir.Func) bool { return reached[f] })
	if len(funcs) > mostTimedFunctions {
		random.Shuffle(len(funcs), func(i, j int) { funcs[i], funcs[j] = funcs[j], funcs[i] })
		funcs, s.timedFunctions = funcs[:mostTimedFunctions], mostTimedFunctions
	}
	type way struct {
		setting string
		blind   bool
	}
	common := map[way]*cost.Common{}
	for _, t := range s.trials {
		way := way{t.setting, t.options.Blind}
		if common[way] == nil {
			common[way] = s.workshop.common(t)
		}
		t.compile.Common = common[way]
		own := map[*ir.Func]bool{}
		for _, f := range t.compile.Funcs {
			own[f] = true
		}
		t.compile.Funcs = lists.Filter(funcs, func(f *ir.Func) bool { return own[f] })
	}
}
