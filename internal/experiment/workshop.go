package experiment

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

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

// A workshop compiles the functions of one program. An encoding never meets a function that holds
// no region at any pass, so such a function is compiled and checked only once.
// Most functions of a large program are of that kind.
type workshop struct {
	program *pipeline.Program
	shares  bool
	shared  map[sharedKey]*code
}

type sharedKey struct {
	setting string
	source  *ir.Func
	counted bool
}

func newWorkshop(program *pipeline.Program, shares bool) *workshop {
	return &workshop{program, shares, map[sharedKey]*code{}}
}

// settingOf is equal for variants that differ only in how they treat regions.
func settingOf(v spec.Variant) string {
	skip := slices.DeleteFunc(slices.Clone(v.Skip), func(pass string) bool { return pass == "clone-finally" })
	return fmt.Sprintf("%q %q %q", skip, v.With, v.Without)
}

// compile takes a trial's options, with checks or Count added. Only checked code is lent where a
// check is asked for.
func (w *workshop) compile(f *ir.Func, setting string, options pipeline.Options) (*code, error) {
	key := sharedKey{setting, f, options.Count}
	if lent := w.shared[key]; lent != nil {
		return lent, nil
	}
	heldRegion := false
	options.Observe = func(s pipeline.Snapshot) { heldRegion = heldRegion || s.IR != nil && len(s.IR.Regions) > 0 }
	compiled, err := w.program.CompileFunc(f, options)
	if err != nil {
		return nil, err
	}
	made := &code{compiled, f, cost.Hash(compiled)}
	if w.shares && !heldRegion && (options.Check || options.Count) {
		w.shared[key] = made
	}
	return made, nil
}

// common lists the functions that are lent under a setting.
func (w *workshop) common(setting string) *cost.Common {
	common := &cost.Common{Funcs: map[*ir.Func]bool{}}
	for key := range w.shared {
		if key.setting == setting {
			common.Funcs[key.source] = true
		}
	}
	return common
}

// build compiles a trial with the checkers on, and returns the first complaint or failure. After a
// complaint it goes on without them, so the trial has a build unless the compiler failed.
func (s *subject) build(t *trial) (complaint error) {
	checked := t.options
	checked.Check = true
	var all []*code
	build, err := s.Program.Assemble(t.options, func(f *ir.Func) (*pipeline.Func, error) {
		compiled, err := s.workshop.compile(f, t.setting, checked)
		if failure, ok := errors.AsType[*pipeline.PassError](err); ok && !failure.Crashed {
			if errors.Is(err, pipeline.ErrNotChecked) {
				t.Unchecked = headline(err)
			} else if complaint == nil {
				complaint = err
			}
			compiled, err = s.workshop.compile(f, t.setting, t.options)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, compiled)
		return compiled.Func, nil
	})
	if err != nil {
		return cmp.Or(complaint, err)
	}
	t.build, t.code = build, all
	t.CodeHash, t.Static = combinedHash(all), cost.Static(cost.Own(build)...)
	t.compile = cost.Series{Options: t.options, Compile: s.Program.CompileFunc, Compiler: slices.Index(s.trials, t)}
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
func (t *trial) mixed(pick func(*code) bool, other func(*ir.Func) (*pipeline.Func, error)) func(*ir.Func) (*pipeline.Func, error) {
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
	funcs := slices.DeleteFunc(slices.Clone(s.Program.Module().Funcs), func(f *ir.Func) bool { return !reached[f] })
	if len(funcs) > mostTimedFunctions {
		random.Shuffle(len(funcs), func(i, j int) { funcs[i], funcs[j] = funcs[j], funcs[i] })
		funcs, s.timedFunctions = funcs[:mostTimedFunctions], mostTimedFunctions
	}
	common := map[string]*cost.Common{} // by variant
	for _, t := range s.trials {
		if common[t.Variant] == nil {
			common[t.Variant] = s.workshop.common(t.setting)
		}
		t.compile.Common = common[t.Variant]
		own := map[*ir.Func]bool{}
		for _, f := range t.compile.Funcs {
			own[f] = true
		}
		t.compile.Funcs = slices.DeleteFunc(slices.Clone(funcs), func(f *ir.Func) bool { return !own[f] })
	}
}
