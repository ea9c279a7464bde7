package experiment

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"ehlab/internal/base/lists"
	"ehlab/internal/input/source"
	"ehlab/internal/input/specimen"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
	"ehlab/pipeline/eh"
)

// A Plan is a configuration, with what the command line changes in its lists of files.
type Plan struct {
	*config.Config
	// OnlyWorkloads, if not empty, replaces the configuration's workloads. Each entry is the name of
	// one of those, or else an entry like theirs, relative to the current folder.
	OnlyWorkloads []string
	// OnlyCorpus, if not empty, replaces its corpus, relative to the current folder.
	OnlyCorpus []string
}

func (p Plan) findWorkloads() ([]source.Workload, error) {
	var configured, chosen []source.Workload
	for i, entry := range p.Workloads {
		found, err := source.Workloads(p.Dir(), entry)
		if err != nil {
			return nil, p.At(config.Item("workloads", i), err)
		}
		configured = append(configured, found...)
	}
	if configured = source.Distinct(configured); len(p.OnlyWorkloads) == 0 {
		return configured, nil
	}
	for _, entry := range p.OnlyWorkloads {
		if i := slices.IndexFunc(configured, func(w source.Workload) bool { return w.Name == entry }); i >= 0 {
			chosen = append(chosen, configured[i])
			continue
		}
		found, err := source.Workloads(".", config.Workload{Path: entry})
		if err != nil {
			return nil, fmt.Errorf("--workload: %w", err)
		}
		chosen = append(chosen, found...)
	}
	return source.Distinct(chosen), nil
}

func (p Plan) findLibraries(ctx context.Context, loader *source.Loader) ([]source.Library, error) {
	if len(p.OnlyCorpus) > 0 {
		return loader.AllLibraries(ctx, p.OnlyCorpus)
	}
	var all []source.Library
	for i, entry := range p.Corpus {
		found, err := loader.Libraries(ctx, p.Dir(), entry)
		if err != nil {
			return nil, p.At(config.Item("corpus", i), err)
		}
		all = append(all, found...)
	}
	return all, nil
}

// describe starts the results with what is known before anything is measured.
func (e *Experiment) describe() *results.Results {
	r := &results.Results{LabVersion: recordedVersion(), Started: time.Now(), Machine: thisMachine(), Config: results.Config{
		File: e.File, Encodings: catalog.Names(e.encodings), Variants: e.Variants, Workloads: []string{},
		Corpus: e.Corpus, Peers: e.Peers, Samples: e.Samples, Seed: e.Seed,
		Preferences: spec.Preferences{Weights: e.Weights, Margin: e.Margin},
		Settings: map[string]string{
			"fuzz.count": strconv.Itoa(e.Fuzz.Count), "fuzz.time": e.Fuzz.Time.String(),
			"probes": strconv.FormatBool(e.Probes), "hazards": strconv.FormatBool(e.Hazards), "scaling": strconv.FormatBool(e.Scaling),
			"limits.time": e.Limits.Time.String(), "limits.output_bytes": strconv.Itoa(e.Limits.OutputBytes),
			"limits.heap_bytes": strconv.Itoa(e.Limits.HeapBytes), "side_by_side": strconv.FormatBool(e.SideBySide),
		},
	}}
	if len(e.OnlyCorpus) > 0 {
		r.Config.Corpus = e.OnlyCorpus
	}
	for _, s := range e.sources {
		r.Config.Workloads = append(r.Config.Workloads, s.Name)
	}
	r.Encodings = lists.Map(e.encodings, describeEncoding)
	r.Unraced = slices.DeleteFunc(catalog.Names(e.known.All()), func(name string) bool { return slices.Contains(r.Config.Encodings, name) })
	corpusFromSDK := slices.ContainsFunc(e.libraries, func(l source.Library) bool { return l.File != l.Path })
	if corpusFromSDK || slices.ContainsFunc(e.sources, func(s *source.Source) bool { return s.Kind == spec.Libraries }) {
		if sdk, err := e.loader.SDK(); err == nil {
			r.Machine.DotNet = sdk.RuntimeVersion
		}
	}
	return r
}

func describeEncoding(e eh.Encoding) results.Encoding {
	described := results.Encoding{
		Name: e.Name(), Description: eh.Description(e), Safeguards: catalog.Strings(eh.Declared(e)),
		Specimen: specimen.Encoded(e), LaterSpecimen: specimen.Later(e),
	}
	if err := eh.CheckDefences(e); err != nil {
		described.Undefended = err.Error()
	}
	return described
}

// buildable leaves out the blind arms of encodings that have no defences. It fails if those are all.
func buildable(arms []catalog.Arm) ([]catalog.Arm, error) {
	first := arms[0].Options.Encoding
	arms = slices.DeleteFunc(arms, func(a catalog.Arm) bool { return a.Options.Blind && eh.CheckDefences(a.Options.Encoding) != nil })
	if len(arms) == 0 {
		return nil, eh.CheckDefences(first)
	}
	return arms, nil
}

// firstArms are those of the first variant, under which the races are run.
func (e *Experiment) firstArms() []catalog.Arm {
	return lists.Filter(e.arms, func(arm catalog.Arm) bool { return arm.Variant == e.arms[0].Variant })
}

// thisMachine leaves out what the system does not tell.
func thisMachine() results.Machine {
	m := results.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, Cores: runtime.NumCPU(), Go: runtime.Version()}
	kernel, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	m.Kernel = strings.TrimSpace(string(kernel))
	processors, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(processors)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			m.CPU = strings.TrimSpace(value)
		}
	}
	return m
}
