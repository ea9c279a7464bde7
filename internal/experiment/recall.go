package experiment

import (
	"fmt"
	"slices"

	"ehlab/internal/base/cache"
	"ehlab/internal/input/source"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
)

// The cache keeps a workload's checks only if all went well, so a failure gets a fresh look every time.
// A run that finds them there compiles the workload without the checkers, and still checks the output of every timed run.

// checks is what the cache keeps of a workload.
type checks struct {
	Oracle oracle
	// Output stands for the oracle's, since a string in JSON holds only UTF-8.
	Output          []byte
	Called          routines
	Notes, Warnings []string
	HeapBytes       int64
	Cells           []results.Cell
	Texts           [][]results.Texts // beside Cells
}

// fileRoutines are those by which a program has inputs that no key covers.
var fileRoutines = []string{"rt.open", "rt.linux", "rt.working_folder"}

// workloadKey takes the program as it was imported, which covers all the assemblies that it came from.
func (e *Experiment) workloadKey(src *source.Source) cache.Key {
	if e.Cache == nil {
		return ""
	}
	parts := []string{
		"workload", src.Name, src.File, string(src.Kind), src.Program.Module().String(),
		cache.KeyOf(src.Args...), string(src.Stdin), fmt.Sprint(e.runner.Limits, e.runner.HeapLimit), catalog.Key(e.arms),
	}
	if src.Recorded != nil {
		parts = append(parts, "recorded", *src.Recorded)
	}
	if src.File != "" && src.Assembly != "" {
		if sdk, absent := e.loader.SDK(); absent == nil {
			assembly, _ := cache.FileKey(src.Assembly) // it has just been imported
			parts = append(parts, "asked", sdk.RuntimeVersion, assembly)
		}
	}
	return cache.KeyOf(parts...)
}

func (e *Experiment) remember(key cache.Key, s *subject) {
	failed := s.broken != "" || s.isUnsettled || slices.ContainsFunc(s.trials, func(t *trial) bool { return t.Status != results.OK })
	if failed || s.oracle.Clocked || s.called.hasAny(fileRoutines) {
		return
	}
	known := checks{
		Oracle: s.oracle, Output: []byte(s.oracle.Output), Called: s.called,
		Notes: s.notes, Warnings: s.warnings, HeapBytes: s.heapBytes,
	}
	known.Oracle.Output = ""
	for _, t := range s.trials {
		known.Cells, known.Texts = append(known.Cells, t.Cell), append(known.Texts, t.texts)
	}
	cache.Store(e.Cache, key, known)
}

// recall gives nil unless the cache has the checks, and they were made on the very code that the workload compiles to now.
func (e *Experiment) recall(key cache.Key, src *source.Source) *subject {
	known, found := cache.Load[checks](e.Cache, key)
	if !found {
		return nil
	}
	s := e.newSubject(src)
	s.workshop = s.newWorkshop(false)
	for i, t := range s.trials {
		if s.build(t) != nil || t.CodeHash != known.Cells[i].CodeHash {
			return nil
		}
		t.Cell, t.texts = known.Cells[i], known.Texts[i]
	}
	for range s.trials {
		e.display.Step()
	}
	s.oracle, s.called, s.heapBytes = known.Oracle, known.Called, known.HeapBytes
	s.oracle.Output = string(known.Output)
	s.notes, s.warnings = known.Notes, known.Warnings
	return s
}
