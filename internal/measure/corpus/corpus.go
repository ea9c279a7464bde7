// Package corpus compiles and checks every method with a handler in a set of assemblies, under every
// arm, on all cores. Nothing is run. Its rows do not depend on the number of cores, and it holds the
// IR of only the methods in hand.
package corpus

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"sync"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/parallel"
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
	// Cache, unless it is nil, keeps all but the times.
	Cache *cache.Cache

	files pipeline.Corpus
	keys  []cache.Key // of each of Assemblies; nil until they are needed
	paths []string    // of each of Assemblies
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
	limit := debug.SetMemoryLimit(cost.LimitAbove(relaxedBytes, 1.6))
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

// complete reports whether every arm compiled the method.
func complete(m results.Method) bool { return !slices.Contains(m.Rows, nil) }
