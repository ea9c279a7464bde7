// Package corpus compiles and checks every method with a handler in a set of assemblies, under every
// arm, on all cores. Nothing is run. Its rows do not depend on the number of cores, and it holds the
// IR of only the methods in hand.
package corpus

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"ehlab/internal/base/parallel"
	"ehlab/internal/base/progress"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// A Corpus is a set of assemblies, and what has been measured of them.
type Corpus struct {
	results.Corpus
	// CloneLimited lists, by variant, the methods in which cloning stopped at its limit on growth.
	CloneLimited map[string][]string

	files pipeline.Corpus
	paths []string // of each of Assemblies
	// methods is beside Methods.
	methods []pipeline.Method
	arms    []catalog.Arm
}

// Open lists the methods of the libraries. It passes over native libraries, and records any other
// file that it cannot read as skipped.
func Open(libraries []source.Library) *Corpus {
	c := &Corpus{}
	seen := map[string]bool{}
	for _, library := range libraries {
		if seen[library.Path] {
			continue
		}
		seen[library.Path] = true
		a, err := c.files.Open(library.Path)
		if err != nil {
			if !errors.Is(err, pipeline.ErrNotManaged) {
				c.Skipped = append(c.Skipped, results.Skip{Assembly: library.File, Reason: err.Error()})
			}
			continue
		}
		for _, m := range a.Methods() {
			c.methods = append(c.methods, m)
			c.Methods = append(c.Methods, results.Method{Assembly: len(c.Assemblies), Name: m.Name, ILBytes: m.ILBytes,
				Catches: m.Catches, Filters: m.Filters, Finallys: m.Finallys, Faults: m.Faults, Exits: m.Exits})
		}
		name := a.Name()
		if seen["name "+name] {
			name = library.File
		}
		seen["name "+name] = true
		c.Assemblies, c.paths = append(c.Assemblies, results.Assembly{Name: name, File: library.File}), append(c.paths, library.Path)
	}
	return c
}

// RelaxCollector makes the collector run seldom until the heap is large, because importing and
// compiling make much garbage. It returns the function that undoes that.
func RelaxCollector() (restore func()) {
	const gcPercent, relaxedBytes = 300, 800 << 20
	percent := debug.SetGCPercent(gcPercent)
	limit := debug.SetMemoryLimit(cost.LimitAbove(relaxedBytes, 2))
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}

// each imports the methods with the given rising indexes, and visits them on all cores. An assembly
// is dropped, with the types that it has loaded, once its methods are done.
func (c *Corpus) each(ctx context.Context, indexes []int, visit func(index int, f *ir.Func, err error)) error {
	defer RelaxCollector()()
	openers := make([]func() (*pipeline.Assembly, error), len(indexes))
	for i, index := range indexes {
		if assembly := c.Methods[index].Assembly; i > 0 && assembly == c.Methods[indexes[i-1]].Assembly {
			openers[i] = openers[i-1]
		} else {
			openers[i] = sync.OnceValues(func() (*pipeline.Assembly, error) { return c.files.Open(c.paths[assembly]) })
		}
	}
	return parallel.For(ctx, len(indexes), func(i int) error {
		a, err := openers[i]()
		if openers[i] = nil; err != nil {
			return err
		}
		f, err := a.Import(c.methods[indexes[i]], true)
		visit(indexes[i], f, err)
		return nil
	})
}

