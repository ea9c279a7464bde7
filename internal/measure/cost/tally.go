// Package cost measures the compiler: what its code weighs, what each pass and safeguard did, and how
// long it takes. It runs no compiled program and draws no conclusion.
package cost

import (
	"crypto/sha256"
	"encoding/hex"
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

// AddCharges adds what a function's safeguards cost. It passes over the pipeline's own, which no encoding is to blame for.
func AddCharges(sums *results.Safeguards, f *pipeline.Func) {
	for _, c := range f.Charges {
		if !slices.Contains(eh.PipelineHazards(), c.Safeguard) {
			sums.Add(results.Safeguard{
				Name: string(c.Safeguard), Queries: int64(c.Queries), Refused: int64(c.Refusals), Ns: float64(c.Time), AskedBy: []string{c.Pass},
			})
		}
	}
}

// A tally sums what passes and safeguards did over many functions. The order of adding does not matter.
type tally struct {
	results.Effort
	passNs []float64
}

func (t *tally) add(f *pipeline.Func) {
	if t.Passes == nil {
		t.Passes, t.passNs = make([]results.Pass, len(f.Passes)), make([]float64, len(f.Passes))
	}
	for i, stats := range f.Passes {
		p := &t.Passes[i]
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
	AddCharges(&t.Safeguards, f)
	for _, c := range f.Charges {
		i := slices.IndexFunc(t.Passes, func(p results.Pass) bool { return p.Name == c.Pass })
		if i >= 0 && !slices.Contains(eh.PipelineHazards(), c.Safeguard) {
			t.Passes[i].Refused += int64(c.Refusals)
		}
	}
}
