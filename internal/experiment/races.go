package experiment

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"ehlab/internal/base/shell"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/corpus"
	"ehlab/internal/results"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
)

const (
	// throwWorkload does nothing but throw through ten finallys, and first prints how often it did.
	throwWorkload = "deep_unwind"
	// compileRaceRounds bounds the samples of that race, which take seconds each.
	compileRaceRounds = 10
)

// throwRaces restates the samples of the throwing benchmark as the cost of a throw.
func (e *Experiment) throwRaces() (races []results.Race) {
	i := slices.IndexFunc(e.subjects, func(s *subject) bool { return s.Name == throwWorkload && s.File == "" })
	if i < 0 || len(e.subjects[i].peers) == 0 {
		return nil
	}
	s := e.subjects[i]
	throws, _ := strconv.ParseFloat(strings.Fields(*s.Recorded)[0], 64) // zero leaves the work unstated
	for _, t := range s.trials[:len(e.firstArms())] {
		races = append(races, results.Race{
			Name: "throw", Assembly: throwWorkload, Summary: "a throw through 10 frames with finallys",
			Peer: config.DotNet, Arm: t.Arm, OursNs: t.RunNs, PeerNs: s.peers[0].RunNs, Work: throws, WorkUnit: "throws",
			Command: shell.Lab("run") + " --peer dotnet --workload " + throwWorkload,
		})
	}
	return races
}

// raceCompilers gives each assembly of the corpus that .NET can load to both compilers.
func (e *Experiment) raceCompilers(ctx context.Context) error {
	if e.peer == nil || len(e.libraries) == 0 {
		return nil
	}
	e.display.Stage("racing .NET's JIT", len(e.libraries))
	order := e.random(raceStream)
	var failures []error
	for _, library := range e.libraries {
		races, err := e.raceOn(ctx, library, order)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", library.File, err))
		}
		e.results.Races = append(e.results.Races, races...)
		e.display.Step()
	}
	if len(failures) > 0 {
		e.note("The races against .NET's JIT leave out %d of %d assemblies. The first is %v.", len(failures), len(e.libraries), failures[0])
	}
	return nil
}

// raceOn gives all the races on one assembly, or none.
func (e *Experiment) raceOn(ctx context.Context, library source.Library, order *rand.Rand) ([]results.Race, error) {
	warmUp, err := e.peer.host.JITLibrary(ctx, library.Path)
	if err != nil || len(warmUp.Tokens) == 0 {
		return nil, err
	}
	races, err := e.raceSpeed(ctx, library, warmUp, order)
	if err != nil {
		return nil, err
	}
	for _, weighing := range weighings {
		more, err := e.raceSize(ctx, library, weighing)
		if err != nil {
			return nil, err
		}
		races = append(races, more...)
	}
	return races, nil
}

// newRace is for one on the methods with handlers of a library.
func newRace(name, summary string, library source.Library) results.Race {
	file := filepath.Base(library.Path)
	return results.Race{
		Name: name, Summary: summary, Assembly: strings.TrimSuffix(file, filepath.Ext(file)), Peer: config.DotNet,
		WorkUnit: "IL bytes", Command: shell.Lab("run", "--peer", config.DotNet, "--corpus", library.File),
	}
}

// raceSpeed times IL to machine code on both sides: the same methods, one thread, no inlining.
func (e *Experiment) raceSpeed(
	ctx context.Context, library source.Library, work dotnet.Compilation, order *rand.Rand,
) ([]results.Race, error) {
	arms := e.firstArms()
	ours := make([][]float64, len(arms))
	var theirs []float64
	for range min(e.Samples, compileRaceRounds) {
		for _, i := range order.Perm(len(arms) + 1) {
			if i == len(arms) {
				jit, err := e.peer.host.JITLibrary(ctx, library.Path)
				if err != nil {
					return nil, err
				}
				theirs = append(theirs, float64(jit.Time))
				continue
			}
			elapsed, err := compileLibrary(ctx, library.Path, work.Tokens, arms[i].Options)
			if err != nil {
				return nil, err
			}
			ours[i] = append(ours[i], float64(elapsed))
		}
	}
	race := newRace("compile-throughput", "IL to machine code for methods with handlers, on one thread, without inlining", library)
	race.PeerNs, race.Work, race.Methods = theirs, float64(work.ILBytes), len(work.Tokens)
	var races []results.Race
	for i, arm := range arms {
		race.Arm, race.OursNs = arm.Arm, ours[i]
		races = append(races, race)
	}
	return races, nil
}

// openMethods finds the methods that .NET has compiled.
func openMethods(path string, tokens []uint32) (*pipeline.Assembly, []pipeline.Method, error) {
	assembly, err := new(pipeline.Corpus).Open(path)
	if err != nil {
		return nil, nil, err
	}
	methods := slices.DeleteFunc(assembly.Methods(), func(m pipeline.Method) bool { return !slices.Contains(tokens, m.Token()) })
	if len(methods) != len(tokens) {
		return nil, nil, fmt.Errorf(".NET compiled %d methods, but only %d of them were found", len(tokens), len(methods))
	}
	return assembly, methods, nil
}

// compileLibrary starts from a freshly opened assembly, so that loading types is timed as it is on
// .NET. The collector stays on, set as for any corpus, and shares the one
// thread, because the JIT frees its memory too.
func compileLibrary(ctx context.Context, path string, tokens []uint32, options pipeline.Options) (time.Duration, error) {
	assembly, methods, err := openMethods(path, tokens)
	if err != nil {
		return 0, err
	}
	options.Skip = append(slices.Clone(options.Skip), "inline")
	runtime.GC()
	defer corpus.RelaxCollector()()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	start := time.Now()
	for _, m := range methods {
		if _, err := assembly.Compile(m, options); err != nil {
			return 0, err
		}
	}
	return time.Since(start), ctx.Err()
}