// where lists the indexes of the methods that keep accepts.
func (c *Corpus) where(keep func(results.Method) bool) (indexes []int) {
	for i, m := range c.Methods {
		if keep(m) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// findings are what went wrong with one method.
type findings struct {
	skips      []results.Skip
	complaints []results.Complaint
	unchecked  []results.Complaint
	// cloneLimited holds variants.
	cloneLimited []string
}

// Compile fills in a row for each method and arm, with the checkers on. A method that is not reached
// before an interrupt has no rows.
func (c *Corpus) Compile(ctx context.Context, arms []catalog.Arm, display *progress.Display) error {
	display.Stage("compiling and checking the corpus", len(c.Methods))
	c.arms = arms
	for i := range c.Methods {
		c.Methods[i].Rows = make(results.Rows, len(arms))
	}
	found, tallies := make([]findings, len(c.Methods)), make([]cost.Tally, len(arms))
	var tallying sync.Mutex
	err := c.each(ctx, c.where(func(results.Method) bool { return true }), func(index int, f *ir.Func, err error) {
		defer display.Step()
		m := &c.Methods[index]
		if err != nil {
			found[index].skips = []results.Skip{{Assembly: c.Assemblies[m.Assembly].Name, Method: m.Name, Reason: err.Error()}}
			return
		}
		compiled := c.compileMethod(m, f, &found[index])
		if complete(*m) {
			tallying.Lock()
			defer tallying.Unlock()
			for i := range arms {
				tallies[i].Add(compiled[i])
			}
		}
	})
	c.CloneLimited = map[string][]string{}
	for i, f := range found {
		for _, variant := range slices.Compact(f.cloneLimited) {
			c.CloneLimited[variant] = append(c.CloneLimited[variant], c.Methods[i].Name)
		}
		c.Skipped = append(c.Skipped, f.skips...)
		c.Complaints = append(c.Complaints, f.complaints...)
		c.Unchecked = append(c.Unchecked, f.unchecked...)
	}
	for i, arm := range arms {
		c.Arms = append(c.Arms, results.CorpusArm{Arm: arm.Arm, Effort: results.Effort{Safeguards: tallies[i].Safeguards()}})
	}
	return err
}

func (c *Corpus) compileMethod(m *results.Method, f *ir.Func, found *findings) []*pipeline.Func {
	assembly := c.Assemblies[m.Assembly].Name
	compiled := make([]*pipeline.Func, len(c.arms))
	for i, arm := range c.arms {
		options := arm.Options
		options.Timed = true
		var err error
		compiled[i], err = compileChecked(f, options)
		if errors.Is(err, pipeline.ErrNotChecked) {
			found.unchecked = append(found.unchecked, results.Complaint{Assembly: assembly, Method: m.Name, Arm: arm.Arm, Message: headline(err)})
			compiled[i], err = pipeline.CompileFunc(f, options)
		}
		if objected(err) {
			found.complaints = append(found.complaints, results.Complaint{Assembly: assembly, Method: m.Name, Arm: arm.Arm, Message: headline(err)})
		} else if err != nil {
			found.skips = append(found.skips, results.Skip{Assembly: assembly, Method: m.Name, Arm: arm.Arm, Reason: headline(err)})
		} else {
			if cost.ReachedCloneLimit(compiled[i]) {
				found.cloneLimited = append(found.cloneLimited, arm.Variant)
			}
			hash := compiled[i].Hash()
			m.Rows[i] = &results.Row{CodeHash: binary.LittleEndian.Uint32(hash[:]), Static: cost.Static(compiled[i])}
		}
	}
	return compiled
}

// compileChecked judges the result, which is much quicker than judging every pass. After a failure it
// does that too, to name the first pass at fault.
func compileChecked(f *ir.Func, options pipeline.Options) (*pipeline.Func, error) {
	options.CheckResult = true
	compiled, err := pipeline.CompileFunc(f, options)
	if err != nil && !errors.Is(err, pipeline.ErrNotChecked) {
		options.Check = true
		_, first := pipeline.CompileFunc(f, options)
		return nil, cmp.Or(first, err)
	}
	return compiled, err
}

// objected tells a checker's complaint from its giving up, and from a failure to compile.
func objected(err error) bool {
	failure, ok := errors.AsType[*pipeline.PassError](err)
	return ok && !failure.Crashed && !errors.Is(err, pipeline.ErrNotChecked)
}

// headline leaves out the stack that follows a failed pass.
func headline(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

// complete reports whether every arm compiled the method.
func complete(m results.Method) bool { return !slices.Contains(m.Rows, nil) }
