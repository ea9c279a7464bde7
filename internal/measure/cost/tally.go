// Package cost measures the compiler: what its code weighs, what each pass and safeguard did, and how
// long it takes. It runs no compiled program and draws no conclusion.
package cost

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"

	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
)

// Static sums the exact metrics of functions.
func Static(funcs ...*pipeline.Func) (sum results.Static) {
	for _, f := range funcs {
		sum.Add(results.Static{
			HotBytes: f.HotBytes, ColdBytes: f.ColdBytes, TableBytes: f.TableBytes, FrameBytes: f.FrameBytes,
			Blocks: f.Blocks, Edges: f.Edges, Phis: f.Phis, Spills: f.Spills, Reloads: f.Reloads,
			MemoryLocals: f.MemoryLocals, FinallysBefore: f.FinallysBefore, FinallysAfter: f.FinallysAfter,
		})
	}
	return sum
}

// Own lists a build's functions without the core library's, which the metrics leave out.
func Own(b *pipeline.Build) []*pipeline.Func {
	return slices.DeleteFunc(slices.Clone(b.Funcs), func(f *pipeline.Func) bool { return f.Runtime })
}

// ReachedCloneLimit reports whether a finally was left uncloned only because f had grown too much.
func ReachedCloneLimit(f *pipeline.Func) bool {
	return slices.ContainsFunc(f.Passes, func(p pipeline.PassStats) bool {
		return slices.ContainsFunc(p.Achieved, func(a pipeline.Achievement) bool { return a.What == pipeline.CloneLimitReached })
	})
}

// Hash is equal for equal code and tables.
func Hash(funcs ...*pipeline.Func) string {
	var all []byte
	for _, f := range funcs {
		hash := f.Hash()
		all = append(all, hash[:]...)
	}
	sum := sha256.Sum256(all)
	return hex.EncodeToString(sum[:8])
}

// A Tally sums what passes and safeguards did over many functions. The order of adding does not matter.
type Tally struct {
	passes     []results.Pass
	passNs     []float64
	safeguards map[eh.Safeguard]*results.Safeguard
}

// Add counts one compiled function.
func (t *Tally) Add(f *pipeline.Func) {
	if t.passes == nil {
		t.passes, t.passNs = make([]results.Pass, len(f.Passes)), make([]float64, len(f.Passes))
		t.safeguards = map[eh.Safeguard]*results.Safeguard{}
	}
	for i, stats := range f.Passes {
		p := &t.passes[i]
		p.Name = stats.Name
		p.Allocs += stats.Allocations
		p.AllocBytes += stats.AllocatedBytes
		t.passNs[i] += float64(stats.Time)
		for _, a := range stats.Achieved {
			if p.Achieved == nil {
				p.Achieved = map[string]int64{}
			}
			p.Achieved[a.What] += int64(a.N)
		}
	}
	for _, charge := range f.Charges {
		t.charge(charge)
	}
}

// charge passes over the pipeline's own protections, which no encoding is to blame for.
func (t *Tally) charge(c eh.Charge) {
	if slices.Contains(eh.PipelineHazards(), c.Safeguard) {
		return
	}
	if t.safeguards[c.Safeguard] == nil {
		t.safeguards[c.Safeguard] = &results.Safeguard{Name: string(c.Safeguard)}
	}
	s := t.safeguards[c.Safeguard]
	s.Queries += int64(c.Queries)
	s.Refused += int64(c.Refusals)
	s.Ns += float64(c.Time)
	if at, found := slices.BinarySearch(s.AskedBy, c.Pass); !found {
		s.AskedBy = slices.Insert(s.AskedBy, at, c.Pass)
	}
	if i := slices.IndexFunc(t.passes, func(p results.Pass) bool { return p.Name == c.Pass }); i >= 0 {
		t.passes[i].Refused += int64(c.Refusals)
	}
}

// AddSafeguards adds what another tally's Safeguards gave.
func (t *Tally) AddSafeguards(sums []results.Safeguard) {
	if t.safeguards == nil {
		t.safeguards = map[eh.Safeguard]*results.Safeguard{}
	}
	for _, s := range sums {
		for i, pass := range s.AskedBy {
			charge := eh.Charge{Pass: pass, Safeguard: eh.Safeguard(s.Name)}
			if i == 0 {
				charge.Queries, charge.Refusals = int(s.Queries), int(s.Refused)
			}
			t.charge(charge)
		}
	}
}

// Safeguards lists the sums by name.
func (t *Tally) Safeguards() []results.Safeguard {
	var list []results.Safeguard
	for _, name := range slices.Sorted(maps.Keys(t.safeguards)) {
		list = append(list, *t.safeguards[name])
	}
	return list
}
